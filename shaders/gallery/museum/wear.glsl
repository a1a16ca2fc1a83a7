// Age: stains that run down the walls, a fine grain, and dirt in the hollows. It has no texture coordinates, and so
// does not repeat with the ornament.
#include "include/view.glsl"
#include "gallery/constants.glsl"

// Repeats in a metre, across and up.
const vec2 STAIN_REPEATS = vec2(0.37, 0.11);
const float GRAIN_REPEATS = 2.9;
const float STAIN_CONTRAST = 1.8;
const float GRAIN_CONTRAST = 0.85;
const float HOLLOW_DIRT = 0.45;
// What a dirt of one takes from each channel, and adds to the roughness.
const vec3 DIRT_ABSORPTION = vec3(0.5, 0.62, 0.78);
const float DIRT_ROUGHNESS = 0.2;

// About zero in the open, so that the mean colour stays that of the cheap surfaces.
float dirt_at(sampler2DArray patterns, vec3 p, float ao) {
    vec2 on_wall = vec2(p.x + 0.83 * p.z, p.y + 0.2 * p.z);
    float stain = texture(patterns, vec3(on_wall * STAIN_REPEATS, MARBLE_LAYER)).r - 0.5;
    float grain = texture(patterns, vec3(on_wall * GRAIN_REPEATS, MARBLE_LAYER), u_mip_bias).r - 0.5;
    return STAIN_CONTRAST * stain + GRAIN_CONTRAST * grain + HOLLOW_DIRT * (0.85 - ao);
}

vec3 stained(float dirt) {
    return 1.0 - DIRT_ABSORPTION * clamp(dirt, -0.3, 0.8);
}
