// The tiling patterns of the theatre, one for each LAYER. Red is half of a factor on the material's colour, green and
// blue are the slope, and alpha is gilding (on wood: scratches). The numbers are the drawing itself.
#include "cloth/ornament.glsl"
#include "include/hash.glsl"

uniform sampler2D u_noise;

in vec2 v_uv;
out vec4 frag_color;

// About -0.5 to 0.5: red and green are cloudy, blue and alpha are fine.
vec4 noise(vec2 uv) {
    return textureLod(u_noise, uv, 0.0) - 0.5;
}

vec4 pattern(float brightness, vec2 slope, float gilding) {
    return vec4(0.5 * brightness, 0.5 + 0.5 * slope, gilding);
}

vec4 mottle(vec2 uv) {
    return pattern(1.0 + 0.9 * noise(uv).r + 0.2 * noise(2.0 * uv).b, 0.2 * noise(2.0 * uv).rg, 0.0);
}

vec4 frieze(vec2 uv) {
    vec2 texel = fwidth(uv) * vec2(2.0, 1.0);
    float depth = rinceau(vec2(2.0 * uv.x, uv.y - 0.5));
    float grime = mix(0.45, 1.0, saturate(abs(depth) / 0.04));
    return vec4(0.5 * grime * (1.0 + 0.6 * noise(uv).r), stored_slope(depth, 0.035, texel), coverage(depth, texel.x));
}

vec4 velvet(vec2 uv) {
    vec4 crushed = noise(uv * vec2(3.0, 1.0));
    return pattern(1.0 + 1.1 * crushed.g + 0.25 * noise(2.0 * uv).b, vec2(0.5 * crushed.r, 0.1 * crushed.g), 0.0);
}

vec4 brick(vec2 uv) {
    const vec2 BRICKS = vec2(6.0, 18.0);
    vec2 at = uv * BRICKS;
    at.x += 0.5 * floor(at.y);
    vec2 inside = (0.5 - abs(fract(at) - 0.5)) / BRICKS;
    float depth = min(inside.x, inside.y) - 0.004 + 0.005 * noise(3.0 * uv).g;
    float own = random(ivec2(mod(floor(at), BRICKS)), 1u);
    float brightness = mix(0.4, 0.55 + 0.9 * own, coverage(depth, 0.003)) * (1.0 + 1.2 * noise(uv).r);
    return vec4(0.5 * brightness, stored_slope(depth, 0.005, fwidth(uv)) + 0.2 * noise(2.0 * uv).ba, 0.0);
}

// A tile is eight times as long as it is wide.
float scratches(vec2 uv) {
    float marks = 0.0;
    for (int i = 0; i < 40; i++) {
        vec3 own = random3(ivec2(i, 0), 7u);
        vec2 p = rotation(TAU * own.z) * ((fract(uv - own.xy) - 0.5) * vec2(1.0, 8.0));
        marks += ease(0.009, 0.0, abs(p.y + 0.4 * p.x * p.x)) * ease(0.45 * own.x + 0.1, 0.0, abs(p.x));
    }
    return saturate(marks);
}

// Growth rings that a plank cuts at a slant, and pores along them.
vec4 wood(vec2 uv) {
    float rings = fract(22.0 * uv.x + 9.0 * noise(uv).r + 0.6 * noise(uv * vec2(4.0, 1.0)).g);
    float late_wood = ease(0.45, 0.9, rings) * ease(1.0, 0.9, rings);
    float pores = noise(uv * vec2(3.0, 1.0)).b;
    float brightness = 1.12 - 0.5 * late_wood + 0.5 * pores + 0.7 * noise(uv * vec2(2.0, 1.0)).g;
    return pattern(brightness, vec2(0.5 * (late_wood - 0.25) + 0.6 * pores, 0.4 * noise(uv).g), scratches(uv));
}

vec4 damask(vec2 uv) {
    vec2 p = vec2(abs(uv.x - 0.5), uv.y - 0.5);
    float depth = max(palmette(p + vec2(0.0, 0.2), 0.5), rosette(0.5 - abs(p), 0.17, 8.0));
    return pattern(mix(0.75, 1.6, coverage(depth, 0.004)) + 0.5 * noise(uv).r, vec2(0.0), 0.0);
}

// Moonlit clouds over the roofs, through old glass. A tile is about twice as wide as it is tall.
vec4 sky(vec2 uv) {
    float from_moon = length((uv - vec2(0.82, 0.68)) * vec2(2.0, 1.0));
    float clouds = ease(-0.12, 0.2, noise(uv * vec2(1.0, 2.0)).r + 0.4 * noise(uv * vec2(3.0, 4.0)).g);
    float glow = 0.1 + 0.45 * exp(-4.0 * uv.y) + 1.2 * exp(-4.0 * from_moon);
    float roofs = 0.07 + 0.12 * random(ivec2(23.0 * uv.x, 0), 3u) + 0.05 * abs(fract(23.0 * uv.x) - 0.5);
    float spires = 0.42 - 14.0 * abs(fract(2.0 * uv.x + 0.15) - 0.5) / 3.0;
    float open = ease(0.0, 0.006, uv.y - max(roofs, spires));
    float moon = 2.0 * ease(0.045, 0.038, from_moon);
    return pattern(mix(0.04, glow * mix(0.5, 1.3, clouds) + moon, open), vec2(0.0), 0.0);
}

// Twisted cords of gold that hang side by side.
vec4 fringe(vec2 uv) {
    const float CORDS = 16.0;
    float across = fract(CORDS * uv.x) - 0.5;
    float own = random(ivec2(CORDS * uv.x, 0), 4u);
    float twist = sin(TAU * (24.0 * uv.y + across + own));
    float brightness = (1.0 - 3.6 * across * across) * (0.5 + own) * (1.0 + 0.35 * twist);
    return pattern(brightness, vec2(-1.4 * across, 0.4 * twist), 0.0);
}

void main() {
#if LAYER == 0
    frag_color = mottle(v_uv);
#elif LAYER == 1
    frag_color = frieze(v_uv);
#elif LAYER == 2
    frag_color = velvet(v_uv);
#elif LAYER == 3
    frag_color = brick(v_uv);
#elif LAYER == 4
    frag_color = wood(v_uv);
#elif LAYER == 5
    frag_color = damask(v_uv);
#elif LAYER == 6
    frag_color = sky(v_uv);
#else
    frag_color = fringe(v_uv);
#endif
}
