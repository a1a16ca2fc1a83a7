// One sky lantern for each instance.
#include "include/mesh.glsl"
#include "pool/from_below.glsl"
#include "pool/layout.glsl"
#include "pool/sky_lantern.glsl"

layout(location = 5) in vec4 a_mouth_height;
// Glow, dye, and the lean towards x and z.
layout(location = 6) in vec4 a_look;

out vec3 v_model;
out vec3 v_normal;
out vec3 v_to_eye;
// With the world's axes, in the lantern's heights.
out vec3 v_from_flame;
out float v_turn;
// Glow, dye, the part, and haze.
flat out vec4 v_look;

void main() {
    mat2 spin = rotation(40.0 * a_look.y);
    vec3 local = a_position * (a_data.x == FLAME_PART ? a_look.x : 1.0);
    local.xz = spin * local.xz + a_look.zw * local.y;
    local.y -= dot(a_look.zw, local.xz);
    vec3 position = a_mouth_height.xyz + local * a_mouth_height.w;
    v_model = a_position;
    v_from_flame = local - FLAME_AT;
    v_turn = a_uv.x;
    v_normal = a_normal;
    v_normal.xz = spin * a_normal.xz;
    v_to_eye = u_eye - position;
    v_look = vec4(a_look.xy, a_data.x, haze_share(length(v_to_eye)));
    gl_Position = project(seen_from_below(position));
}
