// A ball as the sun sees it: a square through its centre.
#include "include/view.glsl"

layout(location = 0) in vec2 a_corner;
layout(location = 5) in vec4 a_sphere;

uniform vec3 u_origin;

out vec2 v_on_disc;

void main() {
    v_on_disc = a_corner;
    gl_Position = project(u_origin + a_sphere.xyz + vec3(a_corner * a_sphere.w, 0.0) * mat3(u_view_from_world));
}
