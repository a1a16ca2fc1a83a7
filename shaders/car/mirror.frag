// The wall mirror's glass and the line of light round it, blended over its reflection like the floor.
#include "car/surface.glsl"

uniform vec2 u_half_size;
uniform float u_reflectance;

const float INSET_M = 0.05;
const float CORNER_M = 0.07;

void main() {
    vec2 beyond = abs(v_uv) - (u_half_size - INSET_M - CORNER_M);
    float to_line = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - CORNER_M;
    vec3 haze = vec3(0.003, 0.006, 0.008) * (1.0 + 0.5 * max(v_position.y, 0.0));
    vec3 light = haze + vec3(1.0, 0.86, 0.68) * (0.9 * line(to_line, 0.007) + 0.07 * exp(-22.0 * abs(to_line)));
    frag_color = vec4(faded(light), 1.0 - u_reflectance * inside(to_line));
}
