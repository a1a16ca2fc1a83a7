// A square that faces the eye, for each halo or bubble.
#include "include/view.glsl"

layout(location = 0) in vec2 a_corner;
layout(location = 5) in vec4 a_center_radius;

out vec2 v_corner;
flat out vec3 v_center;
flat out float v_depth_m;

void main() {
    gl_Position = project(a_center_radius.xyz + vec3(a_corner * a_center_radius.w, 0.0) * mat3(u_view_from_world));
    v_center = a_center_radius.xyz;
    v_corner = a_corner;
    v_depth_m = gl_Position.w;
}
