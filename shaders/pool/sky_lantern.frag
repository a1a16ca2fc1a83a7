// Paper with a flame inside. It glows by the inverse square of its distance from the flame, and the thicker it is
// along the line of sight, the deeper its colour (the Beer-Lambert law).
#include "include/hash.glsl"
#include "include/lighting.glsl"
#include "pool/layout.glsl"
#include "pool/sky_lantern.glsl"

in vec3 v_model;
in vec3 v_normal;
in vec3 v_to_eye;
in vec3 v_from_flame;
in float v_turn;
flat in vec4 v_look;
out vec4 frag_color;

const float FLAME_POWER = 0.06;
const float FLAME_GLOW = 3.0;
// Until it is lit, a wick smoulders.
const float EMBER = 0.005;
// Of the flame's image on the paper. The squared radius is in the lantern's heights.
const float HOT_GLOW = 1.7;
const float HOT_RADIUS_2 = 0.03;
// What one sheet absorbs: plain paper, and the reddest.
const vec3 PLAIN = vec3(0.05, 0.22, 0.6);
const vec3 RED = vec3(0.12, 0.75, 1.3);
const float GORES = 4.0;
const float PAPER_ALBEDO = 0.3;

// In sheets: the paper is creased and cloudy, and doubled at its seams and its hem.
float thickness() {
    float seam = ease(0.035, 0.015, abs(fract(GORES * v_turn + 0.5) - 0.5));
    float hem = ease(0.07, 0.055, v_model.y);
    vec2 p = vec2(v_turn * 36.0, v_model.y * 7.0);
    float creases = abs(value_noise(p + 50.0 * v_look.y, 1u) - 0.5) + 0.4 * value_noise(vec2(2.0, 7.0) * p, 2u);
    return 0.8 + 0.8 * creases + 1.3 * max(seam, hem);
}

void main() {
    vec3 normal = unit(v_normal), from_flame = v_model - FLAME_AT;
    float glow = max(v_look.x, EMBER);
    float inside = glow * (FLAME_POWER / (dot(from_flame, from_flame) + 0.04));
    float facing = abs(dot(normal, unit(v_to_eye)));
    float sheets = thickness() / (0.45 + 0.55 * facing);
    vec3 radiance = FLAME * inside * (0.45 + 0.55 * facing) * exp(-(mix(PLAIN, RED, v_look.y) + 0.3) * sheets);
    // Thin paper scatters forwards, so the flame shows through it as a soft, hot spot.
    vec3 beside_flame = cross(v_from_flame, unit(v_to_eye));
    float hot = glow * HOT_GLOW / square(1.0 + dot(beside_flame, beside_flame) / HOT_RADIUS_2);
    radiance += FLAME * hot * exp(-0.5 * (mix(PLAIN, RED, v_look.y) + 0.3) * sheets);
    vec3 night = SKY_BLUE * v_model.y + MOONLIGHT * (0.04 + lambert(normal, TO_MOON));
    radiance += PAPER_ALBEDO * (1.0 - 0.7 * min(glow, 1.0)) * night / sqrt(sheets);
    if (v_look.z == FLAME_PART) {
        radiance = FLAME * FLAME_GLOW * glow;
    } else if (v_look.z == WIRE_PART) {
        radiance = FLAME * 0.02 * glow;
    } else if (!gl_FrontFacing) {
        radiance = FLAME * inside * 1.2;
    }
    frag_color = vec4(mix(radiance, HAZE, 0.8 * v_look.w), 1.0);
}
