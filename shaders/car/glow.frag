// What a lamp puts in the glow texture: its whole outline, which stays steady at a size where its guide would not.
#include "car/surface.glsl"
#include "car/masks.glsl"

uniform vec3 u_glow;

void main() {
#ifdef ALL_OVER
    frag_color = vec4(faded(0.6 * u_glow), 1.0);
#else
    vec4 end = end_mask(v_position);
    float near_guide = 0.1 + 0.9 * ease(0.022, 0.0, end.b);
    frag_color = vec4(faded(u_glow * near_guide * inside(end.r) * step(1.62, abs(v_position.x))), 1.0);
#endif
}
