uniform sampler2D u_spruce;

in vec2 v_uv;

void main() {
    if (texture(u_spruce, v_uv).a < 0.3) discard;
}
