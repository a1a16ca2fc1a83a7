in vec4 v_colour_edge;
out vec4 frag_color;

void main() {
    frag_color = vec4(max(v_colour_edge.rgb, 0.0) * max(1.0 - v_colour_edge.a * v_colour_edge.a, 0.0), 0.0);
}
