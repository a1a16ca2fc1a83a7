// A tile's trees or lamps; see scatter.rs. Each is one triangle, made from the number of its vertex.
#include "terrain/tile.glsl"

// Must match store.rs.
const int PROPS_PER_ROW = 64;

uniform sampler2D u_props;

struct Prop {
    vec2 uv;
    vec3 foot;
    float size;
    float rank;
    float variety;
};

Prop this_prop() {
    int index = gl_VertexID / 3;
    ivec2 texel = ivec2(2 * (index % PROPS_PER_ROW), index / PROPS_PER_ROW);
    vec4 place = texelFetch(u_props, texel, 0), look = texelFetch(u_props, texel + ivec2(1, 0), 0);
    return Prop(place.xy, tile_position(place.xy, place.z, place.w), mix(look.y, look.x, u_tile.w), look.z, look.w);
}

// (-1, 0), (1, 0) and (0, 1).
vec2 this_corner() {
    int corner = gl_VertexID % 3;
    return corner == 2 ? vec2(0.0, 1.0) : vec2(float(2 * corner - 1), 0.0);
}
