// From linear light to the display.
#include "include/math.glsl"

// The weights of ITU-R BT.709.
float luminance(vec3 color) {
    const vec3 WEIGHTS = vec3(0.2126, 0.7152, 0.0722);
    return dot(color, WEIGHTS);
}

// Black for a colour with a NaN or an infinity in it. It looks at the bits: a compiler may assume that x == x.
vec3 finite_or_black(vec3 color) {
    bvec3 broken = equal(floatBitsToUint(color) & 0x7F800000u, uvec3(0x7F800000u));
    return any(broken) ? vec3(0.0) : color;
}

// A graphics card stores light beyond the largest half float as infinity, which times a weight of zero is a NaN.
vec3 clamp_to_half(vec3 color) {
    const float LARGEST_HALF = 65504.0;
    return clamp(color, -LARGEST_HALF, LARGEST_HALF);
}

// A rational fit to the ACES film curve (Narkowicz 2016), whose toe is 0.03.
vec3 filmic(vec3 c, float toe) {
    const float GAIN = 2.51;
    const vec3 DENOMINATOR = vec3(2.43, 0.59, 0.14);
    return c * (GAIN * c + toe) / (c * (DENOMINATOR.x * c + DENOMINATOR.y) + DENOMINATOR.z);
}

// Reinhard, Stark, Shirley and Ferwerda 2002.
vec3 reinhard(vec3 c) {
    return c / (1.0 + c);
}

// IEC 61966-2-1.
vec3 srgb_encode(vec3 linear) {
    const float LINEAR_SLOPE = 12.92, LINEAR_END = 0.0031308, GAMMA = 2.4, OFFSET = 0.055;
    vec3 c = saturate(linear);
    vec3 curved = (1.0 + OFFSET) * pow(max(c, 1e-6), vec3(1.0 / GAMMA)) - OFFSET;
    return mix(LINEAR_SLOPE * c, curved, greaterThan(c, vec3(LINEAR_END)));
}
