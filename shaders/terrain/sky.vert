// One triangle over the picture, as deep as the land starts to dissolve. The depth test spares all nearer land.
#include "include/view.glsl"

uniform float u_sky_depth;
out vec3 v_ray;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    v_ray = view_ray(0.5 + 0.5 * corner);
    gl_Position = vec4(corner, u_sky_depth, 1.0);
    gl_ClipDistance[0] = 1.0;
}
