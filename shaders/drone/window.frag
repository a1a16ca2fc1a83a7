// The pane shows the sky, the landscape by the direction of the line of sight, and the trees by where that line meets
// their plane. So the trees slide over the landscape as the eye moves.
#include "drone/garden.glsl"
#include "include/view.glsl"

uniform sampler2D u_garden;
uniform sampler2D u_trees;
uniform vec3 u_to_sun;
uniform float u_daylight;
uniform float u_dusk;
uniform float u_gain;

in vec3 v_position;
out vec4 frag_color;

// What is left of the garden without daylight.
const vec3 MOONLIGHT = vec3(0.008, 0.016, 0.05);
const vec3 LAMPLIGHT = vec3(2.2, 1.1, 0.3);
// At dusk: the light on the land, and on the highest clouds and the lowest.
const vec3 DUSK_LAND = vec3(0.045, 0.04, 0.1);
const vec3 DUSK_CLOUDS[2] = vec3[](vec3(0.05, 0.055, 0.13), vec3(0.5, 0.15, 0.11));
const float MOON_RADIUS = 0.028;
// By day the eye is set for the room, so the garden is brighter than it is painted, and veiled by glare.
const float DAY_GAIN = 1.45;
const vec3 DAY_VEIL = vec3(0.085, 0.08, 0.05);

vec3 day_sky(float up, float from_sun) {
    vec3 sky = mix(vec3(0.1, 0.28, 0.8), vec3(0.85, 0.92, 1.0), exp(-3.6 * up));
    return sky + vec3(1.0, 0.8, 0.5) * (0.8 * exp(-5.0 * from_sun) + 14.0 * exp(-34.0 * from_sun));
}

// The moon stands where the sun did.
vec3 dusk_sky(float up, float from_moon) {
    vec3 sky = vec3(0.012, 0.025, 0.11) + vec3(0.4, 0.1, 0.16) * exp(-5.5 * up) + vec3(2.4, 0.8, 0.1) * exp(-10.0 * up);
    float moon = 3.5 * ease(MOON_RADIUS, 0.9 * MOON_RADIUS, from_moon) + 0.3 * exp(-11.0 * from_moon);
    return sky + vec3(0.6, 0.75, 1.0) * moon;
}

void main() {
    vec3 sight = unit(v_position - u_eye);
    float outwards = max(-sight.z, 1e-3);
    vec2 angles = vec2(atan(sight.x, outwards), asin(clamp(sight.y, -1.0, 1.0)));
    vec4 far = textureLod(u_garden, (angles - LANDSCAPE_FROM) / LANDSCAPE_SPAN, 0.0);
    vec2 on_trees = (v_position.xy + sight.xy * (v_position.z - TREES_Z) / outwards - TREES_FROM) / TREES_SIZE;
    vec4 near = textureLod(u_trees, vec2(on_trees.x, saturate(on_trees.y)), 0.0);

    float up = max(sight.y, 0.0);
    float from_sun = distance(sight, u_to_sun);
    vec3 on_clouds = mix(DUSK_CLOUDS[1], DUSK_CLOUDS[0], ease(0.2, 0.55, up));
    vec3 dusk_light = mix(DUSK_LAND, on_clouds, ease(0.18, 0.26, up));
    vec3 sky = mix(day_sky(up, from_sun), dusk_sky(up, from_sun), u_dusk);
    vec3 color = sky * saturate(1.0 - far.a) + far.rgb * mix(vec3(1.0), dusk_light, u_dusk);
    color = color * (1.0 - near.a) + near.rgb * mix(vec3(1.0), DUSK_LAND, u_dusk);
    color = mix(DAY_GAIN * color + DAY_VEIL, color, u_dusk);
    float lit_windows = max(far.a - 1.0, 0.0) * (1.0 - near.a) * max(u_dusk, ease(0.3, 0.05, u_daylight));
    frag_color = vec4((color * (MOONLIGHT + u_daylight) + LAMPLIGHT * lit_windows) * u_gain, 1.0);
}
