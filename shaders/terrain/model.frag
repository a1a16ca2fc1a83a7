// A house, a boat or a bird.
#include "terrain/outdoors.glsl"
#include "terrain/patterns.glsl"
#include "terrain/rock.glsl"

const float STAIN_REPEAT_M = 14.0;
// The share of the light behind a sail that comes through it.
const float THROUGH_CANVAS = 0.55;

uniform mat4 u_world_from_model;
uniform float u_variety;
uniform sampler2D u_ground;
uniform sampler2D u_stones;

in vec3 v_point;
in vec3 v_normal;
in vec2 v_part_uv;
flat in vec3 v_color;
flat in vec2 v_material;
out vec4 frag_color;

Spot this_spot(vec3 normal) {
    bool is_level = abs(normal.y) > 0.95;
    vec3 along = is_level || abs(normal.x) > abs(normal.z) ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0);
    vec2 metres = vec2(dot(v_point, along), is_level ? v_point.x : v_point.y);
    float pixel_m = footprint_m(v_point);
    // Rain draws stains downwards.
    vec2 stain_uv = metres * vec2(1.0, 0.4) / STAIN_REPEAT_M + 7.0 * u_variety;
    float stain = textureLod(u_ground, stain_uv, detail_lod(pixel_m, ORIGIN_STEP_M / STAIN_REPEAT_M)).w - 0.5;
    vec4 stones = close_tap(u_stones, metres, ORIGIN_STEP_M / MASONRY_REPEAT_M, pixel_m);
    return Spot(v_point, along, v_part_uv, pixel_m, stain, stones);
}

// One number for all windows of a wall's half and storey.
float this_room() {
    ivec3 side = ivec3(step(vec3(0.0, 3.7, 0.0), v_point));
    return random(ivec2(side.x + 2 * side.y, side.z), uint(1000.0 * u_variety));
}

void main() {
    vec3 normal = unit(v_normal);
    Spot spot = this_spot(normal);
    Surface surface = plain_surface(v_color, normal, v_material.y);
    int pattern = int(v_material.x + 0.5);
    if (pattern == BOARDS) boards(surface, spot);
#if SHADING > 0
    if (pattern == SLATES) slates(surface, spot);
    if (pattern == MASONRY) masonry(surface, spot);
    if (pattern == TURF) turf(surface, spot);
    if (pattern == STRAKES) strakes(surface, spot);
#endif
    if (pattern == CANVAS) canvas(surface, spot);
    if (pattern == WINDOW) window(surface, spot, this_room(), u_lamps);
    if (pattern == LAMP) surface.emission = FLAME * u_lamps;
    if (pattern != STRAKES) surface.color = with_tide(max(surface.color, 0.0), v_position.y + spot.stain);
    surface.normal = unit(mat3(u_world_from_model) * surface.normal);

    Lighting light = interpolated_lighting();
    vec2 visibility = horizon_visibility(v_uv);
    normal = unit(mat3(u_world_from_model) * normal);
    float facing = dot(normal, u_key.to_light);
    if (pattern == CANVAS) {
        float behind = saturate(0.2 - dot(surface.normal, u_key.to_light));
        surface.emission = surface.color * THROUGH_CANVAS * (light.key * visibility.x * behind / PI + 0.5 * v_glow);
    }
    visibility.x *= tree_shadow(v_position, normal * sign(facing));
    vec3 radiance = shade(surface, 1.0 - 0.7 * v_material.y, light.key, visibility);
    frag_color = through_air(radiance, light.transmittance, light.inscatter, v_position);
}
