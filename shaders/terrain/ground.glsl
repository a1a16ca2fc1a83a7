// What the vertex shaders of land and water hand to their fragment shaders. VARYING is `out` or `in`.
#include "terrain/aerial.glsl"
#include "terrain/cloud_map.glsl"

VARYING vec3 v_position;
VARYING vec2 v_uv;
flat VARYING vec3 v_ambient;
flat VARYING vec3 v_glow;

// The slowly changing part of the light. Large triangles show it, so the best quality takes it per pixel.
struct Surroundings {
    vec3 key;
    vec3 transmittance;
    vec3 inscatter;
};

Surroundings surroundings_at(vec3 position) {
    Surroundings around;
    around.key = key_light(max(position.y, 0.0) + 100.0, u_key_direction.y) * cloud_shadow(position);
    aerial_perspective(position, around.transmittance, around.inscatter);
#if WATER
    // The sea dissolves into the horizon's colour. By coverage, as the land does, its tiles' overlaps would show.
    float solid = solidity(position);
    around.transmittance *= solid;
    around.inscatter = mix(sky_radiance(unit(position - u_eye)), around.inscatter, solid);
#endif
    return around;
}

#if SHADING < 2
VARYING vec3 v_key;
VARYING vec3 v_transmittance;
VARYING vec3 v_inscatter;
#endif
