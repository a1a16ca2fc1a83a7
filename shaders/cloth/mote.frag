// A disc with a soft edge. Round a bulb the air glows.
#include "include/math.glsl"

in vec2 v_offset;
flat in vec4 v_color_softness;
#if !DUST
flat in vec4 v_halo_reach;
#endif
out vec4 frag_color;

// The halo falls to half at this share of its reach.
const float HALO_CORE = 0.2;

void main() {
    float away = length(v_offset);
    vec3 light = v_color_softness.rgb * saturate((1.0 - away) / v_color_softness.a);
#if !DUST
    float share = min(away / v_halo_reach.w, 1.0);
    light += v_halo_reach.rgb * (square(1.0 - share) / (1.0 + square(share / HALO_CORE)));
#endif
    frag_color = vec4(light, 0.0);
}
