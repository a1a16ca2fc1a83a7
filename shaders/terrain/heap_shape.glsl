// The shape of the heaps of cloud: a field that is positive inside them. It is a map of the cover, less a profile that
// flattens the base and tapers the top, plus billows at three sizes (after Schneider and Vos 2015).
#include "terrain/daylight.glsl"

// Whole repeats in a cloud period.
const float COVER_REPEATS = 2.0;
const float BILLOW_REPEATS = 16.0;
const float WISP_REPEATS = 71.0;
const float TATTER_REPEATS = 277.0;
const float FULLEST_COVER = 0.24;
const float BILLOW_WEIGHT = 0.46;
const float WISP_WEIGHT = 0.16;
const float TATTER_WEIGHT = 0.06;
// What the field loses at the top; the share of the layer over which the base is rounded, and what it loses there.
const float TAPER = 0.47;
const vec2 BASE_ROUNDING = vec2(0.16, 0.34);
// A cloud is as dense as it gets where the field is this.
const float EDGE_WIDTH = 0.05;
// Between these covers it thins out, so that a stray billow is a wisp and not a ball.
const vec2 THIN_COVER = vec2(-0.05, 0.09);
const float EXTINCTION_PER_M = 0.06;
// No heap is further away than this.
const float HEAP_REACH_M = 30000.0;

uniform sampler2D u_cloud;
// The wind's drift, plus where the origin lies in the pattern.
uniform vec2 u_cloud_offset;
// The heights of the base and of the highest top.
uniform vec2 u_heap_layer;
uniform float u_heap_threshold;

vec2 cloud_uv(vec2 xz) {
    return xz / CLOUD_PERIOD_M + u_cloud_offset;
}

float heap_cover(vec2 xz) {
    return min(textureLod(u_cloud, cloud_uv(xz) * COVER_REPEATS, 0.0).r - u_heap_threshold, FULLEST_COVER);
}

// 0 at the base, and 1 at the highest top.
float heap_level(float height_m) {
    return (height_m - u_heap_layer.x) / (u_heap_layer.y - u_heap_layer.x);
}

float heap_profile(float level) {
    return TAPER * level * level + BASE_ROUNDING.y * ease(BASE_ROUNDING.x, 0.0, level);
}

// Of the densest cloud under this cover.
float heap_extinction(float cover) {
    return EXTINCTION_PER_M * smoothstep(THIN_COVER.x, THIN_COVER.y, cover);
}

float heap_density(float field) {
    return saturate(field / EDGE_WIDTH);
}
