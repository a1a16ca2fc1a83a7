// What a six-bladed aperture makes of a bright point: a star by diffraction, and hexagons by inner reflection.
#include "include/math.glsl"

in vec2 v_corner;
in vec3 v_color;
out vec4 frag_color;

// The three directions in which the blades' edges face.
const mat3x2 BLADES = mat3x2(0.9659, 0.2588, 0.2588, 0.9659, -0.7071, 0.7071);

vec3 star(vec2 p) {
    float r = length(p);
    float falloff = square(saturate(1.0 - r));
    vec3 across = abs(p * BLADES);
    float rays = dot(exp(-across / (0.003 + 0.012 * r)), vec3(0.30, 0.22, 0.26)) * falloff / (1.0 + 7.0 * r);
    float angle = atan(p.y, p.x + 1e-6);
    float fine_rays = square(square(0.5 + 0.5 * cos(14.0 * angle + 2.0 * sin(3.0 * angle)))) * 0.16 * exp(-11.0 * r);
    float core = exp(-r * r * 900.0) + 0.22 * exp(-14.0 * r) + 0.035 * falloff;
    float streak = 0.12 * exp(-abs(p.y) * 130.0) * falloff;
    return (core + rays + fine_rays) * saturate(4.0 - 4.0 * r) + streak * vec3(0.45, 0.7, 1.3);
}

float ghost(vec2 p) {
    float r = mix(max3(abs(p * BLADES)), length(p), 0.3);
    return ease(0.9, 0.76, r) * (0.55 + 0.6 * r * r);
}

void main() {
#if STAR
    frag_color = vec4(v_color * star(v_corner), 0.0);
#else
    frag_color = vec4(v_color * ghost(v_corner), 0.0);
#endif
}
