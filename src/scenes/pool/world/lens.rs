//! What the camera makes of the light: depth of field, bloom and the grade.

use crate::framework::{CameraMode, Frame, Grade};
use crate::geometry::math::{Vec3, mix, smoothstep, vec3};
use crate::render::bloom::Bloom;
use crate::render::depth_of_field::DepthOfField;
use crate::scenes::pool::params::{LensParams, SkyLanternParams};

/// In the air and in the water.
const EXPOSURE: [f32; 2] = [1.15, 1.25];
/// Factors on that, in the moonlight before the festival and at its height.
const FESTIVAL_EXPOSURE: [f32; 2] = [2.2, 0.7];
const ADAPTED_AT_M: f32 = 16.0;
/// The weights of the bloom's three widths. The picture gives up about as much as they add.
const BLOOM: [f32; 3] = [0.04, 0.03, 0.025];
/// In picture heights.
const WIDEST_BLUR: f32 = 0.011;
const FOCUS_TAPS: u32 = 24;

/// A thin lens that is focused on the camera's target.
pub fn depth_of_field(frame: &Frame, params: &LensParams) -> Option<DepthOfField> {
    let focus_m = frame.camera.focus_distance().max(0.1);
    let picture_height_m = 2.0 * focus_m * (0.5 * frame.camera.fov_deg.to_radians()).tan();
    let on_track = frame.camera_mode == CameraMode::Track;
    let aperture_m = params.aperture_m * if on_track { frame.channel("aperture") } else { 1.0 };
    let blur = 0.5 * aperture_m / picture_height_m;
    (params.off_track || on_track).then_some(DepthOfField { focus_m, blur, max_radius: WIDEST_BLUR, taps: FOCUS_TAPS })
}

pub fn bloom(glow: f32) -> Bloom {
    let [tight, wide, halo] = BLOOM.map(|weight| Vec3::repeat(weight * glow));
    Bloom { tight, wide, halo, ..Bloom::NONE }
}

/// The factor on the exposure, as the wave of light goes `lit_to_m` from the portal.
fn adaptation(params: &SkyLanternParams, lit_to_m: f32) -> f32 {
    let adapted = mix(FESTIVAL_EXPOSURE[0], FESTIVAL_EXPOSURE[1], smoothstep(0.0, ADAPTED_AT_M, lit_to_m));
    if params.enabled && params.adaptation { adapted } else { 1.0 }
}

pub fn grade(submerged: f32, festival: &SkyLanternParams, lit_to_m: f32) -> Grade {
    Grade {
        picture_gain: 0.91,
        exposure: mix(EXPOSURE[0], EXPOSURE[1], submerged) * adaptation(festival, lit_to_m),
        vignette: 0.75,
        spill: vec3(0.0, 0.04, 0.04),
        toe: 0.06,
        contrast: 0.1,
        lift: vec3(0.004, 0.008, 0.016),
        ..Grade::NEUTRAL
    }
}
