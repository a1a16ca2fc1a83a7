// A leaf, pointed at both ends, or without the taper a piece of a bough. Alpha is premultiplied.
#include "include/math.glsl"

in vec2 v_corner;
flat in vec3 v_color;
flat in float v_taper;
out vec4 frag_color;

void main() {
    float half_width = 1.0 - v_taper * square(v_corner.x);
    frag_color = vec4(v_color, 1.0) * ease(0.0, 0.25, half_width - abs(v_corner.y));
}
