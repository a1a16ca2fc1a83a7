// Draws depth, stencil, or something that hides a glow.
out vec4 o_color;

void main() {
    o_color = vec4(0.0, 0.0, 0.0, 1.0);
}
