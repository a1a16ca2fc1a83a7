// The props. content/recipes.rs says what a vertex holds.
#include "cloth/wire.glsl"
#include "include/mesh.glsl"

uniform mat4 u_world_from_model;
// Multiplies the vertex's colour.
uniform vec4 u_metal;

out vec3 v_position;
centroid out vec3 v_normal;
out vec4 v_material;
// The place on the model, and 1 for metal.
out vec4 v_local_metal;

void main() {
    v_position = (u_world_from_model * vec4(a_position, 1.0)).xyz;
    v_normal = mat3(u_world_from_model) * a_normal;
    float widening = wire_widening(v_position, a_data.x);
    v_position += v_normal * (a_data.x * (widening - 1.0));
    v_material = a_color * u_metal * vec4(vec3(1.0 / widening), 1.0);
    v_local_metal = vec4(a_position, 1.0 - a_data.y);
    gl_Position = project(v_position);
}
