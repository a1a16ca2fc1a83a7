// Unpacks the textures that src/scenes/pool/content/textures/mod.rs paints.
#include "include/normal_map.glsl"
#include "pool/constants.glsl"

const vec3 CLAY = vec3(0.45);
// Level, matte and no metal.
const vec4 CLAY_RELIEF = vec4(LEVEL_BYTE, LEVEL_BYTE, 25.0, 0.0) / 255.0;

// The colour texture holds square roots, which spends its eight bits much as sRGB would.
vec3 unpack_albedo(vec4 color) {
    return TEXTURED == 1 ? color.rgb * color.rgb : CLAY;
}

// The height map's slope along u and v.
vec2 unpack_slope(vec4 relief) {
    vec2 root = (relief.xy * 255.0 - LEVEL_BYTE) / SLOPE_BYTES;
    return MAX_SLOPE * root * abs(root);
}

vec3 relief_normal(vec3 normal, vec4 tangent, vec4 relief) {
    return mapped_normal(normal, tangent, vec3(-unpack_slope(relief), 1.0));
}
