// The boxes of the basin and of the baked light, and the colours of the court's lights.
#include "include/math.glsl"
#include "pool/constants.glsl"

// How far from `WAVE_ORIGIN` the lanterns are alight.
uniform float u_lit_to_m;

const vec3 BASIN_MIN = vec3(-0.5 * BASIN_WIDTH_M, -BASIN_DEPTH_M, BASIN_NORTH_Z);
const vec3 BASIN_SIZE = vec3(BASIN_WIDTH_M, BASIN_DEPTH_M, BASIN_SOUTH_Z - BASIN_NORTH_Z);
const vec3 LIT_SIZE = LIT_MAX - LIT_MIN;

// The colours of light: lanterns, the sky and the moon.
const vec3 AMBER = vec3(1.0, 0.48, 0.17);
const vec3 SKY_BLUE = vec3(0.028, 0.068, 0.16);
const vec3 MOONLIGHT = vec3(0.22, 0.37, 0.6);
// The air over the town, which is the sky's colour at the horizon.
const vec3 HAZE = vec3(0.022, 0.042, 0.09);
// No surface is brighter, so that a glint cannot flood the bloom.
const float BRIGHTEST = 40.0;

vec2 basin_uv(vec2 xz) {
    return (xz - BASIN_MIN.xz) / BASIN_SIZE.xz;
}

float distance_to_basin(vec2 xz) {
    return length(max(abs(xz - BASIN_MIN.xz - 0.5 * BASIN_SIZE.xz) - 0.5 * BASIN_SIZE.xz, 0.0));
}

// From 0 ahead of the wave that lights the lanterns to 1 behind it.
float alight(vec3 position) {
    return ease(0.0, WAVE_WIDTH_M, u_lit_to_m - distance(position.xz, WAVE_ORIGIN));
}

float haze_share(float distance_m) {
    float depth = 0.00022 * distance_m * distance_m;
    return depth / (1.0 + depth);
}

// A vertex's `data.x` holds both.
int flame_number(float layer_and_flame) {
    return int((layer_and_flame + 0.5) / LAYERS_PER_FLAME);
}

float texture_layer(float layer_and_flame) {
    return layer_and_flame - LAYERS_PER_FLAME * float(flame_number(layer_and_flame));
}
