// A tile's plants, boulders or lamps; see scatter.rs.
#include "include/math.glsl"
#include "terrain/tile.glsl"

uniform sampler2D u_props;

struct Prop {
    vec2 uv;
    vec3 foot;
    float size;
    float rank;
    float variety;
};

Prop prop_at(int index) {
    ivec2 texel = ivec2(2 * (index % PROPS_PER_ROW), index / PROPS_PER_ROW);
    vec4 place = texelFetch(u_props, texel, 0), traits = texelFetch(u_props, texel + ivec2(1, 0), 0);
    vec3 foot = tile_position(place.xy, place.z, place.w);
    return Prop(place.xy, foot, mix(traits.y, traits.x, u_tile.w), traits.z, traits.w);
}

// A plant or a lamp is one triangle, made from the number of its vertex.
Prop this_prop() {
    return prop_at(gl_VertexID / 3);
}

// Level, and to the right of a look along `sight`.
vec3 right_of(vec3 sight) {
    return unit(vec3(-sight.z, 0.0, sight.x));
}

// (-1, 0), (1, 0) and (0, 1).
vec2 this_corner() {
    int corner = gl_VertexID % 3;
    return corner == 2 ? vec2(0.0, 1.0) : vec2(float(2 * corner - 1), 0.0);
}
