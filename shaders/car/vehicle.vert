// A part of the coupé: the body on its springs, or a wheel. With SWEPT, each instance shows another moment of the
// shutter's time.
#include "include/mesh.glsl"
#include "include/view.glsl"

uniform mat4 u_world_from_model;
#ifdef SWEPT
// How far the wheel turns about its own Z from one instance to the next.
uniform float u_step_rad;
#endif

centroid out vec3 v_normal;
centroid out vec4 v_data;
out vec3 v_position;
out vec3 v_local;
out vec2 v_uv;
out vec4 v_color;

// Under its load a tyre is flat on the floor, and its sidewalls bulge up to this height.
const float BULGE_M = 0.009;
const float BULGE_HEIGHT_M = 0.075;

void main() {
    vec3 position = a_position;
    vec3 normal = a_normal;
#ifdef SWEPT
    mat2 turn = rotation(u_step_rad * (float(gl_InstanceID) + temporal_noise(vec2(0.0))));
    position.xy = turn * position.xy;
    normal.xy = turn * normal.xy;
#endif
    v_normal = mat3(u_world_from_model) * normal;
    v_position = (u_world_from_model * vec4(position, 1.0)).xyz;
    v_position.z += BULGE_M * v_normal.z * ease(BULGE_HEIGHT_M, 0.0, v_position.y);
    v_position.y = max(v_position.y, 0.0);
    v_local = a_position;
    v_uv = a_uv;
    v_color = a_color;
    v_data = a_data;
    gl_Position = project(v_position);
}
