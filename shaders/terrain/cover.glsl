// What covers the land. A tile's soft weights are cut along tiling noise, which gives edges finer than its texels.
#include "include/view.glsl"
#include "terrain/tile.glsl"

const vec3 MEADOW = vec3(0.075, 0.125, 0.022);
const vec3 HEATH = vec3(0.17, 0.135, 0.055);
const vec3 FOREST_FLOOR = vec3(0.009, 0.022, 0.011);
const vec3 FOREST_CROWNS = vec3(0.035, 0.062, 0.016);
const vec3 SAND = vec3(0.36, 0.31, 0.22);
const vec3 DARK_ROCK = vec3(0.038, 0.041, 0.046);
const vec3 PALE_ROCK = vec3(0.18, 0.168, 0.146);
const vec3 SNOW = vec3(0.66, 0.69, 0.74);

// Whole repeats in a step of the origin: of the ground, of its fine tap, and of the crags across and up.
const float GROUND_REPEATS = 13.0;
const float FINE_GROUND_REPEATS = 29.0;
const vec2 CRAG_REPEATS = vec2(10.0, 8.0);
// The fine crags' factor on those repeats, and their weight.
const float FINE_CRAG_REPEATS = 7.0;
const float FINE_CRAG_WEIGHT = 0.45;
// The weights of the ground's grain at its middle, broad and fine sizes.
const vec3 GRAIN_WEIGHTS = vec3(0.85, 0.4, 0.5);
const float MEAN_CANOPY = 0.4;

// For snow, rock, forest and sand: half the width of the edge, and how far each noise moves it.
const vec4 EDGE_SOFTNESS = vec4(0.06, 0.08, 0.08, 0.15);
const vec4 EDGE_BY_GRAIN = vec4(0.45, 0.25, 0.5, 0.5);
const vec4 EDGE_BY_CRAG = vec4(-0.7, 0.9, 0.0, 0.0);
const float SNOW_BY_CRAG_SLOPE = -0.25;
const float FOREST_BY_CANOPY = 0.45;

// Meadow turns to heath between these heights over the tree line, which the rib, the grain and the patch noise move.
const vec2 HEATH_HEIGHTS_M = vec2(-220.0, 330.0);
const vec3 HEATH_SHIFTS_M = vec3(260.0, 500.0, -150.0);
// How much the grain varies grass and sand, and how dark grass may get.
const float GRASS_GRAIN = 1.1;
const float SAND_GRAIN = 0.4;
const float DARKEST_GRASS = 0.2;
// From dark rock to pale: the mean, and the weights of the crags and of the rib.
const vec3 ROCK_TONE = vec3(0.45, 0.7, 0.25);
// The brightness at the water's edge, and the height at which it is dry.
const vec2 WET_SAND = vec2(0.45, 1.5);
const vec2 WET_ROCK = vec2(0.35, 7.0);

// The strength of the bumps: of crags everywhere, of rock and forest, and the share that snow takes away.
const float GROUND_BUMP = 0.25;
const float COVER_BUMP = 1.5;
const float SNOW_SMOOTHING = 0.6;

// The roughness of snow, of dry stone and of stone at the water's edge.
const float SNOW_ROUGHNESS = 0.5;
const float STONE_ROUGHNESS = 0.7;
const float WET_ROUGHNESS = 0.3;
// Blades, needles and cracks shade each other's highlights. Plants keep none, and rock and sand this share.
const float STONE_GLOSS = 0.3;

// Mip levels are chosen for the steepest slant, which blurs ground seen from low down. The best shading leans back.
const float SLANT_BIAS = SHADING == 2 ? -0.8 : 0.0;

uniform sampler2D u_ground;
uniform sampler2D u_crag;
uniform float u_detail;
uniform float u_tree_line;

// Noise is centred on 0, except for the canopy's height.
struct Detail {
    vec3 canopy_slope;
    float canopy;
    float grain;
    vec3 crag_slope;
    float crag;
    float strata;
};

vec4 detail_tap(sampler2D map, vec2 uv) {
    return texture(map, uv, SLANT_BIAS + u_mip_bias);
}

// Cliffs would stretch a texture laid from above, so crags are laid along X and along Z, sheared like the strata.
// `p` is in steps of the origin.
void add_crags(inout Detail detail, vec3 p, vec3 normal, float repeats, float weight) {
    float faces_z = smoothstep(0.3, 0.7, normal.z * normal.z / (dot(normal.xz, normal.xz) + 1e-4));
    vec2 uv_x = (CRAG_REPEATS * p.xy + vec2(0.0, p.x)) * repeats;
    vec2 uv_z = (CRAG_REPEATS * p.zy + vec2(0.0, p.z)) * repeats + 0.37;
#if SHADING > 0
    vec4 along_x = detail_tap(u_crag, uv_x) - 0.5, along_z = detail_tap(u_crag, uv_z) - 0.5;
#else
    // One tap, of whichever fits better. The crags are rough enough to hide the seam.
    vec4 along_x = detail_tap(u_crag, faces_z > 0.5 ? uv_x : uv_z) - 0.5, along_z = along_x;
#endif
    vec4 crag = mix(along_z, along_x, faces_z) * weight;
    detail.crag_slope += vec3(faces_z * along_x.x * weight, crag.y, (1.0 - faces_z) * along_z.x * weight);
    detail.crag += crag.z;
    detail.strata += crag.w;
}

Detail detail_at(vec3 position, vec3 normal) {
    vec3 p = position / ORIGIN_STEP_M;
    vec4 ground = (detail_tap(u_ground, p.xz * GROUND_REPEATS) - vec4(0.5, 0.5, MEAN_CANOPY, 0.5)) * u_detail;
    Detail detail = Detail(vec3(ground.x, 0.0, ground.y), ground.z + MEAN_CANOPY, ground.w, vec3(0.0), 0.0, 0.0);
    add_crags(detail, p, normal, 1.0, u_detail);
#if SHADING > 0
    // The same textures again, turned and at unrelated sizes: larger to hide their tiling, smaller for close up.
    const mat2 TURN = mat2(4.0, 3.0, -3.0, 4.0);
    float broad = texture(u_ground, TURN * p.xz).w - 0.5;
    float fine = detail_tap(u_ground, TURN * p.zx * FINE_GROUND_REPEATS).w - 0.5;
    detail.grain = dot(GRAIN_WEIGHTS, vec3(detail.grain, broad * u_detail, fine * u_detail));
    add_crags(detail, p, normal, FINE_CRAG_REPEATS, FINE_CRAG_WEIGHT * u_detail);
#endif
    return detail;
}

// The shares of snow, rock, forest and sand. Each lies over those after it, and grass under all.
vec4 cut_edges(vec4 weights, Detail detail) {
    weights += EDGE_BY_GRAIN * detail.grain + EDGE_BY_CRAG * detail.crag;
    weights.x += SNOW_BY_CRAG_SLOPE * detail.crag_slope.y;
    weights.z += FOREST_BY_CANOPY * (detail.canopy - MEAN_CANOPY);
    vec4 cover = smoothstep(0.5 - EDGE_SOFTNESS, 0.5 + EDGE_SOFTNESS, weights);
    // No forest grows on rock.
    cover.z *= 1.0 - cover.y;
    return cover;
}

vec3 albedo_of(vec4 cover, Detail detail, float height_m, float rib, float lushness) {
    float effective_height_m = height_m + dot(HEATH_SHIFTS_M, vec3(rib, detail.grain, lushness));
    float dryness = smoothstep(HEATH_HEIGHTS_M.x, HEATH_HEIGHTS_M.y, effective_height_m - u_tree_line);
    vec3 grass = mix(MEADOW, HEATH, dryness) * max(1.0 + GRASS_GRAIN * detail.grain, DARKEST_GRASS);
    vec3 forest = mix(FOREST_FLOOR, FOREST_CROWNS, saturate(detail.canopy + detail.grain));
    // The tide darkens sand and rock.
    vec3 sand = SAND * mix(WET_SAND.x, 1.0, smoothstep(0.0, WET_SAND.y, height_m)) * (1.0 + SAND_GRAIN * detail.grain);
    vec3 rock = mix(DARK_ROCK, PALE_ROCK, saturate(dot(ROCK_TONE, vec3(1.0, detail.strata + detail.crag, rib))));
    rock *= mix(WET_ROCK.x, 1.0, smoothstep(0.0, WET_ROCK.y, height_m));
    return mix(mix(mix(mix(grass, forest, cover.z), sand, cover.w), rock, cover.y), SNOW, cover.x);
}

float roughness_of(vec4 cover, float height_m) {
    return mix(mix(WET_ROUGHNESS, STONE_ROUGHNESS, smoothstep(0.0, WET_ROCK.y, height_m)), SNOW_ROUGHNESS, cover.x);
}

float gloss_of(vec4 cover) {
    return mix(STONE_GLOSS * max(cover.y, cover.w), 1.0, cover.x);
}

// Snow smooths what it lies on.
vec3 bumped(vec3 normal, vec4 cover, Detail detail) {
    vec3 slope = detail.crag_slope * (GROUND_BUMP + COVER_BUMP * cover.y) + detail.canopy_slope * COVER_BUMP * cover.z;
    vec3 bent = normal - slope * (1.0 - SNOW_SMOOTHING * cover.x);
    return bent * inversesqrt(dot(bent, bent) + 1e-6);
}
