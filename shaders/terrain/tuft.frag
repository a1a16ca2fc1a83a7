#define VARYING in
#include "include/view.glsl"
#include "terrain/plant.glsl"
#include "terrain/tree_shadows.glsl"

const vec3 STRAW = vec3(0.15, 0.12, 0.05);
// Fireweed.
const vec3 PETAL = vec3(0.2, 0.05, 0.15);
const float ALPHA_CUTOFF = 0.45;
// Blades are read finer than a pixel, or a tuft would close up into a blob.
const float SHARPER = SHADING == 2 ? -3.0 : -0.5;
// The brightness at the roots, and what the atlas adds to it.
const float DARKEST = 0.45;
const float CONTRAST = 1.0;

uniform sampler2D u_tufts;

out vec4 frag_color;

void main() {
    vec4 tuft = texture(u_tufts, v_uv, u_mip_bias + SHARPER);
    if (tuft.a < ALPHA_CUTOFF) discard;
    vec3 blade = tuft.rgb / tuft.a;
    vec3 color = mix(mix(v_color, STRAW, 0.4 * blade.b), PETAL, blade.g) * (DARKEST + CONTRAST * blade.r);
    float lit = 1.0;
#if TREE_SHADOWS
    lit = tree_shadow(v_shaded, vec3(0.0));
#endif
    frag_color = v_air + vec4(color * (v_direct * lit + v_indirect), 0.0);
}
