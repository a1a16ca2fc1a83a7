// A triangle round the pool of light under a lamp, seen from above.
#include "terrain/props.glsl"

const float POOL_RADIUS_M = 30.0;

uniform vec3 u_lamplight_square;

// To the lamp: along X, its height over the water, and along Z.
out vec3 v_to_lamp;
// In radii of the pool.
out vec2 v_offset;
flat out float v_brightness;

void main() {
    Prop lamp = this_prop();
    v_offset = this_corner() * vec2(sqrt(3.0), 3.0) - vec2(0.0, 1.0);
    vec2 offset_m = v_offset * POOL_RADIUS_M;
    v_to_lamp = vec3(-offset_m.x, lamp.foot.y + LANTERN.y, -offset_m.y);
    v_brightness = lamp.size;
    vec2 uv = (lamp.foot.xz + offset_m - u_lamplight_square.xy) / u_lamplight_square.z;
    gl_Position = vec4(2.0 * uv - 1.0, 0.0, 1.0);
}
