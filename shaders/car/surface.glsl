// What every fragment shader of the showroom starts from and ends with.
#include "include/view.glsl"
#include "car/constants.glsl"

centroid in vec3 v_normal;
centroid in vec4 v_data;
in vec3 v_position;
// From `vehicle.vert` only: the position in the part's own space.
in vec3 v_local;
in vec2 v_uv;
in vec4 v_color;
out vec4 frag_color;

// Per metre of height; zero except in the floor's reflection.
uniform float u_fade;

// An artistic cheat: the floor's reflection dies away with height, so that the real car stands out.
vec3 faded(vec3 color) {
    return color * exp(-u_fade * abs(v_position.y));
}

// The share of a pixel that lies where a signed distance is negative.
float inside(float signed_distance) {
    return clamp(0.5 - signed_distance / max(fwidth(signed_distance) * u_footprint, 1e-6), 0.0, 1.0);
}

// The share of a pixel of width `pixel` that a line covers. A line thinner than a pixel dims; it never breaks up.
float line_cover(float to_line, float half_width, float pixel) {
    float d = abs(to_line);
    return max(min(d + 0.5 * pixel, half_width) - max(d - 0.5 * pixel, -half_width), 0.0) / max(pixel, 1e-6);
}

float line(float to_line, float half_width) {
    return line_cover(to_line, half_width, max(fwidth(to_line) * u_footprint, 1e-6));
}

// Fades a pattern to its mean as its period shrinks towards two pixels, where it would crawl.
float band_limited(float pattern, float mean, float periods_per_pixel) {
    return mix(pattern, mean, smoothstep(0.2, 0.5, periods_per_pixel));
}

// The width of this pixel on the surface, in metres.
float pixel_size_m() {
    return max(length(dFdx(v_position)), length(dFdy(v_position))) * u_footprint;
}

// How fast a value grows along the surface, per metre and in world space (Mikkelsen 2010).
vec3 surface_gradient(float value, vec3 normal) {
    vec3 across = cross(dFdy(v_position), normal);
    vec3 up = cross(normal, dFdx(v_position));
    float area = dot(dFdx(v_position), across);
    return (dFdx(value) * across + dFdy(value) * up) * sign(area) / max(abs(area), 1e-14);
}
