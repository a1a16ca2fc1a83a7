// What a six-bladed aperture makes of a bright point: a star by diffraction, and hexagons by inner reflection.
#include "include/math.glsl"

in vec2 v_corner;
in vec3 v_color;
out vec4 frag_color;

// The three directions in which the blades' edges face.
const mat3x2 BLADES = mat3x2(0.9659, 0.2588, 0.2588, 0.9659, -0.7071, 0.7071);
// Lengths are in radii of the quad. The blades' rays: their strengths, their width at the centre and its growth, and
// how fast they dim.
const vec3 RAY_STRENGTHS = vec3(0.30, 0.22, 0.26);
const vec2 RAY_WIDTH = vec2(0.003, 0.012);
const float RAY_DIMMING = 7.0;
// Fine rays from scratches. A wave round the centre, of this depth and count, spaces them unevenly.
const float FINE_RAYS = 14.0;
const vec2 FINE_RAY_WOBBLE = vec2(2.0, 3.0);
const float FINE_RAY_STRENGTH = 0.16;
const float FINE_RAY_DECAY = 11.0;
// A Gaussian core, in a halo, in a faint veil.
const float CORE_SHARPNESS = 900.0;
const float HALO_STRENGTH = 0.22;
const float HALO_DECAY = 14.0;
const float VEIL_STRENGTH = 0.035;
// The level streak of an anamorphic lens.
const vec3 STREAK_COLOR = 0.12 * vec3(0.45, 0.7, 1.3);
const float STREAK_DECAY = 130.0;
// The star fades out over this much of its rim.
const float RIM = 0.25;
// A ghost lies between a hexagon (0) and a disc (1), ends between two radii, and is brighter towards them.
const float GHOST_ROUNDNESS = 0.3;
const vec2 GHOST_EDGE = vec2(0.76, 0.9);
const float GHOST_CENTER = 0.55;
const float GHOST_RIM_GAIN = 0.6;

vec3 star(vec2 p) {
    float r = length(p);
    float falloff = square(saturate(1.0 - r));
    vec3 across = abs(p * BLADES) / (RAY_WIDTH.x + RAY_WIDTH.y * r);
    float rays = dot(exp(-across), RAY_STRENGTHS) * falloff / (1.0 + RAY_DIMMING * r);
    float angle = atan(p.y, p.x + 1e-6);
    float comb = 0.5 + 0.5 * cos(FINE_RAYS * angle + FINE_RAY_WOBBLE.x * sin(FINE_RAY_WOBBLE.y * angle));
    float fine_rays = square(square(comb)) * FINE_RAY_STRENGTH * exp(-FINE_RAY_DECAY * r);
    float core = exp(-r * r * CORE_SHARPNESS) + HALO_STRENGTH * exp(-HALO_DECAY * r) + VEIL_STRENGTH * falloff;
    vec3 streak = STREAK_COLOR * exp(-abs(p.y) * STREAK_DECAY) * falloff;
    return (core + rays + fine_rays) * saturate((1.0 - r) / RIM) + streak;
}

float ghost(vec2 p) {
    float r = mix(max3(abs(p * BLADES)), length(p), GHOST_ROUNDNESS);
    return ease(GHOST_EDGE.y, GHOST_EDGE.x, r) * (GHOST_CENTER + GHOST_RIM_GAIN * r * r);
}

void main() {
#if STAR
    frag_color = vec4(v_color * star(v_corner), 0.0);
#else
    frag_color = vec4(v_color * ghost(v_corner), 0.0);
#endif
}
