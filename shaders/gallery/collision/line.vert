// A glowing line as a ribbon that faces the eye. Core OpenGL has no wide lines.
#include "include/view.glsl"

layout(location = 0) in vec2 a_corner;
layout(location = 5) in vec3 a_from;
layout(location = 6) in vec3 a_to;
layout(location = 7) in vec3 a_from_color;
layout(location = 8) in vec3 a_to_color;
layout(location = 9) in float a_half_width_m;

uniform vec3 u_origin;

out float v_across;
out vec3 v_color;

const float MIN_HALF_WIDTH_PIXELS = 1.0;
const float MAX_HALF_WIDTH_SHARE = 0.006;

void main() {
    vec3 end = u_origin + (a_corner.x < 0.0 ? a_from : a_to);
    float pixel_m = 2.0 * max(distance(end, u_eye), 0.01) / (u_clip_from_view[1][1] * u_viewport.y);
    float wanted_m = min(a_half_width_m, MAX_HALF_WIDTH_SHARE * u_viewport.y * pixel_m);
    // A line thinner than a pixel is drawn a pixel wide and dimmer, so that it does not break up.
    float half_width_m = max(wanted_m, MIN_HALF_WIDTH_PIXELS * pixel_m);
    v_color = (a_corner.x < 0.0 ? a_from_color : a_to_color) * wanted_m / half_width_m;
    // A line that passes right by the eye would slash across the picture.
    v_color *= ease(0.4, 1.6, distance(end, u_eye));
    v_across = a_corner.y;
    gl_Position = project(end + unit(cross(a_to - a_from, end - u_eye)) * half_width_m * a_corner.y);
}
