// What a window shows: an evening sky with clouds, over two lines of trees. All of it is infinitely far.
#include "gallery/museum/skylight.glsl"

uniform vec3 u_pane;

// These tint `u_pane`.
const vec3 LOW_SKY = vec3(0.8, 0.52, 0.26);
const vec3 HIGH_SKY = vec3(0.06, 0.18, 0.56);
const vec3 CLOUD = vec3(0.56, 0.47, 0.45);
const vec3 FAR_TREES = vec3(0.1, 0.11, 0.13);
const vec3 NEAR_TREES = vec3(0.018, 0.032, 0.012);
const vec3 SUNLIT_LEAVES = vec3(0.42, 0.36, 0.06);
const vec2 RAGGEDNESS = vec2(0.02, 0.045);
// The sines of the heights of their tops.
const vec2 TREE_LINES = vec2(0.1, 0.03);
// The glare falls off with the square of the angle from the sun, outside a core of this radius.
const vec3 GLARE = vec3(0.03, 0.025, 0.017);
const float GLARE_CORE_RAD = 0.035;

// `noise` and the finer `leaves` are fixed to the direction `ray`, and are about zero.
vec3 outdoors(vec3 ray, float noise, float leaves) {
    vec3 sky = mix(LOW_SKY, HIGH_SKY, ease(0.02, 0.42, ray.y));
    sky = mix(sky, CLOUD, ease(0.0, 0.16, noise));
    vec2 trees = clamp((TREE_LINES + vec2(0.2, -0.3) * noise + RAGGEDNESS * leaves - ray.y) * 120.0, 0.0, 1.0);
    vec3 far = FAR_TREES * (1.0 - leaves);
    vec3 view = mix(mix(sky, far, trees.x), NEAR_TREES + SUNLIT_LEAVES * saturate(-leaves), trees.y);
    vec3 glare = GLARE / (square(GLARE_CORE_RAD) + dot(ray - u_to_sun, ray - u_to_sun));
    return u_pane * (view + glare * (1.0 - 0.7 * trees.x));
}
