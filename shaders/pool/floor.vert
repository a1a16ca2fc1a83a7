// The floor is flat and in place, so its position is all that it needs.
#include "include/mesh.glsl"
#include "include/view.glsl"

out vec2 v_xz;

void main() {
    v_xz = a_position.xz;
    gl_Position = project(a_position);
}
