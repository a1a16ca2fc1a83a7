// A part of the coupé whose finish is in its vertices.
#include "car/light.glsl"
#include "car/plain.glsl"

void main() {
    vec3 normal = unit(v_normal);
    vec3 colour = finished(light_at(normal, normal, v_data.x), v_color.rgb, v_data.y, v_data.z, v_data.w, v_color.a);
    frag_color = vec4(faded(colour), 1.0);
}
