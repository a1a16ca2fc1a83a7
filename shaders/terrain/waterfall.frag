// White water. Its noise is laid out in seconds of flow, so it stretches and speeds up where the water falls.
#include "include/view.glsl"

// The noise repeats after so many metres across and seconds along: in the strands that stay, in the surges that fall
// through them, and in the froth of those.
const vec2 STRAND_REPEAT = vec2(190.0, 110.0);
const vec2 SURGE_REPEAT = vec2(75.0, 9.0);
const vec2 FROTH_REPEAT = vec2(26.0, 3.1);
// How much the three add to the foam, and to its whiteness.
const vec3 FOAM_WEIGHTS = vec3(2.1, 0.9, 1.1);
const vec3 WHITE_WEIGHTS = vec3(0.5, 1.7, 1.5);
// The foam in the middle of the sheet, what it loses to its edge, and how much of it is opaque.
const vec2 FOAM_PROFILE = vec2(0.52, 0.95);
const float OPAQUE_FOAM = 0.55;
// The edges drag: they are this many seconds of flow behind the middle.
const float DRAG_S = 0.8;
// The strands spread with the sheet only in part, as if its half width were nearer to this.
const float USUAL_HALF_WIDTH_M = 25.0;
const float PUFF_REPEATS = 0.07;
const float SHARPER = SHADING == 2 ? -1.0 : 0.0;
const vec3 CLEAR_WATER = vec3(0.24, 0.32, 0.38);
const float SPRAY_OPACITY = 0.36;

uniform sampler2D u_cloud;
uniform float u_seconds;

in vec2 v_uv;
in vec4 v_water;
in vec3 v_light;
in vec4 v_air;
out vec4 frag_color;

vec4 noise_at(vec2 uv) {
    return texture(u_cloud, uv, u_mip_bias + SHARPER) - 0.5;
}

void main() {
    float falling = v_water.x;
    bool is_puff = v_water.y == 0.0;
    float across_m = v_uv.x * mix(v_water.y, USUAL_HALF_WIDTH_M, 0.6);
    float strands = noise_at(vec2(across_m, v_uv.y) / STRAND_REPEAT).g;
    vec2 flowing = vec2(across_m, v_uv.y - u_seconds + DRAG_S * (v_uv.x * v_uv.x - 2.0 * strands));
    float surges = noise_at(is_puff ? PUFF_REPEATS * v_uv + v_water.w : flowing / SURGE_REPEAT).a;
    vec3 noise = vec3(strands, surges, SHADING > 0 ? noise_at(flowing / FROTH_REPEAT).g : 0.0);

    float foam = FOAM_PROFILE.x - FOAM_PROFILE.y * v_uv.x * v_uv.x + dot(FOAM_WEIGHTS, noise) - square(v_water.w);
    float sheet = smoothstep(0.0, OPAQUE_FOAM, foam) * ease(1.0, 0.8, abs(v_uv.x)) * smoothstep(0.0, 1.0, v_uv.y);
    float puff = square(saturate(1.0 - dot(v_uv, v_uv))) * saturate(0.8 + 2.5 * surges);
    float opacity = is_puff ? SPRAY_OPACITY * puff * v_water.z * mix(0.15, 1.0, falling) : sheet;
    vec3 color = is_puff ? vec3(1.0) : mix(CLEAR_WATER, vec3(1.0), saturate(0.5 + dot(WHITE_WEIGHTS, noise)));
    frag_color = (v_air + vec4(color * v_light, 0.0)) * opacity;
}
