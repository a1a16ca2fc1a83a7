// A spruce is a cut-out that turns to face the eye, lit by the light map at its foot.
#include "terrain/aerial.glsl"
#include "terrain/cloud_map.glsl"
#include "terrain/horizon.glsl"
#include "terrain/spruce.glsl"

const vec3 OLD_NEEDLES = vec3(0.026, 0.054, 0.026);
const vec3 YOUNG_NEEDLES = vec3(0.095, 0.125, 0.03);

out vec2 v_uv;
// What a needle sends to the eye from the key light and from the sky, and what the air adds.
out vec3 v_direct;
out vec3 v_indirect;
out vec4 v_air;
// The key light's share from the right, and from the eye's side or from above.
out vec2 v_facing;
#if TREE_SHADOWS
// Where to look for shadow: a crown's radius towards the light, or a tree would stand in its own.
out vec3 v_sunward;
#endif

void main() {
    Prop tree = this_prop();
    vec3 sight = unit(tree.foot - u_eye), right = right_of(sight), forward = vec3(right.z, 0.0, -right.x);
    // Leaning away from a high eye keeps a tree from vanishing edge on.
    vec3 position = spruce_corner(tree, right, vec3(0.0, 1.0, 0.0) + forward * 0.45 * max(-sight.y, 0.0));
    vec2 corner = this_corner();
    v_uv = spruce_uv(tree);
#if TREE_SHADOWS
    v_sunward = position + u_key_direction * 1.5 * CROWN_RADIUS * tree.size;
#endif

    vec3 transmittance, inscatter;
    aerial_perspective(tree.foot, transmittance, inscatter);
    v_air = through_air(vec3(0.0), transmittance, inscatter, tree.foot);
    vec3 needles = mix(OLD_NEEDLES, YOUNG_NEEDLES, tree.variety * tree.variety) * transmittance * v_air.a;
    vec2 reaching = light_reaching(tree.uv);
    vec3 key = key_light(tree.foot.y + 100.0, u_key_direction.y) * cloud_shadow(tree.foot) * reaching.x;
    // The neighbours shade a tree's foot.
    v_direct = needles * key / PI * (0.25 + 1.1 * corner.y);
    v_indirect = needles * (probe(PROBE_AMBIENT) + 0.5 * probe(PROBE_GLOW)) * reaching.y * (0.55 + 1.3 * corner.y);
    v_facing = vec2(dot(right, u_key_direction), 0.5 * (u_key_direction.y - dot(forward, u_key_direction)));
    gl_Position = project(position);
}
