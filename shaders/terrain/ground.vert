// Land and water. The water's grid lies at height 0.
#define VARYING out
#include "terrain/ground.glsl"
#include "terrain/tile.glsl"

layout(location = 0) in vec2 a_uv;
// The tile's own height, and its parent's.
layout(location = 1) in vec2 a_heights_m;

void main() {
    v_uv = a_uv;
    v_position = tile_position(a_uv, a_heights_m.x, a_heights_m.y);
    v_ambient = probe(PROBE_AMBIENT);
    v_glow = probe(PROBE_GLOW);
#if SHADING < 2
    Surroundings around = surroundings_at(v_position);
    v_key = around.key;
    v_transmittance = around.transmittance;
    v_inscatter = around.inscatter;
#endif
    gl_Position = project(v_position);
    // The mirror keeps a pixel or two of what lies under water, or ripples would find sky along the shore.
    gl_ClipDistance[0] += 0.002 * distance(v_position, u_eye);
}
