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

// Where a ray enters and leaves a box (Kay and Kajiya 1986). It misses if x > y.
vec2 box_span(vec3 origin, vec3 direction, vec3 low, vec3 high) {
    vec3 inverse = 1.0 / mix(direction, vec3(1e-9), lessThan(abs(direction), vec3(1e-9)));
    vec3 a = (low - origin) * inverse, b = (high - origin) * inverse;
    return vec2(max3(min(a, b)), -max3(-max(a, b)));
}
