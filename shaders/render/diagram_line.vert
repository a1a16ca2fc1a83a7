// A line's rectangle, which comes in pixels. See `Diagram::rectangles`.
#include "include/mesh.glsl"

uniform vec2 u_viewport;

out vec3 v_place;
out vec2 v_offset_px;
out vec4 v_color;
flat out vec4 v_style;

void main() {
    v_place = vec3(a_position.xy / u_viewport, a_position.z);
    v_offset_px = a_uv;
    v_color = a_color;
    v_style = a_data;
    gl_Position = vec4(v_place.xy * 2.0 - 1.0, 0.0, 1.0);
}
