// Gold and marble, in the hall's light and a faint spotlight.
#include "include/hash.glsl"
#include "include/view.glsl"
#include "gallery/collision/environment.glsl"

uniform vec3 u_origin;

in vec3 v_position;
in vec3 v_normal;
flat in vec4 v_color;
in vec3 v_surface;
flat in vec3 v_spotlight;
out vec4 frag_color;

const vec3 SPOTLIGHT = vec3(9.0, 7.0, 5.0);
const vec3 VELVET_SHEEN = vec3(0.02, 0.04, 0.11);

float veins(vec3 position) {
    vec2 p = vec2(position.z + 0.6 * position.x, position.y - 0.7 * position.x);
    float swirl = value_noise(2.3 * p, 1u) + 0.4 * value_noise(7.0 * p, 2u);
    return exp(-9.0 * abs(sin(2.1 * p.x + 3.0 * p.y + 3.4 * swirl))) * (0.2 + 0.6 * swirl);
}

void main() {
    float metal = v_surface.x;
    float ao = saturate(v_surface.y);
    float roughness = saturate(v_surface.z);
    vec3 normal = unit(v_normal);
    vec3 to_eye = unit(u_eye - u_origin - v_position);
    vec3 color = v_color.rgb + v_color.a * veins(v_position);

    Surface surface = plain_surface(color, normal, roughness);
    surface.metal = metal;
    // Velvet is the only thing that is wholly rough.
    surface.sheen = VELVET_SHEEN * step(0.9, roughness);
    surface.occlusion = ao;
    Shading shading = begin_shading(surface, to_eye);

    vec3 offset = v_spotlight - v_position;
    vec3 spotlight = shade_light(shading, unit(offset), SPOTLIGHT * ao / max(dot(offset, offset), 1.0));
    vec3 radiance = spotlight + shade_exhibit(v_position, shading, exhibit_reflection(v_position, shading, surface));
    frag_color = vec4(min(radiance, MAX_GLINT), 1.0);
}
