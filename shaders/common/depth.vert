// A mesh's position alone, for shadow maps and stencil marks.
#include "include/mesh.glsl"
#include "include/view.glsl"

uniform mat4 u_world_from_model;

void main() {
    gl_Position = project((u_world_from_model * vec4(a_position, 1.0)).xyz);
}
