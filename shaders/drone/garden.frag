// Paints what is far from the window, once, by day and with premultiplied alpha: clouds, wooded hills and rows of
// houses. The sky is left clear. Alpha above one marks a window that is lit at dusk.
#include "drone/garden.glsl"
#include "drone/perlin.glsl"

in vec2 v_uv;
out vec4 frag_color;

const vec3 HAZE = vec3(0.62, 0.72, 0.85);
const vec3 SUNLIT_CLOUD = vec3(1.7, 1.55, 1.35);
const vec3 SHADED_CLOUD = vec3(0.42, 0.5, 0.68);
const vec3 CLAY_TILES = vec3(0.42, 0.15, 0.07);
const vec3 SLATES = vec3(0.13, 0.13, 0.16);
const vec3 PLASTER = vec3(0.6, 0.52, 0.4);
const vec3 BRICK = vec3(0.26, 0.17, 0.11);
// Houses whose chance is above this have slate roofs. There are so many courses in a house's width.
const float SLATED_FROM = 0.6;
const float TILE_COURSES = 27.0;
// The share of the light that a wall keeps at its edge.
const float UNDER_EAVES = 0.55;
// A texel, in radians.
const float EDGE = 0.002;

float fractal(vec2 p, int octaves, uint seed) {
    float sum = 0.0;
    float weight = 0.5;
    for (int octave = 0; octave < octaves; octave++) {
        sum += weight * perlin(p, seed + uint(octave));
        p = 2.1 * p + 3.7;
        weight *= 0.55;
    }
    return sum;
}

vec4 over(vec4 behind, vec3 color, float cover) {
    return mix(behind, vec4(color, 1.0), cover);
}

// A level layer, seen in perspective. It is bright where it thins towards the sun.
vec4 clouds(vec2 angles) {
    vec2 on_layer = 40.0 + 1.5 * vec2(sin(angles.x), cos(angles.x)) / (tan(max(angles.y, 0.0)) + 0.3);
    float density = fractal(on_layer, 6, 1u);
    float towards_sun = fractal(on_layer + vec2(0.07, -0.13), 3, 1u);
    float lit = saturate(0.75 + 2.4 * (density - towards_sun) - 1.5 * density);
    vec3 color = mix(mix(SHADED_CLOUD, SUNLIT_CLOUD, lit), HAZE * 1.3, ease(0.3, 0.0, angles.y));
    return vec4(color, 1.0) * ease(0.0, 0.2, density) * ease(0.02, 0.2, angles.y);
}

// `far` is from 0 to 1.
vec4 with_hill(vec4 behind, vec2 angles, float height, float far, uint seed) {
    vec2 p = angles + 4.0;
    float woods = fractal(p * mix(26.0, 80.0, far) * vec2(1.0, 1.3), 4, seed);
    float crest = height * (1.0 + 0.5 * perlin(vec2(2.4 * p.x, 0.5), seed)) + mix(0.04, 0.005, far) * woods;
    vec3 color = mix(vec3(0.015, 0.05, 0.025), vec3(0.2, 0.27, 0.06), ease(-0.2, 0.5, woods));
    float mist = saturate(0.06 + 0.62 * far + 1.6 * far * (crest - angles.y));
    return over(behind, mix(color, HAZE * 0.8, mist), ease(EDGE, -EDGE, angles.y - crest));
}

// A row of houses, each `width` radians wide. They stand at uneven heights, and some plots are empty.
vec4 with_houses(vec4 behind, vec2 angles, float width, float ground, float far, uint seed) {
    ivec2 plot = ivec2(floor(angles.x / width), 0);
    vec3 house = random3(plot, seed);
    vec2 p = vec2(fract(angles.x / width) - 0.5, (angles.y - ground) / width);
    p.y += 0.3 * house.z + 2.0 * step(0.75, house.x);
    float eaves = 0.3 + 0.25 * house.x;
    bool is_gable = house.y < 0.5;
    float ridge = eaves + (is_gable ? 0.36 - 0.85 * abs(p.x) : min(0.26, 1.4 * (0.44 - abs(p.x))));
    float to_roof = max(max(p.y - ridge, eaves - p.y), abs(p.x) - 0.44);
    float to_wall = max(p.y - (is_gable ? ridge - 0.05 : eaves), abs(p.x) - 0.38);
    float to_chimney = max(p.y - eaves - 0.38, abs(p.x - 0.2) - 0.035);
    vec2 in_storey = vec2(p.x * 4.0 + 0.5, (eaves - p.y) * 4.0 + 1.0);
    vec2 from_pane = abs(fract(in_storey) - 0.5) - vec2(0.17, 0.25);
    float to_pane = max(max(from_pane.x, from_pane.y) / 4.0, max(to_wall + 0.06, p.y - eaves - 0.2));

    float edge = EDGE / width;
    float mist = 0.08 + 0.4 * far;
    vec3 tiles = mix(CLAY_TILES, SLATES, step(SLATED_FROM, house.z)) * (0.85 + 0.15 * sin(TILE_COURSES * TAU * p.y));
    vec3 plaster = mix(PLASTER, BRICK, house.z) * mix(UNDER_EAVES, 1.0, ease(0.0, -0.1, to_wall));
    vec4 color = over(behind, mix(BRICK, HAZE, mist), ease(edge, 0.0, to_chimney));
    color = over(color, mix(tiles, HAZE, mist), ease(edge, 0.0, to_roof));
    color = over(color, mix(plaster, HAZE, mist), ease(edge, 0.0, to_wall));
    float is_lit = step(0.45, random(plot + 7 * ivec2(floor(in_storey)), seed));
    return mix(color, vec4(mix(vec3(0.03, 0.045, 0.07), HAZE, mist), 1.0 + is_lit), ease(edge, 0.0, to_pane));
}

void main() {
    vec2 angles = LANDSCAPE_FROM + v_uv * LANDSCAPE_SPAN;
    vec4 color = clouds(angles);
    if (angles.y < 0.3) {
        color = with_hill(color, angles, 0.17, 1.0, 11u);
        color = with_hill(color, angles, 0.115, 0.55, 12u);
        color = with_houses(color, angles, 0.04, 0.062, 0.6, 13u);
        color = with_hill(color, angles, 0.062, 0.25, 14u);
        color = with_houses(color, angles, 0.075, 0.012, 0.2, 15u);
        color = with_hill(color, angles, 0.026, 0.0, 16u);
    }
    frag_color = color;
}
