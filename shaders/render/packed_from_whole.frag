// Packs a settled history when the picture moves again, so that its detail is not lost.
#include "render/packed.glsl"

uniform sampler2D u_picture;

layout(location = 0) out vec4 frag_color;
layout(location = 1) out vec4 frag_lumas;

vec3 pixel_at(int x, int y) {
    return texelFetch(u_picture, min(2 * ivec2(gl_FragCoord.xy) + ivec2(x, y), textureSize(u_picture, 0) - 1), 0).rgb;
}

void main() {
    vec3 a = pixel_at(0, 0), b = pixel_at(1, 0), c = pixel_at(0, 1), d = pixel_at(1, 1);
    frag_color = vec4(0.25 * (a + b + c + d), 1.0);
    frag_lumas = vec4(luma(a), luma(b), luma(c), luma(d));
}
