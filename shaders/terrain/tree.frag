// The atlas gives each twig a normal, so that a flat card is lit as a round crown.
#define VARYING in
#include "include/view.glsl"
#include "terrain/plant.glsl"
#include "terrain/spruce_atlas.glsl"
#include "terrain/tree_shadows.glsl"

// The brightness of the darkest needles, and what the atlas adds to it.
const float DARKEST = 0.14;
const float CONTRAST = 2.3;
// Wrapped diffuse light: its base, and the weight of the cosine.
const vec2 WRAP = vec2(0.22, 0.95);
// Against the light, the twigs at the crown's rim glow by this much.
const float RIM_GLOW = 1.3;
// With the best shading, twigs are read finer than a pixel, which keeps a crown's outline ragged.
const float SHARPER = SHADING == 2 ? -1.4 : 0.0;

in vec3 v_to_light;
out vec4 frag_color;

void main() {
    vec4 spruce = texture(u_spruce, v_uv, u_mip_bias + SHARPER);
    if (spruce.a < ALPHA_CUTOFF) discard;
    vec3 twig = spruce.rgb / spruce.a;
    vec2 tilt = 2.0 * twig.gb - 1.0;
    vec3 normal = vec3(tilt.x, 0.4 + 0.6 * tilt.y, 0.75 * (1.0 - tilt.x * tilt.x));
    float lit = saturate(WRAP.x + WRAP.y * dot(normal, v_to_light));
    lit += RIM_GLOW * square(tilt.x) * square(max(-v_to_light.z, 0.0));
#if TREE_SHADOWS
    lit *= tree_shadow(v_shaded, vec3(0.0));
#endif
    frag_color = v_air + vec4(v_color * (v_direct * lit + v_indirect) * (DARKEST + CONTRAST * twig.r), 0.0);
}
