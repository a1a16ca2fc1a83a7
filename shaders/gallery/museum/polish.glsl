// What the museum's polished things share with the collision hall's.
#include "include/view.glsl"

// Dimples that make gilt glitter. They fade before they are smaller than a pixel.
vec3 dimpled(vec3 normal, vec3 p, float depth) {
    vec3 phase = 70.0 * p;
    vec3 slope = sin(phase) * saturate(1.5 - 0.6 * u_footprint * fwidth(phase));
    return unit(normal + depth * (slope - normal * dot(slope, normal)));
}
