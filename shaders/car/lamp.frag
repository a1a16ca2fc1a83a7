// A surface whose light is in its vertices: softboxes, dials, the mirror's stand.
#include "car/surface.glsl"

void main() {
    o_color = vec4(faded(v_color.rgb), 1.0);
}
