// What a lamp puts in the glow texture: its whole outline, which stays steady at a size where its guide would not.
#include "car/surface.glsl"
#include "car/masks.glsl"

uniform vec3 u_glow;

// A loaded model's lamp glows evenly, by this much.
const float EVEN_GLOW = 0.6;
// The coupé's glows fully at its light guide, and by a least share from this far away.
const float GUIDE_REACH_M = 0.022;
const float LEAST_GLOW = 0.1;

void main() {
#ifdef ALL_OVER
    frag_color = vec4(faded(EVEN_GLOW * u_glow), 1.0);
#else
    vec4 end = end_mask(v_local);
    float near_guide = mix(LEAST_GLOW, 1.0, ease(GUIDE_REACH_M, 0.0, end.b));
    frag_color = vec4(faded(u_glow * near_guide * inside(end.r) * step(LAMP_MIN_X, abs(v_local.x))), 1.0);
#endif
}
