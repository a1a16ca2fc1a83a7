// The triangle that a spruce is cut out of, for the eye and for the light.
#include "include/view.glsl"
#include "terrain/props.glsl"

// Must match textures.rs.
const float SPRUCE_KINDS = 4.0;
// Half a crown's width, over its height.
const float CROWN_RADIUS = 0.3;

uniform float u_tree_density;
uniform float u_tree_distance;

// Forests thin with distance, and each tree shrinks away in its turn. Must match `draw_trees` in world.rs.
float spruce_height(Prop tree) {
    float kept = u_tree_density * saturate(1.6 * (1.0 - distance(tree.foot, u_eye) / u_tree_distance));
    return tree.size * saturate(8.0 * (kept - tree.rank) / u_tree_density + 1e-3);
}

// Level, and to the right of a look along `sight`.
vec3 right_of(vec3 sight) {
    return unit(vec3(-sight.z, 0.0, sight.x));
}

// The trunk is sunk a little, so that it stands on a slope too.
vec3 spruce_corner(Prop tree, vec3 right, vec3 up) {
    vec2 corner = this_corner();
    return tree.foot + (right * corner.x * CROWN_RADIUS + up * (corner.y - 0.07)) * spruce_height(tree);
}

vec2 spruce_uv(Prop tree) {
    vec2 corner = this_corner();
    return vec2((floor(fract(17.0 * tree.variety) * SPRUCE_KINDS) + 0.5 + 0.5 * corner.x) / SPRUCE_KINDS, corner.y);
}
