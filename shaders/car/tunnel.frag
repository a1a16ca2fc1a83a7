// A strip of the tunnel (src/scenes/car/content/tunnel.rs). v_color is its albedo and whether its light is tinted,
// v_data its light and the length of its panels, and v_uv the period and the length of its dashes.
#include "car/tunnel_light.glsl"

uniform sampler2D u_noise;

const float JOINT_M = 0.035;
const float COURSE_M = 0.375;

// Damp runs down the walls in streaks, which speed smooths away.
float stains(Along along) {
#if FINE
    vec4 noise = textureLod(u_noise, vec2(along.at_m / 7.5, 0.04 * (v_position.y - abs(v_position.z))), 0.0);
    return mix(0.1 + 1.1 * noise.r + 0.7 * noise.b, 1.0, ease(0.0, 0.3, along.width_m));
#else
    return 1.0;
#endif
}

void main() {
    Along along = along_tunnel();
    float joint = dashes(along, max(v_data.w, JOINT_M), JOINT_M) * step(JOINT_M, v_data.w);
    float course = line((fract((v_position.y - 0.4 * abs(v_position.z)) / COURSE_M) - 0.5) * COURSE_M, 0.007);
    vec3 albedo = v_color.rgb * stains(along) * (1.0 - 0.85 * joint) * (1.0 - 0.7 * course);
    vec3 lamp = v_data.rgb * mix(vec3(1.0), tint(along), v_color.a) * dashes(along, max(v_uv.x, 1.0), v_uv.y);
    vec3 color = albedo * tunnel_light_at(along, unit(v_normal)) + lamp * switched_on();
    frag_color = vec4(misted(color, along), 1.0);
}
