#include "terrain/spruce_atlas.glsl"

// A texel of the map is in shadow if twigs cover about half of it.
const float SHADOW_CUTOFF = 0.45;

in vec2 v_uv;

void main() {
    if (texture(u_spruce, v_uv).a < SHADOW_CUTOFF) discard;
}
