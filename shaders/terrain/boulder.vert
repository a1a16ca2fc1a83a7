#include "terrain/boulder.glsl"
#include "terrain/ground_outputs.glsl"

out vec3 v_normal;
// The height over its foot in radii, and its variety.
out vec2 v_boulder;

void main() {
    Prop boulder = this_boulder();
    emit_ground(boulder_position(boulder), boulder.uv);
    v_normal = boulder_normal(boulder);
    v_boulder = vec2((v_position.y - boulder.foot.y) / max(boulder.size, 1e-3), boulder.variety);
}
