// Stone, tile and weed under caustics. Alpha is the length of the path through the water.
#include "include/view.glsl"
#include "pool/flashlight_shading.glsl"
#include "pool/material.glsl"
#include "pool/medium.glsl"

uniform sampler2DArray u_colors;
uniform sampler2DArray u_reliefs;
uniform sampler2D u_caustics;
uniform float u_lanterns;
uniform float u_is_ball;

in vec3 v_uv;
in vec3 v_position;
in vec3 v_normal;
in vec4 v_tangent;
in vec3 v_tint;
in vec4 v_fog;
in vec3 v_lamps;
out vec4 frag_color;

// Metres out from a wall for each metre of depth.
const float CAUSTIC_SLANT = 0.7;
// Glaze has nearly the index of water, so it hardly shines there.
const float SUNK_ROUGHNESS = 0.6;
// What the surface and the water leave of the flashlight.
const float FLASHLIGHT_SHARE = 0.6;
const float BALL_GLOW = 0.25;
const vec3 LENS_GLOW = vec3(2.2, 3.4, 3.4);

float lamp_lens(vec3 position) {
    float row = clamp(round((position.z - FIRST_LAMP.z) / LAMP_SPACING_M), 0.0, 2.0);
    vec3 nearest = FIRST_LAMP + vec3(0.0, 0.0, row * LAMP_SPACING_M);
    float in_wall = step(FIRST_LAMP.x, abs(position.x));
    return in_wall * ease(0.12, 0.03, distance(vec3(abs(position.x), position.yz), nearest));
}

void main() {
    vec4 color = texture(u_colors, v_uv, u_mip_bias);
    vec3 albedo = v_tint * unpack_albedo(color);
#if PER_PIXEL && TEXTURED
    vec3 normal = relief_normal(unit(v_normal), v_tangent, texture(u_reliefs, v_uv, u_mip_bias));
#else
    vec3 normal = v_normal;
#endif
    normal *= gl_FrontFacing ? 1.0 : -1.0;
    // A wall is lit through the surface further out, the deeper it is.
    vec2 overhead = v_position.xz - CAUSTIC_SLANT * v_position.y * v_normal.xz;
    vec3 caustic = textureLod(u_caustics, basin_uv(overhead), 0.0).rgb;
    vec3 radiance = albedo * basin_light(v_position, normal, v_lamps, caustic);
    radiance += FLAME * BALL_GLOW * u_is_ball * u_lanterns * color.a * float(TEXTURED * BAKED);
    radiance += LENS_GLOW * (1.0 - u_is_ball) * lamp_lens(v_position) * lamp_power();
#if FLASHLIGHT
    Shading shading = begin_shading(plain_surface(albedo, unit(normal), SUNK_ROUGHNESS), unit(u_eye - v_position));
    radiance += FLASHLIGHT_SHARE * shade_flashlight(shading, v_position, v_normal);
#endif
    frag_color = through_fog(radiance, v_fog);
}
