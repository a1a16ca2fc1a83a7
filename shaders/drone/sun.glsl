// The sun, and the two shadow maps that share its view: one of the room, drawn once, and one of what moves.
#include "include/shadow.glsl"

uniform vec3 u_to_sun;
// Irradiance over pi on a surface that faces the sun.
uniform vec3 u_sun_color;
uniform mat4 u_shadow_from_world;
uniform sampler2DShadow u_room_shadow;
uniform sampler2DShadow u_shadow_map;

vec4 shadow_coord(vec3 world) {
    return u_shadow_from_world * vec4(world, 1.0);
}

// The maps cover only the window's beam. Outside it, there is no sun.
float through_window(vec4 coord, int pcf_side) {
    return outside_shadow_map(coord) ? 0.0 : shadow_box(u_room_shadow, coord, pcf_side);
}
