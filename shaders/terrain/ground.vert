// Land and water. The water's grid lies at height 0.
#include "terrain/ground_outputs.glsl"

const float CLIP_MARGIN_RAD = 0.002;

layout(location = 0) in vec2 a_uv;
// The tile's own height, and its parent's.
layout(location = 1) in vec2 a_heights_m;

void main() {
    emit_ground(tile_position(a_uv, a_heights_m.x, a_heights_m.y), a_uv);
    // The mirror keeps a pixel or two of what lies under water, or ripples would find sky along the shore.
    gl_ClipDistance[0] += CLIP_MARGIN_RAD * distance(v_position, u_eye);
}
