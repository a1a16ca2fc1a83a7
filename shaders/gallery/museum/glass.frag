// The glass of a case adds what it mirrors, and the light that its dust scatters.
#include "gallery/museum/polish.glsl"
#include "gallery/museum/shading.glsl"

out vec4 frag_color;

// Of a pane's two faces, and of the pane behind it.
const float HEAD_ON_REFLECTANCE = 0.18;
const vec3 DUST = vec3(0.035, 0.055, 0.06);

void main() {
    vec3 normal = unit(v_normal);
    Ambient ambient = fragment_ambient(normal);
    vec3 radiance = DUST * (ambient.sky + ambient.indirect);
#if PIXEL_LIGHT
    radiance += DUST * sunlight(v_position, u_to_sun) * abs(dot(normal, u_to_sun));
#endif
#if REFLECTIONS
    Lobe lobe = lobe_seen_from(unit(fragment_to_eye()), normal, 0.0);
    radiance += room_reflection(v_position, lobe, 0.0, v_silk) * fresnel(HEAD_ON_REFLECTANCE, lobe.n_dot_v);
#endif
    frag_color = vec4(radiance, 0.0);
}
