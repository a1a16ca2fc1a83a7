// Motifs for the woven and the carved patterns. Each function gives the depth of a point inside its figure: about the
// distance to the outline, and negative outside. `max` joins two figures. The numbers are the drawing itself.
#include "include/math.glsl"

float bead(vec2 p, float radius) {
    return radius - length(p);
}

// It grows from the origin at `angle` from +X, and curls to its left. `lobes` notches its edge.
float leaf(vec2 p, float angle, float len, float width, float curl, float lobes) {
    vec2 q = rotation(-angle) * p;
    float t = q.x / len;
    float aside = abs(q.y - curl * len * t * t);
    float notches = 1.0 - 0.38 * min(lobes, 1.0) * (1.0 - fract(lobes * (t - 0.9 * aside / len)));
    float outline = width * 4.0 * t * (1.0 - t) * mix(0.65, 1.25, saturate(t)) * notches - aside;
    float vein = aside - 0.1 * width * (0.75 - t);
    return lobes > 0.0 ? min(outline, vein) : outline;
}

// An Archimedean spiral that starts at `angle` and winds inwards, counter-clockwise, ending in a bead.
float scroll(vec2 p, float radius, float angle, float turns, float width) {
    float first = fract((atan(p.y, p.x + 1e-6) - angle) / TAU);
    float depth = bead(p, 0.2 * radius);
    for (int turn = 0; turn < 2; turn++) {
        float along = (first + float(turn)) / turns;
        float stem = width * (1.0 - 0.4 * along) - abs(length(p) - radius * (1.0 - 0.85 * along));
        depth = max(depth, along < 1.0 ? stem : -1.0);
    }
    return depth;
}

float rosette(vec2 p, float radius, float petals) {
    float lobe = abs(cos(0.5 * petals * atan(p.y, p.x + 1e-6)));
    float outline = radius * (0.62 + 0.38 * sqrt(lobe)) - length(p);
    float parted = min(outline, (lobe - 0.22) * 2.0 * length(p) / petals);
    return max(min(parted, length(p) - 0.32 * radius), bead(p, 0.22 * radius));
}

// A petal like a comma: it swells from the origin along an arc that starts upwards, turns right by `turn`, and ends
// round, `width` in radius.
float petal(vec2 p, float lean, float len, float turn, float width) {
    float radius = len / turn;
    vec2 q = rotation(lean) * p - vec2(radius, 0.0);
    float along = clamp(atan(q.y, -q.x + 1e-6) / turn, 0.0, 1.0);
    vec2 nearest = radius * vec2(-cos(along * turn), sin(along * turn));
    return width * mix(0.12, 1.0, along * along) - distance(q, nearest);
}

// An anthemion: a fan of petals about +Y that curl outwards, for a point with x >= 0.
float palmette(vec2 p, float size) {
    float depth = leaf(p, 0.5 * PI, size, 0.105 * size, 0.0, 0.0);
    for (int i = 0; i < 4; i++) {
        float out_share = float(i) / 3.0;
        float len = size * mix(0.8, 0.5, out_share);
        depth = max(depth, petal(p, mix(0.12, 0.95, out_share), len, mix(0.75, 1.9, out_share), 0.068 * size));
    }
    return depth;
}

// Running scrolls between two rows of beads. It repeats every two units along x, and y runs from -0.5 to 0.5.
float rinceau(vec2 p) {
    float beads = bead(vec2((fract(12.0 * p.x) - 0.5) / 12.0, abs(p.y) - 0.425), 0.03);
    float rules = abs(p.y) - 0.475;
    vec2 q = vec2(fract(p.x) - 0.5, fract(0.5 * p.x) < 0.5 ? p.y : -p.y);
    float stem = 0.024 - abs(q.y - 0.29 * cos(PI * q.x)) * 0.8;
    float curl = max(scroll((q - vec2(0.0, -0.02)) * vec2(-1.0, 1.0), 0.31, 0.5 * PI, 1.3, 0.022),
                     rosette(q - vec2(0.0, -0.02), 0.14, 6.0));
    vec2 from_join = vec2(abs(q.x), q.y) - vec2(0.47, 0.03);
    float leaves = max(leaf(from_join, 1.65, 0.33, 0.07, 0.3, 3.0), leaf(from_join, -1.75, 0.4, 0.065, -0.3, 3.0));
    return max(max(beads, rules), max(max(stem, curl), leaves));
}

// The share of a texel that a figure covers.
float coverage(float depth, float texel) {
    return saturate(0.5 + depth / texel);
}

// A figure's slope towards greater u and v, rounded over `bevel`, stored from 0 to 1.
vec2 stored_slope(float depth, float bevel, vec2 texel) {
    float height = bevel * (1.0 - square(1.0 - saturate(depth / bevel)));
    return 0.5 + 0.25 * clamp(vec2(dFdx(height), dFdy(height)) / texel, -2.0, 2.0);
}
