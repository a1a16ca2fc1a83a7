// What the sheet's two shaders share.
#include "cloth/lamps.glsl"
#include "include/silk.glsl"

uniform Silk u_silk;
uniform vec3 u_dye;

// The back light is there to shine through the silk. Its full reflection would outshine the key light's.
const float BACK_REFLECTION = 0.3;
const float AMBIENT = 0.01;

// The unshadowed light, on the viewer's side. `openness` is the share of the room that the point sees.
vec3 fill_light(Silk silk, SilkPoint p, float openness) {
    vec3 ambient = u_dye * AMBIENT * (0.7 + 0.3 * p.normal.y);
    return (u_fill_color * silk_reflected(silk, p, u_to_fill) * openness + ambient) * openness;
}
