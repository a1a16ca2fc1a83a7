// A line with round ends, from the distance to its middle. A dark edge sets it off from a bright picture.
#include "render/diagram.glsl"

// Pixels to a pixel of the picture that the lengths below are chosen for.
uniform float u_scale;
uniform bool u_is_edge;

// The place in the picture, and 1 / w.
in vec3 v_place;
in vec2 v_offset_px;
in vec4 v_color;
// Whether it shows through, whether it is dotted, its length and half its width.
flat in vec4 v_style;
out vec4 frag_color;

const float DOT_PITCH_PX = 8.0;
const float DASH_PITCH_PX = 13.0;
const float DASH_PX = 6.0;
const float HIDDEN_OPACITY = 0.6;
const float HIDDEN_WIDTH = 0.7;
const float EDGE_PX = 2.2;
const float EDGE_OPACITY = 0.5;

// The distance to the nearest of a row of strokes.
float to_stroke(float along, float pitch, float stroke) {
    return max(abs(mod(along, pitch) - 0.5 * pitch) - 0.5 * stroke, 0.0);
}

void main() {
    float shown = max(in_sight(v_place.xy, 1.0 / v_place.z), v_style.x);
    float along = v_offset_px.x / u_scale;
    float gap = v_style.y > 0.5 ? to_stroke(along, DOT_PITCH_PX, 0.0)
                                : to_stroke(along, DASH_PITCH_PX, mix(DASH_PX, DASH_PITCH_PX, shown));
    float past_end = max(-v_offset_px.x, v_offset_px.x - v_style.z);
    float outside_px = length(vec2(max(gap * u_scale, past_end), v_offset_px.y));
    outside_px -= v_style.w * mix(HIDDEN_WIDTH, 1.0, shown);

    float opacity = u_opacity * v_color.a * mix(HIDDEN_OPACITY, 1.0, shown);
    vec4 edge = vec4(0.0, 0.0, 0.0, EDGE_OPACITY * opacity * ease(EDGE_PX * u_scale, 0.0, outside_px));
    frag_color = opacity * (u_is_edge ? edge : vec4(v_color.rgb, 1.0) * saturate(0.5 - outside_px));
}
