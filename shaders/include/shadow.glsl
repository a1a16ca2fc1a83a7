// Reading a shadow map. `coord` is the map's matrix times the point, with any bias already applied to the point.
// The result is the share of the light that arrives. Outside the map, and behind a spot light, that is all of it.
#include "include/math.glsl"

bool outside_shadow_map(vec4 coord) {
    return coord.w <= 0.0 || any(greaterThan(abs(coord.xy - 0.5 * coord.w), vec2(0.5 * coord.w)));
}

// One tap: four comparisons, which the sampler blends.
float shadow_tap(sampler2DShadow map, vec4 coord) {
    return outside_shadow_map(coord) ? 1.0 : textureLod(map, coord.xyz / coord.w, 0.0);
}

// Percentage-closer filtering (Reeves, Salesin and Cook 1987) over `side` by `side` taps, a texel apart.
float shadow_box(sampler2DShadow map, vec4 coord, int side) {
    vec3 centre = coord.xyz / max(coord.w, 1e-6);
    vec2 texel = 1.0 / vec2(textureSize(map, 0));
    float lit = 0.0;
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            vec2 offset = (vec2(x, y) - 0.5 * float(side - 1)) * texel;
            lit += textureLod(map, centre + vec3(offset, 0.0), 0.0);
        }
    }
    return outside_shadow_map(coord) ? 1.0 : lit / float(side * side);
}

// The same over a disc of `radius`, a share of the map. Turning it by a different `angle` at each pixel trades
// bands for fine noise.
float shadow_disc(sampler2DShadow map, vec4 coord, float radius, int taps, float angle) {
    vec3 centre = coord.xyz / max(coord.w, 1e-6);
    mat2 spread = radius * rotation(angle);
    float lit = 0.0;
    for (int tap = 0; tap < taps; tap++) {
        lit += textureLod(map, centre + vec3(spread * sunflower(tap, taps), 0.0), 0.0);
    }
    return outside_shadow_map(coord) ? 1.0 : lit / float(taps);
}
