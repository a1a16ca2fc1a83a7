// The light that reaches a fragment, for all surfaces alike.
#include "include/lighting.glsl"
#include "gallery/museum/room_light.glsl"
#include "gallery/museum/varyings.glsl"
#define SHADOW_LAYER v_room.z
#include "include/shadow.glsl"

// In the room's coordinates, with a layer for each style of room.
uniform Shadow u_shadow;
uniform sampler2DArrayShadow u_shadow_map;
uniform sampler2DArray u_shadow_depths;
uniform float u_shadow_strength;
uniform vec3 u_sun;
uniform vec3 u_haze;

const float HAZE_PER_M = 0.0012;
const float MAX_HAZE = 0.3;
const float BRIGHTEST = 40.0;
// The glazing's penumbra grows with the drop, by the sun's angular radius, and with the size of a pixel.
const float BLUR_M = 0.006;
const float BLUR_PER_DROP = 0.004;
const float BLUR_PER_DISTANCE = 0.0005;
const float MIN_BLUR_M = 0.01;
const float MAX_BLUR_M = 0.25;
// How far the sun reaches past a wall's face, into a doorway.
const float INTO_WALL_M = 0.05;
// The share of the sky's light that ambient occlusion leaves alone.
const float UNOCCLUDED_SKY = 0.3;

vec3 fragment_to_eye() {
    return u_eye - vec3(v_room.x, 0.0, v_room.y) - v_position;
}

// From the fragment to the walls, along x and z.
vec2 wall_distances() {
    return vec2(u_half_length, HALF_WIDTH_M) - abs(v_position.xz);
}

Ambient fragment_ambient(vec3 normal) {
#if PIXEL_LIGHT
    Ambient ambient = ambient_at(v_position, normal, v_silk);
    return Ambient(ambient.sky, ambient.indirect + fill_light(v_position, normal) * v_material.z);
#else
    return Ambient(v_sky, v_indirect);
#endif
}

// The share of the sun that passes the furniture, whose shadows soften with distance unless SHADOW_TAPS is 1.
float furniture_shadow(vec3 normal) {
    float noise = temporal_noise(gl_FragCoord.xy);
    return shadow_pcss(u_shadow, u_shadow_map, u_shadow_depths, v_position, normal, SHADOW_TAPS, noise);
}

// The share of the sun that arrives. The glazing's shadow is a formula, and softens with its drop.
float sun_visibility(vec3 normal) {
    float drop_m = SKYLIGHT_HEIGHT_M - v_position.y;
    float blur_m = BLUR_M + BLUR_PER_DROP * drop_m + BLUR_PER_DISTANCE * length(fragment_to_eye());
    blur_m = clamp(blur_m, MIN_BLUR_M, MAX_BLUR_M);
    vec2 walls = wall_distances();
    float lit = sharp_glazing(on_roof(v_position), blur_m) * step(-INTO_WALL_M, min(walls.x, walls.y));
    // Most of a room is under the roof, and can skip the taps.
    if (lit > 0.0) {
        lit *= mix(1.0, furniture_shadow(normal), u_shadow_strength);
    }
    return lit;
}

// Haze between the fragment and the eye.
vec3 with_haze(vec3 radiance) {
    float haze = min(HAZE_PER_M * length(fragment_to_eye()), MAX_HAZE);
    return clamp(mix(radiance, u_haze, haze), 0.0, BRIGHTEST);
}
