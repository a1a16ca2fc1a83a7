// A painting under its picture light, which falls off from the top.
#include "gallery/museum/shading.glsl"

uniform sampler2DArray u_paintings;
uniform float u_ornament;

out vec4 frag_color;

const vec3 PICTURE_LIGHT = vec3(1.1, 0.95, 0.75);

void main() {
    float mirrored = step(float(PAINTINGS), v_variant);
    vec3 at = vec3(mix(v_uv.x, 1.0 - v_uv.x, mirrored), v_uv.y, v_variant - float(PAINTINGS) * mirrored);
    vec3 root = texture(u_paintings, at, u_mip_bias).rgb;
    vec3 albedo = mix(vec3(0.3, 0.26, 0.2), root * root, u_ornament);
    vec3 normal = unit(v_normal);
    Ambient ambient = fragment_ambient(normal);
    vec3 light = ambient.sky + ambient.indirect + PICTURE_LIGHT * u_lamp * (0.5 + 0.7 * v_uv.y);
    frag_color = vec4(with_haze(albedo * (light + sunlight(v_position, normal) * lambert(normal, u_to_sun))), 0.0);
}
