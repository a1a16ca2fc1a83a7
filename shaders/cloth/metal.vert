// Brass, gold and steel. A vertex's colour is its reflectance, with the roughness in alpha.
#include "cloth/lamps.glsl"
#include "include/mesh.glsl"

uniform mat4 u_world_from_model;
// Multiplies the vertex's colour.
uniform vec4 u_metal;

out vec3 v_position;
centroid out vec3 v_normal;
out vec4 v_metal;
out float v_haze;

const float HAZE = 0.15;

void main() {
    v_position = (u_world_from_model * vec4(a_position, 1.0)).xyz;
    v_normal = mat3(u_world_from_model) * a_normal;
    v_metal = a_color * u_metal;
    v_haze = HAZE * beam(v_position);
    gl_Position = project(v_position);
}
