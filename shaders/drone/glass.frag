// The tank's panes. They mirror the room, and show the waterline and their own green edges.
#include "drone/room_probe.glsl"
#include "drone/tank.glsl"
#include "include/lighting.glsl"
#include "include/view.glsl"

in vec3 v_position;
in vec3 v_normal;
out vec4 frag_color;

const float GLASS_F0 = 0.035;
const float GLASS_ROUGHNESS = 0.1;
const vec3 WATERLINE_COLOR = vec3(0.22, 0.42, 0.45);
const float WATERLINE_M = 0.0025;
// Where two panes meet.
const vec3 SEAM_COLOR = vec3(0.03, 0.16, 0.13);

void main() {
    float above_m = v_position.y - water_surface(v_position.xz).z;
    vec3 normal = unit(v_normal);
    vec3 to_eye = unit(u_eye - v_position);
    float reflectance = fresnel(GLASS_F0, abs(dot(normal, to_eye)));
    vec3 from_edges = u_tank_half_size - abs(v_position - u_tank_center);
    float seam = ease(0.009, 0.003, max(from_edges.x, from_edges.z));
    // A line thinner than a pixel is drawn wider and dimmer.
    float line_m = max(WATERLINE_M, 1.5 * u_footprint * fwidth(above_m));
    vec3 light = WATERLINE_COLOR * ease(line_m, 0.0, abs(above_m)) * WATERLINE_M / line_m + SEAM_COLOR * seam;
#if REFLECTIONS
    light += reflectance * reflected_room(v_position, reflect(-to_eye, normal), GLASS_ROUGHNESS);
#endif
    frag_color = vec4(light, saturate(reflectance + 0.3 * seam));
}
