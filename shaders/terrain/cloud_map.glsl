// Where the clouds are, and their shadow on the land.
#include "terrain/daylight.glsl"

const float CLOUD_BASE_M = 2600.0;
// Must match sky.rs.
const float CLOUD_PERIOD_M = 26000.0;

// Far clouds towards the sun see it up to this much higher than the eye does, and those behind as much lower.
const float CLOUD_TILT = 0.004;

uniform sampler2D u_cloud;
// The wind's drift, plus where the origin lies in the pattern.
uniform vec2 u_cloud_offset;
uniform float u_cloud_threshold;

vec2 cloud_uv(vec2 xz) {
    return xz / CLOUD_PERIOD_M + u_cloud_offset;
}

// The share of the key light that the clouds let through.
float cloud_shadow(vec3 position) {
    vec2 above = position.xz + u_key_direction.xz / max(u_key_direction.y, 0.2) * (CLOUD_BASE_M - position.y);
    float excess = textureLod(u_cloud, cloud_uv(above), 1.0).r - u_cloud_threshold;
    return 1.0 - 0.7 * smoothstep(0.1, 0.35, u_key_direction.y) * smoothstep(0.03, 0.16, excess);
}
