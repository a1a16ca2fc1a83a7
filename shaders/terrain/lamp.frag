in vec2 v_offset;
in vec3 v_colour;
out vec4 frag_color;

void main() {
    frag_color = vec4(v_colour * max(exp(-dot(v_offset, v_offset)) - 0.002, 0.0), 0.0);
}
