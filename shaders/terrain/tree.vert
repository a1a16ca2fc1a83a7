// A tree is a cut-out that turns to face the eye.
#include "terrain/meadow.glsl"
#include "terrain/plant_light.glsl"
#include "terrain/spruce.glsl"

const vec3 OLD_NEEDLES = vec3(0.022, 0.04, 0.022);
const vec3 YOUNG_NEEDLES = vec3(0.07, 0.088, 0.028);
// Larches, in the gold of autumn. They stand in groves, where the ground's grain and their own luck exceed these.
const vec3 LARCH_NEEDLES = vec3(0.23, 0.15, 0.028);
const vec2 LARCH_GROVES = vec2(0.64, 0.8);
// Birches turn from the first to the second as the same number rises through these.
const vec3 GREEN_LEAVES = vec3(0.03, 0.043, 0.012);
const vec3 TURNED_LEAVES = vec3(0.125, 0.07, 0.012);
const vec2 TURNING = vec2(0.45, 0.85);
const float LEAN = 0.45;
// In crown radii.
const float SHADOW_OFFSET = 1.3;
// The direct and the indirect light at a tree's foot, and what each gains up to its top.
const vec2 DIRECT_RAMP = vec2(0.4, 0.9);
const vec2 INDIRECT_RAMP = vec2(0.55, 1.1);

// The key light's share from the right, from above, and from the eye's side.
out vec3 v_to_light;

vec3 foliage_color(Prop tree) {
    float grove = textureLod(u_ground, tree.foot.xz / ORIGIN_STEP_M * 5.0, 3.0).w;
    grove += 0.36 * (fract(91.0 * tree.variety) - 0.5);
    if (is_birch(tree)) return mix(GREEN_LEAVES, TURNED_LEAVES, smoothstep(TURNING.x, TURNING.y, grove));
    vec3 spruce = mix(OLD_NEEDLES, YOUNG_NEEDLES, tree.variety * tree.variety);
    return mix(spruce, LARCH_NEEDLES * (0.6 + 0.5 * tree.variety), smoothstep(LARCH_GROVES.x, LARCH_GROVES.y, grove));
}

void main() {
    Prop tree = this_prop();
    vec3 sight = unit(tree.foot - u_eye);
    vec3 right = right_of(sight), forward = vec3(right.z, 0.0, -right.x);
    // Leaning away from a high eye keeps a tree from vanishing edge on.
    vec3 position = spruce_corner(tree, right, vec3(0.0, 1.0, 0.0) + forward * LEAN * max(-sight.y, 0.0));
    float up = this_corner().y;
    light_plant(tree, position, vec2(DIRECT_RAMP.x + DIRECT_RAMP.y * up, INDIRECT_RAMP.x + INDIRECT_RAMP.y * up));
    v_uv = spruce_uv(tree);
    v_color = foliage_color(tree);
    v_to_light = vec3(dot(right, u_key.to_light), u_key.to_light.y, -dot(forward, u_key.to_light));
#if TREE_SHADOWS
    // A step towards the light, or a tree would stand in its own shadow.
    v_shaded = position + u_key.to_light * SHADOW_OFFSET * CROWN_RADIUS * tree.size;
#endif
}
