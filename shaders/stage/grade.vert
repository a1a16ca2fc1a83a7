// Hands the grade's numbers on, which is quicker than reading them as uniforms at every pixel.
#include "common/screen.glsl"

uniform float u_picture_gain, u_exposure, u_vignette, u_saturation, u_toe, u_contrast;
uniform vec3 u_spill, u_gain, u_lift;

flat out float v_picture_gain, v_exposure, v_vignette, v_saturation, v_toe, v_contrast;
flat out vec3 v_spill, v_gain, v_lift;

void main() {
    cover_viewport();
    v_picture_gain = u_picture_gain;
    v_exposure = u_exposure;
    v_vignette = u_vignette;
    v_saturation = u_saturation;
    v_toe = u_toe;
    v_contrast = u_contrast;
    v_spill = u_spill;
    v_gain = u_gain;
    v_lift = u_lift;
}
