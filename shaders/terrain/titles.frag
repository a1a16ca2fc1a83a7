// A title card: bright letters with a soft shadow, over a veil that darkens the picture. Premultiplied.
#include "include/math.glsl"

const float INK_RADIANCE = 2.2;

uniform sampler2D u_ink;
uniform vec2 u_viewport;
uniform float u_opacity;
uniform float u_veil;

in vec2 v_uv;
out vec4 frag_color;

void main() {
    // The whole card fits the picture, whatever its shape.
    vec2 stretch = u_viewport / vec2(textureSize(u_ink, 0));
    vec2 uv = 0.5 + (v_uv - 0.5) * stretch / min(stretch.x, stretch.y);
    // The tone curve lifts faint coverage a long way, so squaring it keeps the letters' edges smooth.
    float ink = square(texture(u_ink, uv, -0.5).r) * u_opacity;
    float shadow = saturate(2.5 * textureLod(u_ink, uv + vec2(-0.001, 0.003), 3.0).r) * u_opacity;
    float kept = (1.0 - u_veil) * (1.0 - 0.75 * shadow) * (1.0 - ink);
    frag_color = vec4(vec3(INK_RADIANCE * ink * u_opacity), 1.0 - kept);
}
