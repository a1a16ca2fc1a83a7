#include "terrain/tree_shadows.glsl"

uniform sampler2D u_spruce;

in vec2 v_uv;
in vec3 v_direct;
in vec3 v_indirect;
in vec4 v_air;
in vec2 v_facing;
#if TREE_SHADOWS
in vec3 v_sunward;
#endif
out vec4 frag_color;

void main() {
    vec4 spruce = texture(u_spruce, v_uv);
    // Small mip levels average the twigs away, so the cut is well under a half.
    if (spruce.a < 0.3) discard;
    float brightness = 0.35 + 1.7 * spruce.r / spruce.a, sideways = 2.0 * spruce.g / spruce.a - 1.0;
    float lit = saturate(0.3 + 0.9 * sideways * v_facing.x + 0.7 * v_facing.y);
#if TREE_SHADOWS
    lit *= light_past_trees(v_sunward);
#endif
    frag_color = v_air + vec4((v_direct * lit + v_indirect) * brightness, 0.0);
}
