// Three silks in the sun, on the mesh of render/silk.rs: v_color runs along the threads, v_data.x is a fold's depth,
// and v_data.w picks the dye.
#include "include/silk.glsl"
#include "lessons/set.glsl"

in vec2 v_uv;
out vec4 frag_color;

const vec3 DYES[3] = vec3[](vec3(0.45, 0.018, 0.02), vec3(0.62, 0.3, 0.015), vec3(0.008, 0.24, 0.25));
const vec3 TRIM = vec3(0.75, 0.66, 0.5);
// Metres down the sheet: the middle of the woven band, and half its width.
const vec2 BAND_M = vec2(1.6, 0.035);
// The sheet is thin, so it needs a longer step off itself than a solid prop does.
const float SHADOW_STEP_M = 0.02;

void main() {
    float side = gl_FrontFacing ? 1.0 : -1.0;
    SilkPoint p = silk_point(side * v_normal, v_color, unit(u_eye - v_position));
    float band = ease(0.005, -0.005, abs(v_uv.y - BAND_M.x) - BAND_M.y);
    vec3 dye = mix(DYES[clamp(int(v_data.w + 0.5), 0, 2)], TRIM, band);
    Silk silk = Silk(0.35 * dye, 1.0 * dye, 0.4 * sqrt(dye), vec3(0.03), 0.4 * dye, 1.5 * dye);

    vec3 sunny_side = p.normal * sign(dot(p.normal, u_sun.to_light));
    vec3 sun = u_sun.color * sunlight(v_position + SHADOW_STEP_M * sunny_side, sunny_side);
    vec3 light = sun * (silk_reflected(silk, p, u_sun.to_light) + silk_transmitted(silk, p, u_sun.to_light));
    float open = 1.0 - max(side * v_data.x, 0.0);
    frag_color = vec4(light + dye * ambient(p.normal) * open, 1.0);
}
