// Stone, brass and leaves, lit by the baked lanterns, the sky and the flashlight.
#include "include/view.glsl"
#include "pool/court_light.glsl"
#include "pool/court_varyings.glsl"
#include "pool/environment.glsl"
#include "pool/flashlight_shading.glsl"
#include "pool/material.glsl"

uniform sampler2DArray u_colors;
uniform sampler2DArray u_reliefs;
// xyz: the lanterns' light vector; w: their light from all round.
uniform sampler3D u_light_volume;
uniform sampler2D u_caustic_tile;

out vec4 frag_color;

const float CUTOUT_THRESHOLD = 0.42;
// The jitter smooths most of an edge by itself.
const float CUTOUT_DITHER = 0.3;
// Tarnish scatters a share of the light that clean brass would mirror.
const float TARNISH = 0.12;
const float BRASS_GAIN = 1.5;
// Mip levels alone blur walls that are seen at a slant.
const float SHARPEN_LEVELS = -0.5;
// The roughness at a gloss of 0 and of 1.
const vec2 STONE_ROUGHNESS = vec2(0.9, 0.04);
const vec2 BRASS_ROUGHNESS = vec2(0.16, 0.02);
const vec2 LEAF_ROUGHNESS = vec2(0.9, 0.4);
// Brass that is lit at its vertices has no gloss map.
const float VERTEX_LIT_ROUGHNESS = 0.15;
// The baked light vector stands for several lanterns, which spread over a disc of this angular radius.
const float LANTERNS_RADIUS_RAD = 0.24;
// Light passes through a leaf, so for this share it does not matter which side the lamp is on.
const float LEAF_TRANSLUCENCY = 0.4;

float material_bias() {
    return min(u_mip_bias, SHARPEN_LEVELS);
}

#if PER_PIXEL
Surface court_surface(vec3 albedo, vec3 normal, float gloss) {
    vec2 range = METAL == 1 ? BRASS_ROUGHNESS : THIN == 1 ? LEAF_ROUGHNESS : STONE_ROUGHNESS;
    Surface surface = plain_surface(albedo, normal, mix(range.x, range.y, gloss));
#if METAL
    surface.color = min(albedo * BRASS_GAIN, 1.0);
    surface.metal = 1.0 - TARNISH;
#endif
    return surface;
}

vec3 shade(vec4 color) {
    vec4 relief = TEXTURED == 1 ? texture(u_reliefs, v_uv, material_bias()) : CLAY_RELIEF;
    float pattern = MAX_PATTERN * relief.w;
    vec3 to_eye = unit(u_eye - v_position), face = unit(v_normal);
    // The back of a leaf has the front's bumps as hollows.
    float side = THIN == 1 && dot(face, to_eye) < 0.0 ? -1.0 : 1.0;
    vec3 normal = side * relief_normal(face, v_tangent, relief);
    face *= side;
    Shading shading = begin_shading(court_surface(v_tint * unpack_albedo(color) / pattern, normal, relief.z), to_eye);

    vec4 lanterns = pattern * texture(u_light_volume, (v_position + face * STAND_OFF_M - LIT_MIN) / LIT_SIZE);
    float directed = length(lanterns.xyz);
    float through = THIN == 1 ? LEAF_TRANSLUCENCY * directed : 0.0;
    vec3 light = court_light(v_position, normal, lanterns.w + through, v_baked.y, v_baked.x);
    light += AQUA * v_baked.z * texture(u_caustic_tile, (v_position.xz + 0.8 * v_position.y) / 5.0).r;
    Reflections around = Reflections(vec3(0.0), vec3(0.0));
#if ENVIRONMENT
    // The probe stands in the open, and under the galleries less of what it sees arrives.
    around.base = environment(v_position, shading.base.ray, shading.base.roughness) * min(0.5 + 1.3 * v_baked.y, 1.0);
#endif
    vec3 radiance = shade_environment(shading, light, around);
#if BAKED
    vec3 lantern_light = AMBER * u_lanterns * (directed - through) * foot_occlusion(v_position);
    radiance += shade_light(under_disc(shading, LANTERNS_RADIUS_RAD), unit(lanterns.xyz), lantern_light);
#endif
#if FLASHLIGHT
    radiance += shade_flashlight(shading, v_position, face);
#endif
    radiance += FLAME * v_baked.w * color.a * float(1 - CUTOUT);
    return mix(radiance, HAZE * u_sky, haze_share(distance(v_position, u_eye)));
}
#else
vec3 shade(vec4 color) {
    vec3 light = v_light;
#if FLASHLIGHT
    float visible = shadow_pcf(u_shadow_map, v_spot_coord, PCF);
    light += v_spot_light * slide(v_spot_coord) * mix(u_shadow_fill, 1.0, visible);
#endif
    light *= METAL == 1 ? TARNISH * BRASS_GAIN : 1.0;
#if METAL && ENVIRONMENT
    light += v_tint * BRASS_GAIN * prefiltered(u_environment, v_mirrored, VERTEX_LIT_ROUGHNESS);
#endif
    vec3 radiance = unpack_albedo(color) * light + FLAME * v_flame_haze.x * color.a * float(1 - CUTOUT);
    return mix(radiance, HAZE * u_sky, v_flame_haze.y);
}
#endif

void main() {
    vec4 color = texture(u_colors, v_uv, material_bias());
    frag_color = vec4(clamp(shade(color), 0.0, BRIGHTEST), 1.0);
#if CUTOUT
    // An edge as wide as the finest detail, which the history turns from noise into coverage.
    float coverage = (color.a - CUTOUT_THRESHOLD) / max(u_footprint * fwidth(color.a), 1e-3) + 0.5;
    if (coverage < mix(0.5, temporal_noise(gl_FragCoord.xy), CUTOUT_DITHER)) discard;
#endif
}
