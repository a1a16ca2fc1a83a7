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
const vec3 FOAM_LIGHT = vec3(0.22, 0.36, 0.5);
// A sheet has two faces, and its wrinkles bend what is behind it by this much.
const float FACES = 2.0;
const float BENDING = 0.5;

// Noise that closes round the splash.
float streaks(float round_it, float up_it, uint seed) {
    vec2 ring = round_it * vec2(cos(TAU * v_uv.x), sin(TAU * v_uv.x));
    return value_noise(ring + up_it * v_uv.y + 40.0, seed);
}

void main() {
    float wrinkle = streaks(18.0, 5.0, 1u), fleck = streaks(50.0, 44.0, 2u);
    float cover, foam;
    if (u_sheet == 0) {
        float cells = abs(value_noise(22.0 * v_position.xz, 3u) - 0.5);
        cells += abs(value_noise(60.0 * v_position.xz, 4u) - 0.5);
        cover = 0.7 * ease(0.4 * (1.0 - v_age), 0.0, cells) * ease(1.0, 0.6, v_uv.y) * (1.0 - v_age);
        foam = 1.0;
    } else {
        float torn = float(u_sheet - 1) * v_age * v_uv.y * ease(1.0, 0.85, v_uv.y);
        cover = ease(0.0, 0.08, streaks(6.0, 6.0, 5u) + 0.12 - 1.1 * torn);
        foam = 0.6 * ease(0.62, 1.0, 0.5 * (wrinkle + fleck) + 0.4 * power(v_uv.y, 6.0) + 0.3 * exp(-7.0 * v_uv.y));
    }
    if (cover < 0.03 || v_age <= 0.0 || v_age >= 1.0) discard;

    vec3 ray = unit(v_position - u_eye);
    vec3 normal = unit(v_normal + 0.7 * vec3(wrinkle - 0.5, fleck - 0.5, 0.5 - wrinkle));
    normal = faceforward(normal, ray, normal);
    float mirrored = min(FACES * fresnel(WATER_F0, -dot(normal, ray)) + 0.08, 1.0);
    vec3 water = mirrored * environment(v_position, reflect(ray, normal), 0.05);
    water += 0.35 * environment(v_position, ray - BENDING * normal + vec3(0.0, 0.4, 0.0), 0.05);
    float lit = u_lanterns * alight(v_position);
    vec3 white = FOAM_LIGHT + 0.35 * AMBER * lit * exp(-3.0 * v_position.y);
    vec3 radiance = mix(1.6 * water * environment_share(lit), white, foam);
    frag_color = cover * vec4(radiance, mix(0.35 + 0.5 * mirrored, 1.0, foam));
}
