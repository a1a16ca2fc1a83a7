// The picture at half size, with the radius of each pixel's blur circle in alpha: negative in front of the focus.
#include "include/color.glsl"
#include "include/view.glsl"

uniform sampler2D u_picture;
uniform sampler2D u_depth;
uniform float u_focus_m;
uniform float u_blur;
uniform float u_max_radius;

in vec2 v_uv;
out vec4 frag_color;

void main() {
    // The thin lens equation gives a circle that grows with |1 - focus / distance|.
    float radius = u_blur * (1.0 - u_focus_m / linear_depth(texture(u_depth, v_uv).r));
    vec3 color = finite_or_black(texture(u_picture, v_uv).rgb);
    frag_color = vec4(color, clamp(radius, -u_max_radius, u_max_radius) * u_viewport.y);
}
