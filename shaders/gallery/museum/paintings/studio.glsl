// Subjects from the studio: flowers, fruit, and red silk over a globe.
#include "gallery/museum/paintings/brush.glsl"

const vec3 PIGMENTS[6] = vec3[](
    vec3(0.6, 0.035, 0.025), vec3(0.85, 0.75, 0.58), vec3(0.8, 0.42, 0.05), vec3(0.75, 0.27, 0.25),
    vec3(0.07, 0.13, 0.4), vec3(0.72, 0.17, 0.03));

vec3 with_ledge(vec3 color, vec2 p, float top) {
    vec3 stone = vec3(0.2, 0.13, 0.07) * (0.4 + 1.2 * cloudy(p * vec2(0.8, 3.0))) * exp(-1.2 * (p.x + 0.4));
    return mix(color, stone * mix(0.25, 1.0, ease(top - 0.075, top - 0.065, p.y)), covered(p.y - top));
}

vec3 flower_piece(vec2 p) {
    const int BLOOMS = 26;
    vec3 color = with_ledge(umber_ground(p), p, 0.15);
    color = with_form(color, p - vec2(0.0, 0.22), vec2(0.095, 0.12), vec3(0.12, 0.16, 0.2), 0.7);
    float leaves = length((p - vec2(0.0, 0.58)) / vec2(0.3, 0.33)) - 1.0 + 2.4 * (cloudy(1.5 * p) - 0.5);
    color = mix(color, vec3(0.04, 0.07, 0.02) * ease(0.35, 0.7, cloudy(3.0 * p)), ease(0.03, -0.03, leaves));
    for (int bloom = BLOOMS - 1; bloom >= 0; bloom--) {
        float outward = float(bloom) / float(BLOOMS);
        vec2 offset = p - vec2(0.0, 0.58) - sunflower(bloom, BLOOMS) * vec2(0.26, 0.3);
        offset -= 0.04 * (chance(bloom + 9) - 0.5);
        float radius = mix(0.07, 0.028, outward) * (0.7 + 0.5 * chance(bloom + 40));
        float petals = abs(sin(3.5 * atan(offset.y, offset.x + 1e-5) + 2.0 * floor(3.5 * length(offset) / radius)));
        float whorl = fract(3.5 * length(offset) / radius + 0.4 * petals);
        vec3 paint = PIGMENTS[int(6.0 * chance(bloom + 80))] * (0.55 + 0.7 * whorl) * (1.15 - 0.7 * outward);
        color = with_form(color, offset, vec2(radius * (0.85 + 0.2 * petals)), paint, 0.0);
    }
    return color;
}

vec3 fruit_piece(vec2 p) {
    vec3 color = with_ledge(umber_ground(p), p, 0.3);
    float side = chance(3) > 0.5 ? 1.0 : -1.0;
    float cloth = max(abs(p.x + 0.25 * side + 0.1 * p.y) - 0.2, p.y - 0.29);
    color = mix(color, vec3(0.62, 0.56, 0.44) * ease(0.2, 0.7, cloudy(p * vec2(1.6, 0.15))), covered(cloth));
    vec2 jug = p - vec2(0.24 * side, 0.46);
    color = with_form(color, jug - vec2(0.0, 0.2), vec2(0.05, 0.15), vec3(0.3, 0.2, 0.08), 0.9);
    color = with_form(color, jug, vec2(0.14, 0.19), vec3(0.3, 0.2, 0.08), 0.9);
    color = with_form(color, p - vec2(-0.12 * side, 0.285), vec2(0.34, 0.045), vec3(0.3, 0.31, 0.3), 0.3);
    for (int fruit = 0; fruit < 7; fruit++) {
        vec2 place = vec2(0.105 * float(fruit / 2) - 0.3 + 0.05 * float(fruit % 2), 0.43 - 0.08 * float(fruit % 2));
        vec3 paint = mix(PIGMENTS[2], PIGMENTS[0], saturate(chance(fruit + 9) + 2.0 * (cloudy(2.0 * p) - 0.5)));
        color = with_form(color, p - place * vec2(side, 1.0), vec2(0.055 + 0.015 * chance(fruit + 20)), paint, 0.25);
    }
    for (int grape = 0; grape < 18; grape++) {
        vec2 place = vec2(0.13 * side, 0.28) + sunflower(grape, 18) * vec2(0.11, 0.07);
        color = with_form(color, p - place, vec2(0.024), vec3(0.3, 0.36, 0.08), 0.5);
    }
    return color;
}

// The cloth scene: silk that has come to rest on a globe.
vec3 silk_study(vec2 p) {
    vec2 q = p - vec2(0.0, 0.6);
    float fall = max(-q.y, 0.0);
    float across = q.x / (0.21 + 0.45 * fall * fall + 0.1 * fall);
    float fold = sin(11.0 * across + 5.0 * cloudy(vec2(0.3 * across, 0.2 * p.y))) * ease(-0.12, 0.25, -q.y);
    vec2 on_silk = vec2(across, max(q.y, 0.0) / 0.21);
    float light = saturate(dot(unit(vec3(on_silk + vec2(0.8 * fold, 0.0), 0.6)), STUDIO_LIGHT));
    vec3 silk = vec3(0.55, 0.02, 0.02) * (0.06 + light * light) + vec3(0.6, 0.25, 0.15) * power(light, 14.0);
    float outside = max(0.2 * (length(on_silk) - 1.0), 0.13 + 0.03 * fold - 0.04 * (1.0 - across * across) - p.y);
    vec3 color = mix(with_ledge(1.6 * umber_ground(p), p, 0.2), silk, covered(outside));
    return with_form(color, p - vec2(0.27, 0.16), vec2(0.05), vec3(0.7, 0.45, 0.1), 0.9);
}
