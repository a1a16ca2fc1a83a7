// Flip-flop paint: interference pigment, whose colour depends on the angle that it is seen at.
#include "include/hash.glsl"
#include "car/light.glsl"

// Seen head on, at a slant, and at a grazing angle.
uniform vec3 u_paint_facing;
uniform vec3 u_paint_slant;
uniform vec3 u_paint_grazing;
uniform float u_flip_flop;
uniform float u_flakes;

const float FLAKES_PER_M = 900.0;
// The sizes of a pixel between which the flakes fade in.
const vec2 FLAKE_FADE_M = vec2(0.003, 0.001);
// The ranges of N dot V over which the slant and the head-on colour take over.
const vec2 SLANT_RANGE = vec2(0.05, 0.55);
const vec2 HEAD_ON_RANGE = vec2(0.5, 1.0);
// The share of the light that the flakes mirror. The pigment between them scatters the rest.
const float FLAKE_SHARE = 0.92;

vec3 pigment(float n_dot_v) {
    vec3 color = mix(u_paint_grazing, u_paint_slant, smoothstep(SLANT_RANGE.x, SLANT_RANGE.y, n_dot_v));
    return mix(color, u_paint_facing, max(smoothstep(HEAD_ON_RANGE.x, HEAD_ON_RANGE.y, n_dot_v), 1.0 - u_flip_flop));
}

// Each millimetre of paint holds a flake at a slightly different tilt. They fade out before they are under a pixel.
vec3 flake_normal(vec3 normal) {
#if FINE
    ivec3 cell = ivec3(floor(v_local * FLAKES_PER_M));
    vec3 tilt = random3(cell.xy, uint(cell.z)) - 0.5;
    return normalize(normal + tilt * u_flakes * ease(FLAKE_FADE_M.x, FLAKE_FADE_M.y, pixel_size_m()));
#else
    return normal;
#endif
}

// The coloured layer under the clear coat: flakes of a white metal, which the pigment tints.
vec3 base_coat(Light light) {
    Surface flakes = surface_at(light, vec3(1.0), SATIN_ROUGHNESS);
    flakes.metal = FLAKE_SHARE;
    Shading shading = begin_shading(flakes, light.to_eye);
    // After the highlight filter, which would take their sparkle for aliasing.
    shading.base.normal = flake_normal(shading.base.normal);
    vec3 lit_by = shade_environment(shading, light.diffuse, Reflections(light.blurred, vec3(0.0)));
    return pigment(light.n_dot_v) * (lit_by + lamplight(light, shading)) * (1.0 - coat_reflectance(light));
}
