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
// The share of each pitch that is glass.
const float BEAM_OPEN = 0.84;
const float BAR_OPEN = 0.9;

vec2 on_roof(vec3 p) {
    return p.xz + (u_to_sun.xz / u_to_sun.y) * (ROOF - p.y);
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

// 1 within the skylight, over an edge that is `blur` metres soft.
float under_skylight(vec2 q, vec2 blur) {
    vec2 inside = clamp((skylight_half_size(u_half_length) - abs(q)) * (0.5 / blur) + 0.5, 0.0, 1.0);
    return inside.x * inside.y;
}

// The share of light that passes the roof within `blur` metres of `q`.
float glazing(vec2 q, vec2 blur) {
    return under_skylight(q, blur) * glass_between(q - blur, q + blur, BEAM_OPEN, BAR_OPEN);
}

// The same for less work, where the blur is too small to reach two bars: only the nearest beam and bar count.
float sharp_glazing(vec2 q, float blur) {
    const vec4 PITCH = vec4(BEAM_PITCH, BEAM_PITCH, BAR_PITCH, BAR_PITCH);
    const vec4 HALF_BAR = 0.5 * PITCH * (1.0 - vec4(BEAM_OPEN, BEAM_OPEN, BAR_OPEN, BAR_OPEN));
    vec4 to_bar = abs(q.xyxy - PITCH * round(q.xyxy * (1.0 / PITCH)));
    vec4 open = 1.0 - clamp(HALF_BAR + blur - to_bar, vec4(0.0), 2.0 * min(HALF_BAR, blur)) * (0.5 / blur);
    return under_skylight(q, vec2(blur)) * open.x * open.y * open.z * open.w;
}

// The shadow map of a room covers just its skylight, and stores height: -1 to 1 on each axis.
vec3 shadow_coordinates(vec3 p) {
    return vec3(on_roof(p) / (skylight_half_size(u_half_length) + 0.1), 0.98 - p.y * (1.96 / ROOF));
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
