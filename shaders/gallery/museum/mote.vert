// A speck of dust, in a cube of air that repeats round the eye. Its disc is its blur circle, and at least a pixel.
#include "include/view.glsl"
#include "gallery/constants.glsl"

uniform vec3 u_origin;
uniform float u_half_length;
uniform float u_time;
uniform float u_dust;
uniform float u_focus_m;
uniform float u_blur;
uniform float u_max_radius;

out vec2 v_on_disc;
// In the room's coordinates, and the share of the disc that it covers.
flat out vec4 v_position_cover;

const vec3 DRAUGHT_M_S = vec3(0.035, -0.012, 0.02);
const float EDDY_M = 0.12;
const float EDDY_RAD_S = 0.5;
// Most are of the first size, and a few of the second.
const vec2 RADIUS_M = vec2(0.0011, 0.0032);
const float LEAST_RADIUS_PX = 1.2;
const float NEAREST_M = 0.3;
// A flake flashes as it turns.
const float TUMBLE_RAD_S = 2.5;

void main() {
    vec3 home = random3(ivec2(gl_InstanceID, 0), 1u);
    vec3 own = random3(ivec2(gl_InstanceID, 1), 1u);
    vec3 drift = DRAUGHT_M_S * u_time + EDDY_M * sin(EDDY_RAD_S * u_time * own + TAU * own.yzx);
    vec3 from_eye = (fract(home + (drift - u_eye) / (2.0 * MOTE_REACH_M)) * 2.0 - 1.0) * MOTE_REACH_M;
    vec3 position = u_eye + from_eye - u_origin;
    vec4 clip = project(u_eye + from_eye);

    // Radii are in picture heights.
    float depth_m = max(clip.w, NEAREST_M);
    float own_radius = 0.5 * u_clip_from_view[1][1] * mix(RADIUS_M.x, RADIUS_M.y, square(square(own.x))) / depth_m;
    float blur = min(u_blur * abs(1.0 - u_focus_m / depth_m), u_max_radius);
    float radius = max(own_radius + blur, LEAST_RADIUS_PX / u_viewport.y);
    float flash = 0.3 + square(sin(TUMBLE_RAD_S * u_time * own.y + TAU * own.z));
    float fade = ease(MOTE_REACH_M, 0.7 * MOTE_REACH_M, length(from_eye)) * ease(NEAREST_M, 2.0 * NEAREST_M, clip.w);
    bool is_in_room = abs(position.x) < u_half_length && abs(position.z) < HALF_WIDTH_M;

    v_on_disc = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0;
    v_position_cover = vec4(position, u_dust * flash * fade * square(own_radius / radius));
    float size = is_in_room && fade > 0.0 ? 2.0 * radius * clip.w : 0.0;
    gl_Position = clip + vec4(v_on_disc * vec2(u_viewport.y / u_viewport.x, 1.0) * size, 0.0, 0.0);
}
