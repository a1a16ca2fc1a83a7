// A ball of white metal, seen from far along z. It is lit by a probe, or by a light of 1 from the eye.
// With HEAD_ON it shows the probe itself along each normal, with alpha for blue.
#include "include/surface.glsl"

uniform samplerCube u_probe;
uniform vec2 u_center_px;
uniform float u_radius_px;
uniform float u_roughness;

out vec4 frag_color;

const vec3 TO_EYE = vec3(0.0, 0.0, 1.0);

void main() {
    vec2 xy = (gl_FragCoord.xy - u_center_px) / u_radius_px;
    Surface surface = plain_surface(vec3(1.0), unit(vec3(xy, sqrt(max(1.0 - dot(xy, xy), 0.0)))), u_roughness);
    surface.metal = 1.0;
    Shading shading = begin_shading(surface, TO_EYE);
#if HEAD_ON
    vec3 light = textureLod(u_probe, surface.normal, roughness_level(u_probe, u_roughness)).rga;
#elif PROBE
    vec3 light = shade_environment(shading, vec3(0.0), probe_reflections(shading, u_probe));
#else
    vec3 light = shade_light(shading, TO_EYE, vec3(1.0));
#endif
    frag_color = vec4(light * step(dot(xy, xy), 1.0), 1.0);
}
