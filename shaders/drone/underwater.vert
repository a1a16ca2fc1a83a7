// What is in the tank. Weed sways by its height, and a fish's body bends in a wave that runs to its tail. Each vertex
// is then drawn where it appears through one face of the tank, by Snell's law.
#include "drone/tank.glsl"
#include "include/mesh.glsl"
#include "include/view.glsl"

uniform mat4 u_world_from_model;
// A fish's stroke: its phase, and its size, which is zero for all else.
uniform vec2 u_stroke;
uniform vec3 u_face_origin;
// The second is the face's normal.
uniform mat3 u_face_axes;
uniform float u_index;

out vec3 v_position;
out vec3 v_apparent;
out vec3 v_normal;
out vec2 v_uv;
out vec3 v_color;
out float v_shade;
flat out int v_part;

vec3 refracted(vec3 world) {
    vec3 eye = (u_eye - u_face_origin) * u_face_axes;
    vec3 point = (world - u_face_origin) * u_face_axes;
    return u_face_origin + u_face_axes * apparent_position(point, vec3(eye.x, max(eye.y, 1e-3), eye.z), u_index);
}

void main() {
    vec3 local = a_position;
    local.z += u_stroke.y * square(0.5 - local.x) * sin(u_stroke.x + 4.5 * local.x);
    v_position = (u_world_from_model * vec4(local, 1.0)).xyz;
    float sway = 1.3 * u_water_time + 9.0 * v_position.x - 7.0 * v_position.y;
    v_position.xz += a_data.x * vec2(0.045 * sin(sway), 0.02 * cos(1.3 * sway));
    // The walls end at the water's surface, and the ceiling is its underside.
    v_position.y = min(v_position.y, water_surface(v_position.xz).z);
    v_apparent = refracted(v_position);
    v_normal = mat3(u_world_from_model) * a_normal;
    v_uv = a_uv;
    v_color = a_color.rgb;
    v_shade = a_data.z;
    v_part = int(a_data.y);
    gl_Position = project(v_apparent);
}
