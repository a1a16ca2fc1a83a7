// What the museum's polished things share with the collision hall's.
#include "include/math.glsl"

// Where a ray from `p` leaves a box about the origin. Reading a cube map towards that point, and not along the ray,
// keeps a reflection in its place (Lagarde and Zanuttini 2012).
vec3 box_exit(vec3 p, vec3 ray, vec3 half_size) {
    vec3 side = step(0.0, ray) * 2.0 - 1.0;
    vec3 to_faces = (half_size - side * p) / max(abs(ray), 1e-4);
    return p + ray * max(-max3(-to_faces), 0.0);
}

// Dimples that make gilt glitter. They fade before they are smaller than a pixel.
vec3 chased(vec3 normal, vec3 p, float depth) {
    vec3 phase = 70.0 * p;
    vec3 slope = sin(phase) * saturate(1.5 - 0.6 * fwidth(phase));
    return unit(normal + depth * (slope - normal * dot(slope, normal)));
}
