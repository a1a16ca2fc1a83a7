// What the passes of render/occlusion.rs share. Texel (x, y) of their buffers stands for pixel (2x, 2y).
#include "include/math.glsl"

// One float holds a texel's visibility in its whole part and its depth in its fraction, so one tap fetches both.
const float VISIBILITY_LEVELS = 255.0;
// The fraction is the depth's logarithm, from 2^-8 to 2^20 metres. A difference in it is a ratio of depths.
const float NEAREST_OCTAVE = -8.0;
const float OCTAVES = 28.0;
// Neighbours whose depths differ by this many octaves lie on different surfaces.
const float SAME_SURFACE_OCTAVES = 0.06;
// A key of 1 would carry into the visibility.
const float FURTHEST_KEY = 0.999;

float depth_key(float depth_m) {
    return clamp((log2(depth_m) - NEAREST_OCTAVE) / OCTAVES, 0.0, FURTHEST_KEY);
}

float pack_occlusion(float visibility, float key) {
    return floor(saturate(visibility) * VISIBILITY_LEVELS + 0.5) + key;
}

// A texel's visibility times its weight, and that weight: 1 at the depth `key`, and 0 on another surface.
vec2 weighted_visibility(sampler2D occlusion, ivec2 texel, float key) {
    float both = texelFetch(occlusion, clamp(texel, ivec2(0), textureSize(occlusion, 0) - 1), 0).r;
    float level = floor(both);
    float weight = max(1.0 - abs(both - level - key) * (OCTAVES / SAME_SURFACE_OCTAVES), 0.0);
    return vec2(level * (1.0 / VISIBILITY_LEVELS), 1.0) * weight;
}
