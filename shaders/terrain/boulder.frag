// A boulder is the cliffs' rock at a finer scale, with moss on its top and shade at its foot.
#include "terrain/meadow.glsl"
#include "terrain/outdoors.glsl"
#include "terrain/rock.glsl"

const float CRAG_SCALE = 3.0;
const float BUMP = 1.3;
const vec3 MOSS = vec3(0.05, 0.075, 0.012);
// Moss grows between these heights over the water.
const vec2 MOSS_FROM_M = vec2(1.8, 4.0);
const float FOOT_SHADE = 0.4;

in vec3 v_normal;
in vec2 v_boulder;
out vec4 frag_color;

void main() {
    vec3 normal = unit(v_normal);
    Crags crags = crags_at(v_position, normal, footprint_m(v_position), CRAG_SCALE);
    vec3 color = rock_color(crags, 0.7 * (v_boulder.y - 0.4), fract(5.0 * v_boulder.y));
    float moss = smoothstep(0.75, 0.9, normal.y - 1.5 * crags.tone - crags.height - 0.3 * v_boulder.y);
    moss *= smoothstep(MOSS_FROM_M.x, MOSS_FROM_M.y, v_position.y) * ease(BARREN_M.y, 0.0, v_position.y - u_tree_line);
    float height_m = v_position.y + 0.6 * crags.tone;
    color = with_tide(mix(color, MOSS, moss), height_m);
    float wet = wetness(height_m);
    Surface rock = plain_surface(color, bent(normal, BUMP * crags.slope), mix(STONE_ROUGHNESS, WET_ROUGHNESS, wet));

    float open = mix(FOOT_SHADE, 1.0, smoothstep(-0.1, 0.5, v_boulder.x));
    vec2 visibility = horizon_visibility(v_uv) * vec2(tree_shadow(v_position, normal) * crags.lit, open);
    Lighting light = interpolated_lighting();
    vec3 radiance = shade(rock, max(STONE_GLOSS * (1.0 - moss), wet), light.key, visibility);
    frag_color = through_air(radiance, light.transmittance, light.inscatter, v_position);
}
