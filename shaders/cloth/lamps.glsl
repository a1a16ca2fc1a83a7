// The studio's three lamps, their shadows, and the back light's beam in the air.
#include "include/hash.glsl"
#include "include/shadow.glsl"
#include "include/view.glsl"

struct Spot {
    vec3 position;
    vec3 direction;
    vec3 color;  // at 5 m
    vec2 cone;   // the cosines between which it fades in
};

uniform Spot u_key;
uniform Spot u_back;
uniform vec3 u_to_fill;
uniform vec3 u_fill_color;
uniform float u_beam;

const vec3 BEAM_COLOR = vec3(1.0, 0.78, 0.58) * 0.255;
// The beam's radius for each metre from the lamp.
const float BEAM_SPREAD = 0.24;

// The share of a lamp's colour that arrives at a point, shadows aside.
float spot_strength(Spot lamp, vec3 point) {
    vec3 away = point - lamp.position;
    return smoothstep(lamp.cone.x, lamp.cone.y, dot(unit(away), lamp.direction)) * 25.0 / max(dot(away, away), 1.0);
}

// The light scattered towards the eye in front of `point`. No marching: the cone is judged by the view ray's
// closest approach to its axis.
float beam(vec3 point) {
    vec3 ray = unit(point - u_eye), from_lamp = u_eye - u_back.position;
    float slant = dot(ray, u_back.direction);
    float nearest_m = (slant * dot(u_back.direction, from_lamp) - dot(ray, from_lamp)) / max(1.0 - slant * slant, 0.05);
    nearest_m = max(nearest_m, 0.0);
    vec3 nearest = from_lamp + ray * nearest_m;
    float along_m = max(dot(nearest, u_back.direction), 0.3);
    float radius_m = BEAM_SPREAD * along_m;
    vec3 miss = (nearest - u_back.direction * along_m) / radius_m;
    float q = dot(miss, miss), side = dot(miss, unit(cross(ray, u_back.direction)));
    float shafts = 0.78 + 0.12 * sin(7.0 * side + 1.0) + 0.07 * sin(16.3 * side) + 0.03 * sin(37.0 * side);
    float reached = smoothstep(-1.5, 1.5, (distance(point, u_eye) - nearest_m) / radius_m);
    // Haze right before the lens would lay a grey veil over the whole picture.
    reached *= smoothstep(0.5, 4.5, nearest_m);
    return u_beam * shafts * reached * exp(-q * (0.5 + 0.6 * q)) / (1.0 + 0.25 * along_m * along_m);
}

#if SHADOW_TAPS > 0
uniform sampler2DShadow u_key_shadow;
uniform sampler2DShadow u_back_shadow;
uniform mat4 u_key_shadow_from_world;
uniform mat4 u_back_shadow_from_world;

// `radius` is a share of the map, and `pixel` turns the filter.
float filtered_shadow(sampler2DShadow map, vec4 coord, float radius, int taps, vec2 pixel) {
#if SHADOW_TAPS == 1
    return shadow_tap(map, coord);
#else
    return shadow_disc(map, coord, radius, taps, TAU * pixel_noise(pixel));
#endif
}

float key_shadow(vec3 point, float radius, vec2 pixel) {
    return filtered_shadow(u_key_shadow, u_key_shadow_from_world * vec4(point, 1.0), radius, SHADOW_TAPS, pixel);
}

float back_shadow(vec3 point, float radius, vec2 pixel) {
    vec4 coord = u_back_shadow_from_world * vec4(point, 1.0);
    return filtered_shadow(u_back_shadow, coord, radius, (SHADOW_TAPS + 1) / 2, pixel);
}

// How far a look-up must stand off its surface, in metres: a texel and the filter's reach, 5 m from the lamp.
float shadow_stand_off(float radius) {
    return 0.003 + 3.4 / float(textureSize(u_key_shadow, 0).x) + (SHADOW_TAPS > 1 ? 3.4 * radius : 0.0);
}
#else
float key_shadow(vec3 point, float radius, vec2 pixel) { return 1.0; }
float back_shadow(vec3 point, float radius, vec2 pixel) { return 1.0; }
float shadow_stand_off(float radius) { return 0.0; }
#endif

// The share of a surface's sky that a sphere (centre and radius) leaves open.
float sphere_openness(vec4 sphere, vec3 point, vec3 normal) {
    vec3 to_centre = sphere.xyz - point;
    float facing = saturate(0.8 * dot(normal, unit(to_centre)) + 0.2);
    return 1.0 - facing * min(sphere.w * sphere.w / max(dot(to_centre, to_centre), 1e-6), 1.0);
}
