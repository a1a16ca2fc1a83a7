// What covers the land. A tile's soft weights are cut along tiling noise, which gives edges finer than its texels.
#include "include/math.glsl"
#include "terrain/tile.glsl"

const vec3 MEADOW = vec3(0.075, 0.125, 0.022);
const vec3 HEATH = vec3(0.17, 0.135, 0.055);
const vec3 FOREST_FLOOR = vec3(0.009, 0.022, 0.011);
const vec3 FOREST_CROWNS = vec3(0.035, 0.062, 0.016);
const vec3 SAND = vec3(0.36, 0.31, 0.22);
const vec3 DARK_ROCK = vec3(0.038, 0.041, 0.046);
const vec3 PALE_ROCK = vec3(0.18, 0.168, 0.146);
const vec3 SNOW = vec3(0.66, 0.69, 0.74);

// Mip levels are chosen for the steepest slant, which blurs ground seen from low down. The best shading leans back.
const float MIP_BIAS = SHADING == 2 ? -0.8 : 0.0;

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

// Cliffs would stretch a texture laid from above, so crags are laid along X and along Z, sheared like the strata.
// `p` is in steps of the origin.
void add_crags(inout Detail detail, vec3 p, vec3 normal, float repeats, float weight) {
    float faces_z = smoothstep(0.3, 0.7, normal.z * normal.z / (dot(normal.xz, normal.xz) + 1e-4));
    vec2 uv_x = vec2(10.0 * p.x, 8.0 * p.y + p.x) * repeats, uv_z = vec2(10.0 * p.z, 8.0 * p.y + p.z) * repeats + 0.37;
#if SHADING > 0
    vec4 along_x = texture(u_crag, uv_x, MIP_BIAS) - 0.5, along_z = texture(u_crag, uv_z, MIP_BIAS) - 0.5;
#else
    // One tap, of whichever fits better. The crags are rough enough to hide the seam.
    vec4 along_x = texture(u_crag, faces_z > 0.5 ? uv_x : uv_z) - 0.5, along_z = along_x;
#endif
    vec4 crag = mix(along_z, along_x, faces_z) * weight;
    detail.crag_slope += vec3(faces_z * along_x.x * weight, crag.y, (1.0 - faces_z) * along_z.x * weight);
    detail.crag += crag.z;
    detail.strata += crag.w;
}

Detail detail_at(vec3 position, vec3 normal) {
    vec3 p = position / ORIGIN_STEP_M;
    vec4 ground = (texture(u_ground, p.xz * 13.0, MIP_BIAS) - vec4(0.5, 0.5, 0.4, 0.5)) * u_detail;
    Detail detail = Detail(vec3(ground.x, 0.0, ground.y), ground.z + 0.4, ground.w, vec3(0.0), 0.0, 0.0);
    add_crags(detail, p, normal, 1.0, u_detail);
#if SHADING > 0
    // The same textures again, turned and at unrelated sizes: larger to hide their tiling, smaller for close up.
    const mat2 TURN = mat2(4.0, 3.0, -3.0, 4.0);
    float broad = texture(u_ground, TURN * p.xz).w - 0.5;
    float fine = texture(u_ground, TURN * p.zx * 29.0, MIP_BIAS).w - 0.5;
    detail.grain = 0.85 * detail.grain + (0.4 * broad + 0.5 * fine) * u_detail;
    add_crags(detail, p, normal, 7.0, 0.45 * u_detail);
#endif
    return detail;
}

// The shares of snow, rock, forest and sand. Each lies over those after it, and grass under all.
vec4 cut_edges(vec4 weights, Detail detail) {
    float drift = 0.45 * detail.grain - 0.7 * detail.crag - 0.25 * detail.crag_slope.y;
    float snow = smoothstep(0.44, 0.56, weights.x + drift);
    float rock = smoothstep(0.42, 0.58, weights.y + 0.9 * detail.crag + 0.25 * detail.grain);
    float forest = smoothstep(0.42, 0.58, weights.z + 0.45 * (detail.canopy - 0.4) + 0.5 * detail.grain);
    float sand = smoothstep(0.35, 0.65, weights.w + 0.5 * detail.grain);
    return vec4(snow, rock, forest * (1.0 - rock), sand);
}

vec3 albedo_of(vec4 cover, Detail detail, float height_m, float rib, float lushness) {
    float felt_height_m = height_m + 260.0 * rib + 500.0 * detail.grain - 150.0 * lushness;
    float dryness = smoothstep(-220.0, 330.0, felt_height_m - u_tree_line);
    vec3 grass = mix(MEADOW, HEATH, dryness) * max(1.0 + 1.1 * detail.grain, 0.2);
    vec3 forest = mix(FOREST_FLOOR, FOREST_CROWNS, saturate(detail.canopy + detail.grain));
    // The tide darkens sand and rock.
    vec3 sand = SAND * mix(0.45, 1.0, smoothstep(0.0, 1.5, height_m)) * (1.0 + 0.4 * detail.grain);
    vec3 rock = mix(DARK_ROCK, PALE_ROCK, saturate(0.45 + 0.7 * (detail.strata + detail.crag) + 0.25 * rib));
    rock *= mix(0.35, 1.0, smoothstep(0.0, 7.0, height_m));
    return mix(mix(mix(mix(grass, forest, cover.z), sand, cover.w), rock, cover.y), SNOW, cover.x);
}

// Snow smooths what it lies on.
vec3 bumped(vec3 normal, vec4 cover, Detail detail) {
    vec3 slope = detail.crag_slope * (0.25 + 1.5 * cover.y) + detail.canopy_slope * 1.5 * cover.z;
    vec3 bent = normal - slope * (1.0 - 0.6 * cover.x);
    return bent * inversesqrt(dot(bent, bent) + 1e-6);
}
