// A packed history, with a colour for every pixel.
#include "render/packed.glsl"

uniform sampler2D u_picture;
uniform sampler2D u_lumas;
uniform vec2 u_block_size_uv;

out vec4 frag_color;

void main() {
    frag_color = vec4(clamp(unpacked(u_picture, u_lumas, gl_FragCoord.xy, u_block_size_uv), 0.0, 1.0), 1.0);
}
