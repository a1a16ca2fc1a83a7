// A sheet of water: it mirrors the court by Fresnel's law, is white where air is beaten into it, and tears as it thins.
#include "include/lighting.glsl"
#include "include/view.glsl"
#include "include/water.glsl"
#include "pool/environment.glsl"
#include "pool/layout.glsl"

uniform int u_sheet;
uniform float u_lanterns;

in vec2 v_uv;
in vec3 v_position;
in vec3 v_normal;
flat in float v_age;
out vec4 frag_color;

// Foam is lit by the sky, the moon and the lanterns from all round.
const vec3 FOAM_LIGHT = vec3(0.2, 0.4, 0.5);
// A sheet has two faces, and its wrinkles bend what is behind it by this much.
const float FACES = 2.0;
const float BENDING = 0.5;
// How much of the crown has torn by the end of its life.
const float TEARING = 0.6;
// The lamps under the water shine up into a sheet.
const vec3 FROM_THE_BASIN = vec3(0.004, 0.035, 0.045);

// Noise that closes round the splash.
float streaks(float round_it, float up_it, uint seed) {
    vec2 ring = round_it * vec2(cos(TAU * v_uv.x), sin(TAU * v_uv.x));
    return value_noise(ring + up_it * v_uv.y + 40.0, seed);
}

void main() {
    float wrinkle = streaks(22.0, 4.0, 1u), fleck = streaks(60.0, 70.0, 2u);
    float cover, foam, thick = 0.0;
    if (u_sheet == 0) {
        float bubbles = value_noise(150.0 * v_position.xz, 4u) * value_noise(19.0 * v_position.xz, 3u);
        cover = 0.8 * ease(0.2, 0.5, bubbles - 0.35 * v_uv.y - 0.3 * v_age + 0.1) * ease(1.0, 0.7, v_uv.y);
        foam = 0.7;
    } else {
        // Holes open in the crown as it thins, and water gathers in their rims and in its own.
        float torn = float(u_sheet - 1) * sqrt(v_age) * v_uv.y;
        float left = 0.6 * streaks(9.0, 7.0, 5u) + 0.4 * streaks(26.0, 16.0, 6u) - TEARING * torn;
        cover = ease(0.0, 0.02, left);
        thick = max(ease(0.1, 0.02, left), ease(0.93, 0.98, v_uv.y));
        foam = 0.5 * ease(0.7, 1.0, fleck + 0.3 * exp(-9.0 * v_uv.y) - 0.15);
    }
    if (cover < 0.03 || v_age <= 0.0 || v_age >= 1.0) discard;

    vec3 ray = unit(v_position - u_eye);
    vec3 normal = unit(v_normal + (0.5 + 1.2 * thick) * vec3(wrinkle - 0.5, fleck - 0.5, 0.5 - wrinkle));
    normal = faceforward(normal, ray, normal);
    float mirrored = min(FACES * fresnel(WATER_F0, -dot(normal, ray)) + 0.03 + 0.4 * thick, 1.0);
    vec3 water = mirrored * environment(v_position, reflect(ray, normal), 0.05);
    // A thick rim is a lens, which gathers the lanterns behind it.
    water += (0.12 + thick) * environment(v_position, ray - BENDING * normal + vec3(0.0, 0.2, 0.0), 0.05);
    float lit = u_lanterns * alight(v_position);
    vec3 white = FOAM_LIGHT + 0.2 * AMBER * lit * exp(-3.0 * v_position.y);
    vec3 radiance = mix(1.6 * water * environment_share(lit) + FROM_THE_BASIN * exp(-6.0 * v_position.y), white, foam);
    frag_color = cover * vec4(radiance, mix(0.2 + 0.7 * mirrored, 1.0, foam));
}
