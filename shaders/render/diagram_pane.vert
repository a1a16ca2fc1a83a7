// A pane or a picture of a diagram.
#include "include/mesh.glsl"
#include "include/view.glsl"

out vec3 v_clip;
out vec2 v_uv;
out vec4 v_color;
flat out float v_shows_through;

const float NEAREST_M = 0.01;

void main() {
    v_clip = (u_clip_from_world * vec4(a_position, 1.0)).xyw;
    v_uv = a_uv;
    v_color = a_color;
    v_shows_through = a_data.x;
    // With this z there is no far plane, and the near one is at NEAREST_M.
    gl_Position = vec4(v_clip.xy, -NEAREST_M, v_clip.z);
}
