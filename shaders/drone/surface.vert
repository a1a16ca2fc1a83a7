// The room, which is already in world space, and with MOVING the toys, which are lit here by an ambient cube.
#include "include/mesh.glsl"
#include "include/view.glsl"

out vec3 v_position;
out vec3 v_normal;
out vec2 v_uv;
flat out vec4 v_color_roughness;
flat out vec2 v_metal_glow;

#if MOVING
uniform mat4 u_world_from_model;
// The light on faces towards +X, +Y, +Z, -X, -Y and -Z.
uniform vec3 u_ambient_cube[6];
out vec3 v_ambient;

// The squares of a unit normal add up to one, so they can weigh the three faces that it leans towards.
vec3 ambient(vec3 normal) {
    vec3 ahead = max(normal, 0.0) * normal, behind = min(normal, 0.0) * normal;
    return mat3(u_ambient_cube[0], u_ambient_cube[1], u_ambient_cube[2]) * ahead
         + mat3(u_ambient_cube[3], u_ambient_cube[4], u_ambient_cube[5]) * behind;
}
#else
// Under multisampling a pixel's centre may lie off the triangle, and so off its chart; the centroid never does.
centroid out vec2 v_light_uv;
#endif

void main() {
#if MOVING
    v_position = (u_world_from_model * vec4(a_position, 1.0)).xyz;
    v_normal = unit(mat3(u_world_from_model) * a_normal);
    v_ambient = ambient(v_normal) * a_data.x;
#else
    v_position = a_position;
    v_normal = a_normal;
    v_light_uv = a_data.xy;
#endif
    v_uv = a_uv;
    v_color_roughness = a_color;
    v_metal_glow = a_data.zw;
    gl_Position = project(v_position);
}
