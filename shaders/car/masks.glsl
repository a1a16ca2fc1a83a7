// The body's outlines: signed distances in metres, projected along the axes. assets/car/body.toml lists the channels.
#include "car/constants.glsl"

uniform sampler2D u_side_mask;
uniform sampler2D u_top_mask;
uniform sampler2D u_end_mask;

const vec2 LENGTHWISE_ORIGIN_M = vec2(-MASK_HALF_LENGTH_M, 0.0);
// Glass is clear up to the first distance from its outline, and has a black border out to the second.
const float CLEAR_GLASS_M = -0.02;
const float WINDOW_TRIM_M = 0.008;
// The opaque body ends under the border, where the glass hides its jagged edge.
const float WINDOW_CUT_M = -0.003;

vec4 chart(sampler2D map, vec2 metres) {
    return textureLod(map, (metres / CELL_M + 0.5) / vec2(textureSize(map, 0)), 0.0);
}

vec4 side_mask(vec3 p) {
    return chart(u_side_mask, p.xy - LENGTHWISE_ORIGIN_M);
}

vec4 top_mask(vec3 p) {
    return chart(u_top_mask, vec2(p.x, abs(p.z)) - LENGTHWISE_ORIGIN_M);
}

vec4 end_mask(vec3 p) {
    return chart(u_end_mask, vec2(abs(p.z), p.y));
}

// A projection runs right through the car; these keep each to the panels that it is meant for.
float to_window(vec3 p, vec4 side, vec4 top) {
    return min(max(side.r, SIDE_WINDOW_MIN_Z - abs(p.z)), max(top.r, TOP_WINDOW_MIN_Y - p.y));
}

// The same for the clear part, which a black pillar crosses behind the door.
float to_clear_glass(vec3 p, float to_edge) {
    float to_pillar = max(abs(p.x + 0.7 + 0.25 * (p.y - 0.95)) - 0.03, 0.5 - abs(p.z));
    return max(to_edge - CLEAR_GLASS_M, -to_pillar);
}

bool in_wheel_arch(vec3 p) {
    return abs(p.z) > ARCH_INNER_Z && length(vec2(abs(p.x) - AXLE_M, p.y - ARCH_HEIGHT_M)) < ARCH_RADIUS_M;
}
