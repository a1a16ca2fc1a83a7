// What the models are made of. Each pattern changes a plain surface, in the model's own space.
#include "include/surface.glsl"

// `Pattern` in models.rs has this order. 0 is plain.
const int BOARDS = 1;
const int SLATES = 2;
const int MASONRY = 3;
const int TURF = 4;
const int STRAKES = 5;
const int CANVAS = 6;
const int WINDOW = 7;
const int LAMP = 8;

const float BOARD_M = 0.26;
const vec2 SLATE_M = vec2(0.42, 0.24);
const float MASONRY_REPEAT_M = 9.0;
const float STRAKES_A_SIDE = 9.0;
const float SAIL_CLOTHS = 9.0;
const vec3 BARE_WOOD = vec3(0.17, 0.145, 0.115);
const vec3 ROOF_MOSS = vec3(0.085, 0.085, 0.025);
const vec3 ANTIFOULING = vec3(0.12, 0.025, 0.015);
const vec3 GLAZING_BAR = vec3(0.6, 0.58, 0.52);
const vec3 ROOM_LIGHT = vec3(1.0, 0.46, 0.12) * 2.6;
// Of the dimmest room, and of the brightest.
const vec2 ROOM_BRIGHTNESS = vec2(0.45, 1.9);
const vec3 FLAME = vec3(1.0, 0.55, 0.2) * 14.0;
const float LIT_WINDOWS = 0.8;

// A point of a pattern. `along` is level and lies in the surface, and `pixel_m` is the width of a pixel there.
struct Spot {
    vec3 point;
    vec3 along;
    vec2 uv;
    float pixel_m;
    // Centred on 0: stains about a metre wide, and the stones' texture.
    float stain;
    vec4 stones;
};

// 1 on lines of `width` at the whole numbers, and their mean where a pixel is too wide to show them.
float lines(float x, float width, float pixel) {
    float sharp = ease(0.5 * width + pixel, max(0.5 * width - pixel, 0.0), abs(fract(x + 0.5) - 0.5));
    return mix(sharp, width, smoothstep(0.15, 0.5, pixel));
}

// A random number about 0 for each cell, which fades as the cells shrink to pixels.
float cell_tone(vec2 cell, float pixel) {
    return (random(ivec2(floor(cell)), 5u) - 0.5) * ease(1.2, 0.4, pixel);
}

void boards(inout Surface surface, Spot spot) {
    float x = dot(spot.point, spot.along) / BOARD_M, pixel = spot.pixel_m / BOARD_M + 1e-4;
    float tone = cell_tone(vec2(x, 0.0), pixel);
    float worn = smoothstep(0.12, 0.45, spot.stain + 0.3 * tone + 0.2 * ease(2.2, 0.6, spot.point.y));
    surface.color = mix(surface.color, BARE_WOOD, 0.5 * worn) * (1.0 + 0.4 * tone + 0.6 * spot.stain);
    surface.color *= 1.0 - 0.65 * lines(x, 0.14, pixel);
    surface.normal += spot.along * 0.5 * (fract(x) - 0.5) * ease(0.5, 0.2, pixel);
}

void slates(inout Surface surface, Spot spot) {
    vec2 pixel = spot.pixel_m / SLATE_M + 1e-4;
    vec2 cell = vec2(dot(spot.point, spot.along), spot.point.y) / SLATE_M;
    cell.x += 0.5 * floor(cell.y);
    float tone = cell_tone(cell, pixel.x);
    surface.color = mix(surface.color, ROOF_MOSS, smoothstep(0.05, 0.35, spot.stain)) * (1.0 + 0.8 * tone);
    surface.color *= 1.0 - 0.6 * max(lines(cell.y, 0.2, pixel.y), lines(cell.x, 0.08, pixel.x));
    surface.normal += spot.along * 0.15 * tone;
}

void masonry(inout Surface surface, Spot spot) {
    surface.color *= (1.0 + spot.stones.w + spot.stain) * saturate(1.0 + 1.4 * spot.stones.z);
    surface.normal -= spot.along * spot.stones.x + vec3(0.0, spot.stones.y, 0.0);
}

void turf(inout Surface surface, Spot spot) {
    surface.color *= mix(vec3(1.0), vec3(2.4, 1.5, 1.4), smoothstep(-0.15, 0.25, spot.stain + 0.2 * spot.stones.w));
    masonry(surface, spot);
}

// Planks that overlap, from the keel to the rail.
void strakes(inout Surface surface, Spot spot) {
    float x = abs(2.0 * spot.uv.x - 1.0) * STRAKES_A_SIDE, pixel = spot.pixel_m / BOARD_M + 1e-4;
    surface.color = mix(surface.color, BARE_WOOD * vec3(1.2, 0.6, 0.3), step(STRAKES_A_SIDE - 1.0, x));
    surface.color = mix(surface.color, ANTIFOULING, step(spot.point.y, 0.12));
    surface.color *= 1.0 + 0.2 * cell_tone(vec2(x, 0.0), pixel) + 0.6 * spot.stain;
    surface.color *= 1.0 - 0.6 * lines(x, 0.14, pixel);
}

// Cloths sewn side by side, with two bands for reefing, and creases from the corners.
void canvas(inout Surface surface, Spot spot) {
    float x = spot.uv.x * SAIL_CLOTHS, pixel = 2.0 * spot.pixel_m + 1e-4;
    float seams = max(lines(x, 0.06, pixel), lines(spot.uv.y * 7.0, 0.05, pixel) * step(spot.uv.y, 0.36));
    surface.color *= (1.0 + 0.22 * cell_tone(vec2(x, 0.0), pixel) + 0.7 * spot.stain) * (1.0 - 0.4 * seams);
    surface.normal.y += 0.12 * sin(26.0 * (spot.uv.y + 0.6 * spot.uv.x) + 9.0 * spot.stain);
}

// Six panes. `room` is uniform in 0..1, and decides whether a lamp burns behind them, between its curtains.
void window(inout Surface surface, Spot spot, float room, float lamps) {
    float pixel = 2.0 * spot.pixel_m + 1e-4;
    float bars = max(lines(2.0 * spot.uv.x, 0.14, pixel), lines(3.0 * spot.uv.y, 0.1, pixel));
    float curtains = smoothstep(0.0, 0.06, abs(spot.uv.x - 0.5) - 0.38 + 0.2 * spot.uv.y);
    vec3 light = ROOM_LIGHT * mix(vec3(1.0), vec3(0.5, 0.33, 0.2), curtains);
    light *= mix(ROOM_BRIGHTNESS.x, ROOM_BRIGHTNESS.y, room) * mix(0.8, 1.3, spot.uv.y);
    surface.color = mix(surface.color + 0.1 * curtains, GLAZING_BAR, bars);
    surface.emission = light * lamps * step(room, LIT_WINDOWS) * (1.0 - bars);
}
