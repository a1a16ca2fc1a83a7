// The rays of the one flame that belongs to a piece of the court, and the pattern of the lantern round it.
#include "pool/layout.glsl"

// Position and power. A bare flame's power is negative, and the first is no flame.
uniform vec4 u_flames[MAX_FLAMES];
uniform float u_patterns;

// The share of a lantern's shell that is holes.
const float MEAN_OPENING = 0.4;
// A flame has a size, which blurs its pattern as this mip level does.
const float FLAME_BLUR_LEVEL = 1.5;
// Close to a lantern its whole lit inside shines through the holes, and washes the pattern out.
const float NEAR_CONTRAST = 0.2;
const float FAR_CONTRAST = 0.8;
const float FULL_CONTRAST_M2 = 4.5;
// The rays beside the glow that is baked.
const float RAY_GAIN = 1.7;

// The inverse square law, with a core, and a window that ends the flame's reach (Karis 2013).
float flame_strength(vec3 from_flame, float power) {
    float r2 = dot(from_flame, from_flame), size = max(abs(power), 1e-6);
    return RAY_GAIN * size * square(max(1.0 - r2 / (FLAME_REACH_M2 * size), 0.0)) / (r2 + FLAME_CORE_M2 * size);
}

// Out of step from one flame to the next.
float flicker(vec3 flame, float time_s) {
    float phase = dot(flame.xz, vec2(0.9, 0.7));
    return 1.0 + 0.07 * sin(9.0 * time_s + phase) * sin(3.7 * time_s + 1.7 * phase);
}

// The share of the rays that leave in a direction: the lantern's own texture, as `pierced_uv` in Rust lays it on.
float through_the_holes(sampler2DArray colors, vec3 from_flame, float power) {
    float up = asinh(from_flame.y / max(length(from_flame.xz), 1e-4)) / PIERCED_HALF_HEIGHT;
    float turn = atan(from_flame.z, abs(from_flame.x) + 1e-6) / TAU;
    vec3 uv = vec3(PIERCED_REPEATS * turn, 0.5 + 0.5 * clamp(up, -0.98, 0.98), PIERCED_LAYER);
    float contrast = mix(NEAR_CONTRAST, FAR_CONTRAST, saturate(dot(from_flame, from_flame) / FULL_CONTRAST_M2));
    return mix(MEAN_OPENING, textureLod(colors, uv, FLAME_BLUR_LEVEL).a, contrast * u_patterns * step(0.0, power));
}
