// Takes the pixels whose surface is this object's: those where the depth buffer holds about the same depth.
#include "render/motion.glsl"

uniform float u_slack_m;
uniform float u_distrust;

in vec4 v_before_clip;
out vec4 frag_color;

// Further away the depth buffer is coarser, and a pixel covers more depth.
const float SLACK_PER_M = 0.004;

void main() {
    vec2 uv = gl_FragCoord.xy / u_viewport;
    float own_m = linear_depth(gl_FragCoord.z);
    // The depth buffer may have smaller pixels, and then was not sampled at this one's centre.
    float slack_m = u_slack_m + SLACK_PER_M * own_m + 0.5 * fwidth(own_m);
    if (abs(linear_depth(textureLod(u_depth, uv, 0.0).r) - own_m) > slack_m) {
        discard;
    }
    frag_color = vec4(motion_from(v_before_clip), u_distrust, 1.0);
}
