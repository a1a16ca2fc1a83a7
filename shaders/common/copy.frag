// One bilinear tap.

uniform sampler2D u_source;

in vec2 v_uv;
out vec4 frag_color;

void main() {
    frag_color = texture(u_source, v_uv);
}
