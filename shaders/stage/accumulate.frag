// Accumulation motion blur: an exponential running average of the frames.
#include "include/color.glsl"

uniform sampler2D u_picture;
uniform sampler2D u_average;
uniform float u_kept;

out vec4 frag_color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    // A NaN would stay in the average for ever.
    vec3 now = finite_or_black(texelFetch(u_picture, pixel, 0).rgb);
    frag_color = vec4(mix(now, texelFetch(u_average, pixel, 0).rgb, u_kept), 1.0);
}
