// Eight lines: from the eye to each corner of a view, and from each corner to the next.
#include "include/view.glsl"

const vec2 CORNERS[4] = vec2[](vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0));

uniform mat4 u_world_from_frustum;
uniform vec3 u_far_corner;

void main() {
    int end = gl_VertexID % 4, corner = (gl_VertexID / 4 + int(end == 3)) % 4;
    vec3 point = u_far_corner * vec3(CORNERS[corner], 1.0) * float(end != 0);
    gl_Position = project((u_world_from_frustum * vec4(point, 1.0)).xyz);
}
