// Everything that stands in the court.
#include "include/normal_map.glsl"
#include "include/view.glsl"
#include "pool/court_light.glsl"
#include "pool/court_motion.glsl"
#include "pool/court_varyings.glsl"
#include "pool/environment.glsl"
#include "pool/flashlight.glsl"

uniform float u_basin_lamps;

// Within 5%, and out of step from one lantern to the next.
float flicker(vec3 position) {
    float phase = dot(position.xz, vec2(0.9, 0.7));
    return 1.0 + 0.05 * sin(9.0 * u_time + phase) * sin(3.7 * u_time + 1.7 * phase);
}

void main() {
    vec3 position = moved_position();
    vec3 normal = unit(mat3(u_world_from_model) * a_normal);
    vec3 tint = TEXTURED == 1 ? a_color.rgb : vec3(1.0);
    float flame = float(TEXTURED * BAKED) * u_lanterns * a_color.r * flicker(position);
    float glow = float(BAKED) * u_basin_lamps * basin_glow(position, normal);
    gl_Position = project(position);
    v_uv = vec3(a_uv, a_data.x);
#if PER_PIXEL
    v_position = position;
    v_normal = normal;
    v_tangent = world_tangent(u_world_from_model);
    v_tint = tint;
    v_baked = vec4(a_color.a, a_data.z, glow, flame);
#else
    v_light = tint * (court_light(position, normal, a_data.y, a_data.z, a_color.a) + AQUA * glow);
    v_flame_haze = vec2(flame, haze_share(distance(position, u_eye)));
#if FLASHLIGHT
    v_spot_coord = shadow_coord(u_shadow, position, normal);
    float n_dot_l = dot(normal, unit(u_spot.position - position));
    // Smooth normals would carry the light too far round a coarse column.
    v_spot_light = tint * spot_irradiance(position) * (THIN == 1 ? 0.5 * abs(n_dot_l) : max(n_dot_l - 0.15, 0.0));
#endif
#if METAL
    v_mirrored = probe_direction(position, reflect(unit(position - u_eye), normal));
    v_tint = tint;
#endif
#endif
}
