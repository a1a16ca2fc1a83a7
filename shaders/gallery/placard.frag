// A dark plate, and its gilding unless that is left to `placard_sharp.frag`.
#include "gallery/placard.glsl"

uniform float u_gilded;

out vec4 frag_color;

const vec3 PLATE = vec3(0.008, 0.009, 0.012);

void main() {
    vec4 gilt = gilding();
    frag_color = mix(vec4(PLATE * (0.6 + v_uv.y), 1.0) * u_plate, vec4(gilt.rgb, 1.0), gilt.a * u_gilded);
}
