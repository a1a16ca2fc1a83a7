// A packed history, with a colour for every pixel.
#include "render/packed.glsl"

uniform sampler2D u_picture;
uniform sampler2D u_lumas;

in vec2 v_pixel;
out vec4 frag_color;

void main() {
    frag_color = vec4(clamp(unpacked(u_picture, u_lumas, ivec2(v_pixel)), 0.0, 1.0), 1.0);
}
