// Three round lamps far away, one in each channel, on an even ground. Alpha repeats the third.
#include "include/view.glsl"

uniform vec3 u_to_lamps[3];
uniform vec2 u_edge_cosines;
uniform vec2 u_ground_and_lamp;

in vec2 v_uv;
out vec4 frag_color;

void main() {
    vec3 cosines = unit(view_ray(v_uv)) * mat3(u_to_lamps[0], u_to_lamps[1], u_to_lamps[2]);
    vec3 inside = smoothstep(u_edge_cosines.x, u_edge_cosines.y, cosines);
    frag_color = (u_ground_and_lamp.x + u_ground_and_lamp.y * inside).rgbb;
}
