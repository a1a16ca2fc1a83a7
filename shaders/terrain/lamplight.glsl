// The light of the village's lamps, from the map that lamp_pool.frag adds up.
#include "include/math.glsl"

const vec3 LAMPLIGHT = vec3(1.0, 0.47, 0.15) * 3.2;
// The light has halved this far above or below a lamp.
const float LAMPLIGHT_HEIGHT_M = 5.0;

uniform sampler2D u_lamplight;
// The X and Z of the map's corner, and its width.
uniform vec3 u_lamplight_square;
uniform float u_lamps;

// All lamps as one: what arrives at `position`, and from where.
vec3 lamplight(vec3 position, out vec3 to_lamp) {
    to_lamp = vec3(0.0, 1.0, 0.0);
    if (u_lamps == 0.0) return vec3(0.0);
    vec2 uv = (position.xz - u_lamplight_square.xy) / u_lamplight_square.z;
    vec4 pool = textureLod(u_lamplight, uv, 0.0);
    vec3 offset = pool.xyz / max(pool.w, 1e-4) - vec3(0.0, position.y, 0.0);
    to_lamp = unit(offset);
    float within = ease(0.5, 0.4, length(uv - 0.5));
    return LAMPLIGHT * u_lamps * within * pool.w / (1.0 + square(offset.y / LAMPLIGHT_HEIGHT_M));
}
