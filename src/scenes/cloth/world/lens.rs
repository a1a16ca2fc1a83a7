//! The settings of the post effects, which the stage applies.

use crate::framework::{CameraMode, Frame, Grade};
use crate::geometry::math::{Vec3, vec3};
use crate::render::bloom::Bloom;
use crate::render::depth_of_field::DepthOfField;
use crate::scenes::cloth::params::Rendering;

/// Off its track the camera's blur is this over the focus distance, which counts as at least the second.
const FREE_BLUR_M: f32 = 0.016;
const FREE_NEAREST_FOCUS_M: f32 = 1.5;
const FREE_EXPOSURE: f32 = 1.35;
/// The widest blur circle, as a share of the picture's height.
const MAX_BLUR: f32 = 0.014;
const BLOOM_CAP: f32 = 12.0;

pub fn depth_of_field(frame: &Frame, rendering: &Rendering) -> DepthOfField {
    let focus_m = frame.camera.focus_distance();
    let on_track = frame.camera_mode == CameraMode::Track;
    let blur = if on_track { frame.channel("blur") } else { FREE_BLUR_M / focus_m.max(FREE_NEAREST_FOCUS_M) };
    DepthOfField { focus_m, blur: blur * rendering.aperture, max_radius: MAX_BLUR, taps: rendering.focus_taps }
}

pub fn bloom(rendering: &Rendering) -> Option<Bloom> {
    let half = Vec3::repeat(0.5 * rendering.bloom);
    (rendering.bloom > 0.0).then_some(Bloom { cap: BLOOM_CAP, tight: half, wide: half, ..Bloom::NONE })
}

pub fn grade(frame: &Frame) -> Grade {
    Grade {
        exposure: if frame.camera_mode == CameraMode::Free { FREE_EXPOSURE } else { frame.channel("exposure") },
        vignette: 0.95,
        toe: 0.04,
        contrast: 0.1,
        spill: vec3(0.0, 0.022, 0.016),
        ..Grade::NEUTRAL
    }
}
