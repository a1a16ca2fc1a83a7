// The stage's boards: dark, waxed planks that years of feet and scenery have worn.
#include "cloth/baked.glsl"
#include "cloth/lights.glsl"
#include "include/reflection.glsl"
#include "include/surface.glsl"

uniform sampler2D u_noise;
uniform sampler2DArray u_patterns;
uniform vec3 u_dye;
uniform float u_shadow_glow;
uniform vec3 u_centroid;
#if CONTACT
uniform sampler2D u_contact;
uniform sampler2D u_scenery_contact;
#endif

in vec3 v_position;
in vec4 v_light_haze;
out vec4 frag_color;

const vec3 UP = vec3(0.0, 1.0, 0.0);
// Planks run towards the house.
const vec2 PLANK_M = vec2(0.14, 2.6);
const float GAP_M = 0.005;
const vec2 GRAIN_TILE_M = vec2(0.3, 2.4);
// The floor is seen at a slant, where a mip level would blur the grain away.
const float GRAIN_BIAS = -1.0;
const float JOIST_M = 0.65;
const float NAIL_M = 0.0045;
// How much the planks' tones differ, and how far each is cupped, tilted and ridged by its grain.
const float TONE_RANGE = 0.75;
const float CUPPING = 0.05;
const float PLANK_TILT = 0.025;
const float GRAIN_TILT = 0.08;
// Where the wax has worn off, the wood is paler and rougher. The noise for that repeats this often a metre.
const vec3 BARE_COLOR = vec3(0.07, 0.041, 0.022);
const vec2 ROUGHNESS = vec2(0.36, 0.6);
const vec2 WEAR_SCALE = vec2(0.23, 0.11);
const float FLOOR_SHADOW_RADIUS = 0.005;
// The share of the dye in the shadows of the key light and the back light.
const float KEY_THROUGH = 0.12;
const float BACK_THROUGH = 0.2;
// The light that the sheet bounces down: its strength, and its falloff across the floor and with the sheet's height.
const float BOUNCE = 0.12;
const float BOUNCE_FALLOFF = 0.6;
const float BOUNCE_HEIGHT_M = 1.5;
// The share that the wax mirrors seen from above, what a grazing view adds, and how far off the things in it are.
const float WAX_F0 = 0.07;
const float WAX_GRAZING = 0.75;
const float MIRRORED_M = 0.5;
// The share of the surface that has a highlight.
const float WAX_GLOSS = 0.2;
// Dirt gathers along the gaps, this far, and in stains whose noise repeats this often a metre.
const float GRIME_M = 0.014;
const vec2 STAIN_SCALE = vec2(0.7, 0.12);
const float GRIME_DARKENING = 0.55;
// Scenery has been dragged across the planks. These scratches are the grain's own, turned and enlarged.
const mat2 SCUFFS_FROM_FLOOR = mat2(1.3, 0.07, -0.55, 0.16);
const vec3 SCUFF_COLOR = vec3(0.13, 0.095, 0.06);
// Crosses of tape mark where things stand: one in some of the squares of this side.
const float MARK_SQUARE_M = 1.15;
const float MARKED_SHARE = 0.25;
const vec2 TAPE_HALF_M = vec2(0.06, 0.011);
const vec3 TAPE_COLOR = vec3(0.12, 0.1, 0.06);

struct Boards {
    Surface surface;
    // 1 on whole wax, and 0 in a gap.
    float polish;
};

// The share of a pixel that lies on a line of `width`, whose middle is `away`.
float line(float away, float width, float pixel) {
    return saturate(0.5 + (0.5 * width - away) / pixel) * min(width / pixel, 1.0);
}

float tape(vec2 at, float pixel_m) {
    vec3 own = random3(ivec2(floor(at / MARK_SQUARE_M)), 6u);
    vec2 from_mark = (fract(at / MARK_SQUARE_M) - mix(vec2(0.1), vec2(0.9), own.xy)) * MARK_SQUARE_M;
    vec2 arms = abs(rotation(TAU * own.x) * from_mark);
    float inside = min(TAPE_HALF_M.x - max(arms.x, arms.y), TAPE_HALF_M.y - min(arms.x, arms.y));
    return step(own.z, MARKED_SHARE) * saturate(0.5 + inside / pixel_m);
}

Boards boards(vec2 at) {
    vec2 pixel_m = u_footprint * fwidth(at) + 1e-5;
    vec2 place = at / PLANK_M;
    place.y += floor(4.0 * random(ivec2(floor(place.x), 0), 1u)) * JOIST_M / PLANK_M.y;
    vec3 own = random3(ivec2(floor(place)), 2u);
    vec2 from_middle = fract(place) - 0.5;
    vec2 to_edge_m = (0.5 - abs(from_middle)) * PLANK_M;
    float gap = max(line(to_edge_m.x, GAP_M, pixel_m.x), line(to_edge_m.y, GAP_M, pixel_m.y));

    vec4 grain = texture(u_patterns, vec3(at / GRAIN_TILE_M + own.xy, WOOD_LAYER), u_mip_bias + GRAIN_BIAS);
    float wear = 0.25 + 0.5 * grain.a;
    vec3 normal = UP;
#if SURFACE_FINE
    vec2 patches = textureLod(u_noise, at * WEAR_SCALE, 0.0).rg;
    wear = saturate(ease(0.42, 0.75, patches.x + 0.5 * (grain.r - 0.5) + 0.15 * (own.x - 0.5)) + 0.8 * grain.a);
    vec2 to_nail = vec2(to_edge_m.x - 0.2 * PLANK_M.x, (fract(at.y / JOIST_M + 0.45) - 0.5) * JOIST_M);
    gap = max(gap, line(length(to_nail), 2.0 * NAIL_M, 0.5 * (pixel_m.x + pixel_m.y)));
    vec2 slope = GRAIN_TILT * (2.0 * grain.gb - 1.0) + vec2(CUPPING * from_middle.x, 0.0) + PLANK_TILT * (own.xy - 0.5);
    normal = unit(vec3(-slope.x, 1.0, -slope.y));
#endif
    vec3 color = mix(BOARDS_COLOR, BARE_COLOR, 0.7 * wear) * 2.0 * grain.r * (1.0 + TONE_RANGE * (own.z - 0.5));
#if SURFACE_FINE
    float stain = ease(0.35, 0.95, textureLod(u_noise, at * STAIN_SCALE + own.xy, 0.0).g + 0.5 * (0.5 - grain.r));
    float grime = max(stain, exp(-min(to_edge_m.x, 0.3 * to_edge_m.y) / (GRIME_M * (0.3 + patches.y))));
    float scuffs = texture(u_patterns, vec3(SCUFFS_FROM_FLOOR * at, WOOD_LAYER), u_mip_bias + GRAIN_BIAS).a;
    float taped = tape(at, 0.5 * (pixel_m.x + pixel_m.y));
    color = mix(color * (1.0 - GRIME_DARKENING * grime), SCUFF_COLOR, scuffs * patches.y);
    color = mix(color, TAPE_COLOR * 2.0 * grain.r, taped);
    wear = max(wear, max(max(scuffs, taped), 0.6 * grime));
#endif
    float roughness = mix(ROUGHNESS.x, ROUGHNESS.y, wear) + 0.25 * (0.5 - grain.r) + 0.08 * (own.y - 0.5);
    return Boards(plain_surface(color * (1.0 - gap), normal, roughness), (1.0 - gap) * (1.0 - 0.7 * wear));
}

// The sheet's shadow keeps what the fabric lets `through`.
vec3 spot_light(Shading shading, SpotLight light, float lit, float through) {
    vec3 tint = mix(through * u_dye * u_shadow_glow, vec3(1.0), lit);
    vec3 arriving = light.color * spot_strength(light, v_position) * tint;
    return shade_light(shading, unit(light.position - v_position), arriving);
}

// The lit sheet as a large, soft lamp above the floor.
vec3 bounce() {
    vec2 offset = v_position.xz - u_centroid.xz;
    return BOUNCE * u_shadow_glow * u_dye * exp(-BOUNCE_FALLOFF * dot(offset, offset) - u_centroid.y / BOUNCE_HEIGHT_M);
}

void main() {
    vec3 to_eye = unit(u_eye - v_position);
    Boards plank = boards(v_position.xz);
#if SURFACE_FINE
    Shading shading = with_gloss(begin_shading(plank.surface, to_eye), plank.surface, WAX_GLOSS * plank.polish);
#else
    Shading shading = begin_matte_shading(plank.surface.color, UP, 1.0);
#endif
    vec3 light = spot_light(shading, u_key, key_shadow(v_position, UP), KEY_THROUGH)
        + spot_light(shading, u_back, back_shadow(v_position, UP, FLOOR_SHADOW_RADIUS), BACK_THROUGH)
        + plank.surface.color * (v_light_haze.rgb + bounce());
#if MIRROR
    float reflectance = WAX_F0 + WAX_GRAZING * square(square(1.0 - saturate(to_eye.y)));
    vec2 uv = reflection_uv(v_position, -to_eye, plank.surface.normal, MIRRORED_M);
    light += reflection_at(uv) * reflectance * plank.polish;
#endif
#if CONTACT
    light *= textureLod(u_contact, v_position.xz / CONTACT_SIDE_M + 0.5, 0.0).r * spheres_occlusion(v_position, UP);
    light *= textureLod(u_scenery_contact, v_position.xz / FOOTPRINT_SIDE_M + 0.5, 0.0).r;
#endif
    // Alpha tells a cube map where the boards hide the theatre.
    frag_color = vec4(mix(light, HAZE_COLOR, v_light_haze.a), 1.0);
}
