// The skylight from below: its glazing, filtered over the pixel.
#include "gallery/museum/shading.glsl"

uniform vec3 u_glass;

out vec4 frag_color;

void main() {
    vec2 q = v_position.xz;
    float towards_sun = 0.85 + 0.1 * q.y * sign(u_to_sun.z);
    vec3 sky = u_glass * towards_sun * glazing(q, 0.5 * u_footprint * fwidth(q) + 1e-3);
    frag_color = vec4(with_haze(sky + 0.08 * u_bounce + 0.1 * u_flat_light), 0.0);
}
