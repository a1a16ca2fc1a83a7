// The land, or one of the views of `terrain.view`: one of the VIEW_ macros is set.
#include "terrain/cover.glsl"
#include "terrain/outdoors.glsl"

const vec3 CLAY = vec3(0.26, 0.22, 0.18);

uniform sampler2D u_surface;
uniform sampler2D u_parent_surface;
uniform sampler2D u_material;
uniform sampler2D u_parent_material;
out vec4 frag_color;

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
    vec2 visibility = horizon_visibility(v_uv) * vec2(tree_shadow(v_position, vec3(0.0)), 1.0);
    Lighting light = interpolated_lighting();
#if VIEW_FINAL
    Ground ground = covered_ground(v_position, normal, weights, surface.z, surface.w);
    vec3 radiance = shade(ground.surface, ground.gloss, light.key, visibility * vec2(ground.lit, 1.0));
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
