// Lays a quad round a capsule in the picture's own pixels.
#include "include/view.glsl"

layout(location = 0) in vec2 a_corner;
layout(location = 5) in vec4 a_position_radius;
layout(location = 6) in vec3 a_streak;
layout(location = 7) in vec3 a_color;

uniform float u_focus_m;
uniform float u_blur;

// In radii from the capsule's middle, along it and across it.
out vec2 v_offset;
flat out float v_half_length;
flat out vec3 v_color;

const float MIN_RADIUS_PIXELS = 1.1;
// The widest blur circle, as a share of the picture's height.
const float MAX_BLUR = 0.03;
// A streak that points at the eye is cut off at this share of its middle's depth.
const float NEAREST_END = 0.5;

void main() {
    vec4 middle = project(a_position_radius.xyz + 0.5 * a_streak);
    vec4 end = u_clip_from_world * vec4(a_position_radius.xyz, 1.0);
    float depth_m = max(middle.w, 1e-3);
    vec2 half_axis = (end.xy / max(end.w, NEAREST_END * depth_m) - middle.xy / depth_m) * 0.5 * u_viewport;
    float half_length = length(half_axis);
    vec2 along = half_length > 1e-3 ? half_axis / half_length : vec2(1.0, 0.0);

    float true_radius = a_position_radius.w * u_clip_from_view[1][1] * 0.5 * u_viewport.y / depth_m;
    float circle = min(u_blur * abs(1.0 - u_focus_m / depth_m), MAX_BLUR) * u_viewport.y;
    float radius = max(max(true_radius, circle), MIN_RADIUS_PIXELS);
    // The same light is spread over the larger capsule.
    v_color = a_color * true_radius * (true_radius + half_length) / (radius * (radius + half_length));
    v_half_length = half_length / radius;
    v_offset = a_corner * vec2(v_half_length + 1.0, 1.0);

    vec2 pixels = radius * (v_offset.x * along + v_offset.y * vec2(-along.y, along.x));
    gl_Position = middle + vec4(pixels * 2.0 / u_viewport * middle.w, 0.0, 0.0);
}
