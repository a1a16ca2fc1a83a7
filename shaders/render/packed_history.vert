// What the blocks of a packed history share, and what changes evenly across them.
#include "common/screen.glsl"

// The history's size in pixels, and the frame's.
uniform vec2 u_size;
uniform vec2 u_frame_size;
// How far this frame was shifted, in its own pixels.
uniform vec2 u_jitter_px;
uniform float u_history_weight;

// The block's centre in the frame, counted from the first sample.
out vec2 v_in_frame;
out vec2 v_trust_uv;
flat out vec2 v_last_sample;
flat out vec2 v_size;
flat out vec2 v_block_uv;
flat out vec2 v_samples_per_pixel;
// What the history weighs against a sample at a pixel's very centre. Zero after a cut.
flat out float v_history_weight;

void main() {
    cover_viewport();
    v_samples_per_pixel = u_frame_size / u_size;
    v_in_frame = 2.0 * v_pixel * v_samples_per_pixel + u_jitter_px - 0.5;
    v_trust_uv = 2.0 * v_pixel / u_size;
    v_last_sample = u_frame_size - 1.0;
    v_size = u_size;
    v_block_uv = 1.0 / u_viewport;
    v_history_weight = u_history_weight;
}
