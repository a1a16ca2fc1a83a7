// Tinted glass with a black border, blended over the cabin with premultiplied alpha.
#include "car/light.glsl"
#include "car/body_normal.glsl"
#include "car/masks.glsl"

const vec3 REFLECTION_TINT = vec3(0.72, 0.88, 1.0);
// The share of the light that the pane absorbs head on. At a slant the way through it is longer.
const float TINT_OPACITY = 0.42;
const float SLANT_OPACITY = 0.8;

void main() {
    vec3 mesh_normal = unit(v_normal);
    Light light = light_at(body_normal(v_local, mesh_normal, v_uv), mesh_normal, v_data.x);
    float to_edge = to_window(v_local, side_mask(v_local), top_mask(v_local));
    float opacity = mix(mix(SLANT_OPACITY, TINT_OPACITY, light.n_dot_v), 1.0, coat_reflectance(light));
    float is_clear = inside(to_clear_glass(v_local, to_edge));
    vec4 color = vec4(coat_reflection(light) * REFLECTION_TINT, mix(1.0, opacity, is_clear));
    color *= inside(to_edge - 0.5 * WINDOW_TRIM_M);
    frag_color = vec4(faded(color.rgb), color.a);
}
