// White water. Its noise is laid out in seconds of flow, so it stretches and speeds up where the water falls.
#include "include/view.glsl"

// The noise repeats after so many metres across and seconds along: in the strands that stay, and in the surges.
const vec2 STRAND_REPEAT = vec2(150.0, 160.0);
const vec2 SURGE_REPEAT = vec2(42.0, 30.0);
const vec3 CLEAR_WATER = vec3(0.2, 0.28, 0.33);
const float SPRAY_OPACITY = 0.3;

uniform sampler2D u_cloud;
uniform float u_seconds;

in vec2 v_uv;
in vec4 v_water;
in vec3 v_light;
in vec4 v_air;
out vec4 frag_color;

void main() {
    float falling = v_water.x;
    bool is_puff = v_water.y == 0.0;
    float across_m = v_uv.x * mix(v_water.y, 25.0, 0.6);
    vec2 surge_uv = is_puff ? 0.07 * v_uv + v_water.w : vec2(across_m, v_uv.y - u_seconds) / SURGE_REPEAT;
    float surges = texture(u_cloud, surge_uv, u_mip_bias).g - 0.5;
    float strands = texture(u_cloud, vec2(across_m, v_uv.y) / STRAND_REPEAT).g - 0.5;

    float foam = 0.5 - 0.8 * v_uv.x * v_uv.x + 1.9 * strands + 0.8 * surges;
    float sheet = smoothstep(0.0, 0.7, foam) * ease(1.0, 0.8, abs(v_uv.x)) * smoothstep(0.0, 1.0, v_uv.y);
    float puff = square(saturate(1.0 - dot(v_uv, v_uv))) * saturate(0.8 + 2.5 * surges);
    float opacity = is_puff ? SPRAY_OPACITY * puff * v_water.z * (0.15 + 0.85 * falling) : sheet;
    vec3 color = is_puff ? vec3(1.0) : mix(CLEAR_WATER, vec3(1.0), saturate(0.3 + 0.4 * foam + 1.7 * surges));
    frag_color = (v_air + vec4(color * v_light, 0.0)) * opacity;
}
