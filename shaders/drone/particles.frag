// Each kind's colour, with premultiplied alpha: what has no alpha only adds light.
#include "drone/particles.glsl"
#include "include/math.glsl"

uniform sampler2D u_cells;

in vec2 v_corner;
flat in int v_kind;
flat in vec3 v_state;
out vec4 frag_color;

const vec3 CONFETTI_COLORS[4] =
    vec3[](vec3(0.7, 0.06, 0.03), vec3(0.03, 0.025, 0.02), vec3(1.3, 0.6, 0.1), vec3(0.1, 0.06, 0.04));

// The colour of soot as it cools, for a heat from 0 to 1.
vec3 glow(float heat) {
    float h = max(heat, 0.0);
    return vec3(4.5, 2.2, 0.8) * vec3(h * h * h, power(h, 4.6), power(h, 8.0));
}

// Turbulence eats into its edge, more with age, and draws veins of soot over the fire in it.
vec4 puff(float variation, float life) {
    vec2 at = rotation(60.0 * variation + life) * v_corner * (0.17 - 0.06 * life) + variation * vec2(37.0, 91.0);
    vec4 noise = textureLod(u_cells, at, 0.0);
    float fine = textureLod(u_cells, 2.3 * at + 0.12 * noise.ag, 0.0).a;
    float swirl = 0.55 * noise.a + 0.3 * fine + 0.3 * (1.0 - noise.g) - 0.57;
    float body = 1.0 - dot(v_corner, v_corner);
    float density = body * (0.75 + 1.7 * swirl) - 0.1 - 0.7 * ease(0.25, 1.0, life);
    float heat = (0.3 + 0.56 * variation - 0.75 * life) * (0.7 + 0.35 * body) + 1.4 * swirl * (1.0 - life);
    vec3 smoke = mix(vec3(0.012, 0.011, 0.012), vec3(0.09, 0.075, 0.065), ease(-0.2, 0.4, swirl + 0.2 * v_corner.y));
    return vec4(smoke + glow(heat), 0.9) * ease(0.0, 0.45, density);
}

// A glint with four rays.
float star() {
    vec2 from_axes = abs(v_corner);
    return square(saturate(1.0 - sqrt(from_axes.x) - sqrt(from_axes.y)) * 2.0);
}

void main() {
    float variation = v_state.x;
    float life = v_state.y;
    float soft = square(saturate(1.0 - dot(v_corner, v_corner)));
    vec4 color;
    if (v_kind == PUFF) {
        color = puff(variation, life);
    } else if (v_kind == SPARK) {
        color = vec4(mix(vec3(11.0, 5.0, 1.0), vec3(5.0, 0.8, 0.1), life), 0.0) * soft * (0.5 + 0.5 * v_corner.x);
    } else if (v_kind == CONFETTI) {
        color = vec4(CONFETTI_COLORS[int(variation * 400.0) & 3], 1.0);
    } else if (v_kind == STAR) {
        color = vec4(4.0, 2.2, 0.7, 0.0) * star();
    } else if (v_kind == PLASMA) {
        color = vec4(0.03, 0.35, 0.85, 0.05) * soft * (1.0 - life);
    } else {
        vec3 smoke = mix(vec3(4.0, 1.1, 0.2), vec3(0.2, 0.17, 0.15), ease(0.0, 0.2, life));
        color = vec4(smoke, 1.0) * 0.3 * soft * square(1.0 - life);
    }
    frag_color = color * v_state.z;
}
