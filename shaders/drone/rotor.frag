// The blur of a spinning propeller: a disc that is densest just behind each of its two blades.
#include "include/math.glsl"

uniform vec3 u_light;
uniform float u_opacity;

in vec2 v_uv;
out vec4 frag_color;

void main() {
    vec2 p = 2.0 * v_uv - 1.0;
    float radius = length(p), behind_blade = fract(atan(p.y, p.x + 1e-6) / PI);
    float disc = ease(1.0, 0.95, radius) * ease(0.1, 0.25, radius);
    vec3 albedo = mix(vec3(0.8, 0.75, 0.66), vec3(0.8, 0.22, 0.03), ease(0.76, 0.8, radius));
    frag_color = vec4(u_light * albedo, 1.0) * u_opacity * disc * (0.1 + 0.5 * power(behind_blade, 3.0));
}
