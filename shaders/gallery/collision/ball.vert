#include "gallery/collision/disc.glsl"

layout(location = 0) in vec2 a_corner;
layout(location = 5) in vec4 a_sphere;
layout(location = 6) in vec3 a_material_glow_crowding;
layout(location = 7) in vec4 a_first_neighbor;
layout(location = 8) in vec4 a_second_neighbor;
layout(location = 9) in vec4 a_neighbor_materials;

out vec3 v_position;
out vec2 v_on_disc;
flat out vec4 v_sphere;
flat out float v_material;
flat out float v_glow;
flat out float v_alloy;
flat out float v_crowding;
flat out float v_radius_pixels;
#if INTERREFLECTION
flat out vec4 v_first_neighbor;
flat out vec4 v_second_neighbor;
flat out vec4 v_neighbor_materials;
#endif

// Balls of nearly the same size have different alloys.
const float ALLOY_RAD_PER_M = 900.0;

void main() {
    v_position = disc_corner(a_sphere, a_corner, v_on_disc, v_radius_pixels);
    v_sphere = a_sphere;
    v_material = a_material_glow_crowding.x;
    v_alloy = 0.5 + 0.5 * sin(ALLOY_RAD_PER_M * a_sphere.w);
    v_crowding = a_material_glow_crowding.z;
    v_glow = a_material_glow_crowding.y;
#if INTERREFLECTION
    v_first_neighbor = a_first_neighbor;
    v_second_neighbor = a_second_neighbor;
    v_neighbor_materials = a_neighbor_materials;
#endif
    gl_Position = project(v_position + u_origin);
}
