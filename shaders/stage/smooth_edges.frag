// Blurs along edges and not across them, which evens out their steps. The idea is FXAA's (Lottes 2009), in six taps.
#include "include/color.glsl"

uniform sampler2D u_picture;
uniform vec2 u_viewport;

in vec2 v_uv;
out vec4 frag_color;

// How far the two taps lie from the pixel's centre, and the contrast at which they get there.
const float REACH_PIXELS = 0.6;
const float FULL_CONTRAST = 0.1;

vec3 tap(vec2 offset_pixels) {
    return textureLod(u_picture, v_uv + offset_pixels / u_viewport, 0.0).rgb;
}

void main() {
    // A bilinear tap on a corner is the mean of four pixels, so four of them make Sobel's gradient.
    float rising = luminance(tap(vec2(0.5, 0.5)) - tap(vec2(-0.5, -0.5)));
    float falling = luminance(tap(vec2(0.5, -0.5)) - tap(vec2(-0.5, 0.5)));
    vec2 tangent = vec2(falling - rising, rising + falling);
    vec2 offset = REACH_PIXELS * tangent / max(length(tangent), FULL_CONTRAST);
    frag_color = vec4(0.5 * (tap(offset) + tap(-offset)), 1.0);
}
