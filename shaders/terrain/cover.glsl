// What covers the land. A tile's soft weights are cut along tiling noise, which gives edges finer than its texels.
#include "include/surface.glsl"
#include "terrain/meadow.glsl"
#include "terrain/rock.glsl"

const vec3 FOREST_FLOOR = vec3(0.016, 0.021, 0.01);
const vec3 FOREST_CROWNS = vec3(0.038, 0.055, 0.016);
const vec3 DARK_SHINGLE = vec3(0.06, 0.06, 0.06);
const vec3 PALE_SHINGLE = vec3(0.25, 0.23, 0.2);
const vec3 SNOW = vec3(0.5, 0.53, 0.58);
const vec3 OLD_SNOW = vec3(0.27, 0.33, 0.43);

// Whole repeats in a step of the origin.
const float SHINGLE_REPEATS = 900.0;
// Of the stains that water leaves down a cliff: across, and up.
const vec2 STAIN_REPEATS = vec2(22.0, 1.0);
// The noise between which a stain begins, and its darkness.
const vec2 STAIN_NOISE = vec2(0.0, 0.14);
const float STAIN_SHADE = 0.55;
const float MEAN_CANOPY = 0.4;

// For snow, rock, forest and sand: half the width of the edge, and how far each noise moves it.
const vec4 EDGE_SOFTNESS = vec4(0.035, 0.09, 0.1, 0.06);
const vec4 EDGE_BY_GRAIN = vec4(0.25, 0.4, 0.5, 0.45);
const vec4 EDGE_BY_CRAG = vec4(-0.2, 0.25, 0.0, 0.0);
const vec4 EDGE_BY_STONES = vec4(0.0, 0.0, 0.0, 0.35);
// Snow and plants settle on the crags' ledges.
const vec4 EDGE_BY_LEDGE = vec4(0.75, -0.95, 0.0, 0.0);
const float FOREST_BY_CANOPY = 0.45;

// The strength of the bumps: of the crags in rock, in turf and under snow, of the canopy, and of shingle.
const float ROCK_BUMP = 2.1;
const float TURF_BUMP = 0.8;
const float SNOW_BUMP = 0.6;
const float CANOPY_BUMP = 1.3;
const float SHINGLE_BUMP = 2.2;
// Of the ridges that the wind cuts into snow: whole repeats across and along, and their strength.
const vec2 SASTRUGI_REPEATS = vec2(3.0, 1.0);
const float SASTRUGI_SCALE = 29.0;
const float SASTRUGI_BUMP = 0.45;
const float SNOW_ROUGHNESS = 0.5;
// How much the fine grain, the stones and the crags' tone mottle turf.
const vec3 TURF_MOTTLING = vec3(1.5, 1.0, 2.0);
// The share of the crags' shadows that turf and snow show.
const float SOFTENED_SHADOWS = 0.4;

uniform sampler2D u_stones;

// Noise is centred on 0, except for the canopy's height.
struct Detail {
    vec3 canopy_slope;
    float canopy;
    // Broad, middle and fine.
    vec3 grains;
    Crags crags;
    // Slopes, height and tone.
    vec4 stones;
    vec2 sastrugi;
    float stain;
};

Detail detail_at(vec3 position, vec3 normal, vec4 weights) {
    float pixel_m = footprint_m(position);
    vec2 p = position.xz / ORIGIN_STEP_M;
    vec4 ground = textureLod(u_ground, p * GROUND_REPEATS, detail_lod(pixel_m, GROUND_REPEATS));
    ground = (ground - vec4(0.5, 0.5, MEAN_CANOPY, 0.5)) * u_detail;
    Detail detail;
    detail.canopy_slope = vec3(ground.x, 0.0, ground.y);
    detail.canopy = ground.z + MEAN_CANOPY;
    // The same texture again, turned and at unrelated sizes: larger to hide its tiling, smaller for close up.
    float broad = SHADING > 0 ? texture(u_ground, TURN * p).w - 0.5 : 0.0;
    float fine = SHADING > 0 ? close_tap(u_ground, TURN * position.zx, FINE_GROUND_REPEATS, pixel_m).w : 0.0;
    detail.grains = vec3(broad * u_detail, ground.w, fine);
    detail.crags = crags_at(position, normal + vec3(ground.w, 0.0, 0.0), pixel_m, 1.0);
    detail.stones = close_tap(u_stones, position.xz, SHINGLE_REPEATS, pixel_m);
    detail.sastrugi = vec2(0.0);
    if (SHADING > 0 && weights.x > 0.0) {
        detail.sastrugi = close_tap(u_ground, SASTRUGI_REPEATS * position.xz, SASTRUGI_SCALE, 2.0 * pixel_m).xy;
    }
    detail.stain = 0.0;
    if (SHADING > 0 && weights.y > 0.0) {
        vec2 on_wall = vec2(abs(normal.x) > abs(normal.z) ? position.z : position.x, position.y);
        float steep = ease(0.8, 0.55, normal.y);
        detail.stain = steep * close_tap(u_ground, STAIN_REPEATS * on_wall, 1.0, 14.0 * pixel_m).w;
    }
    return detail;
}

// The shares of snow, rock, forest and sand. Each lies over those after it, and grass under all.
vec4 cut_edges(vec4 weights, Detail detail) {
    vec4 noise = EDGE_BY_GRAIN * dot(detail.grains, vec3(0.4, 0.7, 0.8)) + EDGE_BY_CRAG * detail.crags.height;
    noise += EDGE_BY_STONES * detail.stones.z - EDGE_BY_LEDGE * detail.crags.slope.y;
    noise.z += FOREST_BY_CANOPY * (detail.canopy - MEAN_CANOPY);
    // No noise brings snow to the shore, or a beach to a summit.
    vec4 cover = smoothstep(0.5 - EDGE_SOFTNESS, 0.5 + EDGE_SOFTNESS, weights + noise * min(5.0 * weights, 1.0));
    cover.z *= 1.0 - cover.y;
    return cover;
}

vec3 turf_color(Detail detail, float height_m, float rib, float lushness) {
    float mottling = dot(TURF_MOTTLING, vec3(detail.grains.z, detail.stones.z, detail.crags.tone));
    return meadow_color(height_m, rib, lushness, detail.grains.y + 0.6 * detail.grains.z) * max(1.0 + mottling, 0.3);
}

vec3 shingle_color(Detail detail) {
    vec3 stone = mix(DARK_SHINGLE, PALE_SHINGLE, saturate(0.45 + detail.stones.w + detail.grains.z));
    return stone * saturate(0.9 + 1.5 * detail.stones.z);
}

// Ribs are pale, and gullies dark with the water that runs down them.
vec3 cliff_color(Detail detail, float rib) {
    float rust = smoothstep(-0.1, 0.35, 0.6 * detail.grains.x + detail.crags.height - detail.stain);
    vec3 rock = rock_color(detail.crags, 0.25 * rib + 0.15 * detail.grains.x, rust);
    float stained = STAIN_SHADE * smoothstep(STAIN_NOISE.x, STAIN_NOISE.y, detail.stain);
    return rock * (1.0 - stained) * (1.0 - 0.5 * ease(-0.6, -1.0, rib));
}

vec3 albedo_of(vec4 cover, Detail detail, float height_m, float rib, float lushness) {
    vec3 forest = mix(FOREST_FLOOR, FOREST_CROWNS, saturate(detail.canopy + detail.grains.y + detail.grains.z));
    vec3 snow = mix(SNOW, OLD_SNOW, saturate(0.25 - 0.4 * rib + detail.grains.y - 0.5 * detail.crags.height));
    // Plants end above the water, and on the heights only scree lies between rock and snow.
    float bare = max(cover.w, ease(0.7, 0.5, height_m));
    float stony = max(cover.y, smoothstep(BARREN_M.x, BARREN_M.y, height_m - u_tree_line));
    vec3 color = mix(turf_color(detail, height_m, rib, lushness), forest, cover.z);
    color = mix(mix(color, shingle_color(detail), bare), cliff_color(detail, rib), stony);
    return with_tide(mix(color, snow, cover.x), height_m + 0.8 * detail.grains.z);
}

vec3 bumped(vec3 normal, vec4 cover, Detail detail) {
    vec3 slope = detail.crags.slope * mix(mix(TURF_BUMP, ROCK_BUMP, cover.y), SNOW_BUMP, cover.x);
    slope += detail.canopy_slope * CANOPY_BUMP * cover.z;
    vec2 level = detail.stones.xy * mix(TURF_BUMP, SHINGLE_BUMP, cover.w) * (1.0 - max(cover.x, cover.y));
    level += detail.sastrugi * SASTRUGI_BUMP * cover.x;
    return bent(normal, slope + vec3(level.x, 0.0, level.y));
}

struct Ground {
    Surface surface;
    // The share of it that has highlights, and the share of the key light that its own relief lets by.
    float gloss;
    float lit;
};

// `rib` and `lushness` are the tile's, from -1 to 1.
Ground covered_ground(vec3 position, vec3 normal, vec4 weights, float rib, float lushness) {
    Detail detail = detail_at(position, normal, weights);
    vec4 cover = cut_edges(weights, detail);
    // A stream's bed has the lowest rib.
    float wet = max(wetness(position.y), 0.7 * ease(-0.85, -1.0, rib));
    float gloss = max(max(STONE_GLOSS * max(cover.y, cover.w), cover.x), wet);
    float roughness = mix(mix(STONE_ROUGHNESS, WET_ROUGHNESS, wet), SNOW_ROUGHNESS, cover.x);
    float lit = mix(1.0, detail.crags.lit, max(cover.y * (1.0 - cover.x), SOFTENED_SHADOWS));
    vec3 albedo = albedo_of(cover, detail, position.y, rib, lushness);
    return Ground(plain_surface(albedo, bumped(normal, cover, detail), roughness), gloss, lit);
}
