// Subjects with buildings and mountains in them, most of them the other scenes.
#include "gallery/museum/paintings/landscape.glsl"

// The pool scene: an arcade by lantern light, over still water.
vec3 moonlit_court(vec2 p) {
    const float WATER = 0.33;
    const float BAY = 0.21;
    float depth = max(WATER - p.y, 0.0);
    vec2 q = vec2(p.x + 0.25 * depth * (cloudy(p * vec2(0.5, 9.0)) - 0.5), abs(p.y - WATER));
    float from_moon = distance(q, vec2(0.2, 0.53));
    vec3 color = vec3(0.015, 0.045, 0.11) * (0.4 + 1.4 * cloudy(q * vec2(0.4, 0.9)));
    color *= 1.0 + 4.0 * exp(-7.0 * from_moon);
    color = mix(color, vec3(0.85, 0.85, 0.7), covered(from_moon - 0.03));
    float x = mod(q.x + 0.5 * BAY, BAY) - 0.5 * BAY;
    float opening = min(length(vec2(x, q.y - 0.17)) - 0.082, max(abs(x) - 0.07, q.y - 0.17));
    float from_lantern = length(vec2(x, q.y - 0.16));
    vec3 within = vec3(0.9, 0.36, 0.07) * (0.1 + exp(-16.0 * from_lantern) + ease(0.014, 0.008, from_lantern));
    vec3 wall = mix(vec3(0.3, 0.15, 0.06), vec3(0.05, 0.07, 0.11), ease(0.0, 0.06, opening)) * (0.5 + cloudy(5.0 * q));
    float skyline = min(q.y - 0.33 - 0.015 * step(0.5, fract(28.0 * q.x)), length(q - vec2(-0.21, 0.36)) - 0.12);
    color = mix(color, mix(wall, within, covered(opening)), covered(skyline));
    return color * (depth > 0.0 ? vec3(0.45, 0.6, 0.62) : vec3(1.0));
}

// The terrain scene: snow in the last sun, over a dark wood.
vec3 high_peaks(vec2 p) {
    vec3 light = mix(vec3(0.95, 0.55, 0.3), vec3(0.9, 0.85, 0.7), step(0.5, chance(4)));
    float cloud = cloudy(p * vec2(0.25, 0.6)) - 0.5;
    vec3 color = mix(0.7 * light, vec3(0.08, 0.17, 0.3), ease(0.3, 1.0, p.y - 0.7 * cloud));
    for (int peak = 0; peak < 5; peak++) {
        float near = float(peak) / 4.0;
        vec2 q = p - vec2(1.3 * fract(0.4 + 0.38 * float(peak) + 0.2 * chance(8)) - 0.65, 0.86 - 0.42 * near);
        float crag = cloudy(vec2(0.7 * q.x + near, 0.5 * q.y)) - 0.5;
        float gullies = cloudy(vec2(0.25 * q.x / (0.15 - min(q.y, 0.0)), 0.6 * q.y + near)) - 0.5;
        float sunlit = ease(0.02, -0.02, q.x + 0.25 * q.y + 0.7 * gullies);
        vec3 ground = mix(vec3(0.16, 0.12, 0.1), vec3(0.95), ease(0.46, 0.5, p.y + 0.9 * gullies + 0.3 * crag));
        vec3 face = mix(vec3(0.3, 0.33, 0.38), ground * mix(vec3(0.13, 0.2, 0.34), light, sunlit), ease(0.1, 0.5, p.y));
        color = mix(color, face * (1.0 - 0.4 * near), covered(q.y + 0.8 * abs(q.x) + 0.22 * crag));
    }
    float firs = 0.14 + 0.3 * p.x * p.x + 0.16 * (cloudy(vec2(p.x, 0.0)) - abs(fract(26.0 * p.x) - 0.5) - 0.3);
    return mix(color, vec3(0.02, 0.035, 0.02) * (0.3 + 1.4 * cloudy(3.0 * p)), covered(p.y - firs));
}

// What is left of a temple, before a landscape.
vec3 with_ruin(vec3 color, vec2 p) {
    const float PITCH = 0.105;
    vec2 q = vec2(chance(3) > 0.5 ? p.x : -p.x, p.y);
    q.y = (q.y - 0.2) / (0.85 + 0.35 * q.x) + 0.2;
    float column = floor(q.x / PITCH);
    float across = (fract(q.x / PITCH) - 0.5) / 0.24;
    float top = column < 2.0 ? 0.34 + 0.14 * column + 0.03 * across : 0.7;
    vec3 stone = vec3(0.62, 0.42, 0.2) * (0.35 + 1.3 * cloudy(3.0 * p));
    float shaft = max(0.025 * (abs(across) - 1.0 - 0.5 * ease(0.66, 0.69, q.y)), max(q.y - top, -q.x));
    color = mix(color, stone * (0.45 - 0.35 * across + 0.08 * cos(14.0 * across)), covered(shaft));
    float lintel = max(abs(q.y - 0.75) - 0.05, 0.22 + 0.4 * (cloudy(p) - 0.5) - q.x);
    color = mix(color, stone * (0.3 + 0.45 * fract(30.0 * q.y)), covered(lintel));
    float steps = q.y - 0.22 + 0.02 * floor(max(-q.x, 0.0) / 0.035);
    return mix(color, stone * (0.1 + 1.3 * q.y * fract(50.0 * q.y)), covered(steps));
}

// The car scene: its lights in a wet tunnel, as a futurist would have them.
vec3 tunnel_of_lights(vec2 p) {
    vec2 q = p - vec2(0.18, 0.42);
    float on_road = covered(q.y);
    float ring = 3.2 * log(length(q * vec2(0.8, 1.0)) + 0.02) + on_road * 2.0 * cloudy(q * vec2(0.5, 6.0));
    float sector = floor(3.0 * atan(q.y, q.x + 1e-5));
    vec3 paint = mix(vec3(0.02, 0.16, 0.24), vec3(0.9, 0.42, 0.08), random(ivec2(floor(ring), sector), 3u));
    vec3 color = paint * (0.08 + square(fract(ring))) * (1.0 - 0.6 * on_road) + 0.8 * exp(-14.0 * length(q));
    vec2 car = p - vec2(-0.14, 0.27);
    color = with_form(color, car - vec2(0.03, 0.06), vec2(0.15, 0.065), vec3(0.03, 0.05, 0.07), 0.4);
    color = with_form(color, car, vec2(0.3, 0.07), vec3(0.6, 0.03, 0.02), 0.5);
    return with_form(color, vec2(abs(car.x) - 0.17, car.y + 0.05), vec2(0.052), vec3(0.03), 0.1);
}
