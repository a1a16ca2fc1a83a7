// The basin, what grows in it, and the balls.
#include "include/mesh.glsl"
#include "include/normal_map.glsl"
#include "pool/sunk.glsl"

uniform mat4 u_world_from_model;
uniform float u_time;
uniform float u_is_ball;

out vec3 v_uv;
out vec3 v_position;
out vec3 v_normal;
out vec4 v_tangent;
out vec3 v_tint;
out vec3 v_lamps;

// How far the current moves a weed, for each metre of its height.
const float SWAY = 0.07;

void main() {
    v_position = (u_world_from_model * vec4(a_position, 1.0)).xyz;
    float phase = 0.9 * u_time + dot(v_position, vec3(2.1, -3.0, 1.7));
    v_position.xz += SWAY * a_data.w * (1.0 - u_is_ball) * sin(phase * vec2(1.0, 0.77));
    v_normal = unit(mat3(u_world_from_model) * a_normal);
    v_tangent = world_tangent(u_world_from_model);
    v_uv = vec3(a_uv, texture_layer(a_data.x));
    v_tint = TEXTURED == 1 ? a_color.rgb : vec3(1.0);
    v_lamps = lamp_light_vector(v_position);
    gl_Position = project_sunk(v_position);
}
