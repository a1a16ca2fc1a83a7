// The theatre, which is in world space already. content/recipes.rs says what a vertex holds.
#include "cloth/baked.glsl"
#include "cloth/constants.glsl"
#include "cloth/wire.glsl"
#include "include/mesh.glsl"

out vec3 v_uv_layer;
out vec4 v_color_haze;
out vec4 v_light_glow;
#if SURFACE_FINE
out vec3 v_position;
out vec4 v_normal_roughness;
out vec4 v_to_light_metal;
#endif

// The cheap form has no sheen, and makes velvet this much brighter instead.
const float PILE_GAIN = 1.9;

// The boards leave this share of the light at the foot of the scenery, and stop mattering at this height.
const float FLOOR_OCCLUSION = 0.35;
const float FLOOR_REACH_M = 0.45;

float floor_occlusion(vec3 position) {
    return mix(FLOOR_OCCLUSION, 1.0, saturate(abs(position.y) / FLOOR_REACH_M));
}

void main() {
    float widening = wire_widening(a_position, a_data.x);
    vec3 position = a_position + a_normal * (a_data.x * (widening - 1.0));
    v_uv_layer = vec3(a_uv, a_data.z);
    v_color_haze = vec4(a_color.rgb / widening, haze(distance(position, u_eye)));
    v_light_glow = u_house * vec4(a_light * floor_occlusion(position), a_data.w);
#if SURFACE_FINE
    v_position = position;
    v_normal_roughness = vec4(a_normal, a_color.a);
    v_to_light_metal = vec4(a_to_light, 1.0 - a_data.y);
#else
    v_color_haze.rgb *= a_data.z == VELVET_LAYER ? PILE_GAIN : 1.0;
#endif
    gl_Position = project(position);
}
