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

const vec3 SOOT_COLORS[2] = vec3[](vec3(0.006, 0.005, 0.006), vec3(0.075, 0.058, 0.05));
// A spark when it is new and when it dies, an ember, and the shock ring.
const vec3 SPARK_COLORS[2] = vec3[](vec3(12.0, 4.2, 0.7), vec3(5.0, 0.6, 0.06));
const vec3 EMBER_COLOR = vec3(3.0, 0.75, 0.1);
const vec3 SHOCK_COLOR = vec3(2.6, 1.2, 0.45);
const vec3 PLASMA_COLOR = vec3(0.01, 0.16, 0.55);
const vec3 PLASMA_CORE = vec3(0.9, 1.3, 1.5);
// A trail of smoke is born alight.
const vec3 TRAIL_COLORS[2] = vec3[](vec3(5.0, 1.1, 0.12), vec3(0.13, 0.115, 0.11));

// The share of the noise's tile that a puff spans, when it is new and when it dies.
const vec2 PUFF_SPAN = vec2(0.24, 0.16);
const float FINE_NOISE_SCALE = 2.6;
// The heat of the coldest puff and of the hottest, and what either loses in its life.
const vec2 PUFF_HEAT = vec2(0.22, 0.8);
const float COOLING = 0.7;
// Soot forms first on the outside of a billow, so the fire shows in the folds between them.
const float FOLD_HEAT = 1.7;
// One puff in so many is colder by this, and rolls over the fire as smoke.
const int SOOTY_EVERY = 4;
const float SOOTY_CHILL = 0.45;

// The colour of soot as it cools, for a heat from 0 to 1.
vec3 glow(float heat) {
    float h = clamp(heat, 0.0, 1.25);
    return vec3(6.0, 2.5, 0.8) * vec3(h * h * h, power(h, 4.6), power(h, 8.0));
}

// Turbulence about zero: round billows, with finer eddies on them.
float billows(vec2 at) {
    vec4 noise = textureLod(u_cells, at, 0.0);
    vec4 fine = textureLod(u_cells, FINE_NOISE_SCALE * at + 0.1 * noise.ag, 0.0);
    return 0.4 * (noise.a - 0.5) + 0.3 * (fine.a - 0.5) + 0.4 * (0.3 - noise.g) + 0.18 * (0.3 - fine.g);
}

// The billows eat into its edge, more with age. `variation` rises from the outermost puff to the core.
vec4 puff(float variation, float life) {
    vec2 on_noise = rotation(60.0 * variation + life) * v_corner * mix(PUFF_SPAN.x, PUFF_SPAN.y, life);
    float swirl = billows(on_noise + variation * vec2(37.0, 91.0));
    float body = 1.0 - dot(v_corner, v_corner);
    float density = body * (0.75 + 1.9 * swirl) - 0.08 - 0.7 * ease(0.25, 1.0, life);
    float is_sooty = float(int(variation * float(MAX_PUFFS)) % SOOTY_EVERY == 1) * ease(1.0, 0.9, variation);
    float heat = mix(PUFF_HEAT.x, PUFF_HEAT.y, variation) - COOLING * life - FOLD_HEAT * swirl * (1.0 - life);
    heat -= SOOTY_CHILL * is_sooty * ease(0.0, 0.15, life);
    vec3 soot = mix(SOOT_COLORS[0], SOOT_COLORS[1], ease(-0.2, 0.45, swirl + 0.25 * v_corner.y));
    return vec4(soot + glow(heat), 0.92) * ease(0.0, 0.32, density);
}

// Breaks a trail up. Its mean is about one.
float wisps(float variation) {
    return 2.2 * ease(0.35, 0.75, textureLod(u_cells, 0.12 * v_corner + variation * vec2(37.0, 91.0), 0.0).a);
}

// A hot point in its own halo.
float ember(float soft) {
    return 0.2 * square(soft) + 5.0 * power(soft, 16.0);
}

// A sharp front, with streaks that trail inwards from it.
float shock(float variation, float life) {
    float radius = length(v_corner);
    float streaks = textureLod(u_cells, v_corner / max(radius, 1e-3) * (0.3 + 0.05 * radius) + variation, 0.0).a;
    float front = power(saturate(radius), mix(40.0, 7.0, streaks)) * ease(1.0, 0.94, radius);
    return front * 2.0 * square(streaks) * square(1.0 - life);
}

void main() {
    float variation = v_state.x;
    float life = v_state.y;
    float soft = square(saturate(1.0 - dot(v_corner, v_corner)));
    vec4 color;
    if (v_kind == PUFF) {
        color = puff(variation, life);
    } else if (v_kind == SPARK) {
        color = vec4(mix(SPARK_COLORS[0], SPARK_COLORS[1], life), 0.0) * soft * square(0.5 + 0.5 * v_corner.x);
    } else if (v_kind == CONFETTI) {
        color = vec4(CONFETTI_COLORS[int(variation * 400.0) & 3], 1.0);
    } else if (v_kind == STAR) {
        color = vec4(EMBER_COLOR, 0.0) * ember(soft);
    } else if (v_kind == SHOCK) {
        color = vec4(SHOCK_COLOR, 0.0) * shock(variation, life);
    } else if (v_kind == PLASMA) {
        color = vec4(PLASMA_COLOR, 0.05) * soft * (1.0 - life) * wisps(variation);
        color.rgb += PLASMA_CORE * power(soft, 8.0) * square(1.0 - life);
    } else {
        vec3 smoke = mix(TRAIL_COLORS[0], TRAIL_COLORS[1], ease(0.0, 0.2, life));
        color = vec4(smoke, 1.0) * 0.4 * soft * square(1.0 - life) * wisps(variation);
    }
    frag_color = color * v_state.z;
}
