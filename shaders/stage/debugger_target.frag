// Shows a target that the frame debugger has copied: its colours, or a colour for each of its whole numbers.
#include "include/color.glsl"

uniform sampler2D u_picture;
uniform bool u_upside_down;
uniform vec3 u_palette[9];
uniform sampler2D u_light;
uniform float u_exposure;

in vec2 v_uv;
out vec4 frag_color;

void main() {
    vec3 color = texture(u_picture, u_upside_down ? 1.0 - v_uv : v_uv).rgb;
#if PALETTE
    color = u_palette[clamp(int(color.r + 0.5), 0, 8)];
#endif
#if RELIEF
    // A trace of the picture lets things be recognised, and is too weak to turn one step into another.
    const vec2 RELIEF_RANGE = vec2(0.84, 1.1);
    float light = max(luminance(finite_or_black(texture(u_light, v_uv).rgb)) * u_exposure, 0.0);
    color *= mix(RELIEF_RANGE.x, RELIEF_RANGE.y, sqrt(light / (light + 0.5)));
#endif
    frag_color = vec4(color, 1.0);
}
