// Oxygen's green at the sharp lower edge, fading up in rays to violet. Heights are shares of the curtain's.
#include "include/math.glsl"

const vec3 GREEN = vec3(0.07, 1.0, 0.33);
const vec3 VIOLET = vec3(0.55, 0.12, 0.9);
const vec2 VIOLET_HEIGHTS = vec2(0.12, 0.7);
// Two rows of the cloud noise make the rays and the slow surges: their scales along and up, and their speeds.
const vec2 RAY_SCALE = vec2(0.55, 0.004);
const float RAY_SPEED = 0.006;
const float RAY_ROW = 0.3;
// Where a curtain has several layers, a third row adds threads: this many times finer, and this strong.
const float THREAD_SCALE = 3.3;
const float THREAD_WEIGHT = 0.55;
const float SURGE_SCALE = 0.3;
const float SURGE_SPEED = 0.008;
const float SURGE_ROW = 0.7;
const float SURGE_LOD = 3.0;
const vec2 SURGE_NOISE = vec2(0.2, 0.7);
// The lower edge's width, and how far a ray lifts it.
const float EDGE = 0.09;
const float RAY_LIFT = 0.06;
// The falloff with height between rays and in a full one, and the glow that does not fall off.
const vec2 FALLOFFS = vec2(10.0, 2.0);
const float GLOW = 0.07;
// The brightness between rays, and what a full one adds.
const vec2 BRIGHTNESS = vec2(0.3, 2.0);

uniform sampler2D u_cloud;
uniform float u_seconds;
uniform float u_aurora;

in vec3 v_curtain;
out vec4 frag_color;

void main() {
    float along = v_curtain.x, up = v_curtain.y;
    vec2 ray_uv = RAY_SCALE * v_curtain.xy + vec2(0.0, RAY_ROW + RAY_SPEED * u_seconds);
    float ray = textureLod(u_cloud, ray_uv, 0.0).g;
    if (LAYERS > 1) ray += THREAD_WEIGHT * (textureLod(u_cloud, THREAD_SCALE * ray_uv, 0.0).g - 0.5);
    float surge = textureLod(u_cloud, vec2(SURGE_SCALE * along + SURGE_SPEED * u_seconds, SURGE_ROW), SURGE_LOD).r;
    float y = up - RAY_LIFT * ray;
    float falloff = mix(FALLOFFS.x, FALLOFFS.y, min(ray, 1.0));
    float profile = smoothstep(0.0, EDGE, y) * (exp(-y * falloff) + GLOW) * ease(1.0, 0.5, up);
    float brightness = (BRIGHTNESS.x + BRIGHTNESS.y * ray * ray) * smoothstep(SURGE_NOISE.x, SURGE_NOISE.y, surge);
    vec3 color = mix(GREEN, VIOLET, smoothstep(VIOLET_HEIGHTS.x, VIOLET_HEIGHTS.y, y));
    frag_color = vec4(color * profile * brightness * v_curtain.z * u_aurora, 0.0);
}
