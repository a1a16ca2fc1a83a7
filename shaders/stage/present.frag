// Scales the finished picture to the output, and fades it.

uniform sampler2D u_picture;
uniform float u_brightness;

in vec2 v_uv;
out vec4 frag_color;

void main() {
    // Wayland shows the desktop through any alpha below 1.
    frag_color = vec4(texture(u_picture, v_uv).rgb * u_brightness, 1.0);
}
