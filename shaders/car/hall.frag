// The hall and its furniture: plain, CONCRETE or TIMBER. v_uv holds the form factors of `hall_light_at`.
#include "include/surface.glsl"
#include "car/surface.glsl"
#include "car/hall_light.glsl"
#include "car/octahedral.glsl"

uniform sampler2D u_noise;
// What glossy things reflect, and its weight: none while the cube map itself is drawn.
uniform sampler2D u_surroundings;
uniform float u_gloss;

const vec2 FORMWORK_M = vec2(3.0, 1.3);
const float SLAT_PITCH_M = 0.15;

// Metres along a wall and up it, or over a slab.
vec2 on_surface(vec3 normal) {
    return abs(normal.y) > 0.7 ? v_position.xz : vec2(v_position.x + v_position.z, v_position.y);
}

// Cast in panels, each of its own shade, with the holes of the formwork's ties.
float concrete(vec2 p) {
    vec2 pixel = fwidth(p) * u_footprint + 1e-5;
    vec2 in_panel = (fract(p / FORMWORK_M) - 0.5) * FORMWORK_M;
    vec2 to_joint = 0.5 * FORMWORK_M - abs(in_panel);
    float joint = max(line_cover(to_joint.x, 0.008, pixel.x), line_cover(to_joint.y, 0.008, pixel.y));
    float shade = 0.85 + 0.3 * random(ivec2(floor(p / FORMWORK_M)), 3u);
#if FINE
    vec4 noise = texture(u_noise, p * vec2(0.21, 0.13));
    float to_tie = length(vec2(fract(in_panel.x + 0.5) - 0.5, abs(in_panel.y) - 0.35));
    shade *= (0.45 + 0.7 * noise.r + 0.4 * noise.b) * (1.0 - 0.7 * line_cover(to_tie, 0.025, pixel.y));
#endif
    return shade * (1.0 - 0.75 * joint);
}

// Upright slats with dark gaps between them.
float timber(vec2 p) {
    float slats = p.x / SLAT_PITCH_M;
    float pixel = fwidth(slats) * u_footprint + 1e-5;
    float own = random(ivec2(floor(slats), 0), 5u);
    float shade = (0.7 + 0.6 * own) * line_cover(fract(slats) - 0.5, 0.36, pixel);
#if FINE
    shade *= 0.5 + texture(u_noise, vec2(1.3 * p.x, 0.05 * p.y + own)).g;
#endif
    return band_limited(shade, 0.72, 0.7 * pixel);
}

void main() {
    vec3 normal = unit(v_normal);
    vec3 color = v_color.rgb;
#if CONCRETE
    color *= concrete(on_surface(normal));
#elif TIMBER
    color *= timber(on_surface(normal));
#endif
    vec3 light = hall_light_at(v_position, normal, v_uv) + car_lamps_at(v_position, normal);
#if FINE && !CONCRETE && !TIMBER
    Surface surface = plain_surface(color, normal, v_data.y);
    surface.metal = v_data.z;
    Shading shading = begin_shading(surface, unit(u_eye - v_position));
    vec3 around = u_gloss * octahedral_texture(u_surroundings, shading.base.ray);
    vec3 reflected = mix(around, light, 0.5 + 0.5 * v_data.y);
    frag_color = vec4(faded(shade_environment(shading, light, Reflections(reflected, vec3(0.0)))), 1.0);
#else
    frag_color = vec4(faded(color * light), 1.0);
#endif
}
