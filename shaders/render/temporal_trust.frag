// How far the history can be trusted. xy: the way to the pixel's place in the last frame.
// z: the share of the history to keep. w: how far a history's colour may be from this frame's and still be believed.
#include "include/math.glsl"

uniform sampler2D u_picture;
uniform sampler2D u_history;
uniform sampler2D u_motion;
uniform sampler2D u_previous_motion;
// This frame's length over the last one's.
uniform float u_motion_ratio;
uniform sampler2D u_particles;
uniform float u_particle_gain;
uniform vec2 u_viewport;
uniform vec2 u_picture_size;

in vec2 v_uv;
in vec2 v_pixel;
out vec4 frag_color;

// A pixel whose motion differs by these many pixels from what was there before begins to show, and wholly shows, a
// surface that was hidden.
const vec2 UNCOVERED_PX = vec2(0.6, 1.6);
// The jitter covers and uncovers an outline in every frame, and with no history at all it would be jagged. A packed
// history is short and tightly clamped in any case, so it keeps more, here and at speed.
const float UNCOVERED_TRUST = BY_COLOR == 1 ? 0.4 : 0.5;
// Each resampling blurs the history, and reflections slide. So at this speed in pixels a frame only half is kept.
const float HALVING_SPEED_PX = BY_COLOR == 1 ? 5.0 : 24.0;
// A history whose hue is this much further off than any neighbour's is dropped whole.
const float FOREIGN_HUE = 0.06;
// A particle of this brightness leaves no history.
const float BRIGHT_PARTICLE = 1.0 / 6.0;
// Of the contrast round a pixel this much is tolerated, and of an even slope's this much.
const float CONTRAST_SHARE = 0.65;
const float SLOPE_SHARE = 0.1;
// About the grade's dither.
const float LEAST_TOLERANCE = 1.5 / 255.0;

// The largest difference in any channel, and in hue and saturation alone.
vec2 difference(vec3 a, vec3 b) {
    vec3 d = a - b;
    return vec2(max3(abs(d)), max(abs(d.r - d.g), abs(d.b - d.g)));
}

// The colours round a pixel tell what its area may hold. A history far from all of them shows something that has gone.
// An even slope hides no detail, so it counts for little. Else a highlight that slides would show the samples' grid.
vec2 local_contrast(vec3 center) {
    vec2 widest = vec2(0.0);
    float bend = 0.0;
    for (int i = 0; i < 2; i++) {
        vec2 aside = vec2(1.0, i == 0 ? 1.0 : -1.0) / u_viewport;
        vec3 ahead = textureLod(u_picture, v_uv + aside, 0.0).rgb;
        vec3 behind = textureLod(u_picture, v_uv - aside, 0.0).rgb;
        widest = max(widest, max(difference(ahead, center), difference(behind, center)));
        bend = max(bend, max3(abs(ahead + behind - 2.0 * center)));
    }
    return vec2(CONTRAST_SHARE * min(widest.x, bend + SLOPE_SHARE * widest.x), widest.y) + LEAST_TOLERANCE;
}

void main() {
    vec2 vectors_size = vec2(textureSize(u_motion, 0));
    vec3 motion = texelFetch(u_motion, ivec2(v_uv * vectors_size), 0).xyz;
    vec2 before = v_uv + motion.xy;
    ivec2 texel_before = ivec2(clamp(before * vectors_size, vec2(0.0), vectors_size - 1.0));
    vec2 earlier_motion = texelFetch(u_previous_motion, texel_before, 0).xy * u_motion_ratio;
    float uncovered = ease(UNCOVERED_PX.x, UNCOVERED_PX.y, length((motion.xy - earlier_motion) * u_picture_size));
    float particles = saturate(u_particle_gain * max3(textureLod(u_particles, v_uv, 0.0).rgb) / BRIGHT_PARTICLE);
    float in_picture = float(all(lessThanEqual(abs(before - 0.5), vec2(0.5))));

    float kept = in_picture * mix(1.0, UNCOVERED_TRUST, uncovered) * (1.0 - particles) * (1.0 - motion.z);
    kept /= 1.0 + length(motion.xy * u_picture_size) / HALVING_SPEED_PX;
#if BY_COLOR
    vec3 color = texelFetch(u_picture, ivec2(v_pixel), 0).rgb;
    vec2 tolerance = local_contrast(color);
    float foreign = saturate((difference(textureLod(u_history, before, 0.0).rgb, color).y - tolerance.y) / FOREIGN_HUE);
    frag_color = vec4(motion.xy, kept * (1.0 - foreign), tolerance.x);
#else
    frag_color = vec4(motion.xy, kept, 0.0);
#endif
}
