// Gradient noise (Perlin 2002), about -1 to 1, for p >= 0.
#include "include/hash.glsl"

// A lattice point's random slope, followed for the way from there to p.
float perlin_corner(vec2 p, ivec2 corner, uint seed) {
    uint bits = hash(corner, seed);
    return dot(vec2(bits & 0xFFFFu, bits >> 16u) / 32768.0 - 1.0, p - vec2(corner));
}

float perlin(vec2 p, uint seed) {
    ivec2 cell = ivec2(p);
    vec2 t = p - vec2(cell);
    vec2 fade = t * t * t * (t * (6.0 * t - 15.0) + 10.0);
    float below = mix(perlin_corner(p, cell, seed), perlin_corner(p, cell + ivec2(1, 0), seed), fade.x);
    float above = mix(perlin_corner(p, cell + ivec2(0, 1), seed), perlin_corner(p, cell + 1, seed), fade.x);
    return 2.0 * mix(below, above, fade.y);
}
