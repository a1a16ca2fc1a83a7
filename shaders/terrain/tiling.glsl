// Noise that tiles, for the shaders that paint textures. `uv` runs from 0 to 1 across the tile.
#include "include/hash.glsl"
#include "include/math.glsl"

vec3 cell_draws(vec2 cell, vec2 cells, uint seed) {
    return random3(ivec2(mod(cell + 0.5, cells)), seed);
}

// Value noise, from -0.5 to 0.5, three times over.
vec3 tiling_noise(vec2 uv, vec2 cells, uint seed) {
    vec2 cell = floor(uv * cells), t = smoothstep(0.0, 1.0, uv * cells - cell);
    vec3 low = mix(cell_draws(cell, cells, seed), cell_draws(cell + vec2(1.0, 0.0), cells, seed), t.x);
    vec3 high = mix(cell_draws(cell + vec2(0.0, 1.0), cells, seed), cell_draws(cell + 1.0, cells, seed), t.x);
    return mix(low, high, t.y) - 0.5;
}

// Each octave is twice as fine, and `gain` times as strong.
vec3 tiling_fbm(vec2 uv, vec2 cells, int octaves, float gain, uint seed) {
    vec3 sum = vec3(0.0);
    float weight = 1.0;
    for (int i = 0; i < octaves; i++) {
        sum += weight * tiling_noise(uv + 0.37 * float(i), cells * exp2(float(i)), seed + uint(i));
        weight *= gain;
    }
    return sum;
}

// The nearest of one random point in each cell (Worley 1996). Lengths are in cells.
struct Cell {
    vec2 from_point;
    // How much nearer it is than the second nearest: 0 on the border.
    float inset;
    vec3 draws;
};

Cell tiling_cell(vec2 uv, vec2 cells, uint seed) {
    vec2 p = uv * cells, own = floor(p), nearest = own, from_point = vec2(0.0), least = vec2(9.0);
    for (int i = 0; i < 9; i++) {
        vec2 cell = own + vec2(i % 3 - 1, i / 3 - 1);
        vec2 offset = p - cell - cell_draws(cell, cells, seed).xy;
        float away = length(offset);
        nearest = away < least.x ? cell : nearest;
        from_point = away < least.x ? offset : from_point;
        least = vec2(min(away, least.x), min(max(away, least.x), least.y));
    }
    return Cell(from_point, least.y - least.x, cell_draws(nearest, cells, seed + 99u));
}
