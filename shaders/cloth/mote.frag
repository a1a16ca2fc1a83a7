// A disc with a soft edge.
#include "include/math.glsl"

in vec2 v_offset;
flat in vec4 v_color_softness;
out vec4 frag_color;

void main() {
    frag_color = vec4(v_color_softness.rgb * saturate((1.0 - length(v_offset)) / v_color_softness.a), 0.0);
}
