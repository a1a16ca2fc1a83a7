// The light that the car's own lamps throw on what is round it. It casts no shadows.
#include "include/math.glsl"
#include "car/circuits.glsl"

// Those on the right; the others are their mirror images.
uniform vec3 u_headlamp;
uniform vec3 u_tail_lamp;
// How far the body's pitch raises the beams.
uniform float u_beam_tilt_rad;

// Each is what arrives at a metre, on the axis.
const vec3 BEAM_COLOR = vec3(420.0, 490.0, 600.0);
const vec3 RUNNING_COLOR = vec3(0.5, 0.65, 0.95);
const vec3 TAIL_COLOR = vec3(3.2, 0.03, 0.02);
// A dipped beam is brightest just under its cut-off, and fades downwards and sideways. These are slopes.
const vec2 CUT_OFF = vec2(0.0, -0.025);
const float BEAM_DEPTH = 0.22;
const float BEAM_WIDTH = 0.27;

float dipped_beam(vec3 away) {
    vec2 slope = away.zy / max(away.x, 1e-3) - vec2(0.0, u_beam_tilt_rad);
    vec2 off_axis = slope / vec2(BEAM_WIDTH, BEAM_DEPTH);
    return ease(CUT_OFF.x, CUT_OFF.y, slope.y) / square(1.0 + dot(off_axis, off_axis));
}

// The cosine at the surface, over the squared distance from a source that is not quite a point.
float arriving(vec3 away, vec3 normal) {
    const float SOURCE_M2 = 0.08;
    float inverse_m = inversesqrt(dot(away, away) + SOURCE_M2);
    return max(-dot(away, normal), 0.0) * inverse_m * inverse_m * inverse_m;
}

// The irradiance over pi. A point is either before the car or behind it, so only one end's pair is summed.
vec3 car_lamps_at(vec3 position, vec3 normal) {
    bool is_ahead = position.x > 0.0;
    vec3 lamp = is_ahead ? u_headlamp : u_tail_lamp;
    vec3 wide = is_ahead ? RUNNING_COLOR * u_circuits[RUNNING] : TAIL_COLOR * u_circuits[TAIL_LAMPS];
    vec2 sum = vec2(0.0);
    for (int side = -1; side <= 1; side += 2) {
        vec3 away = position - lamp * vec3(1.0, 1.0, float(side));
        float outwards = saturate(unit(away).x * sign(lamp.x));
        sum += arriving(away, normal) * vec2(outwards, dipped_beam(away));
    }
    return wide * sum.x + BEAM_COLOR * (is_ahead ? u_circuits[BEAM] * sum.y : 0.0);
}
