// What the vertex shaders of land, water, boulders and models hand to their fragment shaders. VARYING is `out` or `in`.
#include "terrain/aerial.glsl"
#include "terrain/cloud_map.glsl"

VARYING vec3 v_position;
VARYING vec2 v_uv;
flat VARYING vec3 v_ambient;
flat VARYING vec3 v_glow;

// The slowly changing part of the light. Large triangles show it, so the best quality takes it per pixel.
struct Lighting {
    vec3 key;
    vec3 transmittance;
    vec3 inscatter;
};

Lighting lighting_at(vec3 position) {
    Lighting light;
    light.key = key_light(max(position.y, 0.0) + KEY_LIFT_M, u_key.to_light.y) * cloud_shadow(position);
    aerial_perspective(position, light.transmittance, light.inscatter);
#if WATER
    // The sea dissolves into the horizon's colour. By coverage, as the land does, its tiles' overlaps would show.
    float covered = coverage(position);
    light.transmittance *= covered;
    light.inscatter = mix(sky_radiance(unit(position - u_eye)), light.inscatter, covered);
#endif
    return light;
}

#if SHADING < 2
VARYING vec3 v_key;
VARYING vec3 v_transmittance;
VARYING vec3 v_inscatter;
#endif
