// Paints shingle: rounded stones at three sizes, of which the highest shows. A texel holds the two slopes, the height
// and the stone's tone.
#include "terrain/tiling.glsl"

// Each size's stones across the tile, the share of them that is there, and their height.
const vec3 STONES = vec3(11.0, 26.0, 61.0);
const vec3 PRESENT = vec3(0.35, 0.7, 1.0);
const vec3 HEIGHTS = vec3(1.0, 0.7, 0.42);
// In cells: a stone's largest radius, and the gap to its neighbour.
const float RADIUS = 0.62;
const float GAP = 0.05;

in vec2 v_uv;
out vec4 frag_color;

void main() {
    vec3 grit = tiling_fbm(v_uv, vec2(32.0), 3, 0.8, 1u);
    vec2 uv = v_uv + 0.012 * tiling_noise(v_uv, vec2(19.0), 7u).xy;
    frag_color = vec4(0.5, 0.5, 0.0, 0.3);
    for (int i = 0; i < 3; i++) {
        Cell stone = tiling_cell(uv, vec2(STONES[i]), 10u + uint(i));
        float inside = saturate(min(2.5 * (stone.inset - GAP), 1.6 * (1.0 - length(stone.from_point) / RADIUS)));
        float height = HEIGHTS[i] * sqrt(inside * (2.0 - inside)) * step(stone.draws.x, PRESENT[i]);
        vec2 slope = -stone.from_point * (1.3 - inside) + 0.1 * grit.xy;
        if (height > frag_color.z) frag_color = vec4(0.5 + slope, height, stone.draws.y + 0.2 * grit.z);
    }
}
