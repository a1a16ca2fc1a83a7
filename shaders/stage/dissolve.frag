// Lays the last picture of a stop over the next one.

uniform sampler2D u_picture;
uniform float u_zoom;
uniform float u_opacity;

in vec2 v_uv;
out vec4 frag_color;

void main() {
    vec3 color = texture(u_picture, 0.5 + (v_uv - 0.5) / u_zoom).rgb;
    frag_color = vec4(color, 1.0) * u_opacity;
}
