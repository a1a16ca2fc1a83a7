// For the check of the highlight: the lustre alone on a surface that faces +Z, with one half vector a pixel.
#include "include/silk.glsl"

// The largest slope of the half vector.
uniform float u_reach;
uniform vec3 u_threads;

in vec2 v_uv;
out vec4 frag_color;

void main() {
    vec3 halfway = unit(vec3((2.0 * v_uv - 1.0) * u_reach, 1.0));
    Silk lustre_only = Silk(vec3(0.0), vec3(1.0), vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0));
    frag_color = vec4(silk_reflected(lustre_only, silk_point(vec3(0.0, 0.0, 1.0), u_threads, halfway), halfway), 1.0);
}
