// A tile's maps, which morph as its shape does. Positions are relative to an origin near the eye, so 32 bits hold them
// exactly.
#include "include/quadtree.glsl"
#include "terrain/constants.glsl"

// Where the tile's corner lies in its parent: 0 or 0.5.
uniform vec2 u_tile_quarter;

// A map's outermost texels lie on the tile's border.
vec4 read_map(sampler2D map, vec2 uv) {
    vec2 size = vec2(textureSize(map, 0));
    return textureLod(map, (uv * (size - 1.0) + 0.5) / size, 0.0);
}

vec4 morphed_map(sampler2D own, sampler2D parent, vec2 uv) {
#if MORPH_MAPS
    return mix(read_map(parent, u_tile_quarter + 0.5 * uv), read_map(own, uv), u_tile.w);
#else
    return read_map(own, uv);
#endif
}
