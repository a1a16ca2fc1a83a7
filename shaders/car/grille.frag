// A honeycomb as a pattern, for the levels of detail that have no modelled one.
#include "car/surface.glsl"
#include "car/octahedral.glsl"

uniform sampler2D u_environment_diffuse;

const vec2 CELLS_PER_M = vec2(17.0, 28.0);

// 1 on the walls of a honeycomb whose cells are one unit apart.
float honeycomb(vec2 p, float cells_per_pixel) {
    const vec2 PERIOD = vec2(1.0, 1.732);
    vec2 a = mod(p, PERIOD) - 0.5 * PERIOD;
    vec2 b = mod(p + 0.5 * PERIOD, PERIOD) - 0.5 * PERIOD;
    vec2 q = abs(dot(a, a) < dot(b, b) ? a : b);
    float to_wall = 0.5 - max(q.x, dot(q, vec2(0.5, 0.866)));
    return band_limited(line_cover(to_wall, 0.085, max(cells_per_pixel, 0.1)), 0.3, 0.6 * cells_per_pixel);
}

void main() {
    float walls = honeycomb(v_local.zy * CELLS_PER_M, pixel_size_m() * CELLS_PER_M.x);
    frag_color = vec4(faded(v_color.rgb * walls * octahedral_texture(u_environment_diffuse, v_normal)), 1.0);
}
