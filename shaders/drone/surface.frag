// Every solid surface: the baked light, the sun and the lamp on the shared surface.
//
// MOVING       light comes from an ambient cube, not from the light map
// TEXTURED     a pattern multiplies the colour
// CLOTH        sheen, and no highlights or reflections
// SUNLIT       it may be in the window's beam
// PCF          taps a side in the shadow map; 0 is no shadow
// SOFT         the shadow softens with distance
// OCCLUDERS    how many moving things darken the light map
// HIGHLIGHTS, REFLECTIONS
// SHOW_LIGHT, SHOW_TEXELS, SHOW_SHADOW: the light alone, the light map's texels, or the shadow map's result
#include "drone/room_probe.glsl"
#include "drone/sun.glsl"
#include "include/color.glsl"
#include "include/surface.glsl"

#if TEXTURED
uniform sampler2D u_pattern;
uniform float u_pattern_gain;
// Past the horizon of a surface its coordinates run wild, which would stretch an anisotropic filter without end.
uniform float u_uv_reach;
#endif
// Towards 1, all colours turn to grey clay.
uniform float u_clay;
// The share of the sun on its far side that shines through.
uniform float u_translucency;
uniform float u_glow_gain;
uniform vec3 u_lamp_position;
uniform vec3 u_lamp_color;
// The latest explosion: its position and strength.
uniform vec4 u_flash;

in vec3 v_position;
in vec3 v_normal;
in vec2 v_uv;
flat in vec4 v_color_roughness;
flat in vec2 v_metal_glow;
out vec4 frag_color;

const float MAX_ALBEDO = 0.92;
const float CLAY_ALBEDO = 0.6;
// Brass is tarnished, and so is not black where it has little to mirror.
const float BRASS_METAL = 0.9;
// Lights are points, whose glints on anything smoother would be lost between the pixels.
const float LEAST_ROUGHNESS = 0.16;
// The toys that move are new: satin paint under a clear coat, which fades out towards this roughness.
const float COAT_ROUGHNESS = 0.16;
const float UNCOATED_ROUGHNESS = 0.6;
const float UNDER_COAT_ROUGHNESS = 0.45;
// Sheen is partly the cloth's own colour, and partly white.
const float SHEEN_TINTED = 0.9;
const float SHEEN_WHITE = 0.09;
// The lamp's shade cuts its highlight off between these heights below it.
const vec2 LAMP_SHADE_M = vec2(-0.15, 0.25);

const float REFLECTION_GAIN = 1.2;
// Specular occlusion is the baked light's luminance times this, up to one.
const float SPECULAR_OCCLUSION_GAIN = 2.6;
// The stand-in for the cube map: how bright its lower half is, and between which heights of the ray it changes.
const float FAKE_FLOOR_LIGHT = 0.12;
const vec2 FAKE_HORIZON = vec2(-0.1, 0.4);

const vec3 FLASH_COLOR = vec3(1.0, 0.42, 0.1);
// Keeps the inverse square finite at the explosion's centre.
const float FLASH_RADIUS_M2 = 0.05;
// The most that one sphere may darken the light map.
const float MAX_OCCLUSION = 0.9;
// A toy's rim light: what is added to its albedo, its shares of the baked light and the sun, and between which values
// of N·L it fades in.
const float RIM_WHITE = 0.43;
const float RIM_AMBIENT = 0.43;
const float RIM_SUN = 0.054;
const vec2 RIM_FADE = vec2(-0.5, 0.6);
// The share of its light that a glowing surface shows at its silhouette.
const float GLOW_AT_EDGE = 0.55;

// The share of the sun that gets past the toys.
float toy_shadow(vec3 normal) {
#if SOFT && PCF > 1
    float noise = temporal_noise(gl_FragCoord.xy);
    return shadow_pcss(u_shadow, u_shadow_map, u_shadow_depths, v_position, normal, PCF * PCF, noise);
#elif MOVING
    return shadow_pcf(u_shadow_map, shadow_coord(u_shadow, v_position, normal), PCF);
#else
    // Only moving things are in the map, so the room can have no acne. With no bias, their shadows stay attached.
    return shadow_pcf(u_shadow_map, shadow_coord(u_shadow, v_position), PCF);
#endif
}

#if MOVING
uniform float u_toy_sun;
in vec3 v_ambient;

vec3 baked_light(vec3 normal) {
    return v_ambient;
}

// x is how much of the sun gets past the room, and y how much gets past the toys.
vec2 sun_visibility(vec3 normal) {
    vec4 coord = shadow_coord(u_shadow, v_position, normal);
    return vec2(u_toy_sun * through_window(coord, max(PCF, 1)), toy_shadow(normal));
}
#else
uniform sampler2D u_light_map;
uniform sampler2D u_sun_mask;
#if OCCLUDERS > 0
// Centre and radius.
uniform vec4 u_occluders[OCCLUDERS];
#endif
centroid in vec2 v_light_uv;

// A sphere hides the share cos r² / d² of the light from all around.
vec3 baked_light(vec3 normal) {
    float unoccluded = 1.0;
#if OCCLUDERS > 0
    for (int i = 0; i < OCCLUDERS; i++) {
        vec3 offset = u_occluders[i].xyz - v_position;
        float inverse_d = inversesqrt(dot(offset, offset) + 1e-6);
        float hidden = lambert(normal, offset * inverse_d) * square(u_occluders[i].w * inverse_d);
        unoccluded *= 1.0 - min(hidden, MAX_OCCLUSION);
    }
#endif
    return textureLod(u_light_map, v_light_uv, 0.0).rgb * unoccluded;
}

// The room's own shadows are baked.
vec2 sun_visibility(vec3 normal) {
#if SUNLIT || SHOW_SHADOW
    float mask = textureLod(u_sun_mask, v_light_uv, 0.0).r;
    return vec2(mask, mask > 0.0 || SHOW_SHADOW == 1 ? toy_shadow(normal) : 1.0);
#else
    return vec2(0.0);
#endif
}
#endif

vec3 flash_light(vec3 normal) {
    vec3 offset = u_flash.xyz - v_position;
    return FLASH_COLOR * u_flash.w * lambert(normal, unit(offset)) / (dot(offset, offset) + FLASH_RADIUS_M2);
}

Surface surface_of(vec3 albedo, vec3 normal, float roughness) {
#if CLOTH
    Surface surface = plain_surface(albedo, normal, 1.0);
    surface.sheen = SHEEN_TINTED * albedo + SHEEN_WHITE;
#else
    Surface surface = plain_surface(albedo, normal, clamp(roughness, LEAST_ROUGHNESS, 1.0));
    surface.metal = BRASS_METAL * v_metal_glow.x;
#if MOVING && SURFACE_FINE
    surface.coat = (1.0 - v_metal_glow.x) * ease(UNCOATED_ROUGHNESS, UNDER_COAT_ROUGHNESS, roughness);
    surface.coat_roughness = COAT_ROUGHNESS;
    surface.roughness = mix(surface.roughness, UNDER_COAT_ROUGHNESS, surface.coat);
#endif
#endif
    return surface;
}

// What a lobe mirrors. What little light reaches a corner also dims that.
vec3 surroundings(Lobe lobe, vec3 baked, float unoccluded) {
#if CLOTH
    // Its fibres hide what gloss there is under them.
    return vec3(0.0);
#elif REFLECTIONS
    return REFLECTION_GAIN * unoccluded * reflected_room(v_position, lobe.ray, lobe.roughness);
#else
    // Without the cube map, a bright half over a dark one is enough to tell brass from yellow paint.
    return baked * mix(FAKE_FLOOR_LIGHT, 1.0, ease(FAKE_HORIZON.x, FAKE_HORIZON.y, lobe.ray.y));
#endif
}

// The lamp's diffuse light is in the bake, so this is its highlight alone.
vec3 lamp_highlight(Shading shading, float unoccluded) {
    vec3 to_lamp = u_lamp_position - v_position;
    shading.diffuse = vec3(0.0);
    vec3 color = u_lamp_color * unoccluded * ease(LAMP_SHADE_M.x, LAMP_SHADE_M.y, to_lamp.y);
    return shade_light(shading, unit(to_lamp), color);
}

void main() {
    vec3 normal = unit(v_normal);
    vec3 to_eye = unit(u_eye - v_position);
    vec4 material = v_color_roughness;
#if TEXTURED
    vec4 pattern = texture(u_pattern, clamp(v_uv, -u_uv_reach, u_uv_reach), u_mip_bias);
    material *= pattern * vec4(vec3(u_pattern_gain), 2.0);
#endif
    vec3 albedo = mix(min(material.rgb, MAX_ALBEDO), vec3(CLAY_ALBEDO), u_clay);

    vec3 baked = baked_light(normal);
    vec3 ambient = baked + flash_light(normal);
    vec2 visibility = sun_visibility(normal);
    vec3 sun = u_sun.color * visibility.x * visibility.y;
#if CLOTH
    normal = gl_FrontFacing ? normal : -normal;
    ambient += sun * u_translucency * lambert(-normal, u_sun.to_light);
#endif
    float n_dot_l = dot(normal, u_sun.to_light);
    vec3 light = ambient + sun * max(n_dot_l, 0.0);

    Shading shading = begin_shading(surface_of(albedo, normal, material.a), to_eye);
    float unoccluded = min(SPECULAR_OCCLUSION_GAIN * luminance(baked), 1.0);
    Reflections around = Reflections(
        surroundings(shading.base, baked, unoccluded), surroundings(shading.coat, baked, unoccluded));
#if HIGHLIGHTS
    vec3 color = shade_environment(shading, ambient, around) + lamp_highlight(shading, unoccluded);
#if SUNLIT
    color += shade_light(shading, u_sun.to_light, sun);
#endif
#else
    vec3 color = shade_environment(shading, light, around);
#endif

#if !CLOTH
    float n_dot_v = shading.base.n_dot_v;
#if MOVING
    // A rim of light lifts a toy off a busy background.
    vec3 rim_light = (RIM_AMBIENT * baked + RIM_SUN * sun) * ease(RIM_FADE.x, RIM_FADE.y, n_dot_l);
    color += (albedo + RIM_WHITE) * (1.0 - v_metal_glow.x) * square(1.0 - n_dot_v) * (1.0 - n_dot_v) * rim_light;
#endif
    color += v_metal_glow.y * u_glow_gain * (material.rgb * mix(GLOW_AT_EDGE, 1.0, n_dot_v) - color);
    color = max(color, 0.0);
#endif

#if SHOW_LIGHT
    color = CLAY_ALBEDO * light;
#elif SHOW_TEXELS && !MOVING
    ivec2 texel = ivec2(v_light_uv * vec2(textureSize(u_light_map, 0)));
    color = texelFetch(u_light_map, texel, 0).rgb * (0.4 + 0.4 * float((texel.x + texel.y) & 1));
#elif SHOW_SHADOW
    color = vec3(visibility.y);
#endif
    frag_color = vec4(color, 1.0);
}
