// The sun at a point of a room, in the room's coordinates. Define ROOM first: the room's centre on the plan, and its
// layer in the baked maps.
#include "include/view.glsl"

uniform float u_first_layer;
#define SHADOW_LAYER (ROOM.z - u_first_layer)
#include "include/shadow.glsl"

// The building and its furniture, with a layer for each style of room.
uniform Shadow u_shadow;
uniform sampler2DArrayShadow u_shadow_map;
uniform sampler2DArray u_shadow_depths;
// What moves, in the world's coordinates. It is read only with MOVING_SHADOW.
uniform Shadow u_moving;
uniform sampler2DShadow u_moving_map;
uniform float u_shadow_strength;
uniform vec3 u_sun;

// Without shadows the sun would flood the rooms, so this share of it stands in for what the windows let in.
const float UNSHADOWED_SUN = 0.12;
const float MOVING_BLUR_TEXELS = 0.9;

#if MOVING_SHADOW
float moving_shadow(vec3 world, vec3 normal, float noise) {
    vec3 at = shadow_coord(u_moving, world, normal).xyz;
#if SHADOW_TAPS > 1
    at.xy += rotation(TAU * noise)[0] * MOVING_BLUR_TEXELS / vec2(textureSize(u_moving_map, 0));
#endif
    return at == saturate(at) ? textureLod(u_moving_map, at, 0.0) : 1.0;
}
#endif

// What arrives of the sun, before the cosine. Shadows soften with distance unless SHADOW_TAPS is 1.
vec3 sunlight(vec3 p, vec3 normal) {
    float noise = temporal_noise(gl_FragCoord.xy);
    float lit = shadow_pcss(u_shadow, u_shadow_map, u_shadow_depths, p, normal, SHADOW_TAPS, noise);
#if MOVING_SHADOW
    lit *= moving_shadow(p + vec3(ROOM.x, 0.0, ROOM.y), normal, noise);
#endif
    return u_sun * mix(UNSHADOWED_SUN, lit, u_shadow_strength);
}
