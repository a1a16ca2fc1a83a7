// The formulas of water whose level is y = 0.

// The share of light that water reflects at normal incidence: ((n - 1) / (n + 1))^2.
const float WATER_F0 = 0.02;
// For `apparent_position`.
const int SNELL_NEWTON_STEPS = 4;

struct Wave {
    vec2 vector;      // along its travel, in radians a metre
    float frequency;  // in radians a second
    float amplitude;
};

// A travelling sine: its slope along x and z, and its height.
vec3 wave_at(Wave wave, vec2 xz, float time_s) {
    float phase = dot(wave.vector, xz) - wave.frequency * time_s;
    return wave.amplitude * vec3(wave.vector * cos(phase), sin(phase));
}

// Of a height field that rises by `slope` along x and z.
vec3 normal_from_slope(vec2 slope) {
    return normalize(vec3(-slope.x, 1.0, -slope.y));
}

// Where a point under still water appears to an eye above it, by Snell's law.
// With t the tangent of the ray's angle in the air, its tangent in the water is t / sqrt(n² + (n² - 1) t²), and the
// two legs must span the distance between eye and point. That sum is concave in t, so Newton's method cannot overshoot.
// The result lies on the ray in the air, straight above the true point.
vec3 apparent_position(vec3 point, vec3 eye, float index) {
    float depth = max(-point.y, 0.0), span = distance(point.xz, eye.xz), n2 = index * index;
    float t = span / (eye.y + depth / index);
    float squash = inversesqrt(n2 + (n2 - 1.0) * t * t);
    for (int i = 0; i < SNELL_NEWTON_STEPS; i++) {
        t += (span - t * (eye.y + depth * squash)) / (eye.y + depth * n2 * squash * squash * squash);
        squash = inversesqrt(n2 + (n2 - 1.0) * t * t);
    }
    return vec3(point.x, point.y + depth * (1.0 - squash), point.z);
}
