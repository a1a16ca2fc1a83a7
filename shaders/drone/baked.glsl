// The room's baked light, less what the toys hide of it.
//
// OCCLUDERS       how many toys darken it as spheres
// OVERHEAD_TAPS   taps in the toys' shadow map from above; 0 is no shadow
#include "drone/constants.glsl"
#include "include/lighting.glsl"
#include "include/shadow.glsl"
#include "include/view.glsl"

uniform sampler2D u_light_map;
#if OCCLUDERS > 0
// Centre and radius.
uniform vec4 u_occluders[OCCLUDERS];
#endif
#if OVERHEAD_TAPS > 0
uniform Shadow u_overhead;
uniform sampler2D u_overhead_depths;
uniform float u_overhead_share;
#endif

// The most that one sphere may darken the light map.
const float MAX_OCCLUSION = 0.9;
// The blur of a shadow from above, and the height of a toy at which that shadow has faded to a half.
const float OVERHEAD_BLUR_M = 0.032;
const float OVERHEAD_HALF_HEIGHT_M = 0.85;

// A sphere hides the share cos r² / d² of the light from all around.
float past_spheres(vec3 position, vec3 normal) {
    float unoccluded = 1.0;
#if OCCLUDERS > 0
    for (int i = 0; i < OCCLUDERS; i++) {
        vec3 offset = u_occluders[i].xyz - position;
        float inverse_d = inversesqrt(dot(offset, offset) + 1e-6);
        float hidden = lambert(normal, offset * inverse_d) * square(u_occluders[i].w * inverse_d);
        unoccluded *= 1.0 - min(hidden, MAX_OCCLUSION);
    }
#endif
    return unoccluded;
}

// A soft shadow straight under each toy, which tells where it is also outside the sunbeam.
float past_overhead(vec3 position, vec3 normal) {
#if OVERHEAD_TAPS > 0
    vec3 coord = shadow_coord(u_overhead, position).xyz;
    float noise = temporal_noise(gl_FragCoord.xy);
    // One tap is scattered over a square, which spares the sines.
    mat2 turn = OVERHEAD_TAPS > 1 ? rotation(TAU * noise) : mat2(2.0 * fract(noise * vec2(1.0, 7.0)) - 1.0, 0.0, 0.0);
    mat2 spread = OVERHEAD_BLUR_M / OVERHEAD_SIDE_M * turn;
    float hidden = 0.0;
    for (int tap = 0; tap < OVERHEAD_TAPS; tap++) {
        float depth = shadow_depth(u_overhead_depths, coord.xy + spread * sunflower(tap, OVERHEAD_TAPS));
        float above_m = (min(coord.z, 1.0) - depth) * OVERHEAD_HEIGHT_M;
        hidden += step(1e-3, above_m) / (1.0 + square(above_m / OVERHEAD_HALF_HEIGHT_M));
    }
    return 1.0 - u_overhead_share * max(normal.y, 0.0) * hidden / float(OVERHEAD_TAPS);
#else
    return 1.0;
#endif
}

vec3 baked_light(vec2 light_uv, vec3 position, vec3 normal) {
    float unoccluded = past_spheres(position, normal) * past_overhead(position, normal);
    return textureLod(u_light_map, light_uv, 0.0).rgb * unoccluded;
}
