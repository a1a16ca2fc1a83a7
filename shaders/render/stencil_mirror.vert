// A mirror's outline, in world space.
#include "include/mesh.glsl"
#include "include/view.glsl"

// Just short of the far plane itself, which rounding could clip.
const float FAR_DEPTH = 0.999999;

void main() {
    gl_Position = project(a_position);
#if AT_FAR_PLANE
    // Empties the depth buffer inside the mirror.
    gl_Position.z = gl_Position.w * FAR_DEPTH;
#endif
}
