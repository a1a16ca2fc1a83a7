// Averages the pixel's blur circle. A tap in front of the pixel counts only if its own circle reaches this far, so a
// sharp object does not bleed into the background. The result is premultiplied by how blurred the pixel is.
#include "include/math.glsl"

uniform sampler2D u_circles;
uniform vec2 u_viewport;

in vec2 v_uv;
out vec4 frag_color;

// In texels: how far past its circle a tap still counts, and the radii over which the blur replaces the sharp picture.
const float CIRCLE_MARGIN = 0.75;
const vec2 BLEND_RADII = vec2(0.35, 1.1);

void main() {
    vec4 center = texture(u_circles, v_uv);
    float radius = abs(center.a);
    vec4 sum = vec4(center.rgb, 1.0);
    for (int i = 0; i < TAPS; i++) {
        vec2 offset = sunflower(i, TAPS);
        vec4 tap = textureLod(u_circles, v_uv + radius * offset / u_viewport, 0.0);
        float reach = tap.a < center.a ? saturate(abs(tap.a) - radius * length(offset) + CIRCLE_MARGIN) : 1.0;
        sum += reach * vec4(tap.rgb, 1.0);
    }
    frag_color = smoothstep(BLEND_RADII.x, BLEND_RADII.y, radius) * vec4(sum.rgb / sum.a, 1.0);
}
