// What the camera's and the objects' motion vectors share.
#include "include/view.glsl"

uniform sampler2D u_depth;

// To the four pixels on the diagonals. Where the vectors have half the size, to the corners of a block of four by four.
const float REACH_PX = 1.25;

// The nearest depth round a pixel. An edge belongs to what is in front, and must move with it to stay smooth.
float nearest_depth(vec2 uv) {
    vec2 rising = REACH_PX / vec2(textureSize(u_depth, 0));
    vec2 falling = vec2(rising.x, -rising.y);
    return min(min(textureLod(u_depth, uv + rising, 0.0).r, textureLod(u_depth, uv - rising, 0.0).r),
               min(textureLod(u_depth, uv + falling, 0.0).r, textureLod(u_depth, uv - falling, 0.0).r));
}

// This pixel's point of the picture as it would be without the jitter, from -1 to 1.
vec2 unjittered_ndc() {
    return 2.0 * gl_FragCoord.xy / u_viewport - 1.0 - u_jitter;
}

// In shares of the picture. What was behind the eye has come from outside it.
vec2 motion_from(vec4 before_clip) {
    return clamp(0.5 * (before_clip.xy / max(before_clip.w, 1e-9) - unjittered_ndc()), -2.0, 2.0);
}
