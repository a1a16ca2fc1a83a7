// The light of the court apart from the flames' rays and the flashlight: what light_bake.rs has baked, the moon, and
// the sky lanterns.
#include "include/lighting.glsl"
#include "include/shadow.glsl"
#include "pool/layout.glsl"

uniform float u_lanterns;
uniform float u_sky;
uniform float u_moon;
uniform Shadow u_moon_shadow;
uniform sampler2DShadow u_moon_shadow_map;
// xyz: the light vector; w: the sum of the irradiances. Its outermost texels lie on the faces of the lit box.
uniform sampler3D u_sky_lantern_light;
uniform float u_sky_lanterns;

const vec3 FLOODLIGHT = vec3(1.0, 0.58, 0.28);
// The baked glow beside the flames' rays.
const float GLOW_GAIN = 0.56;
// The share of the sky from which a point counts as in the open.
const float OPEN_SKY = 0.3;

// Plain light for looking at shapes.
vec3 work_light(vec3 normal) {
    return vec3(0.3, 0.32, 0.36) * (0.8 + 0.45 * dot(normal, vec3(0.45, 0.75, 0.48)));
}

// The bake is too coarse for the shade where a wall meets the floor.
float foot_occlusion(vec3 position) {
    return mix(0.6, 1.0, ease(0.0, 0.3, position.y));
}

// The sky is brightest overhead and round the moon.
vec3 sky_light(vec3 normal, float sky_share) {
    return SKY_BLUE * u_sky * (1.35 * sky_share + 0.06) * (0.8 + 0.3 * normal.y + 0.15 * dot(normal, TO_MOON));
}

vec3 moonlight(vec3 position, vec3 face) {
    return MOONLIGHT * u_moon * shadow_pcf(u_moon_shadow_map, shadow_coord(u_moon_shadow, position, face), 1);
}

// What does not cancel in the light vector is directed. The rest comes from all round the horizon.
float sky_lantern_light(vec3 position, vec3 normal, float sky_share) {
    if (u_sky_lanterns == 0.0) {
        return 0.0;
    }
    vec3 points = vec3(textureSize(u_sky_lantern_light, 0));
    vec3 in_grid = (position - LIT_MIN) / LIT_SIZE * (points - 1.0);
    vec4 light = textureLod(u_sky_lantern_light, (in_grid + 0.5) / points, 0.0);
    float all_round = (light.w - length(light.xyz)) * (1.0 - square(normal.y)) / PI;
    return u_sky_lanterns * (max(dot(light.xyz, normal), 0.0) + all_round) * ease(-0.1, OPEN_SKY, sky_share);
}

// How much of the basin's own light falls on a surface.
float basin_glow(vec3 position, vec3 normal) {
    vec3 to_basin = unit(vec3(-position.x, -3.0 - position.y, -0.6 * position.z));
    return 0.05 * exp(-0.25 * distance_to_basin(position.xz) - 0.12 * position.y) * lambert(normal, to_basin);
}
