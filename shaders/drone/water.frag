// The surface from above: clear face on, and a mirror of the room and of the tank's lamp at a grazing angle.
#include "drone/room_probe.glsl"
#include "drone/tank.glsl"
#include "include/lighting.glsl"
#include "include/view.glsl"

in vec3 v_position;
out vec4 frag_color;

const float ROUGHNESS = 0.1;
// Without the cube map.
const vec3 ROOM_LIGHT = vec3(0.2, 0.25, 0.3);
// The lamp is a strip along X, this far above the tank's centre, and this wide.
const float LAMP_HEIGHT_M = 0.34;
const float LAMP_HALF_WIDTH_M = 0.04;
const vec3 LAMP_RADIANCE = vec3(16.0, 18.0, 18.0);

void main() {
    vec3 normal = normal_from_slope(water_surface(v_position.xz).xy);
    vec3 to_eye = unit(u_eye - v_position);
    vec3 ray = reflect(-to_eye, normal);
#if REFLECTIONS
    vec3 mirrored = reflected_room(v_position, ray, ROUGHNESS);
#else
    vec3 mirrored = ROOM_LIGHT;
#endif
    vec3 from_center = v_position - u_tank_center;
    float at_lamp_z = from_center.z + ray.z * (LAMP_HEIGHT_M - from_center.y) / max(ray.y, 1e-3);
    mirrored += LAMP_RADIANCE * ease(LAMP_HALF_WIDTH_M, 0.0, abs(at_lamp_z));
    frag_color = vec4(mirrored, 1.0) * fresnel(WATER_F0, dot(normal, to_eye));
}
