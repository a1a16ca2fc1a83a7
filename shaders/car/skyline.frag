// The view from the hall, drawn once at load: a city across a bay at dusk. It repeats from left to right.
// Lengths are in shares of the texture's height.
#include "include/hash.glsl"
#include "include/math.glsl"

in vec2 v_uv;
out vec4 frag_color;

const float ASPECT = 4.0;
const float HORIZON = 0.22;
const int ROWS_OF_TOWERS = 4;
const vec2 WINDOW_PITCH = vec2(0.0045, 0.0055);
const vec3 AFTERGLOW = vec3(1.25, 0.4, 0.1);
const vec3 LOW_SKY = vec3(0.075, 0.15, 0.27);
const vec3 HIGH_SKY = vec3(0.008, 0.024, 0.07);
const vec3 WARM_WINDOW = vec3(1.0, 0.62, 0.28);
const vec3 COLD_WINDOW = vec3(0.55, 0.8, 1.0);

// Noise that meets itself at the texture's seam.
float seamless_noise(vec2 p, vec2 frequency, uint seed) {
    float here = value_noise(p * frequency, seed);
    return mix(here, value_noise((p - vec2(ASPECT, 0.0)) * frequency, seed), ease(0.8 * ASPECT, ASPECT, p.x));
}

vec3 sky(vec2 p) {
    float west = square(0.5 + 0.5 * cos(TAU * (p.x / ASPECT - 0.1)));
    vec3 clear = mix(HIGH_SKY, LOW_SKY, exp(-4.0 * p.y)) + AFTERGLOW * (0.25 + 0.75 * west) * exp(-9.0 * p.y);
    float streaks = 0.55 * seamless_noise(p, vec2(2.0, 15.0), 1u) + 0.3 * seamless_noise(p, vec2(6.0, 37.0), 2u)
        + 0.15 * seamless_noise(p, vec2(19.0, 90.0), 3u);
    vec3 cloud = 0.35 * clear + AFTERGLOW * (0.06 + 0.25 * west) * exp(-4.0 * p.y) * ease(0.8, 0.55, streaks);
    return mix(clear, cloud, ease(0.48, 0.72, streaks) * ease(0.75, 0.5, p.y));
}

// The rooms that are lit, storey by storey.
vec3 windows(vec2 p, uint seed, float warmth) {
    vec2 cell = p / WINDOW_PITCH;
    float busy = square(random(ivec2(0, floor(cell.y)), seed));
    vec3 room = random3(ivec2(floor(cell)), seed);
    float pane = ease(0.0, 0.3, fract(cell.x)) * ease(0.15, 0.5, fract(cell.y));
    return mix(COLD_WINDOW, WARM_WINDOW, step(room.z, warmth)) * step(room.x, 0.04 + 0.45 * busy) * pane
        * (0.12 + 3.0 * square(square(room.y)));
}

// Lays one row of towers over what is behind it. Row 0 is the farthest, the tallest and the haziest.
vec3 towers(vec3 behind, vec2 p, int row) {
    float nearness = float(row) / float(ROWS_OF_TOWERS - 1);
    float plots = float(44 - 5 * row);
    float along = fract(p.x / ASPECT + 0.37 * float(row)) * plots;
    ivec2 plot = ivec2(floor(along), row);
    vec3 shape = random3(plot, 11u);
    vec3 look = random3(plot, 12u);
    float downtown = 0.4 + 0.6 * square(sin(PI * 3.0 * floor(along) / plots + float(row)));
    float height = mix(0.5, 0.14, nearness) * downtown * (0.25 + 0.75 * shape.x);
    float half_width = mix(0.2, 0.42, max(shape.y, nearness));
    float x = fract(along) - 0.5;
    float crown = step(abs(x), 0.6 * half_width) * 0.12 * shape.z + step(abs(x), 0.012) * 0.2 * step(0.6, shape.z);
    float roof = height * (1.0 + crown + 0.3 * x * step(0.8, look.x));
    if (abs(x) > half_width || p.y > roof) {
        return behind;
    }
    float is_flank = step((0.8 * look.y - 0.1) * half_width, x);
    vec3 color = LOW_SKY * mix(0.1, 0.035, is_flank) * (0.6 + 2.5 * p.y + look.z);
    color += windows(p, hash(plot, 13u), 0.3 + 0.7 * look.z) * mix(1.0, 0.5, is_flank) * step(p.y, height - 0.004);
    color += COLD_WINDOW * 2.0 * step(look.x, 0.16) * step(abs(p.y - height + 0.003), 0.0015);
    color += WARM_WINDOW * 0.12 * exp(-45.0 * p.y);
    return mix(color, mix(LOW_SKY, AFTERGLOW, 0.15) * 0.5, 0.35 * (1.0 - nearness) * exp(-2.0 * p.y));
}

vec3 above_water(vec2 p) {
    vec3 color = sky(p);
    for (int row = 0; row < ROWS_OF_TOWERS; row++) {
        color = towers(color, p, row);
    }
    float lamps = p.x * 60.0;
    vec2 to_lamp = vec2((fract(lamps) - 0.5) / 60.0, p.y - 0.005);
    return color + 9.0 * WARM_WINDOW * random(ivec2(lamps, 0), 17u) * ease(0.0028, 0.0, length(to_lamp));
}

void main() {
    vec2 p = vec2(v_uv.x * ASPECT, v_uv.y - HORIZON);
    // Ripples draw each light out into a column.
    float ripple = value_noise(p * vec2(25.0, 420.0), 4u);
    vec2 mirrored = vec2(p.x + 0.006 * (ripple - 0.5), -p.y * 1.2 * ripple * ripple);
    vec3 color = above_water(p.y < 0.0 ? mirrored : p);
    frag_color = vec4(p.y < 0.0 ? 0.45 * color * exp(6.0 * p.y) + 0.12 * LOW_SKY : color, 1.0);
}
