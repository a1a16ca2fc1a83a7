// The light that reaches a fragment, for all surfaces alike.
#include "include/lighting.glsl"
#include "gallery/room_light.glsl"
#include "gallery/varyings.glsl"

uniform sampler2DArrayShadow u_sun_shadow;
uniform float u_shadow_strength;
uniform vec3 u_sun;
uniform vec3 u_haze;

const float HAZE_PER_M = 0.0012;

vec3 fragment_to_eye() {
    return u_eye - vec3(v_room.x, 0.0, v_room.y) - v_position;
}

// From the fragment to the walls, along x and z.
vec2 wall_distances() {
    return vec2(u_half_length, HALF_WIDTH) - abs(v_position.xz);
}

Ambient fragment_ambient(vec3 normal) {
#if PIXEL_LIGHT
    Ambient ambient = ambient_at(v_position, normal, v_silk);
    return Ambient(ambient.sky, ambient.indirect + fill_light(v_position, normal) * v_finish.z);
#else
    return Ambient(v_sky, v_indirect);
#endif
}

// The share of the sun that arrives. The glazing's shadow softens with its drop; the furniture's is in a map.
float sun_share(vec3 normal) {
    float blur = 0.006 + 0.004 * (ROOF - v_position.y) + 0.0005 * length(fragment_to_eye());
    vec2 walls = wall_distances();
    float lit = sharp_glazing(on_roof(v_position), clamp(blur, 0.01, 0.25)) * step(-0.05, min(walls.x, walls.y));
    vec3 at = shadow_coordinates(v_position + 0.025 * normal) * 0.5 + 0.5;
    return lit * mix(1.0, texture(u_sun_shadow, vec4(at.xy, v_room.z, at.z - 0.002)), u_shadow_strength);
}

struct Sparkle {
    vec3 diffuse;
    vec3 specular;
};

// By pixel. Where the light goes by vertex, `surface.vert` has added their diffuse part.
Sparkle spark_light(vec3 normal, vec3 mirrored) {
    Sparkle sum = Sparkle(vec3(0.0), vec3(0.0));
#if SPARKS
    for (int i = 0; i < SPARK_COUNT; i++) {
        vec3 to_spark, light = spark_at(i, v_position, to_spark);
        sum.diffuse += light * lambert(normal, to_spark);
        // A rational lobe, since a power for each spark would cost more than all the rest.
        sum.specular += light * 9.0 / square(1.0 + 45.0 * (1.0 - dot(mirrored, to_spark)));
    }
#endif
    return sum;
}

// Haze and shafts between the fragment and the eye.
vec3 through_air(vec3 radiance) {
#if PIXEL_LIGHT
    vec3 dust = shafts(v_position, v_room.xy);
#else
    vec3 dust = v_shafts;
#endif
    float haze = min(HAZE_PER_M * length(fragment_to_eye()), 0.3);
    return clamp(mix(radiance, u_haze, haze) + dust, 0.0, 40.0);
}
