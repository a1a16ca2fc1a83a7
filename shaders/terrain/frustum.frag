out vec4 frag_color;

void main() {
    frag_color = vec4(3.0, 0.5, 0.05, 1.0);
}
