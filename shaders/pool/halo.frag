// A flame's glow in the air. It fades into what stands before it, where a depth test would cut it off.
#include "include/view.glsl"
#include "pool/layout.glsl"

uniform sampler2D u_depth;
uniform float u_strength;

in vec2 v_corner;
flat in vec3 v_center;
flat in float v_depth_m;
out vec4 frag_color;

void main() {
    float behind_m = linear_depth(textureLod(u_depth, gl_FragCoord.xy / u_viewport, 0.0).r) - v_depth_m;
    float falloff = saturate(1.0 - length(v_corner));
    float shown = ease(-1.0, 0.2, behind_m) * ease(0.05, 0.6, v_depth_m) * alight(v_center);
    frag_color = vec4(AMBER * u_strength * falloff * falloff * falloff * shown, 0.0);
}
