// How much of a diagram's pixel the scene leaves in sight.
#include "include/view.glsl"

uniform sampler2D u_depth;
uniform float u_opacity;

// What lies on a surface should show, so it may be this share of its distance behind it.
const vec2 DEPTH_TOLERANCE = vec2(0.015, 0.03);

float texel_in_sight(ivec2 texel, float distance_m) {
    float depth = texelFetch(u_depth, clamp(texel, ivec2(0), textureSize(u_depth, 0) - 1), 0).r;
    return depth < 1.0 ? ease(DEPTH_TOLERANCE.y, DEPTH_TOLERANCE.x, 1.0 - linear_depth(depth) / distance_m) : 1.0;
}

// The depth may be coarser than the picture, so the four nearest comparisons are blended.
float in_sight(vec2 uv, float distance_m) {
    vec2 texel = uv * vec2(textureSize(u_depth, 0)) - 0.5;
    vec4 shown;
    for (int i = 0; i < 4; i++) shown[i] = texel_in_sight(ivec2(floor(texel)) + ivec2(i & 1, i >> 1), distance_m);
    vec2 rows = mix(shown.xz, shown.yw, fract(texel.x));
    return mix(rows.x, rows.y, fract(texel.y));
}
