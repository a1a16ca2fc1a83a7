// One triangle over the picture, at the far plane, with the direction of each corner.
#include "include/view.glsl"

out vec3 v_direction;

void main() {
    vec2 uv = vec2(gl_VertexID << 1 & 2, gl_VertexID & 2);
    v_direction = view_ray(uv);
    gl_Position = vec4(uv * 2.0 - 1.0, 1.0, 1.0);
    gl_ClipDistance[0] = 1.0;
}
