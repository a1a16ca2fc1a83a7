// Walls, vaults, furniture and sculptures: one tap of ornament, diffuse light, and the room in every polished thing.
#include "include/surface.glsl"
#include "gallery/museum/polish.glsl"
#include "gallery/museum/shading.glsl"

uniform sampler2DArray u_patterns;
uniform samplerCube u_room_reflection;
// The grey of the cube map's silk, if that is to be tinted.
uniform float u_reflection_silk;
uniform float u_reflection_gain;
uniform float u_sheen;
uniform float u_ornament;
uniform float u_glow;

out vec4 frag_color;

const float DIMPLE_DEPTH = 0.3;
// Gilt is worn, and partly shows the ground that it is laid on.
const float LEAF_METAL = 0.5;
const float LEAF_ROUGHNESS = 0.36;
// The darker parts of a pattern are duller, as veins in stone are.
const float DULLING = 0.2;
// Plaster and cloth are porous, and trap most of their gloss. That sets in between these roughnesses.
const float POROUS_GLOSS = 0.15;
const vec2 POROUS_ROUGHNESS = vec2(0.5, 0.8);
// Metal also catches the fill light as a glint, which is what makes gilt glitter on a wall in the shade.
const float PICTURE_LAMP = 0.9;
const float PICTURE_LAMP_RADIUS_RAD = 0.2;
// Sheen is partly the cloth's own colour, and partly white.
const float SHEEN_TINTED = 1.2;
const float SHEEN_WHITE = 0.006;

// The cube map's alpha marks the silk, so that one map serves salons of every colour.
vec3 room_reflection(vec3 ray, float roughness, float metal) {
    vec3 room_max = vec3(u_half_length, SKYLIGHT_HEIGHT_M, HALF_WIDTH_M);
    vec3 room_min = vec3(-u_half_length, 0.0, -HALF_WIDTH_M);
    vec3 direction = box_projected(v_position, ray, room_min, room_max, PROBE_POSITION);
    vec4 seen = textureLod(u_room_reflection, direction, roughness_level(u_room_reflection, roughness));
    vec3 tint = u_reflection_silk > 0.0 ? v_silk / u_reflection_silk : vec3(1.0);
    vec3 light = seen.rgb * mix(vec3(1.0), tint, saturate(seen.a));
    // The gain goes to bright things only: with the darks raised too, gold looks like paint and stone like glass.
    light *= mix(1.0, u_sheen, metal * saturate(u_reflection_gain - 1.0));
    return light * mix(min(u_reflection_gain, 1.0), u_reflection_gain, saturate(2.2 * light.g - 1.2 + metal));
}

// Silk darkens under the cornice and into the corners, which the probes are too coarse to show.
float silk_shade() {
    vec2 walls = wall_distances();
    vec2 gap_m = vec2(SILK_TOP_M - v_position.y, abs(max(walls.x, walls.y)));
    vec2 near = clamp(1.0 - gap_m / vec2(2.0, 3.4), 0.0, 1.0);
    return (1.0 - 0.5 * square(square(near.x))) * (1.0 - 0.45 * square(square(near.y)));
}

// The surroundings of what has no cube map: the soft light, and a little of the lamps.
vec3 even_surroundings(vec3 soft, float ao) {
    return (0.36 * soft + 0.072 * u_lamp * LAMPLIGHT * ao) * u_reflection_gain;
}

// Gold turns green under a blue sky, so a warm metal takes some of the colour out of what it reflects.
vec3 desaturated_for(Surface surface, vec3 radiance) {
    float warmth = surface.metal * saturate(2.0 * (surface.color.r - surface.color.b));
    return mix(radiance, vec3(dot(radiance, vec3(0.333))), 0.55 * warmth);
}

// `soft` is the diffuse light, with the occlusion `ao` in it, and `sun` is what arrives of the sun.
vec3 shade(Surface surface, vec3 soft, float ao, vec3 sun) {
#if REFLECTIONS || PIXEL_LIGHT
    Shading shading = begin_shading(surface, unit(fragment_to_eye()));
#if REFLECTIONS
    vec3 around = room_reflection(shading.base.ray, shading.base.roughness, surface.metal) * ao;
#else
    vec3 around = even_surroundings(soft, ao);
#endif
    float porous = ease(POROUS_ROUGHNESS.x, POROUS_ROUGHNESS.y, surface.roughness) * (1.0 - surface.metal);
    around *= mix(1.0, POROUS_GLOSS, porous);
    vec3 radiance = shade_environment(shading, soft, Reflections(desaturated_for(surface, around), vec3(0.0)));
#if SURFACE_FINE
    vec3 lamp = PICTURE_LAMP * u_lamp * LAMPLIGHT * ao * surface.metal;
    radiance += shade_light(under_disc(shading, PICTURE_LAMP_RADIUS_RAD), to_fill_lamp(v_position), lamp);
#endif
#if SPARKS
    for (int i = 0; i < SPARK_COUNT; i++) {
        vec3 to_spark;
        vec3 light = spark_at(i, v_position, to_spark);
        radiance += shade_light(shading, to_spark, light * ao);
    }
#endif
    return radiance + shade_light(shading, u_to_sun, sun);
#else
    // Reflections and the cheapest walls have no highlights, so a metal's share of an even light is all that is left.
    vec3 diffuse = soft + sun * lambert(surface.normal, u_to_sun);
    return surface.color * mix(diffuse, desaturated_for(surface, even_surroundings(soft, ao)), surface.metal);
#endif
}

void main() {
    vec3 pattern = texture(u_patterns, vec3(v_uv, v_pattern.x), u_mip_bias).rgb;
    float mottle = mix(1.0, 2.0 * pattern.r, v_pattern.y * u_ornament);
    float gilt = pattern.b * u_ornament;
    float accent = v_pattern.x == DAMASK_LAYER ? 1.0 : pattern.g * u_ornament;
    vec3 albedo = mix(mix(v_color_metal.rgb, v_accent_silk.rgb, accent), GILT_COLOR, gilt) * mottle;
    float ao = v_ao * (v_pattern.x == DAMASK_LAYER ? silk_shade() : 1.0);

    vec3 normal = unit(v_normal);
    vec3 sun = u_sun * sun_visibility(normal);
#if REFLECTIONS
    normal = dimpled(normal, v_position, v_pattern.x == BEADS_LAYER ? DIMPLE_DEPTH * u_ornament : 0.0);
#endif
    float dulling = DULLING * saturate(1.0 - mottle) * (1.0 - v_color_metal.a);
    Surface surface = plain_surface(albedo, normal, mix(v_material.x, LEAF_ROUGHNESS, gilt) + dulling);
    surface.metal = mix(v_color_metal.a, LEAF_METAL, gilt);
#if SURFACE_FINE
    surface.sheen = v_material.y * min(SHEEN_TINTED * albedo + SHEEN_WHITE, 1.0) * (1.0 - gilt);
#endif

    Ambient ambient = fragment_ambient(normal);
    vec3 soft = ambient.sky * mix(ao, 1.0, UNOCCLUDED_SKY) + ambient.indirect * ao;
    frag_color.rgb = with_haze(shade(surface, soft, ao, sun) + albedo * v_material.w * u_glow * v_ao);
#if BLENDED
    frag_color.a = v_pattern.z;
#else
    frag_color.a = saturate(v_accent_silk.a) * accent * (1.0 - gilt);
#endif
}
