// The flashlight: a spot that projects a slide (Segal et al. 1992) and reads a shadow map through the same matrix.
#include "include/light.glsl"
#include "include/shadow.glsl"

uniform SpotLight u_spot;
uniform Shadow u_shadow;
uniform sampler2DShadow u_shadow_map;
uniform sampler2D u_shadow_depths;
uniform sampler2D u_slide;
// The share of the light that reaches a shadow, by way of whatever else it hits.
uniform float u_shadow_fill;
uniform float u_back_projection;

bool is_shining() {
    return u_spot.color.b > 0.0;
}

vec3 spot_irradiance(vec3 position) {
    return u_spot.color * spot_falloff(u_spot, position);
}

#ifndef VERTEX_SHADER
// Dividing by a negative w would throw a second picture backwards.
vec3 slide(vec4 coord) {
    vec2 uv = coord.xy / (abs(coord.w) < 1e-4 ? 1e-4 : coord.w);
    float ahead = coord.w > 0.0 ? 1.0 : u_back_projection;
    // The slide's border is black, but not in its smallest mip levels.
    float in_cone = step(dot(uv - 0.5, uv - 0.5), 0.25);
    return ahead * in_cone * texture(u_slide, uv).rgb;
}
#endif
