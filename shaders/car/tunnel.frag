// A strip of the tunnel (src/scenes/car/content/tunnel.rs). v_color is its albedo and whether its light is tinted,
// v_data its light and the length of its panels, and v_uv the period and the length of its dashes.
#include "car/tunnel_light.glsl"

uniform sampler2D u_noise;

const float JOINT_M = 0.035;
const float COURSE_M = 0.375;
const float DIODE_PITCH_M = 0.125;
// A tinted dash that is shorter than this is an arch.
const float SHORT_DASH_M = 0.3;

// Damp runs down the walls, and soot lies along them. Speed smooths the first away, and leaves the second as streaks.
float stains(Along along, float girth_m) {
#if FINE
    vec4 damp = textureLod(u_noise, vec2(along.at_m / 7.5, 0.04 * girth_m), 0.0);
    vec4 soot = texture(u_noise, vec2(0.5, 0.35 * girth_m));
    float streaks = 2.6 * square(0.3 * soot.g + 0.45 * soot.b + 0.45 * soot.a);
    return streaks * mix(0.1 + 1.1 * damp.r + 0.7 * damp.b, 1.0, ease(0.0, 0.3, along.width_m));
#else
    return 1.0;
#endif
}

// An arch is a row of diodes, which the shutter draws out into lines. The mean is 1.
float diodes(float girth_m) {
#if FINE
    float rows = girth_m / DIODE_PITCH_M;
    float row = line_cover(fract(rows) - 0.5, 0.2, fwidth(rows) * u_footprint + 0.05) / 0.4;
    return mix(1.0, band_limited(row, 1.0, fwidth(rows)), step(v_uv.y, SHORT_DASH_M) * v_color.a);
#else
    return 1.0;
#endif
}

void main() {
    Along along = along_tunnel();
    float joint = dashes(along, max(v_data.w, JOINT_M), JOINT_M) * step(JOINT_M, v_data.w);
    // Roughly the way round the section, from the kerb to the crown.
    float girth_m = v_position.y - 0.8 * abs(v_position.z);
    float course = line((fract(girth_m / COURSE_M) - 0.5) * COURSE_M, 0.007);
    vec3 albedo = v_color.rgb * stains(along, girth_m) * (1.0 - 0.85 * joint) * (1.0 - 0.7 * course);
    vec3 lamp = v_data.rgb * mix(vec3(1.0), tint(along), v_color.a) * dashes(along, max(v_uv.x, 1.0), v_uv.y);
    vec3 color = albedo * tunnel_light_at(along, unit(v_normal)) + lamp * (diodes(girth_m) * switched_on());
    frag_color = vec4(misted(color, along), 1.0);
}
