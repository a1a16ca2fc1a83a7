// The land, or one of the views of `terrain.view`: one of the VIEW_ macros is set.
#include "include/surface.glsl"
#include "terrain/cover.glsl"
#include "terrain/ground_inputs.glsl"
#include "terrain/tree_shadows.glsl"

// The sky's light on a wall, and what level ground gains; the glow at right angles to the sun, and what facing it adds.
const vec2 AMBIENT_WRAP = vec2(0.62, 0.38);
const vec2 GLOW_WRAP = vec2(0.3, 0.7);
// The share of the key light that the land bounces onto a wall, and how much of that level ground misses.
const float BOUNCE = 0.02;
const float BOUNCE_SHELTER = 0.6;
const vec3 CLAY = vec3(0.26, 0.22, 0.18);

uniform sampler2D u_surface;
uniform sampler2D u_parent_surface;
uniform sampler2D u_material;
uniform sampler2D u_parent_material;
out vec4 frag_color;

// The open sky, the glow round a low sun, and a little of the key light bounced off the land.
vec3 soft_light(vec3 normal, vec3 key, float sky_visibility) {
    vec3 sky = v_ambient * (AMBIENT_WRAP.x + AMBIENT_WRAP.y * normal.y)
        + v_glow * saturate(GLOW_WRAP.x + GLOW_WRAP.y * dot(normal.xz, u_sun_bearing));
    vec3 bounced = key * BOUNCE * max(u_key.to_light.y, 0.0) * (1.0 - BOUNCE_SHELTER * normal.y);
    return sky * sky_visibility + bounced;
}

// Only the best shading has gloss. `gloss` is the share of the ground that is bare, and `visibility` is that of the key
// light and of the sky.
vec3 shade(Surface surface, float gloss, vec3 key, vec2 visibility) {
#if SHADING == 2
    Shading shading = with_gloss(begin_shading(surface, unit(u_eye - v_position)), surface, gloss);
#else
    Shading shading = begin_matte_shading(surface.color, surface.normal, 1.0);
#endif
    // So rough a surface mirrors about the same light that it scatters.
    vec3 soft = soft_light(surface.normal, key, visibility.y);
    vec3 direct = shade_light(shading, u_key.to_light, key * (visibility.x / PI));
    return direct + shade_environment(shading, soft, Reflections(soft, soft));
}

// A hue for each level that shifts towards the parent's with the morph, and a dark border round each tile.
vec3 level_color() {
    float level = log2(u_tile.z) + MORPH_HUE_SHIFT * (1.0 - u_tile.w);
    vec2 to_border_px = min(v_uv, 1.0 - v_uv) / max(fwidth(v_uv), 1e-6);
    vec3 hue = 0.5 + 0.5 * cos(TAU * (level / LEVELS_PER_CYCLE + vec3(0.0, 1.0, 2.0) / 3.0));
    float border = mix(0.1, 1.0, smoothstep(0.4, 1.4, min(to_border_px.x, to_border_px.y)));
    return (LEVEL_BASE + LEVEL_GAIN * hue * hue) * border;
}

void main() {
    vec4 surface = morphed_map(u_surface, u_parent_surface, v_uv) * 2.0 - 1.0;
    vec3 normal = vec3(surface.x, sqrt(max(1.0 - dot(surface.xy, surface.xy), 0.002)), surface.y);
    vec4 weights = morphed_map(u_material, u_parent_material, v_uv);
    vec2 visibility = horizon_visibility(v_uv) * vec2(tree_shadow(v_position), 1.0);
    Lighting light = interpolated_lighting();
#if VIEW_FINAL
    Detail detail = detail_at(v_position, normal);
    vec4 cover = cut_edges(weights, detail);
    vec3 albedo = albedo_of(cover, detail, v_position.y, surface.z, surface.w);
    Surface ground = plain_surface(albedo, bumped(normal, cover, detail), roughness_of(cover, v_position.y));
    vec3 radiance = shade(ground, gloss_of(cover), light.key, visibility);
#elif VIEW_CLAY
    vec3 radiance = shade(plain_surface(CLAY, normal, 1.0), 0.0, light.key, visibility);
#elif VIEW_LEVELS
    vec3 radiance = level_color() * (0.6 + 0.9 * max(dot(normal, vec3(-0.5, 0.7, 0.5)), 0.0));
#elif VIEW_NORMALS
    vec3 radiance = NORMAL_GAIN * (0.5 + 0.5 * normal) * (0.5 + 0.5 * normal);
#elif VIEW_MATERIALS
    vec3 radiance = mix(mix(GRASS_MARK, FOREST_MARK, weights.z), SAND_MARK, weights.w);
    radiance = mix(mix(radiance, ROCK_MARK, weights.y), SNOW_MARK, weights.x);
#elif VIEW_SHADOWS
    vec3 radiance = KEY_MARK * visibility.x + SKY_MARK * visibility.y * visibility.y;
#endif
    frag_color = through_air(radiance, light.transmittance, light.inscatter, v_position);
}
