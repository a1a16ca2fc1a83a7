in vec2 v_on_disc;

void main() {
    if (dot(v_on_disc, v_on_disc) > 1.0) {
        discard;
    }
}
