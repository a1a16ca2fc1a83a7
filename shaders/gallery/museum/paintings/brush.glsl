// What all subjects are painted with. Points are in picture heights, from the middle of the lower edge.
#include "include/hash.glsl"
#include "include/math.glsl"

uniform sampler2DArray u_patterns;
uniform int u_painting;

// The painters' light comes from the upper left.
const vec3 STUDIO_LIGHT = vec3(-0.6, 0.55, 0.58);

float chance(int salt) {
    return random(ivec2(u_painting, salt), 11u);
}

// Cloudy noise round a half, different in every painting.
float cloudy(vec2 p) {
    return 0.5 + 1.25 * (textureLod(u_patterns, vec3(p + vec2(chance(0), chance(1)), 0.0), 0.0).r - 0.5);
}

// The share of the paint that covers a point at this signed distance from an outline.
float covered(float outside) {
    return ease(0.003, -0.003, outside);
}

// Lays a rounded form over `color`. `offset` is from its middle.
vec3 with_form(vec3 color, vec2 offset, vec2 radii, vec3 paint, float gloss) {
    vec2 q = offset / radii;
    float light = saturate(dot(vec3(q, sqrt(saturate(1.0 - dot(q, q)))), STUDIO_LIGHT));
    vec3 modelled = paint * (0.08 + light * light) + gloss * ease(0.96, 1.0, light);
    return mix(color, modelled, covered((length(q) - 1.0) * min(radii.x, radii.y)));
}

// A dark room, with a little light on the wall behind the subject.
vec3 umber_ground(vec2 p) {
    vec3 ground = mix(vec3(0.075, 0.045, 0.018), vec3(0.035, 0.05, 0.035), chance(5));
    return ground * (0.12 + exp(-5.0 * dot(p - vec2(0.14, 0.6), p - vec2(0.14, 0.6)))) * (0.4 + 1.2 * cloudy(0.7 * p));
}
