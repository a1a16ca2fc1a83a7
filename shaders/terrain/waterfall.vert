// A waterfall's sheet and its puffs of spray; waterfall.rs says what their vertices hold.
#include "include/mesh.glsl"
#include "terrain/aerial.glsl"
#include "terrain/cloud_map.glsl"
#include "terrain/horizon.glsl"

const float PUFF_LIFE_S = 3.5;
// How far a puff drifts in its life, in radii.
const float PUFF_DRIFT = 2.5;
// Foam scatters light in all directions: the share of the key light that it always sends, and what facing it adds.
const vec2 FOAM_WRAP = vec2(0.4, 0.5);
const float FOAM_ALBEDO = 0.55;

uniform vec3 u_spring;
uniform float u_seconds;
// How far the land's mesh may be from the land, as an angle.
uniform float u_error_rad;

out vec2 v_uv;
// Falling, the sheet's half width in metres, a puff's opacity, and its phase or the sheet's dissolving.
out vec4 v_water;
out vec3 v_light;
out vec4 v_air;

void main() {
    vec3 position = u_spring + a_position;
    bool is_puff = a_data.x > 0.0;
    float age = fract(u_seconds / PUFF_LIFE_S + a_data.w);
    float radius_m = a_data.x * (0.6 + 0.7 * age);
    position += a_normal * a_data.x * PUFF_DRIFT * (age - 0.3);

    vec3 transmittance, inscatter;
    aerial_perspective(position, transmittance, inscatter);
    vec2 visibility = horizon_visibility((position.xz - u_tile.xy) / u_tile.z);
    vec3 key = key_light(position.y + KEY_LIFT_M, u_key.to_light.y) * cloud_shadow(position) * visibility.x / PI;
    key *= FOAM_WRAP.x + FOAM_WRAP.y * (is_puff ? 0.6 : lambert(a_normal, u_key.to_light));
    v_air = through_air(vec3(0.0), transmittance, inscatter, position);
    v_light = FOAM_ALBEDO * (key + probe(PROBE_AMBIENT) + 0.5 * probe(PROBE_GLOW)) * transmittance * v_air.a;
    v_uv = a_uv;
    // A puff fades as the eye flies into it.
    float away_m = distance(position, u_eye);
    float opacity = 4.0 * age * (1.0 - age) * smoothstep(1.0, 3.0, away_m / max(radius_m, 1e-3));
    v_water = vec4(a_data.yz, is_puff ? opacity : 0.0, a_data.w);

    position += vec3(a_uv * radius_m, 0.0) * mat3(u_view_from_world);
    gl_Position = project(position);
    // Drawn nearer along its own line of sight, it is not buried by a coarse tile, nor a puff cut by the cliff.
    float nearer = min(2.0 * u_error_rad + radius_m / max(away_m, 1.0), 0.5);
    gl_Position = u_clip_from_world * vec4(mix(position, u_eye, nearer), 1.0);
}
