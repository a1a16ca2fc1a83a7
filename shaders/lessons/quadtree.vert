// One tile: a flat grid, lifted onto the land and morphed from its parent's shape, with a skirt round it.
#include "include/grid.glsl"
#include "include/quadtree.glsl"
#include "include/view.glsl"
#include "lessons/quadtree.glsl"

uniform float u_skirt_cells;

out vec3 v_position;

const int OCTAVES = 5;

float height_at(vec2 uv) {
    return clamp(land(tile_xz(uv), OCTAVES).x, 0.0, HIGHEST_M);
}

void main() {
    // The grid has one more ring of vertices than the tile, which are moved in onto its border.
    vec2 cells = u_cells - 2.0;
    vec2 outer = round(grid_uv() * u_cells) - 1.0;
    vec2 cell = clamp(outer, vec2(0.0), cells);
    vec2 uv = cell / cells;
    float height_m = height_at(uv), parent_height_m = height_m;

    // The parent has only the even vertices. An odd one lies halfway along one of its edges or diagonals.
    if (u_tile.w < 1.0) {
        vec2 along_edge = mod(cell, 2.0) * vec2(1.0, -1.0) / cells;
        parent_height_m = 0.5 * (height_at(uv - along_edge) + height_at(uv + along_edge));
    }
    v_position = tile_position(uv, height_m, parent_height_m);

    // Neighbours differ in level or in morph, so their edges do not meet. That ring hangs down and fills the crack.
    v_position.y -= outer == cell ? 0.0 : u_skirt_cells * u_tile.z / cells.x;
    gl_Position = project(v_position);
}
