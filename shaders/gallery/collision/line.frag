in float v_across;
in vec3 v_color;
out vec4 frag_color;

void main() {
    // Under multisampling a pixel's centre may lie off the ribbon, where the colour runs on past its ends.
    frag_color = vec4(clamp(v_color, 0.0, 8.0) * 1.6 * max(1.0 - v_across * v_across, 0.0), 0.0);
}
