// Frosted crystal: clear where it faces the eye, so that what is inside shows, and luminous at its outline.
#include "include/view.glsl"
#include "gallery/collision/environment.glsl"

uniform vec3 u_origin;

in vec3 v_position;
in vec3 v_normal;
flat in vec3 v_spotlight;
out vec4 frag_color;

const vec3 FROST = vec3(0.42, 0.66, 0.72);
const float ROUGHNESS = 0.14;
const vec3 SPOTLIGHT = vec3(1.4);

void main() {
    vec3 normal = unit(v_normal);
    vec3 to_eye = unit(u_eye - u_origin - v_position);
    vec3 to_light = unit(v_spotlight - v_position);
    Surface surface = plain_surface(vec3(0.0), normal, ROUGHNESS);
    Shading shading = begin_shading(surface, to_eye);
    float rim = square(1.0 - saturate(dot(normal, to_eye)));
    vec3 around = exhibit_reflection(v_position, shading, surface);
    vec3 mirrored = shade_exhibit(v_position, shading, around) + around * (0.1 + 0.6 * rim);
    vec3 frost = FROST * (0.03 + 0.4 * rim + 0.1 * lambert(normal, to_light));
    frag_color = vec4(mirrored + frost + shade_light(shading, to_light, SPOTLIGHT), 0.3 + 0.5 * rim);
}
