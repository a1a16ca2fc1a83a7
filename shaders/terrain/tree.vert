// A spruce is a cut-out that turns to face the eye, lit by the light map at its foot.
#include "terrain/aerial.glsl"
#include "terrain/cloud_map.glsl"
#include "terrain/horizon.glsl"
#include "terrain/props.glsl"

const vec3 OLD_NEEDLES = vec3(0.020, 0.044, 0.020);
const vec3 YOUNG_NEEDLES = vec3(0.075, 0.105, 0.024);
// Must match textures.rs.
const float SPRUCE_KINDS = 4.0;

uniform float u_tree_density;
uniform float u_tree_distance;

out vec2 v_uv;
// What a needle sends to the eye from the key light and from the sky, and what the air adds.
out vec3 v_direct;
out vec3 v_indirect;
out vec4 v_air;
// The key light's share from the right, and from the eye's side or from above.
out vec2 v_facing;

void main() {
    Prop tree = this_prop();
    vec3 away = tree.foot - u_eye;
    float distance_m = max(length(away), 1.0);
    // Forests thin with distance, and each tree shrinks away in its turn. Must match `draw_trees` in world.rs.
    float kept = u_tree_density * saturate(1.6 * (1.0 - distance_m / u_tree_distance));
    float height_m = tree.size * saturate(8.0 * (kept - tree.rank) / u_tree_density + 1e-3);

    vec2 corner = this_corner(), level = away.xz * inversesqrt(dot(away.xz, away.xz) + 1e-6);
    vec3 right = vec3(-level.y, 0.0, level.x), forward = vec3(level.x, 0.0, level.y);
    // Leaning away from a high eye keeps a tree from vanishing edge on.
    vec3 up = vec3(0.0, 1.0, 0.0) + forward * 0.45 * max(-away.y / distance_m, 0.0);
    vec3 position = tree.foot + (right * corner.x * 0.3 + up * (corner.y - 0.07)) * height_m;
    v_uv = vec2((floor(fract(17.0 * tree.variety) * SPRUCE_KINDS) + 0.5 + 0.5 * corner.x) / SPRUCE_KINDS, corner.y);

    vec3 transmittance, inscatter;
    aerial_perspective(tree.foot, transmittance, inscatter);
    v_air = through_air(vec3(0.0), transmittance, inscatter, tree.foot);
    vec3 needles = mix(OLD_NEEDLES, YOUNG_NEEDLES, tree.variety * tree.variety) * transmittance * v_air.a;
    vec2 reaching = light_reaching(tree.uv);
    vec3 key = key_light(tree.foot.y + 100.0, u_key_direction.y) * cloud_shadow(tree.foot) * reaching.x;
    // The neighbours shade a tree's foot.
    v_direct = needles * key / PI * (0.25 + 1.1 * corner.y);
    v_indirect = needles * (probe(PROBE_AMBIENT) + 0.4 * probe(PROBE_GLOW)) * reaching.y * (0.55 + 1.3 * corner.y);
    v_facing = vec2(dot(right, u_key_direction), 0.5 * (u_key_direction.y - dot(forward, u_key_direction)));
    gl_Position = project(position);
}
