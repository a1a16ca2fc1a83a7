// What is in the tank. Weed sways by its height, and a fish's body bends in a wave that runs to its tail.
#include "drone/tank.glsl"
#include "include/mesh.glsl"
#include "include/view.glsl"

uniform mat4 u_world_from_model;
// A fish's stroke: its phase, and its size, which is zero for all else.
uniform vec2 u_stroke;

out vec3 v_position;
out vec3 v_normal;
out vec3 v_color;

void main() {
    vec3 local = a_position;
    local.z += u_stroke.y * square(0.04 - local.x) * sin(u_stroke.x + 45.0 * local.x);
    v_position = (u_world_from_model * vec4(local, 1.0)).xyz;
    float sway = 1.3 * u_water_time + 9.0 * v_position.x - 7.0 * v_position.y;
    v_position.xz += a_data.x * vec2(0.06 * sin(sway), 0.03 * cos(1.3 * sway));
    v_normal = mat3(u_world_from_model) * a_normal;
    v_color = a_color.rgb;
    gl_Position = project(v_position);
}
