// The cover: satin, lit by the same studio as the car under it. v_data.x is how deep in a fold the front lies.
#include "car/light.glsl"

// Satin's colour is in its highlights, as a metal's is.
const vec3 DYE = vec3(0.02, 0.13, 0.24);
const float ROUGHNESS = 0.3;
const vec3 SHEEN = vec3(0.015, 0.02, 0.03);
// The light is gone by this height, so the cover leaves into darkness.
const float DARK_FROM_M = 2.8;
const float DARK_BY_M = 6.0;

void main() {
    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 normal = unit(v_normal) * side;
    float ao = (1.0 - 0.75 * max(v_data.x * side, 0.0)) * mix(0.35, 1.0, ease(0.0, 0.45, v_position.y));
    Light light = light_at(normal, normal, ao);
    Surface satin = surface_at(light, DYE, ROUGHNESS);
    satin.metal = 1.0;
    satin.sheen = SHEEN;
    frag_color = vec4(faded(shade(light, satin) * ease(DARK_BY_M, DARK_FROM_M, v_position.y)), 1.0);
}
