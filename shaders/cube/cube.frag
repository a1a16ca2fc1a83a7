#include "include/lighting.glsl"
#include "include/shadow.glsl"

uniform sampler2DShadow u_shadow_map;
uniform mat4 u_shadow_from_world;
uniform vec3 u_to_sun;

in vec3 v_position;
in vec3 v_normal;
out vec4 frag_color;

void main() {
    float lit = shadow_box(u_shadow_map, u_shadow_from_world * vec4(v_position + 0.03 * v_normal, 1.0), 3);
    frag_color = vec4(vec3(0.05, 0.07, 0.1) + vec3(0.7, 0.5, 0.3) * lit * lambert(v_normal, u_to_sun), 1.0);
}
