// The court in the flashlight's shadow map.
#include "include/view.glsl"
#include "pool/court_motion.glsl"

#if CUTOUT
out vec3 v_uv;
#endif

void main() {
    gl_Position = project(moved_position());
#if CUTOUT
    v_uv = vec3(a_uv, texture_layer(a_data.x));
#endif
}
