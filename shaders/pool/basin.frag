// Mosaic under caustics. Alpha is the length of the path through the water.
#include "include/view.glsl"
#include "pool/flashlight_shading.glsl"
#include "pool/material.glsl"
#include "pool/medium.glsl"

uniform sampler2DArray u_colors;
uniform sampler2DArray u_reliefs;
uniform sampler2D u_caustics;
uniform float u_lanterns;
// 1 for a fish or a ball, and 0 for the basin itself.
uniform float u_is_dynamic;

in vec3 v_uv;
in vec3 v_position;
in vec3 v_normal;
in vec4 v_tangent;
in vec3 v_tint;
in vec4 v_fog;
in vec3 v_light;
out vec4 frag_color;

const vec3 FILL = vec3(0.05, 0.12, 0.17);
// The lamps hold little red, so fish and balls get some lantern light from above.
const vec3 FROM_THE_COURT = vec3(0.62, 0.42, 0.26);
// Metres out from a wall for each metre of depth.
const float CAUSTIC_SLANT = 0.7;
const float LONGEST_PATH_M = 20.0;
// Glaze has nearly the index of water, so it hardly shines there.
const float SUNK_ROUGHNESS = 0.6;
// What the surface and the water leave of the flashlight.
const float FLASHLIGHT_SHARE = 0.6;

float lamp_lens(vec3 position) {
    float row = clamp(round((position.z - FIRST_LAMP.z) / LAMP_SPACING_M), 0.0, 2.0);
    vec3 nearest = FIRST_LAMP + vec3(0.0, 0.0, row * LAMP_SPACING_M);
    return ease(0.12, 0.09, distance(vec3(abs(position.x), position.yz), nearest));
}

void main() {
    vec4 color = texture(u_colors, v_uv, u_mip_bias);
    vec3 albedo = v_tint * unpack_albedo(color);
#if PER_PIXEL && TEXTURED
    vec3 normal = relief_normal(unit(v_normal), v_tangent, texture(u_reliefs, v_uv, u_mip_bias));
    vec3 light = basin_light(v_position, normal);
#else
    vec3 normal = v_normal;
    vec3 light = v_light;
#endif
    // A wall is lit through the surface further out, the deeper it is.
    vec2 overhead = v_position.xz - CAUSTIC_SLANT * v_position.y * v_normal.xz;
    vec3 caustic = textureLod(u_caustics, basin_uv(overhead), 0.0).rgb;
    float from_above = u_is_dynamic * u_basin_lamps * (0.6 + 0.4 * normal.y);
    vec3 radiance = albedo * (AQUA * light.x * (0.45 + 0.55 * caustic) + FILL * light.y * (0.1 + 0.9 * caustic)
        + GOLD * light.z * (0.4 + 0.6 * caustic) + FROM_THE_COURT * from_above * (0.6 + 0.4 * caustic));
    radiance += FLAME * u_lanterns * color.a * float(TEXTURED * BAKED);
    float lens = (1.0 - u_is_dynamic) * lamp_lens(v_position);
    radiance += lens * u_basin_lamps * mix(vec3(0.8, 2.0, 2.3), vec3(5.0, 9.0, 10.0), u_submerged);
#if FLASHLIGHT
    Shading shading = begin_shading(plain_surface(albedo, unit(normal), SUNK_ROUGHNESS), unit(u_eye - v_position));
    radiance += FLASHLIGHT_SHARE * shade_flashlight(shading, v_position, v_normal);
#endif
    // Multisampling can carry a value past its triangle's edge.
    float path_m = clamp(v_fog.a, 1e-3, LONGEST_PATH_M);
    frag_color = vec4(clamp(radiance * transmittance(path_m) + v_fog.rgb, 0.0, BRIGHTEST), path_m);
}
