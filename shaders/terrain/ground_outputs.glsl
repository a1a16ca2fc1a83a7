// The vertex shaders' side of ground.glsl.
#define VARYING out
#include "terrain/ground.glsl"
#include "terrain/tile.glsl"

// For a point of the land, or of what stands on the tile.
void emit_ground(vec3 position, vec2 uv) {
    v_position = position;
    v_uv = uv;
    v_ambient = probe(PROBE_AMBIENT);
    v_glow = probe(PROBE_GLOW);
#if SHADING < 2
    Lighting light = lighting_at(position);
    v_key = light.key;
    v_transmittance = light.transmittance;
    v_inscatter = light.inscatter;
#endif
    gl_Position = project(position);
}

vec2 tile_uv(vec3 position) {
    return (position.xz - u_tile.xy) / u_tile.z;
}
