// The mean of the picture along a share of the line from each pixel to the centre.
#include "include/color.glsl"
#include "include/hash.glsl"

uniform sampler2D u_picture;
uniform float u_length;

in vec2 v_uv;
out vec4 frag_color;

const int TAPS = 16;

void main() {
    // Each pixel starts at another phase, which turns ghost images into fine noise.
    float phase = pixel_noise(gl_FragCoord.xy);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < TAPS; i++) {
        vec2 uv = mix(v_uv, vec2(0.5), u_length * (float(i) + phase) / float(TAPS));
        sum += finite_or_black(texture(u_picture, uv).rgb);
    }
    frag_color = vec4(sum / float(TAPS), 1.0);
}
