// The lights of render/light.rs.
#include "include/math.glsl"

struct DirectionalLight {
    vec3 to_light;
    vec3 color;
};

struct SpotLight {
    vec3 position;
    vec3 direction;
    vec3 color;
    float reference_m2;  // the squared distance at which `color` arrives
    float radius_m2;     // the source's squared radius
    vec2 cone;           // the cosines between which it fades in
};

// Nearer than this the light gets no brighter.
const float SPOT_NEAREST_M2 = 1.0;

// The inverse square law.
float spot_falloff(SpotLight light, vec3 position) {
    vec3 away = position - light.position;
    return light.reference_m2 / max(dot(away, away) + light.radius_m2, SPOT_NEAREST_M2);
}

// The share of the light's colour that arrives at a point, shadows aside.
float spot_strength(SpotLight light, vec3 position) {
    float cos_off_axis = dot(unit(position - light.position), light.direction);
    return smoothstep(light.cone.x, light.cone.y, cos_off_axis) * spot_falloff(light, position);
}
