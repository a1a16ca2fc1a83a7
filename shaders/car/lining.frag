// The inside of the cabin, with its windows open.
#include "car/surface.glsl"
#include "car/masks.glsl"

void main() {
    frag_color = vec4(faded(vec3(0.004, 0.004, 0.005)), 1.0);
    if (to_clear_glass(v_position, to_window(v_position, side_mask(v_position), top_mask(v_position))) < 0.0) {
        discard;
    }
}
