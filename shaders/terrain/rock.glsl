// Rock, for cliffs and for boulders: its relief at three sizes, its colour, and what the tide does to it.
#include "include/view.glsl"
#include "terrain/daylight.glsl"

const vec3 DARK_ROCK = vec3(0.03, 0.032, 0.037);
const vec3 PALE_ROCK = vec3(0.185, 0.183, 0.18);
const vec3 RUSTY_ROCK = vec3(1.14, 0.98, 0.82);
const vec3 LICHEN = vec3(0.2, 0.21, 0.15);
const vec3 SEAWEED = vec3(0.06, 0.04, 0.008);
const vec2 LICHEN_SPECKLE = vec2(0.11, 0.15);
const float TONE_CONTRAST = 1.7;
const float HOLLOW_SHADE = 0.6;
const float OVERHANG_SHADE = 0.7;

// For each size of crags: whole repeats in a step of the origin, and its weight.
const vec3 CRAG_REPEATS = vec3(7.0, 41.0, 293.0);
const vec3 CRAG_WEIGHTS = vec3(1.0, 0.9, 0.8);
// A block's shadow is looked for this many texels towards the light. A height of 1 stands this many texels out, and
// a shadow is full where the rock rises this far over the ray.
const float SHADOW_REACH_TEXELS = 4.0;
const float RELIEF_TEXELS = 50.0;
const float PENUMBRA_TEXELS = 2.5;
// A texture fades out while its mip level rises through these, and is then not read.
const vec2 DETAIL_FADE = SHADING == 0 ? vec2(2.5, 4.0) : vec2(1.5, 5.5);
// The best shading reads textures finer than a pixel, and leaves it to the history to gather them.
const float DETAIL_BIAS = SHADING == 2 ? -0.8 : 0.0;
const float DETAIL_TEXELS = 512.0;

// Heights over the water: of the weed, up to which the waves keep stone wet, and of the black lichen above that.
const float WEED_M = 0.22;
const float WET_M = 0.55;
const float SPLASH_M = 1.5;
const float WET_DARKENING = 0.4;
const float STONE_ROUGHNESS = 0.7;
const float WET_ROUGHNESS = 0.25;
// Cracks shade each other's highlights. Dry stone keeps this share.
const float STONE_GLOSS = 0.3;

uniform sampler2D u_crag;
uniform float u_detail;

// Each is centred on 0.
struct Crags {
    vec3 slope;
    float height;
    float tone;
    // The tone of the finest size alone.
    float speckle;
    // The share of the key light that gets past the blocks nearby, from 0 to 1.
    float lit;
};

// The width of a pixel on the surface. At a slant it is the geometric mean of the two, which keeps ground sharp.
float footprint_m(vec3 position) {
    vec3 right = dFdx(position), up = dFdy(position);
    return sqrt(sqrt(dot(right, right) * dot(up, up)) + 1e-12) * u_footprint;
}

float detail_lod(float pixel_m, float repeats) {
    return log2(pixel_m * repeats * DETAIL_TEXELS / ORIGIN_STEP_M) + DETAIL_BIAS;
}

// A tap less 0.5, of a texture that is worth reading only from close by.
vec4 close_tap(sampler2D map, vec2 metres, float repeats, float pixel_m) {
    float lod = detail_lod(pixel_m, repeats);
    if (lod >= DETAIL_FADE.y) return vec4(0.0);
    vec4 tap = textureLod(map, metres * (repeats / ORIGIN_STEP_M), lod) - 0.5;
    return tap * ease(DETAIL_FADE.y, DETAIL_FADE.x, lod) * u_detail;
}

// One step of a march over the texture's heights. `to_light` is along the texture's two axes, and out of the rock.
float past_blocks(vec2 metres, float height, vec3 to_light, float repeats, float pixel_m) {
    vec2 step_m = to_light.xy * SHADOW_REACH_TEXELS * ORIGIN_STEP_M / (repeats * DETAIL_TEXELS);
    float rise_texels = RELIEF_TEXELS * (close_tap(u_crag, metres + step_m, repeats, pixel_m).z - height);
    return ease(PENUMBRA_TEXELS, 0.0, rise_texels - SHADOW_REACH_TEXELS * max(to_light.z, 0.0));
}

// The texture is laid along the axis that the surface faces most. Broken rock hides the seams between the three.
// `scale` is a whole number that makes the crags finer.
Crags crags_at(vec3 position, vec3 normal, float pixel_m, float scale) {
    vec3 facing = abs(normal);
    bool is_level = facing.y > 1.4 * max(facing.x, facing.z);
    vec3 right = is_level || facing.z > facing.x ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 0.0, 1.0);
    vec3 up = is_level ? vec3(0.0, 0.0, 1.0) : vec3(0.0, 1.0, 0.0);
    vec2 metres = vec2(dot(position, right), dot(position, up));
    vec3 to_light = u_key.to_light * mat3(right, up, normal);
    vec4 sum = vec4(0.0), tap = vec4(0.0);
    float lit = 1.0;
    for (int i = 0; i < 3; i++) {
        tap = close_tap(u_crag, metres, CRAG_REPEATS[i] * scale, pixel_m);
        sum += CRAG_WEIGHTS[i] * tap;
        if (SHADING == 2) lit *= past_blocks(metres, tap.z, to_light, CRAG_REPEATS[i] * scale, pixel_m);
    }
    return Crags(sum.x * right + sum.y * up, sum.z, sum.w, tap.w, lit);
}

// `paleness` shifts the tone, and `rust` is 0 to 1. Lichen grows in specks, and hollows and overhangs are dark.
vec3 rock_color(Crags crags, float paleness, float rust) {
    vec3 color = mix(DARK_ROCK, PALE_ROCK, saturate(0.55 + paleness + TONE_CONTRAST * crags.tone));
    color *= mix(vec3(1.0), RUSTY_ROCK, rust);
    color = mix(color, LICHEN, 0.6 * smoothstep(LICHEN_SPECKLE.x, LICHEN_SPECKLE.y, crags.speckle));
    return color * clamp(1.0 + HOLLOW_SHADE * crags.height - OVERHANG_SHADE * crags.slope.y, 0.15, 1.3);
}

float wetness(float height_m) {
    return ease(WET_M, 0.7 * WET_M, height_m);
}

// The waterline: weed, then wet stone, then a black band. Noise should make `height_m` uneven.
vec3 with_tide(vec3 color, float height_m) {
    color *= mix(0.6, 1.0, smoothstep(0.6 * SPLASH_M, SPLASH_M, height_m)) * mix(1.0, WET_DARKENING, wetness(height_m));
    float weed = ease(WEED_M, 0.5 * WEED_M, height_m) * smoothstep(-0.5, -0.1, height_m);
    // Under water no film darkens it.
    return mix(color, SEAWEED, 0.7 * weed) * mix(1.0, 2.6, ease(0.0, -0.4, height_m));
}

vec3 bent(vec3 normal, vec3 slope) {
    return unit(normal - slope + normal * dot(normal, slope));
}
