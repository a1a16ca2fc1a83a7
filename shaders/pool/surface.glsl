// The shape of the water: three sines, two scrolling normal maps, and the simulated ripples.
#include "pool/layout.glsl"

uniform float u_time;
uniform float u_wave_height;
uniform float u_normal_strength;
// xy: the slopes of a tile of small waves; zw: those of its longer waves alone.
uniform sampler2D u_slope_map;
// Over the basin: slope along x and z, height, curvature.
uniform sampler2D u_ripples;

// Wave vector in 1/m, share of the height, angular frequency.
const vec4 WAVES[3] = vec4[](vec4(1.1, 2.2, 0.49, 1.3), vec4(-2.9, 1.6, 0.33, 1.7), vec4(2.3, -4.4, 0.18, 2.1));
// The fine layer repeats exactly twice in the broad one, so their sum tiles, and so do its caustics.
const float SLOPE_TILE_M = 3.6;
const float BROAD_SLOPE = 0.007;
const float FINE_SLOPE = 0.0045;

// The slope along x and z, and the height.
vec3 swell(vec2 xz) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 3; i++) {
        float phase = dot(WAVES[i].xy, xz) - WAVES[i].w * u_time;
        sum += WAVES[i].z * vec3(WAVES[i].xy * cos(phase), sin(phase));
    }
    return u_wave_height * sum;
}

vec4 ripple(vec2 xz) {
    return textureLod(u_ripples, basin_uv(xz), 0.0);
}

// The two layers drift against each other, and the fine one is transposed, so that no pattern is seen to slide.
vec2 broad_uv(vec2 xz) {
    return xz / SLOPE_TILE_M + fract(u_time * vec2(0.027, 0.016));
}

vec2 fine_uv(vec2 xz) {
    return 2.0 * xz.yx / SLOPE_TILE_M - fract(u_time * vec2(0.03, 0.052));
}

vec2 mix_layers(vec2 broad, vec2 fine) {
    return u_normal_strength * (BROAD_SLOPE * broad + FINE_SLOPE * fine.yx);
}
