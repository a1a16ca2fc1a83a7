// Landscapes: sky, clouds, ridges, water that mirrors them, and trees or ships. Points run from 0 to 1 both ways.
#include "gallery/constants.glsl"
#include "gallery/museum/paintings/brush.glsl"

// A golden afternoon, a sunset, a moonlit night and a clear day.
const vec3 ZENITHS[4] =
    vec3[](vec3(0.1, 0.2, 0.27), vec3(0.13, 0.09, 0.12), vec3(0.008, 0.025, 0.055), vec3(0.1, 0.25, 0.42));
const vec3 HORIZONS[4] =
    vec3[](vec3(0.85, 0.6, 0.24), vec3(0.85, 0.27, 0.05), vec3(0.1, 0.22, 0.24), vec3(0.7, 0.66, 0.48));
const int MOONLIT = 2;

struct Subject {
    vec3 zenith, horizon, glow;
    vec2 sun;
    float waterline, aspect;
    // Which side the sun is on: -1 or 1.
    float side;
    int genre;
};

Subject choose_subject(int genre, float aspect) {
    int palette = (u_painting + u_painting / 4) % 4;
    palette = palette == MOONLIT && genre != SEASCAPE ? 3 : palette;
    float waterline = 0.26 + 0.1 * chance(2);
    float side = chance(3) > 0.5 ? 1.0 : -1.0;
    vec3 glow = palette == MOONLIT ? vec3(0.6, 0.7, 0.6) : vec3(1.0, 0.78, 0.4);
    vec2 sun = vec2(0.5 + 0.14 * side, waterline + 0.14 + 0.16 * chance(4));
    return Subject(ZENITHS[palette], HORIZONS[palette], glow, sun, waterline, aspect, side, genre);
}

float from_sun(Subject s, vec2 p) {
    return length((p - s.sun) * vec2(s.aspect, 1.0));
}

vec3 clear_sky(Subject s, vec2 p) {
    return mix(s.horizon, s.zenith, ease(s.waterline, 0.95, p.y)) + 0.6 * s.glow * exp(-7.0 * from_sun(s, p));
}

// A cloud is lit where it thins towards the sun.
vec3 with_clouds(vec3 sky, Subject s, vec2 p) {
    vec2 at = vec2(0.3 * p.x + 0.1 * p.y, 0.55 * p.y);
    float density = cloudy(at);
    float distance = from_sun(s, p);
    float lit = saturate(0.45 + 6.0 * (density - cloudy(at + 0.012 * unit(vec3(s.sun - p, 0.0)).xy)));
    vec3 cloud = mix(0.45 * s.zenith + 0.08 * s.horizon, 1.05 * s.horizon + 0.1 * s.glow, lit);
    float cover = 0.9 * ease(0.47, 0.62, density) * ease(0.05, 0.3, distance);
    return mix(sky, cloud, cover) + 0.7 * s.glow * ease(0.035, 0.02, distance);
}

// Four ridges that darken as they near, with mist at their feet.
vec3 with_ridges(vec3 color, Subject s, vec2 p) {
    for (int ridge = 0; ridge < 4; ridge++) {
        float near = float(ridge) / 3.0;
        float height = (s.genre == SEASCAPE ? 0.06 : 0.42 - 0.26 * near) * (0.3 + 1.5 * abs(p.x - s.sun.x));
        float crest = s.waterline - 0.03 + height * (2.2 * cloudy(vec2(p.x * (0.2 + 0.1 * near), 0.3 * near)) - 0.4);
        vec3 rock = mix(0.8 * mix(s.horizon, s.zenith, 0.6), vec3(0.025, 0.035, 0.018), 0.92 * sqrt(near));
        rock *= 0.65 + 0.7 * cloudy(p * vec2(1.3, 0.8) + near);
        rock = mix(rock, clear_sky(s, p), 0.35 * exp(14.0 * (s.waterline - p.y)));
        color = mix(color, rock, ease(0.004, -0.004, p.y - crest));
    }
    return color;
}

// A three-master; `q` is from the middle of its waterline.
vec3 with_ship(vec3 color, Subject s, vec2 q) {
    if (q.y < min(0.035 + 2.0 * q.x * q.x, 0.07) && abs(q.x) < 0.1 + 0.6 * q.y) color = vec3(0.025, 0.013, 0.008);
    for (float mast = -1.0; mast <= 1.0; mast++) {
        float x = q.x - 0.065 * mast;
        float top = 0.44 - 0.09 * abs(mast);
        float up_sail = fract(3.3 * q.y / top);
        if (abs(x) < 0.003 && q.y < top + 0.04) color = vec3(0.02);
        bool on_sail = up_sail > 0.14 && abs(x - 0.012 * sin(PI * up_sail)) < 0.046 - 0.06 * q.y;
        if (q.y > 0.07 && q.y < top && on_sail) color = s.horizon * (0.2 + 0.4 * up_sail + 4.0 * x);
    }
    return color;
}

// A dark bank, and three trees on it, frame the side away from the sun.
vec3 with_bank(vec3 color, Subject s, vec2 uv) {
    float x = s.side > 0.0 ? uv.x : 1.0 - uv.x;
    float dapple = cloudy(uv * vec2(1.8, 1.4));
    vec3 foliage = mix(vec3(0.008, 0.009, 0.004), vec3(0.12, 0.085, 0.018), ease(0.45, 0.8, dapple));
    color = mix(color, foliage, ease(0.005, -0.005, uv.y - 0.05 - 0.24 * square(1.0 - x) - 0.12 * (dapple - 0.5)));
    for (int tree = 0; tree < 3 && s.genre != OPEN_COUNTRY; tree++) {
        float n = float(tree);
        vec2 crown = vec2(0.07 + 0.09 * n + 0.03 * chance(9 + tree), 0.8 - 0.14 * n - 0.1 * chance(20 + tree));
        bool on_trunk = abs(x - crown.x - 0.012 * sin(9.0 * uv.y + n)) < 0.011 - 0.008 * uv.y;
        if (on_trunk && uv.y < crown.y) color = vec3(0.014, 0.009, 0.005);
        float ragged = 2.8 * (cloudy(1.1 * uv + 0.3 * n) - 0.5);
        float outside = length((vec2(x, uv.y) - crown) / vec2(0.125, 0.15)) - 1.0 + ragged;
        color = mix(color, foliage, ease(0.04, -0.04, outside));
    }
    return color;
}

vec3 landscape(vec2 brushed, int genre, float aspect) {
    Subject s = choose_subject(genre, aspect);
    bool in_water = brushed.y < s.waterline;
    float ripple = 0.09 * (cloudy(brushed * vec2(0.6, 9.0)) - 0.5);
    vec2 p = in_water ? vec2(brushed.x + ripple, 2.0 * s.waterline - brushed.y) : brushed;

    vec3 color = with_ridges(with_clouds(clear_sky(s, p), s, p), s, p);
    if (s.genre == SEASCAPE) {
        color = with_ship(color, s, 3.0 * (p - vec2(s.sun.x - 0.07 * s.side, s.waterline)));
        color = with_ship(color, s, 3.0 * (p - vec2(s.sun.x + 0.2 * s.side, s.waterline)));
        color = with_ship(color, s, p - vec2(s.sun.x - 0.3 * s.side, s.waterline));
    }
    if (in_water) color *= vec3(0.6, 0.68, 0.66) * (0.55 + 0.45 * brushed.y / s.waterline);
    if (s.genre != SEASCAPE) color = with_bank(color, s, brushed);
    return color;
}
