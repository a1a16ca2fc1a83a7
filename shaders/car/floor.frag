// Polished stone round a paler dais. It is blended over its own reflection with premultiplied alpha, so 1 - alpha is
// its reflectance.
#include "include/view.glsl"
#include "include/lighting.glsl"
#include "car/surface.glsl"
#include "car/spot_lights.glsl"
#include "car/hall_light.glsl"

uniform sampler2D u_contact_shadow;
// Over the hall: the two form factors of `hall_light_at`, and the share of the light that the furniture leaves.
uniform sampler2D u_floor_light;
uniform sampler2D u_noise;
uniform float u_occlusion;
// The reflectance straight down.
uniform float u_reflectance;

const vec2 TILE_M = vec2(2.4, 1.2);
const vec3 STONE = vec3(0.04, 0.043, 0.05);
const vec3 DAIS = vec3(0.056, 0.061, 0.072);
const vec3 STEEL = vec3(0.3, 0.3, 0.31);
const vec3 RING_RADIANCE = vec3(1.9, 2.4, 3.0);
const float RIM_M = 0.09;
const float DAIS_SEGMENTS = 12.0;
const float INNER_JOINT_M = 2.9;
// The polish is not quite a mirror's, even at a grazing angle.
const float GRAZING_REFLECTANCE = 0.72;
const vec3 UP = vec3(0.0, 1.0, 0.0);

// The albedo, and the share of the polish that is left.
vec4 paving_at(vec2 p, float radius) {
    vec2 pixel = fwidth(p) * u_footprint + 1e-6;
    float to_ring = radius - RING_RADIUS_M;
    float on_dais = inside(to_ring);
    vec2 to_joint = (fract(p / TILE_M + 0.5) - 0.5) * TILE_M;
    float joint = max(line_cover(to_joint.x, 0.005, pixel.x), line_cover(to_joint.y, 0.005, pixel.y));
    vec4 paving = vec4(mix(STONE, DAIS, on_dais), 1.0);
#if FINE
    float to_spoke = (fract(atan(p.y, p.x + 1e-6) / TAU * DAIS_SEGMENTS) - 0.5) * TAU / DAIS_SEGMENTS * radius;
    float spoke = line_cover(to_spoke, 0.003, 0.5 * (pixel.x + pixel.y)) * step(INNER_JOINT_M, radius);
    joint = mix(joint, max(spoke, line(radius - INNER_JOINT_M, 0.003)), on_dais);
    vec3 tile = random3(ivec2(floor(p / TILE_M)), 7u) * (1.0 - on_dais);
    vec4 clouds = texture(u_noise, 0.17 * p + tile.xy);
    vec4 grit = texture(u_noise, 1.9 * p);
    paving.rgb *= (0.5 + 0.6 * clouds.r + 0.4 * clouds.b + 0.25 * tile.z) * (0.4 + 1.2 * grit.a);
    paving.a = saturate(0.4 + 0.75 * clouds.g + 0.3 * grit.b - 0.15 * tile.z);
#else
    joint *= 1.0 - on_dais;
    paving.a = 0.9;
#endif
    paving = mix(paving, vec4(STEEL, 0.4), line(to_ring, RIM_M) * (1.0 - line(to_ring, 0.03)));
    return paving * (1.0 - 0.85 * joint);
}

// The key light and the rim light, with their shadows where the floor can afford them.
vec3 spot_lights(vec3 p) {
    float key = spot_strength(u_key, p) * unit(u_key.position - p).y;
#if FINE
    float rim = spot_strength(u_rim, p) * unit(u_rim.position - p).y;
    return key * key_light_at(p, UP) + rim * rim_light_at(p, UP);
#else
    return key * (u_key.color + 0.5 * u_rim.color);
#endif
}

void main() {
    vec2 p = v_position.xz;
    float radius = length(p);
    vec4 paving = paving_at(p, radius);
    vec3 baked = textureLod(u_floor_light, 0.5 + 0.5 * p / HALL_M.x, 0.0).rgb;
    // The bake is of the whole sky. The canopy hangs straight over the car, which hides more of that.
    float open = square(mix(1.0, textureLod(u_contact_shadow, p / CONTACT_SPAN_M + 0.5, 0.0).r, u_occlusion));
    vec3 light = (hall_light_at(v_position, UP, baked.xy) * baked.z + spot_lights(v_position)) * open;
    light += car_lamps_at(v_position, UP);
    vec3 ring = RING_RADIANCE * u_circuits[OUTDOORS] * line(radius - RING_RADIUS_M, 0.008);

    float grazing = fresnel(0.0, abs(unit(u_eye - v_position).y));
    float reflectance = mix(u_reflectance, max(GRAZING_REFLECTANCE, u_reflectance), grazing) * paving.a;
    frag_color = vec4(faded(paving.rgb * light + ring), 1.0 - reflectance);
}
