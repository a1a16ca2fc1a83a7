// The boards, which are in world space already.
#include "cloth/baked.glsl"
#include "include/mesh.glsl"
#include "include/view.glsl"

out vec3 v_position;
out vec4 v_light_haze;

void main() {
    v_position = a_position;
    v_light_haze = vec4(u_house * a_light + HOUSE_AMBIENT, haze(distance(a_position, u_eye)));
    gl_Position = project(a_position);
}
