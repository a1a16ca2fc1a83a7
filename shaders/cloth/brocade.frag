// One repeat of the silk's pattern: palmettes of gold in an ogee lattice, with sprays of damask between them.
// Red is the gold, green the damask, and blue and alpha the gold's slope.
#include "cloth/ornament.glsl"

in vec2 v_uv;
out vec4 frag_color;

// A repeat is one unit wide, and this tall.
const float HEIGHT = 1.4;

float main_motif(vec2 p) {
    float fan = palmette(p - vec2(0.0, -0.07), 0.46);
    float volutes = max(scroll((p - vec2(0.125, -0.2)) * vec2(-1.0, 1.0), 0.092, 0.25, 1.6, 0.011),
                        leaf(p - vec2(0.0, -0.2), -0.5 * PI, 0.25, 0.035, 0.0, 0.0));
    float crown = max(bead(p - vec2(0.0, 0.415), 0.016), bead(p - vec2(0.0, 0.455), 0.01));
    vec2 from_heart = p - vec2(0.0, -0.08);
    return max(min(max(max(fan, volutes), crown), length(from_heart) - 0.075), rosette(from_heart, 0.068, 8.0));
}

// `aside` is the distance from the lattice's line.
float lattice(float aside, float y) {
    const float BEADS = 36.0;
    float along = (fract(BEADS * y / HEIGHT) - 0.5) * HEIGHT / BEADS;
    return max(0.0035 - abs(abs(aside) - 0.019), bead(vec2(aside, along), 0.0085));
}

// Pairs of small leaves that grow off the lattice.
float foliage(float aside, float y) {
    const float PAIRS = 14.0;
    vec2 from_stem = vec2(abs(aside) - 0.021, fract(PAIRS * y / HEIGHT) * HEIGHT / PAIRS - 0.012);
    return leaf(from_stem, 0.75, 0.075, 0.0115, 0.35, 0.0);
}

float spray(vec2 p) {
    float fans = palmette(vec2(p.x, abs(p.y) - 0.05), 0.4);
    float sides = scroll(p - vec2(0.29, 0.0), 0.085, PI, 1.7, 0.013);
    return min(max(fans, sides), length(p) - 0.1);
}

void main() {
    vec2 texel = fwidth(v_uv) * vec2(1.0, HEIGHT);
    vec2 p = vec2(abs(v_uv.x - 0.5), (0.5 - v_uv.y) * HEIGHT);
    vec2 from_corner = vec2(0.5 - p.x, 0.5 * HEIGHT - abs(p.y));
    float phase = TAU * p.y / HEIGHT;
    float aside = (p.x - 0.25 - 0.225 * cos(phase)) * inversesqrt(1.0 + square(sin(phase)));
    float gold = max(max(main_motif(p), lattice(aside, p.y)), rosette(from_corner, 0.075, 8.0));
    gold = max(gold, foliage(aside, p.y));
    float damask = max(spray(from_corner), 0.019 - abs(aside));
    frag_color = vec4(coverage(gold, texel.x), coverage(damask, texel.x), stored_slope(gold, 0.014, texel));
}
