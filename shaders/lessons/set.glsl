// How the lessons' props are shaded, for a fragment shader after set.vert. See `lessons::set::Set`.
// A lesson that does not choose a `SurfaceModel` gets the cheap form, unfiltered: no prop is small and polished.
#ifndef SURFACE_FINE
#define SURFACE_FINE 0
#define SURFACE_FILTER 0
#define SURFACE_BLINN_PHONG 0
#endif
#include "include/shadow.glsl"
#include "include/surface.glsl"
#include "include/view.glsl"
#include "lessons/sky.glsl"

uniform Shadow u_shadow;
uniform sampler2DShadow u_shadow_map;
uniform sampler2D u_floor_occlusion;

in vec3 v_position;
in vec3 v_normal;
in vec3 v_color;
in vec4 v_data;  // gloss, metal, glow, tiles to a metre

// The props stand within this distance of the origin.
const float SET_RADIUS_M = 6.0;
// The fog begins outside the set, and has left a half at the second distance beyond that.
const vec2 FOG_M = vec2(5.0, 24.0);
// The floor's occlusion creeps this far up the props.
const float OCCLUSION_HEIGHT_M = 0.5;
const int SUNLIGHT_TAPS = 3;
const float JOINT_WIDTH = 0.008;
const float JOINT_DARKENING = 0.3;
const float GLAZE_ROUGHNESS = 0.36;
// Brass is tarnished, and so is not black where it has little to mirror.
const float TARNISH = 0.3;
// The share of the sun that the floor's occlusion leaves alone.
const float UNOCCLUDED_SUN = 0.7;
// The ground in a reflection: its share of the ambient light, and how far below the horizon it has all of the ray.
const float GROUND_SHARE = 0.5;
const float GROUND_SINE = -0.25;

struct Prop {
    vec3 position;
    vec3 normal;
    vec3 to_eye;
    vec3 albedo;
    float gloss;
    float metal;
};

// 1 on a line between tiles. A line that is thinner than a pixel fades.
float joint(vec2 tiles) {
    vec2 pixel = fwidth(tiles) + 1e-6;
    vec2 inside_px = (JOINT_WIDTH - abs(fract(tiles) - 0.5)) / pixel;
    vec2 cover = clamp(inside_px + 0.5, vec2(0.0), min(2.0 * JOINT_WIDTH / pixel, 1.0));
    return max(cover.x, cover.y);
}

Prop prop_surface() {
    vec3 albedo = v_color * (1.0 - JOINT_DARKENING * joint(v_position.xz * v_data.w));
    return Prop(v_position, unit(v_normal), unit(u_eye - v_position), albedo, v_data.x, v_data.y);
}

// The ground goes on past the far plane of the sun's view. There it is compared as if it lay on that plane.
vec4 within_far_plane(vec4 coord) {
    return vec4(coord.xy, min(coord.z, coord.w), coord.w);
}

// The share of the sun that reaches a point. The shadow-map lesson takes this apart.
float sunlight(vec3 position, vec3 normal) {
    return shadow_pcf(u_shadow_map, within_far_plane(shadow_coord(u_shadow, position, normal)), SUNLIGHT_TAPS);
}

float sky_visibility(Prop s) {
    float hidden = textureLod(u_floor_occlusion, 0.5 + 0.5 * s.position.xz / SET_RADIUS_M, 0.0).r;
    float on_floor = step(s.position.y, 0.01);
    float on_side = 0.7 * (1.0 - max(s.normal.y, 0.0)) * ease(OCCLUSION_HEIGHT_M, 0.0, s.position.y);
    return 1.0 - hidden * max(on_floor, on_side);
}

vec3 sun_and_sky(Shading shading, float lit, vec3 around) {
    vec3 sun = shade_light(shading, u_sun.to_light, u_sun.color * lit * mix(UNOCCLUDED_SUN, 1.0, shading.occlusion));
    return sun + shade_environment(shading, ambient(shading.base.normal), Reflections(around, around));
}

// The light that a surface sends to the eye, when `lit` is the share of the sun that reaches it.
vec3 shade(Prop s, float lit) {
    float open = sky_visibility(s);
    vec3 light = sun_and_sky(begin_matte_shading(s.albedo, s.normal, open), lit, vec3(0.0));
    // Most of the picture is the matte floor, which can skip the rest. With no filter there are no derivatives to take.
    if (s.gloss > 0.0) {
        Surface surface = plain_surface(s.albedo, s.normal, GLAZE_ROUGHNESS);
        surface.metal = s.metal * (1.0 - TARNISH);
        surface.occlusion = open;
        Shading shading = with_gloss(begin_shading(surface, s.to_eye), surface, s.gloss);
        vec3 ray = unit(shading.base.ray);
        light = sun_and_sky(shading, lit, mix(sky(ray), GROUND_SHARE * ambient(ray), ease(0.0, GROUND_SINE, ray.y)));
    }
    return light;
}

// Fades the ground into the horizon, so that it has no edge.
vec3 fogged(vec3 light, Prop s) {
    float beyond = max(length(s.position.xz) - FOG_M.x, 0.0) / FOG_M.y;
    return mix(haze(-s.to_eye), light, 1.0 / (1.0 + beyond * beyond));
}
