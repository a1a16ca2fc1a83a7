// A part of a loaded model: painted like the coupé, a brake light, or as its file describes it.
#include "car/paint.glsl"
#include "car/circuits.glsl"

uniform sampler2D u_texture;
uniform vec4 u_base_color;
uniform vec3 u_emission;
uniform float u_metallic;
uniform float u_roughness;
// Below this alpha there is a hole.
uniform float u_alpha_cutoff;
// 1 if alpha blends.
uniform float u_transparent;

const vec3 BRAKE_LIGHT_COLOR = vec3(5.0, 0.07, 0.05);
// In a showroom even a rough car has been waxed, and its panes are polished.
const float WAXED_ROUGHNESS = 0.4;

void main() {
    // Files may wind their triangles against their normals, so the face's own plane says which side is seen.
    vec3 face = cross(dFdx(v_position), dFdy(v_position));
    vec3 normal = unit(v_normal);
    normal *= dot(face, normal) * dot(face, u_eye - v_position) < 0.0 ? -1.0 : 1.0;
    Light light = light_at(normal, normal, v_data.x);
    vec4 base = clamp(u_base_color * v_color * texture(u_texture, v_uv, u_mip_bias), 0.0, 1.0);
#if PAINT
    frag_color = vec4(faded(base_coat(light) + clear_coat(light)), 1.0);
#elif BRAKE_LIGHT
    vec3 glow = BRAKE_LIGHT_COLOR * u_circuits[TAIL_LAMPS] * mix(0.4, 1.0, light.n_dot_v);
    frag_color = vec4(faded(glow + 0.3 * clear_coat(light)), 1.0);
#else
    float alpha = mix(1.0, mix(base.a, 1.0, coat_reflectance(light)), u_transparent);
    // What a pane reflects does not depend on how much it lets through.
    Surface surface = surface_at(light, base.rgb * alpha, WAXED_ROUGHNESS * u_roughness * (1.0 - u_transparent));
    // A file that keeps metal and roughness in a texture, which is not read, gives 1 for both. That is taken as paint.
    surface.metal = u_metallic * (1.0 - square(u_roughness));
    surface.emission = u_emission * alpha;
    frag_color = vec4(faded(shade(light, surface)), alpha);
#endif
    if (base.a < u_alpha_cutoff) {
        discard;
    }
}
