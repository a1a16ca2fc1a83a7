// The television's tube: the video texture, with scan lines and dark corners, behind curved glass.
#include "include/lighting.glsl"
#include "include/view.glsl"

uniform sampler2D u_video;
uniform float u_brightness;
// How strongly it looks like a picture tube; at 0 it shows the frame as it is.
uniform float u_tube;

in vec3 v_position;
in vec3 v_normal;
in vec2 v_uv;
out vec4 frag_color;

const float SCAN_LINES = 84.0;

void main() {
    vec2 from_middle = (2.0 * v_uv - 1.0) * (2.0 * v_uv - 1.0);
    // The lines fade out before they are too fine for the pixels.
    float lines = sin(TAU * SCAN_LINES * v_uv.y) * ease(0.45, 0.2, SCAN_LINES * fwidth(v_uv.y));
    float tube = max(1.0 - 0.3 * dot(from_middle, from_middle), 0.0) * (0.93 + 0.07 * lines);
    vec3 glass = vec3(0.2, 0.19, 0.2) * fresnel(0.06, abs(dot(unit(v_normal), unit(u_eye - v_position))));
    frag_color = vec4(texture(u_video, v_uv).rgb * u_brightness * mix(1.0, tube, u_tube) + glass * u_tube, 1.0);
}
