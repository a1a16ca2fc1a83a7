// The inside of the cabin, with its windows open.
#include "car/surface.glsl"
#include "car/masks.glsl"
#include "car/circuits.glsl"

const vec3 HEADLINING = vec3(0.006, 0.006, 0.007);

void main() {
    frag_color = vec4(faded(HEADLINING * u_circuits[HOUSE]), 1.0);
    if (to_clear_glass(v_local, to_window(v_local, side_mask(v_local), top_mask(v_local))) < 0.0) {
        discard;
    }
}
