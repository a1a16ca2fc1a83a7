// The standing mirror's glass, blended over its reflection like the floor. It is made of bevelled panes, and has the
// dust and the wiping marks by which the eye finds a mirror's surface.
#include "car/surface.glsl"
#include "car/circuits.glsl"

uniform sampler2D u_noise;
uniform vec2 u_half_size;
uniform float u_reflectance;

const float PANES = 3.0;
const float BEVEL_M = 0.022;
// Float glass is green where the light takes a long way through it.
const vec3 GLASS_GREEN = vec3(0.55, 0.85, 0.78);
const float BEVEL_RADIANCE = 0.05;
const float DUST_RADIANCE = 0.022;

void main() {
    float pane_m = 2.0 * u_half_size.x / PANES;
    float to_joint = (0.5 - abs(fract((v_uv.x + u_half_size.x) / pane_m) - 0.5)) * pane_m;
    float to_edge = min(to_joint, u_half_size.y - abs(v_uv.y));
    float pixel_m = pixel_size_m() + 1e-6;
    float bevel = line_cover(to_edge, BEVEL_M, pixel_m);
    float joint = line_cover(to_edge, 0.004, pixel_m);
    vec4 noise = texture(u_noise, vec2(0.23, 0.11) * (v_uv + 0.6 * v_uv.yx));
    float dust = 0.12 + ease(0.45, 0.8, noise.r) * noise.b + 0.7 * ease(0.25, 0.0, to_edge) * noise.g;
    float glint = 0.15 + 2.0 * square(ease(0.3, 0.8, noise.g));
    vec3 light = GLASS_GREEN * (DUST_RADIANCE * dust + BEVEL_RADIANCE * bevel * glint) * u_circuits[HOUSE];
    frag_color = vec4(faded(light * (1.0 - joint)), 1.0 - u_reflectance * (1.0 - 0.4 * bevel) * (1.0 - joint));
}
