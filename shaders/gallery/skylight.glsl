// The sun reaches a point only through the skylight, so follow its ray up to the roof and look at the glazing there.
// Points are in their room's coordinates.
#include "include/math.glsl"

uniform vec3 u_to_sun;
uniform float u_half_length;

const float HALF_WIDTH = 5.6;
const float ROOF = 8.5;
const float SKYLIGHT_INSET = 3.2;
const float BEAM_PITCH = 2.4;
const float BAR_PITCH = 0.6;

vec2 on_roof(vec3 p) {
    return p.xz + u_to_sun.xz * (ROOF - p.y) / u_to_sun.y;
}

vec2 skylight_half_size(float half_length) {
    return vec2(half_length, HALF_WIDTH) - SKYLIGHT_INSET;
}

// The integral of a square wave that is one for a share `open` of each period, and zero round the integers.
vec2 stripes_integral(vec2 x, vec2 open) {
    return floor(x) * open + clamp(fract(x) - 0.5 + 0.5 * open, vec2(0.0), open);
}

// That wave's mean from `a` to `b`: an exact box filter.
vec2 stripes(vec2 a, vec2 b, vec2 open) {
    vec2 low = min(a, b), high = max(a, b) + 1e-3;
    return (stripes_integral(high, open) - stripes_integral(low, open)) / (high - low);
}

// The share of glass, between the beams and the thinner bars, on the way from `a` to `b` across the roof.
float glass_between(vec2 a, vec2 b, float beam_open, float bar_open) {
    vec2 open = stripes(a / BEAM_PITCH, b / BEAM_PITCH, vec2(beam_open))
        * stripes(a / BAR_PITCH, b / BAR_PITCH, vec2(bar_open));
    return open.x * open.y;
}

// The share of light that passes the roof within `blur` metres of `q`.
float glazing(vec2 q, vec2 blur) {
    vec2 inside = clamp((skylight_half_size(u_half_length) - abs(q)) / (2.0 * blur) + 0.5, 0.0, 1.0);
    return inside.x * inside.y * glass_between(q - blur, q + blur, 0.84, 0.9);
}

// The shadow map of a room covers just its skylight, and stores height: -1 to 1 on each axis.
vec3 shadow_coordinates(vec3 p) {
    return vec3(on_roof(p) / (skylight_half_size(u_half_length) + 0.1), 0.98 - 1.96 * p.y / ROOF);
}

// Sunlit dust between two points, with no marching. Seen along the sun the segment is a line across the roof: clip it
// to the skylight and to the room, and average the glazing along what is left.
float sunlit_dust(vec3 from, vec3 to, float half_length) {
    vec2 start = on_roof(from);
    vec4 origin = vec4(start, from.xz), span = vec4(on_roof(to) - start, to.xz - from.xz);
    vec4 inverse = 1.0 / (span + step(abs(span), vec4(1e-5)) * 2e-5);
    vec4 reach = vec4(skylight_half_size(half_length), half_length, HALF_WIDTH) * abs(inverse);
    vec4 enter = -origin * inverse - reach, leave = -origin * inverse + reach;
    float t0 = saturate(max(max3(enter.xyz), enter.w));
    float t1 = clamp(min(-max3(-leave.xyz), leave.w), t0, 1.0);
    float glass = glass_between(start + span.xy * t0, start + span.xy * t1, 0.62, 0.85);
    float lit_m = (t1 - t0) * distance(from, to) * glass;
    float height = mix(from.y, to.y, 0.5 * (t0 + t1));
    float faded = exp(-0.09 * max(length(from.xz) - half_length, 0.0));
    return lit_m / (1.0 + 0.22 * lit_m) * (0.1 + 0.19 * max(height, 0.0)) * faded;
}
