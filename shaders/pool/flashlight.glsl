// The flashlight: a spot that projects a slide (Segal et al. 1992) and reads a shadow map through the same matrix.
#include "include/lighting.glsl"
#include "include/shadow.glsl"

uniform vec3 u_spot_position;
uniform vec3 u_spot_colour;
uniform mat4 u_shadow_from_world;
uniform sampler2DShadow u_shadow_map;
uniform sampler2D u_slide;
// The bias towards the light in metres, and along the normal in metres per metre of distance.
uniform vec2 u_shadow_bias;
// The share of the light that reaches a shadow, by way of whatever else it hits.
uniform float u_shadow_fill;
uniform float u_back_projection;

// Keeps the light finite at the lens.
const float SPOT_CORE_M2 = 4.0;

vec3 spot_irradiance(vec3 position) {
    vec3 to_light = u_spot_position - position;
    return u_spot_colour / (dot(to_light, to_light) + SPOT_CORE_M2);
}

// Where a surface lies in the slide and in the shadow map. A texel grows with distance, and so does the offset.
vec4 spot_coord(vec3 position, vec3 normal) {
    vec3 to_light = u_spot_position - position;
    vec3 biased = position + unit(to_light) * u_shadow_bias.x + normal * length(to_light) * u_shadow_bias.y;
    return u_shadow_from_world * vec4(biased, 1.0);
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

float spot_visibility(vec4 coord) {
#if PCF == 0
    return 1.0;
#elif PCF == 1
    return shadow_tap(u_shadow_map, coord);
#else
    return shadow_box(u_shadow_map, coord, PCF);
#endif
}

// What the flashlight adds to a surface. `face` is the normal before bump mapping.
vec3 flashlit(vec3 position, vec3 face, vec3 normal, vec3 to_eye, vec3 albedo, float shine, float exponent) {
    vec4 coord = spot_coord(position, face);
    vec3 to_light = unit(u_spot_position - position), halfway = unit(to_light + to_eye);
    float visible = spot_visibility(coord);
    float highlight = shine * fresnel(0.03, dot(halfway, to_eye)) * 0.022 * exponent
        * power(dot(normal, halfway), exponent);
    vec3 reflected = albedo * mix(u_shadow_fill, 1.0, visible) + visible * highlight;
    return spot_irradiance(position) * slide(coord) * lambert(normal, to_light) * reflected;
}
#endif
