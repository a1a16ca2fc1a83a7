// The skylight's glazing, as box-filtered stripes. Points are in their room's coordinates.
#include "include/math.glsl"
#include "gallery/constants.glsl"

uniform vec3 u_to_sun;
uniform float u_half_length;

// The share of each pitch that is glass.
const float BEAM_OPEN = 0.84;
const float BAR_OPEN = 0.9;

vec2 skylight_half_size() {
    return vec2(u_half_length, HALF_WIDTH_M) - SKYLIGHT_INSET_M;
}

// The integral of a square wave that is one for a share `open` of each period, and zero round the integers.
vec2 stripes_integral(vec2 x, vec2 open) {
    return floor(x) * open + clamp(fract(x) - 0.5 + 0.5 * open, vec2(0.0), open);
}

// That wave's mean from `a` to `b`: an exact box filter.
vec2 stripes(vec2 a, vec2 b, vec2 open) {
    vec2 low = min(a, b);
    vec2 high = max(a, b) + 1e-3;
    return (stripes_integral(high, open) - stripes_integral(low, open)) / (high - low);
}

// The share of glass, between the beams and the thinner bars, on the way from `a` to `b` across the roof.
float glass_between(vec2 a, vec2 b) {
    vec2 open = stripes(a / BEAM_PITCH_M, b / BEAM_PITCH_M, vec2(BEAM_OPEN))
        * stripes(a / BAR_PITCH_M, b / BAR_PITCH_M, vec2(BAR_OPEN));
    return open.x * open.y;
}

// 1 within the skylight, over an edge that is `blur` metres soft.
float under_skylight(vec2 q, vec2 blur) {
    vec2 inside = clamp((skylight_half_size() - abs(q)) * (0.5 / blur) + 0.5, 0.0, 1.0);
    return inside.x * inside.y;
}

// The share of light that passes the roof within `blur` metres of `q`.
float glazing(vec2 q, vec2 blur) {
    return under_skylight(q, blur) * glass_between(q - blur, q + blur);
}
