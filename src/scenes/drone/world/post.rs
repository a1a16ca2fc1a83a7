//! The playroom's settings for the frame's tail: occlusion, depth of field, bloom and grade.

use super::hour::Hour;
use crate::framework::Grade;
use crate::geometry::math::{Vec3, vec3};
use crate::render::bloom::Bloom;
use crate::render::depth_of_field::DepthOfField;
use crate::render::occlusion::Occlusion;
use crate::scenes::drone::params::DroneParams;
use crate::scenes::drone::sim::camera::Lens;

/// The light map holds the wide shade already. This adds the creases that are finer than its texels, and the toys.
pub const OCCLUSION: Occlusion = Occlusion { radius_m: 0.14, strength: 0.8 };
pub const BLOOM: Bloom =
    Bloom { cap: 30.0, tight: vec3(0.035, 0.035, 0.035), wide: vec3(0.05, 0.04, 0.03), ..Bloom::NONE };

pub fn depth_of_field(lens: &Lens, params: &DroneParams) -> DepthOfField {
    let blur = if params.depth_of_field { lens.blur } else { 0.0 };
    DepthOfField { focus_m: lens.focus_m, blur, max_radius: 0.017, taps: 36 }
}

pub fn grade(lens: &Lens, hour: &Hour) -> Grade {
    Grade {
        picture_gain: 0.93,
        exposure: lens.exposure * hour.exposure,
        saturation: hour.saturation,
        vignette: 0.85,
        spill: Vec3::repeat(0.03),
        toe: 0.03,
        contrast: hour.contrast,
        gain: vec3(1.0, 1.0, 0.99),
        lift: vec3(0.008, 0.012, 0.028),
        ..Grade::NEUTRAL
    }
}
