// The lights on what moves: two spot lights with their shadows, a fill from the wings, and the footlights.
#include "cloth/constants.glsl"
#include "include/hash.glsl"
#include "include/light.glsl"
#include "include/shadow.glsl"
#include "include/view.glsl"

uniform SpotLight u_key;
uniform SpotLight u_back;
uniform Shadow u_key_shadow;
uniform Shadow u_back_shadow;
uniform sampler2DShadow u_key_shadow_map;
uniform sampler2D u_key_shadow_depths;
uniform sampler2DShadow u_back_shadow_map;
// Centres and radii: the globe, then those that were shot.
uniform vec4 u_spheres[1 + MAX_SPHERES];
uniform int u_sphere_count;

const DirectionalLight FILL = DirectionalLight(vec3(0.8, 0.36, 0.48), vec3(0.26, 0.28, 0.4));
const DirectionalLight FOOTLIGHTS = DirectionalLight(vec3(-0.25, -0.25, -0.935), vec3(0.8, 0.45, 0.17));

#ifndef VERTEX_SHADER
// The share of each light that reaches a surface.
float key_shadow(vec3 position, vec3 normal) {
#if SHADOW_TAPS > 0
    float noise = temporal_noise(gl_FragCoord.xy);
    return shadow_pcss(u_key_shadow, u_key_shadow_map, u_key_shadow_depths, position, normal, SHADOW_TAPS, noise);
#else
    return 1.0;
#endif
}

// `radius` is the filter's, as a share of the map.
float back_shadow(vec3 position, vec3 normal, float radius) {
#if SHADOW_TAPS > 0
    vec4 coord = shadow_coord(u_back_shadow, position, normal);
    float angle = TAU * temporal_noise(gl_FragCoord.xy);
    return shadow_pcf_disc(u_back_shadow_map, coord, radius, (SHADOW_TAPS + 1) / 2, angle);
#else
    return 1.0;
#endif
}
#endif

// Ambient occlusion by a sphere (centre and radius): 1 where it hides nothing.
float sphere_occlusion(vec4 sphere, vec3 point, vec3 normal) {
    vec3 to_center = sphere.xyz - point;
    // A sphere still hides something when its centre is just under the horizon.
    const float WRAP = 0.2;
    float cosine = saturate(mix(dot(normal, unit(to_center)), 1.0, WRAP));
    return 1.0 - cosine * min(sphere.w * sphere.w / max(dot(to_center, to_center), 1e-6), 1.0);
}

float spheres_occlusion(vec3 point, vec3 normal) {
    float occlusion = 1.0;
    for (int i = 0; i < u_sphere_count; i++) {
        occlusion *= sphere_occlusion(u_spheres[i], point, normal);
    }
    return occlusion;
}
