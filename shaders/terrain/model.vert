#include "terrain/ground_outputs.glsl"
#include "terrain/model.glsl"

// Iron-oxide red three times over, ochre, white twice, tar and grey-blue.
const vec3 PAINTS[8] = vec3[](vec3(0.17, 0.02, 0.012), vec3(0.21, 0.03, 0.015), vec3(0.13, 0.018, 0.013),
    vec3(0.36, 0.19, 0.035), vec3(0.45, 0.44, 0.4), vec3(0.4, 0.37, 0.28), vec3(0.07, 0.042, 0.025),
    vec3(0.08, 0.125, 0.15));

// This share of the slate roofs has clay tiles instead. `SLATES` is that of patterns.glsl.
const float TILED_SHARE = 0.35;
const vec3 CLAY_TILES = vec3(0.16, 0.055, 0.028);
const float SLATES = 2.0;

uniform float u_variety;

// In the model's own space.
out vec3 v_point;
out vec3 v_normal;
out vec2 v_part_uv;
flat out vec3 v_color;
// The pattern's number, and the roughness.
flat out vec2 v_material;

void main() {
    vec3 position = model_position();
    emit_ground(position, tile_uv(position));
    v_point = a_position;
    v_normal = a_normal;
    v_part_uv = a_uv;
    v_color = mix(a_color.rgb, PAINTS[int(8.0 * u_variety) & 7], a_color.a);
    if (a_data.x == SLATES && fract(KIND_SHUFFLE * u_variety) < TILED_SHARE) v_color = CLAY_TILES;
    v_material = a_data.xy;
}
