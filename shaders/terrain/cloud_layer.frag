// Enlarges the marched clouds. Each pixel takes their depth, so the depth test keeps a ridge sharp against them.
#include "include/view.glsl"

// Cloud counts as a surface from this opacity on, and is left out under this one.
const float SOLID = 0.8;
const float CLEAR = 0.003;
// Cloud that touches the land is tested from this share of its depth, or the land would cut it into specks.
const float NEARER = 0.93;
const float SMOOTHING_TEXELS = 0.5;

uniform sampler2D u_clouds;
uniform sampler2D u_distances;

in vec2 v_uv;
out vec4 frag_color;

// Four taps average the jitter of neighbouring rays away, and round the corners of a coarse map's texels.
vec4 smoothed(sampler2D map) {
    vec2 aside = SMOOTHING_TEXELS / vec2(textureSize(map, 0)), other = vec2(aside.x, -aside.y);
    return 0.25 * (textureLod(map, v_uv + aside, 0.0) + textureLod(map, v_uv - aside, 0.0)
        + textureLod(map, v_uv + other, 0.0) + textureLod(map, v_uv - other, 0.0));
}

void main() {
    frag_color = smoothed(u_clouds);
    if (frag_color.a < (DEPTH_ONLY == 1 ? SOLID : CLEAR)) discard;
    vec2 depths_m = 1e3 * smoothed(u_distances).xy / frag_color.a;
    vec4 clip = u_clip_from_view * vec4(0.0, 0.0, -max(DEPTH_ONLY == 1 ? depths_m.y : NEARER * depths_m.x, 1.0), 1.0);
    gl_FragDepth = saturate(0.5 + 0.5 * clip.z / clip.w);
}
