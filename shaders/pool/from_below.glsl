// Where the world above appears to an eye under still water.
#include "include/view.glsl"
#include "include/water.glsl"

// One unless the eye is under the surface and looks through it.
uniform float u_index_from_below;

// Light takes the same path both ways, so `apparent_position` finds where the path crosses the surface. The result
// lies on the ray in the water, as far away as the whole path is long, which keeps the order of depths.
vec3 seen_from_below(vec3 point) {
    if (u_index_from_below == 1.0) {
        return point;
    }
    point.y = max(point.y, 0.005);
    vec3 lifted_eye = apparent_position(u_eye, point, u_index_from_below);
    vec3 crossing = mix(point, lifted_eye, point.y / (point.y - lifted_eye.y));
    return crossing + unit(crossing - u_eye) * distance(crossing, point);
}

// The direction in the air of a ray that leaves the water. Past the critical angle it runs along the surface.
vec3 leaving_the_water(vec3 ray) {
    vec2 level = u_index_from_below * ray.xz;
    return u_index_from_below == 1.0 ? ray : unit(vec3(level.x, sqrt(max(1.0 - dot(level, level), 0.0)), level.y));
}
