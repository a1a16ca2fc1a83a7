// Integer hashes. Unlike fract(sin(x)), they give the same numbers on every driver.

// The same mix as `geometry::noise::hash`.
uint hash(ivec2 cell, uint seed) {
    uint h = uint(cell.x) * 0x9E3779B1u ^ uint(cell.y) * 0x85EBCA77u ^ seed * 0xC2B2AE3Du;
    h = (h ^ h >> 15u) * 0x2C1B3C6Du;
    h = (h ^ h >> 13u) * 0x297A2D39u;
    return h ^ h >> 16u;
}

// Uniform in 0..1.
float random(ivec2 cell, uint seed) {
    return float(hash(cell, seed) >> 8u) / 16777216.0;
}

// Three independent values of ten bits each.
vec3 random3(ivec2 cell, uint seed) {
    return vec3(uvec3(hash(cell, seed)) >> uvec3(0u, 10u, 20u) & 1023u) / 1024.0;
}

// Smooth noise in 0..1: random values at the lattice points, blended.
float value_noise(vec2 p, uint seed) {
    ivec2 cell = ivec2(floor(p));
    vec2 t = smoothstep(0.0, 1.0, fract(p));
    return mix(mix(random(cell, seed), random(cell + ivec2(1, 0), seed), t.x),
               mix(random(cell + ivec2(0, 1), seed), random(cell + ivec2(1, 1), seed), t.x), t.y);
}

// Interleaved gradient noise (Jimenez 2014): 0..1, with neighbouring pixels far apart. For dithering.
float pixel_noise(vec2 pixel) {
    return fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715))));
}
