// Scales the finished picture to the output, and fades it.
#include "render/packed.glsl"

uniform sampler2D u_picture;
uniform sampler2D u_lumas;
uniform float u_brightness;

in vec2 v_uv;
in vec2 v_pixel;
out vec4 frag_color;

void main() {
#if PACKED
    vec3 color = unpacked(u_picture, u_lumas, ivec2(v_pixel));
#elif SAME_SIZE
    vec3 color = texelFetch(u_picture, ivec2(v_pixel), 0).rgb;
#else
    vec3 color = texture(u_picture, v_uv).rgb;
#endif
    // Wayland shows the desktop through any alpha below 1.
    frag_color = vec4(color * u_brightness, 1.0);
}
