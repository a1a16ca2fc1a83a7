// The normal under a normal map.
#include "include/normal_map.glsl"

uniform sampler2D u_normal_map;

in vec3 v_normal;
in vec4 v_tangent;
in vec2 v_uv;
out vec4 frag_color;

void main() {
    frag_color = vec4(mapped_normal(unit(v_normal), v_tangent, 2.0 * texture(u_normal_map, v_uv).xyz - 1.0), 1.0);
}
