// A bubble mirrors totally towards its rim, and has a glint of the window above.
#include "include/math.glsl"

in vec2 v_corner;
flat in float v_depth_m;
out vec4 frag_color;

void main() {
    float r = length(v_corner);
    vec2 from_glint = v_corner - vec2(-0.3, 0.4);
    float rim = 0.8 * square(square(r * r)), glint = 2.5 * exp(-40.0 * dot(from_glint, from_glint));
    float light = ease(1.0, 0.8, r) * (0.02 + rim + glint);
    frag_color = vec4(vec3(0.2, 0.45, 0.5) * light * exp(-0.15 * v_depth_m), 0.0);
}
