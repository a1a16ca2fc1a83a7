// The fish tank's water: its waves and its colour.
#include "drone/constants.glsl"
#include "include/math.glsl"
#include "include/water.glsl"

uniform vec3 u_tank_center;
uniform vec3 u_tank_half_size;
// Scales the waves; 0 is still water.
uniform float u_waves;
uniform float u_water_time;

const Wave WAVES[3] = Wave[](
    Wave(vec2(21.0, 0.0), -2.1, 0.003), Wave(vec2(37.0, -29.0), 2.9, 0.002), Wave(vec2(11.0, 47.0), -3.7, 0.0015));
const vec3 BOTTOM_COLOR = vec3(0.005, 0.028, 0.034);
const vec3 TOP_COLOR = vec3(0.04, 0.2, 0.24);

// The surface's slopes along x and z, and its height in the world.
vec3 water_surface(vec2 xz) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 3; i++) {
        sum += wave_at(WAVES[i], xz, u_water_time);
    }
    return u_waves * sum + vec3(0.0, 0.0, u_tank_center.y + WATER_LEVEL_M);
}

// 0 at the bottom of the tank and 1 at its top.
float height_in_tank(vec3 world) {
    return 0.5 + 0.5 * (world.y - u_tank_center.y) / u_tank_half_size.y;
}

vec3 water_color(vec3 world) {
    return mix(BOTTOM_COLOR, TOP_COLOR, square(height_in_tank(world)));
}
