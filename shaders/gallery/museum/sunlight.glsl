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
// What moves, in the world's coordinates. The count is 0 or 1.
uniform Shadow u_moving;
uniform sampler2DShadow u_moving_map;
uniform int u_moving_count;
uniform float u_shadow_strength;
uniform vec3 u_sun;

// Without shadows the sun would flood the rooms, so this share of it stands in for what the windows let in.
const float UNSHADOWED_SUN = 0.12;
const float MOVING_BLUR_TEXELS = 0.9;

float moving_shadow(vec3 world, vec3 normal, float noise) {
    vec3 at = shadow_coord(u_moving, world, normal).xyz;
#if SHADOW_TAPS > 1
    at.xy += rotation(TAU * noise)[0] * MOVING_BLUR_TEXELS / vec2(textureSize(u_moving_map, 0));
#endif
    return at == saturate(at) ? textureLod(u_moving_map, at, 0.0) : 1.0;
}

// What arrives of the sun, before the cosine. Shadows soften with distance unless SHADOW_TAPS is 1.
vec3 sunlight(vec3 p, vec3 normal) {
    float noise = temporal_noise(gl_FragCoord.xy);
    float lit = 0.0;
    // Half of all surfaces face away from the sun. A software driver skips a loop of no steps, but no `if`.
    for (int i = dot(normal, u_shadow.light.xyz) > -0.1 ? 0 : 1; i < 1; i++) {
        lit = shadow_pcss(u_shadow, u_shadow_map, u_shadow_depths, p, normal, SHADOW_TAPS, noise);
    }
    for (int i = lit > 0.0 ? 0 : 1; i < u_moving_count; i++) {
        lit *= moving_shadow(p + vec3(ROOM.x, 0.0, ROOM.y), normal, noise);
    }
    return u_sun * mix(UNSHADOWED_SUN, lit, u_shadow_strength);
}
