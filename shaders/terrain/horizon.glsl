// Mountain shadows from a tile's light map; see horizon.rs.
#include "terrain/daylight.glsl"
#include "terrain/tile.glsl"

uniform sampler2D u_light;
uniform sampler2D u_parent_light;
uniform float u_shadows;

// How much of the key light clears the mountains, and how much of the sky is open.
vec2 light_reaching(vec2 uv) {
    const float PENUMBRA = 0.014;
    vec3 map = morphed_map(u_light, u_parent_light, uv).rgb;
    float horizon = mix(map.y * map.y, map.x * map.x, smoothstep(-0.1, 0.1, u_key_direction.x));
    // A horizon of 1 means never, so the light stops just short of it.
    float sine = min(u_key_direction.y * sqrt(2.0), 1.0 - PENUMBRA);
    return mix(vec2(1.0), vec2(smoothstep(-PENUMBRA, PENUMBRA, sine - horizon), map.z), u_shadows);
}
