// One bit of a stencil buffer, added to a byte wherever the stencil test finds it set.

uniform float u_bit;

out vec4 o_color;

void main() {
    o_color = vec4(u_bit / 255.0);
}
