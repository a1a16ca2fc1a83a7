// A part of a loaded model. On a wheel, a_data.yz is the hub's x and y, and a_data.w the radius; elsewhere that is 0.
#include "include/mesh.glsl"
#include "include/view.glsl"

// The body on its springs.
uniform mat4 u_world_from_model;
// How far the car has rolled, and how far it rolls while the shutter is open.
uniform float u_rolled_m;
uniform float u_sweep_m;

centroid out vec3 v_normal;
centroid out vec4 v_data;
out vec3 v_position;
out vec3 v_local;
out vec2 v_uv;
out vec4 v_color;
#if SECOND_UV
layout(location = 5) in vec2 a_second_uv;
out vec2 v_second_uv;
#endif

void main() {
    if (a_data.w > 0.0) {
        // Each frame takes another moment of the shutter's time, and the history blurs the wheel.
        mat2 turn = rotation(-(u_rolled_m + u_sweep_m * temporal_noise(vec2(0.0))) / a_data.w);
        v_position = vec3(a_data.yz + turn * (a_position.xy - a_data.yz), a_position.z);
        v_normal = vec3(turn * a_normal.xy, a_normal.z);
    } else {
        v_position = (u_world_from_model * vec4(a_position, 1.0)).xyz;
        v_normal = mat3(u_world_from_model) * a_normal;
    }
    v_local = a_position;
    v_uv = a_uv;
#if SECOND_UV
    v_second_uv = a_second_uv;
#endif
    v_color = a_color;
    v_data = a_data;
    gl_Position = project(v_position);
}
