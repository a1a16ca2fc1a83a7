// Lily pads from below. They are let down through the surface, which would otherwise hide them.
#include "include/view.glsl"
#include "pool/court_motion.glsl"
#include "pool/medium.glsl"

out vec3 v_uv;
out vec3 v_light;
out vec3 v_fog;

const float DRAUGHT_M = 0.024;

void main() {
    vec3 position = moved_position() - vec3(0.0, DRAUGHT_M, 0.0);
    // The flower's light shines through the leaf.
    vec3 light = vec3(0.1, 0.17, 0.16) + vec3(0.8, 0.45, 0.2) * min(a_color.a, 1.2);
    v_uv = vec3(a_uv, a_data.x);
    v_light = light * transmittance(distance(u_eye, position));
    v_fog = scattered_light(u_eye, position);
    gl_Position = project(position);
}
