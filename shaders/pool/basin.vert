// The basin and what swims in it: seen through the surface, mirrored in its underside, or from within.
#include "include/mesh.glsl"
#include "include/normal_map.glsl"
#include "include/view.glsl"
#include "pool/medium.glsl"
#include "include/water.glsl"

uniform mat4 u_world_from_model;
// One unless the eye is in the air and looks through the surface.
uniform float u_index;
uniform float u_tail_phase;

out vec3 v_uv;
out vec3 v_position;
out vec3 v_normal;
out vec4 v_tangent;
out vec3 v_tint;
// What scatters into the path through the water, and that path's length.
out vec4 v_fog;
out vec3 v_light;

void main() {
    vec3 swimming = a_position + vec3(0.0, 0.0, 0.15 * a_data.w * sin(5.0 * a_position.x + u_tail_phase));
    v_position = (u_world_from_model * vec4(swimming, 1.0)).xyz;
    v_normal = unit(mat3(u_world_from_model) * a_normal);
    v_tangent = world_tangent(u_world_from_model);
    v_uv = vec3(a_uv, a_data.x);
    v_tint = TEXTURED == 1 ? a_color.rgb : vec3(1.0);
    v_light = basin_light(v_position, v_normal);

    vec3 seen = v_position, entry = u_eye;
    if (u_eye.y > 0.0) {
        seen = apparent_position(v_position, u_eye, u_index);
        entry = mix(u_eye, seen, u_eye.y / (u_eye.y - min(seen.y, 0.0)));
    }
    v_fog = vec4(scattered_light(entry, v_position), distance(entry, v_position));
    gl_Position = project(seen);
}
