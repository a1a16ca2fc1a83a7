// A worn print from the 1920s. Positions are in picture heights from the centre, so it looks alike at every size.
#include "include/hash.glsl"
#include "include/math.glsl"

uniform sampler2D u_picture;
uniform vec2 u_viewport;
uniform float u_amount;
// The number of the film's frame, which seeds all that changes.
uniform uint u_frame;
// How far that frame has slipped in the gate, and how much brighter it is: `FilmFrame`.
uniform vec2 u_slip;
uniform float u_glare;

in vec2 v_uv;
out vec4 frag_color;

// Weighted towards red, as through a yellow filter, which darkens the sky.
const vec3 GREY = vec3(0.55, 0.40, 0.05);
const vec3 SEPIA_BLACK = vec3(0.045, 0.03, 0.022);
const vec3 SEPIA_WHITE = vec3(1.0, 0.95, 0.82);
const vec3 SEPIA_GAMMA = vec3(0.94, 1.03, 1.16);
const float GRAIN = 0.06;
const uint SCRATCH_FRAMES = 6u;

// The lens is soft towards its rim.
vec3 soft_picture(vec2 uv, float r) {
    vec2 reach = 0.0028 * r * r * u_amount * u_viewport.y / u_viewport;
    return 0.5 * (texture(u_picture, uv + reach).rgb + texture(u_picture, uv - reach).rgb);
}

// Long, broken lines that stay for a few frames: some bright, where the emulsion is gone, and some dark.
float scratches(vec2 p) {
    float sum = 0.0;
    for (int i = 0; i < 4; i++) {
        vec3 line = random3(ivec2(i, 1), (u_frame + uint(i)) / SCRATCH_FRAMES);
        float x = (line.x - 0.5) * 1.9 + 0.004 * sin(3.0 * p.y + float(u_frame % 64u));
        float width = max(0.0012, 0.8 / u_viewport.y);
        float broken = saturate(1.6 * sin(p.y * (3.0 + 9.0 * line.y) + TAU * line.z) + 0.5);
        sum += saturate(1.0 - abs(p.x - x) / width) * broken * 0.0012 / width * (line.z < 0.6 ? 0.3 : -0.35);
    }
    return sum;
}

// At most one speck in each cell of a coarse grid. 1 is clean.
float dust(vec2 p) {
    vec2 cell = p * 7.0;
    vec3 speck = random3(ivec2(floor(cell)), u_frame + 77u);
    vec2 offset = fract(cell) - (0.15 + 0.7 * speck.xy);
    offset.x += 0.5 * offset.y * sin(60.0 * offset.y + 40.0 * speck.x);
    float radius = 0.008 + 0.035 * square(fract(speck.x * 37.0));
    return speck.z < 0.1 ? 1.0 - 0.8 * ease(radius + 0.012, 0.4 * radius, length(offset)) : 1.0;
}

// Now and then a hair is caught in the gate.
float hair(vec2 p) {
    vec3 curl = random3(ivec2(5, 9), u_frame / 3u);
    vec2 offset = p - (curl.xy - 0.5) * vec2(1.4, 0.8);
    float miss = abs(offset.y - 0.02 * sin(38.0 * offset.x) - 4.0 * offset.x * offset.x);
    return curl.z < 0.25 ? 1.0 - 0.6 * ease(0.0025, 0.0005, miss) * ease(0.07, 0.04, abs(offset.x)) : 1.0;
}

// The projector's aperture: a rectangle with round corners.
float gate(vec2 p) {
    vec2 half_size = 0.5 * u_viewport / u_viewport.y - vec2(0.07, 0.02);
    return ease(0.056, 0.044, length(max(abs(p) - half_size + 0.05, 0.0)));
}

void main() {
    vec2 p = (v_uv - 0.5) * u_viewport / u_viewport.y;
    float r = length(p);
    vec3 picture = soft_picture(v_uv - u_amount * u_slip, r);

    float grey = dot(picture, GREY);
    grey = mix(grey, ease(0.06, 0.94, grey), 0.7) * (1.0 + u_glare);
    grey *= mix(0.88, 1.12, value_noise(p * 2.5 + 8.0, u_frame));
    ivec2 grain_cell = ivec2(v_uv * u_viewport / max(1.0, floor(u_viewport.y / 360.0)));
    grey += GRAIN * dot(random3(grain_cell, u_frame) - 0.5, vec3(0.7));
    grey = (grey + scratches(p)) * dust(p) * hair(p) * (1.0 - 0.8 * ease(0.38, 1.02, r));

    vec3 sepia = mix(SEPIA_BLACK, SEPIA_WHITE, pow(vec3(clamp(grey, 1e-4, 1.0)), SEPIA_GAMMA));
    // A print that keeps some of its colour still runs through the same gate.
    frag_color = vec4(mix(picture, sepia, u_amount) * mix(1.0, gate(p), saturate(4.0 * u_amount)), 1.0);
}
