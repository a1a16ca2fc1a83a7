// Places a house, a boat or a bird.
#include "include/mesh.glsl"
#include "include/view.glsl"

// A wing's rise for each metre from the body, and what its outer part adds from this far out.
const float WING_RISE = 0.45;
const float HAND_RISE = 0.5;
const float WRIST_M = 0.4;

uniform mat4 u_world_from_model;
// From -1 to 1, and 0 for all but a bird.
uniform float u_wings;

vec3 model_position() {
    float out_m = abs(a_position.x);
    float rise_m = WING_RISE * u_wings * out_m + HAND_RISE * min(u_wings, 0.0) * max(out_m - WRIST_M, 0.0);
    return (u_world_from_model * vec4(a_position + vec3(0.0, rise_m, 0.0), 1.0)).xyz;
}
