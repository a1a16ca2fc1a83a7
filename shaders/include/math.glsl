// Small functions that behave alike on every driver.

const float PI = 3.14159265;
const float TAU = 6.28318531;
const float GOLDEN_ANGLE = 2.39996323;

float saturate(float x) { return clamp(x, 0.0, 1.0); }
vec3 saturate(vec3 x) { return clamp(x, 0.0, 1.0); }
float square(float x) { return x * x; }
float max3(vec3 v) { return max(v.x, max(v.y, v.z)); }
float min3(vec3 v) { return min(v.x, min(v.y, v.z)); }

// A smoothstep that also falls, when a > b. GLSL leaves that case of its own undefined.
float ease(float a, float b, float x) {
    float t = saturate((x - a) / (b - a));
    return t * t * (3.0 - 2.0 * t);
}

// `normalize` and `pow` without their undefined cases: a zero vector, and a base of zero or less.
vec3 unit(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-20)); }
float power(float base, float exponent) { return pow(max(base, 1e-6), exponent); }

// Turns counter-clockwise.
mat2 rotation(float angle) {
    float c = cos(angle), s = sin(angle);
    return mat2(c, s, -s, c);
}

// Point `index` of `count` spread evenly over the unit disc (Vogel 1979).
vec2 sunflower(int index, int count) {
    float angle = GOLDEN_ANGLE * float(index);
    return sqrt((float(index) + 0.5) / float(count)) * vec2(cos(angle), sin(angle));
}
