// The surface from above: the reflection and the refracted basin, shared out by Fresnel's law.
#include "include/lighting.glsl"
#include "include/view.glsl"
#include "pool/mirror.glsl"
#include "pool/surface.glsl"

// Alpha is the length of the path through the water.
uniform sampler2D u_refraction;
uniform float u_index;
uniform float u_fresnel;
uniform float u_sheen;
uniform float u_basin_lamps;
uniform float u_reflection_gain;

in vec3 v_position;
in vec2 v_swell_slope;
out vec4 frag_color;

const float WATER_F0 = 0.02;
const float REFLECTANCE_WITHOUT_FRESNEL = 0.25;

// The basin was drawn as still water shows it. A slope turns the ray, and the longer its path the further it strays.
vec3 refracted(vec2 slope, float distance_m) {
    vec2 uv = gl_FragCoord.xy / u_viewport;
    vec4 straight = textureLod(u_refraction, uv, 0.0);
    vec3 stray = vec3(slope.x, 0.0, slope.y) * (1.0 - 1.0 / u_index) * min(straight.a, 2.0);
    vec2 offset = (mat3(u_view_from_world) * stray).xy * 2.5 * u_viewport.y / u_viewport / (distance_m + straight.a);
    vec4 bent = textureLod(u_refraction, uv + offset, 0.0);
    return bent.a > 0.0 ? bent.rgb : straight.rgb;
}

// A cheat: from above, real rings on dark water hardly show. These catch the lamps' light on their far sides.
vec3 with_sheen(vec3 basin, vec2 ripple_slope, vec3 ray) {
    float slant = 7.0 * u_sheen * dot(ripple_slope, vec2(0.35 * ray.z, -0.35 * ray.x) - ray.xz);
    slant /= 1.0 + 0.6 * abs(slant);
    return basin * max(1.0 + slant, 0.2) + AQUA * 0.11 * u_basin_lamps * max(slant, 0.0);
}

void main() {
    vec2 xz = v_position.xz;
    vec4 rings = ripple(xz);
    vec2 slope = v_swell_slope + rings.xy
        + mix_layers(texture(u_slope_map, broad_uv(xz)).xy, texture(u_slope_map, fine_uv(xz)).xy);
    vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    float distance_m = max(distance(u_eye, v_position), 1e-4);
    vec3 ray = (v_position - u_eye) / distance_m;

    vec3 radiance = with_sheen(refracted(slope, distance_m), rings.xy, ray);
#if REFLECTION
    float share = mix(REFLECTANCE_WITHOUT_FRESNEL, fresnel(WATER_F0, -dot(normal, ray)), u_fresnel);
    // The gain lifts a weak reflection, and leaves a total one as it is.
    float lifted = u_reflection_gain * share / (1.0 + (u_reflection_gain - 1.0) * share);
    vec3 mirrored = textureLod(u_reflection, reflection_uv(v_position, ray, normal, 1.5 + 0.4 * distance_m), 0.0).rgb;
    radiance = radiance * (1.0 - share) + mirrored * lifted;
#endif
    frag_color = vec4(radiance, 1.0);
}
