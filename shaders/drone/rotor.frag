// The blur of a spinning propeller: a disc that is densest just behind each of its three blades.
#include "include/math.glsl"

uniform vec3 u_light;
uniform float u_opacity;

in vec2 v_uv;
out vec4 frag_color;

const float BLADES = 3.0;
const vec3 BLADE_COLOR = vec3(0.42, 0.45, 0.5);
const vec3 TIP_COLOR = vec3(1.0, 0.25, 0.03);
// The share of the disc that is covered: everywhere, and just behind a blade.
const vec2 COVER = vec2(0.03, 0.42);
// Fine rings, which the marks on the blades draw.
const float RINGS = 9.0;

void main() {
    vec2 p = 2.0 * v_uv - 1.0;
    float radius = length(p);
    float behind_blade = fract(atan(p.y, p.x + 1e-6) * BLADES / TAU);
    float disc = ease(1.0, 0.95, radius) * ease(0.1, 0.25, radius) * (0.8 + 0.2 * sin(TAU * RINGS * radius));
    vec3 albedo = mix(BLADE_COLOR, TIP_COLOR, ease(0.82, 0.86, radius));
    frag_color = vec4(u_light * albedo, 1.0) * u_opacity * disc * mix(COVER.x, COVER.y, power(behind_blade, 3.0));
}
