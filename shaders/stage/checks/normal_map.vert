// A mesh with tangents, placed in the world.
#include "include/mesh.glsl"
#include "include/normal_map.glsl"
#include "include/view.glsl"

uniform mat4 u_world_from_model;

out vec3 v_normal;
out vec4 v_tangent;
out vec2 v_uv;

void main() {
    v_normal = mat3(u_world_from_model) * a_normal;
    v_tangent = world_tangent(u_world_from_model);
    v_uv = a_uv;
    gl_Position = project((u_world_from_model * vec4(a_position, 1.0)).xyz);
}
