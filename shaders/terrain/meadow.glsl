// The colour of open ground, which its tufts share.
#include "include/math.glsl"
#include "terrain/constants.glsl"

const vec3 MEADOW = vec3(0.04, 0.062, 0.018);
const vec3 DRY_GRASS = vec3(0.115, 0.095, 0.036);
const vec3 HEATH = vec3(0.1, 0.055, 0.028);
// Meadow turns to heath between these heights over the tree line, which the rib, the grain and the patch noise move.
const vec2 HEATH_HEIGHTS_M = vec2(-260.0, 260.0);
const vec3 HEATH_SHIFTS_M = vec3(200.0, 900.0, -150.0);
// Between these heights over the tree line the last plants give out.
const vec2 BARREN_M = vec2(180.0, 380.0);

// Whole repeats of the ground's texture in a step of the origin, and of its fine tap, which is turned too.
const float GROUND_REPEATS = 13.0;
const float FINE_GROUND_REPEATS = 37.0;
const mat2 TURN = mat2(4.0, 3.0, -3.0, 4.0);

uniform sampler2D u_ground;
uniform float u_tree_line;

// `rib`, `lushness` and `grain` are centred on 0.
vec3 meadow_color(float height_m, float rib, float lushness, float grain) {
    float effective_height_m = height_m + dot(HEATH_SHIFTS_M, vec3(rib, grain, lushness));
    vec3 grass = mix(MEADOW, DRY_GRASS, smoothstep(-0.18, 0.3, grain - 0.1 * lushness));
    return mix(grass, HEATH, smoothstep(HEATH_HEIGHTS_M.x, HEATH_HEIGHTS_M.y, effective_height_m - u_tree_line));
}
