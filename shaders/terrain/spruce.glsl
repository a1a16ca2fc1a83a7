// The triangle that a tree is cut out of, for the eye and for the light.
#include "include/view.glsl"
#include "terrain/props.glsl"

uniform float u_tree_density;
uniform float u_tree_distance;

// Forests thin with distance, and each tree shrinks away in its turn.
float spruce_height(Prop tree) {
    float kept = u_tree_density * saturate(THINNING_RATE * (1.0 - distance(tree.foot, u_eye) / u_tree_distance));
    return tree.size * saturate(SHRINK_RATE * (kept - tree.rank) / u_tree_density + 1e-3);
}

float tree_kind(Prop tree) {
    return floor(fract(KIND_SHUFFLE * tree.variety) * SPRUCE_KINDS);
}

bool is_birch(Prop tree) {
    return tree_kind(tree) == SPRUCE_KINDS - 1.0;
}

vec3 spruce_corner(Prop tree, vec3 right, vec3 up) {
    vec2 corner = this_corner() * vec2(is_birch(tree) ? BIRCH_WIDTH : 1.0, 1.0);
    return tree.foot + (right * corner.x * CROWN_RADIUS + up * (corner.y - TRUNK_DEPTH)) * spruce_height(tree);
}

vec2 spruce_uv(Prop tree) {
    vec2 corner = this_corner();
    return vec2((tree_kind(tree) + 0.5 + 0.5 * corner.x) / SPRUCE_KINDS, corner.y);
}
