// A light that only the cube map sees. It fades towards its ends and upwards, and has a hard lower edge: the "horizon"
// that car photographers run along a flank to draw its shape.
#include "car/surface.glsl"

uniform float u_gain;

void main() {
    float edge = inside(0.03 - v_uv.y);
    float falloff = (1.0 - square(square(2.0 * v_uv.x - 1.0))) * square(1.0 - v_uv.y);
    frag_color = vec4(v_color.rgb * (u_gain * edge * falloff), 1.0);
}
