// A picture shows its own radiance, untouched by the room's light, so that the four can be compared.
#include "include/view.glsl"

uniform sampler2D u_preview;
uniform sampler2D u_picture;
uniform float u_nearness;

in vec2 v_uv;
out vec4 frag_color;

const float LAMP = 0.85;
// Reading a finer mip level than the footprint asks for keeps the pictures crisp.
const float SHARPEN = -0.5;

void main() {
    vec3 picture = texture(u_picture, v_uv, min(SHARPEN, u_mip_bias)).rgb;
    vec3 radiance = mix(texture(u_preview, v_uv).rgb, picture, u_nearness);
    frag_color = vec4(LAMP * radiance, 0.0);
}
