// Blends in a blurred picture, most towards the corners, as a diver's flat mask does.
#include "include/math.glsl"

uniform sampler2D u_blurred;

in vec2 v_uv;
out vec4 frag_color;

// The blurred picture's share in the centre and in the corners, and the distances between which it grows.
const vec2 SHARE = vec2(0.0, 0.55);
const vec2 RADII = vec2(0.45, 1.05);
const float ASPECT = 16.0 / 9.0;

void main() {
    float from_center = length((v_uv - 0.5) * vec2(ASPECT, 1.0));
    frag_color = vec4(texture(u_blurred, v_uv).rgb, mix(SHARE.x, SHARE.y, ease(RADII.x, RADII.y, from_center)));
}
