// A surface whose light is in its vertices: the checks' markers.
#include "car/surface.glsl"

uniform float u_gain;

void main() {
    frag_color = vec4(faded(v_color.rgb * u_gain), 1.0);
}
