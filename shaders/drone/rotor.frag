// The blur of a spinning propeller: a disc that is densest just behind each of its three blades.
#include "include/math.glsl"

uniform vec3 u_light;
uniform float u_opacity;

in vec2 v_uv;
out vec4 frag_color;

void main() {
    vec2 p = 2.0 * v_uv - 1.0;
    float radius = length(p), behind_blade = fract(atan(p.y, p.x + 1e-6) * 3.0 / TAU);
    float disc = ease(1.0, 0.95, radius) * ease(0.1, 0.25, radius);
    vec3 albedo = mix(vec3(0.16 + 0.05 * sin(40.0 * radius)), vec3(0.9, 0.2, 0.02), ease(0.82, 0.86, radius));
    frag_color = vec4(u_light * albedo, 1.0) * u_opacity * disc * (0.1 + 0.5 * power(behind_blade, 3.0));
}
