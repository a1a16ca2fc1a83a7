// Brass, gold, steel and enamel. They mirror the theatre, and the spheres a live cube map of what moves.
#include "cloth/lights.glsl"
#include "include/surface.glsl"

uniform float u_opacity;
uniform float u_shine;
uniform samplerCube u_softboxes;
uniform sampler2D u_noise;
#if PROBE
uniform samplerCube u_probe;
uniform float u_probe_share;
#endif
uniform float u_engraved;
uniform sampler2DArray u_patterns;

in vec3 v_position;
// At a silhouette a normal taken outside its triangle would point at the back light, and sparkle.
centroid in vec3 v_normal;
in vec4 v_material;
in vec4 v_local_metal;
out vec4 frag_color;

// The light on paint from all round.
const vec3 AMBIENT = vec3(0.1, 0.11, 0.13);
// The coarse meshes in the shadow map stand proud of these smooth surfaces.
const float SHADOW_STAND_OFF_M = 0.016;
const float LAMP_RADIUS_RAD = 0.05;
// A glint on a polished sphere would otherwise flood the bloom.
const float BRIGHTEST = 10.0;
// From the model to the noise, at a slant to every axis.
const mat3x2 WEAR_FROM_MODEL = mat3x2(0.9, 0.3, 0.25, 0.8, -0.6, 0.7);
// Tarnish: the noise over which it sets in, and its factors on the roughness and, at a roughness of 1, the colour.
const vec2 TARNISH_RANGE = vec2(0.35, 0.75);
const vec2 TARNISH_ROUGHNESS = vec2(0.75, 1.5);
const float TARNISH_DARKENING = 1.2;
const float FINE_WEAR_SCALE = 4.0;
// The floor leaves this share of the light, and stops mattering at this height.
const float FLOOR_OCCLUSION = 0.3;
const float FLOOR_REACH_M = 0.06;
// The spheres are engraved as celestial globes: about a tilted axis, with meridians, parallels and a band of scrolls.
const mat3 GLOBE_FROM_MODEL = mat3(0.92, 0.39, 0.0, -0.39, 0.92, 0.0, 0.0, 0.0, 1.0);
const float GRATICULE_RAD = PI / 9.0;
const float LINE_RAD = 0.004;
const float BAND_RAD = 0.13;
const float BAND_REPEATS = 12.0;
const float ENGRAVED_ROUGHNESS = 0.42;

// The share of the pixel that is cut, and so matt, at a point of the unit sphere.
float engraving(vec3 local) {
    vec3 on_globe = unit(GLOBE_FROM_MODEL * local);
    float pixel_rad = u_footprint * length(fwidth(on_globe)) * 0.5 + 1e-5;
    vec2 angles = vec2(atan(on_globe.z, on_globe.x + 1e-6), asin(clamp(on_globe.y, -1.0, 1.0)));
    vec2 to_line = abs(fract(angles / GRATICULE_RAD) - 0.5) * GRATICULE_RAD * vec2(length(on_globe.xz), 1.0);
    float lines = saturate(0.5 + (LINE_RAD - min(to_line.x, to_line.y)) / pixel_rad);
    lines *= min(2.0 * LINE_RAD / pixel_rad, 1.0);
    vec2 on_band = vec2(BAND_REPEATS * angles.x / TAU, 0.5 + 0.5 * angles.y / BAND_RAD);
    float level = log2(pixel_rad * float(textureSize(u_patterns, 0).x) / (3.0 * BAND_RAD));
    float scrolls = textureLod(u_patterns, vec3(on_band, FRIEZE_LAYER), level).a;
    return mix(scrolls, lines, saturate(0.5 + (abs(angles.y) - BAND_RAD) / pixel_rad));
}

Surface worn_surface(vec3 normal) {
    Surface surface = plain_surface(v_material.rgb, normal, v_material.a);
    surface.metal = v_local_metal.w;
    surface.occlusion = mix(FLOOR_OCCLUSION, 1.0, smoothstep(0.0, FLOOR_REACH_M, v_position.y));
    float wear = 0.5;
#if SURFACE_FINE
    vec2 uv = WEAR_FROM_MODEL * v_local_metal.xyz;
    wear = texture(u_noise, uv, u_mip_bias).r + 0.6 * (texture(u_noise, FINE_WEAR_SCALE * uv, u_mip_bias).g - 0.5);
#endif
    float tarnish = ease(TARNISH_RANGE.x, TARNISH_RANGE.y, wear);
    surface.color *= 1.0 - saturate(TARNISH_DARKENING * tarnish * surface.roughness);
    surface.roughness *= mix(TARNISH_ROUGHNESS.x, TARNISH_ROUGHNESS.y, tarnish);
    return surface;
}

vec3 spot_light(Shading shading, SpotLight light, float lit) {
    vec3 arriving = light.color * lit * spot_strength(light, v_position);
    return shade_light(shading, unit(light.position - v_position), arriving);
}

void main() {
    vec3 normal = unit(gl_FrontFacing ? v_normal : -v_normal);
    Surface surface = worn_surface(normal);
    float cut = 0.0;
#if PROBE
    cut = u_engraved * engraving(v_local_metal.xyz);
    surface.roughness = mix(surface.roughness, ENGRAVED_ROUGHNESS, cut);
#endif
    Shading shading = under_disc(begin_shading(surface, unit(u_eye - v_position)), LAMP_RADIUS_RAD);
    vec3 mirrored = u_shine * prefiltered(u_softboxes, shading.base.ray, shading.base.roughness);
#if PROBE
    vec4 near = textureLod(u_probe, shading.base.ray, 0.0) * u_probe_share * (1.0 - cut);
    mirrored = mirrored * (1.0 - near.a) + near.rgb;
#endif
    vec3 outside = v_position + SHADOW_STAND_OFF_M * normal;
    vec3 light = shade_environment(shading, AMBIENT, Reflections(mirrored, vec3(0.0)))
        + spot_light(shading, u_key, key_shadow(outside - SHADOW_STAND_OFF_M * u_key.direction, normal))
        + spot_light(shading, u_back, back_shadow(outside, normal, BACK_SHADOW_RADIUS));
    frag_color = vec4(min(light, BRIGHTEST), u_opacity);
}
