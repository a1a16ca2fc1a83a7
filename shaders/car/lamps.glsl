// The key light and the rim light. SHADOWS of them have a shadow map.
#include "include/shadow.glsl"

uniform vec3 u_key_position;
uniform vec3 u_key_colour;
uniform sampler2DShadow u_key_shadow;
uniform mat4 u_key_shadow_from_world;

uniform vec3 u_rim_position;
uniform vec3 u_rim_colour;
uniform sampler2DShadow u_rim_shadow;
uniform mat4 u_rim_shadow_from_world;

vec3 key_light_at(vec3 p) {
#if SHADOWS >= 1 && FINE
    return u_key_colour * shadow_box(u_key_shadow, u_key_shadow_from_world * vec4(p, 1.0), 2);
#elif SHADOWS >= 1
    return u_key_colour * shadow_tap(u_key_shadow, u_key_shadow_from_world * vec4(p, 1.0));
#else
    return u_key_colour;
#endif
}

vec3 rim_light_at(vec3 p) {
#if SHADOWS >= 2
    return u_rim_colour * shadow_tap(u_rim_shadow, u_rim_shadow_from_world * vec4(p, 1.0));
#else
    return u_rim_colour;
#endif
}
