// One instance for each shell, from the outermost in, so that the depth test spares what hair already hides.
#include "include/mesh.glsl"
#include "include/view.glsl"

uniform int u_shells;

out vec3 v_root;
out vec3 v_position;
out vec3 v_normal;
out vec3 v_lay;
centroid out vec2 v_light_uv;
flat out vec4 v_color_pile;
// From 0 on the skin to 1 at the tips.
flat out float v_height;

const float DROOP = 0.3;
// Plush is ruffled this way and that, in waves of so many radians a metre.
const float RUFFLE = 0.42;
const float RUFFLE_WAVES = 62.0;

void main() {
    float pile_m = a_color.w;
    v_height = 1.0 - float(gl_InstanceID) / float(max(u_shells, 1));
    v_height *= float(min(u_shells, 1));
    vec3 phase = RUFFLE_WAVES * a_position;
    vec3 comb = RUFFLE * sin(phase.yzx + 1.7 * sin(0.7 * phase.zxy)) - vec3(0.0, DROOP, 0.0);
    comb -= a_normal * dot(comb, a_normal);
    v_root = a_position;
    v_position = a_position + pile_m * v_height * (a_normal + comb * v_height);
    v_normal = a_normal;
    v_lay = a_normal + 2.0 * comb * v_height;
    v_light_uv = a_data.xy;
    v_color_pile = a_color;
    gl_Position = project(v_position);
}
