// Which pixels are under water. The camera looks through a small glass dome, and the surface may cut across it.
#include "include/view.glsl"
#include "include/water_surface.glsl"

uniform float u_dome_radius;

// The water clings to the glass in a line of two sines. Their heights are in radii of the dome, their wave numbers in
// radians across the picture, and their frequencies in radians a second.
const vec2 CLING_HEIGHTS = vec2(0.03, 0.015);
const vec2 CLING_NUMBERS = vec2(7.0, 17.0);
const vec2 CLING_FREQUENCIES = vec2(3.1, -4.3);
// Half the width of the blend from air to water, in radii.
const float EDGE_WIDTH = 0.004;

// How far under the surface this pixel's part of the dome lies, in radii; negative in the air.
float dome_depth(vec2 uv) {
    vec3 on_dome = u_eye + unit(view_ray(uv)) * u_dome_radius;
    float cling = dot(CLING_HEIGHTS, sin(CLING_NUMBERS * uv.x + CLING_FREQUENCIES * u_water_time));
    return (swell(on_dome.xz).z - on_dome.y) / u_dome_radius + cling;
}

float wet_share(float depth) {
    return ease(-EDGE_WIDTH, EDGE_WIDTH, depth);
}
