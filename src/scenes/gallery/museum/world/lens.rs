//! The lens: its focus, shift and exposure. The camera track has channels for them, and any other camera parameters.

use crate::framework::{CameraMode, Frame};
use crate::render::depth_of_field::DepthOfField;
use crate::scenes::gallery::museum::params::LensParams;

/// In picture heights.
const MAX_BLUR_RADIUS: f32 = 0.014;

/// The lens in one frame.
#[derive(Clone, Copy)]
pub struct Lens {
    pub focus: DepthOfField,
    pub shift: f32,
    pub stops: f32,
}

impl Lens {
    pub fn new(frame: &Frame, params: &LensParams) -> Self {
        let [focus_m, blur, shift, stops] = match frame.camera_mode {
            CameraMode::Track => ["focus", "blur", "shift", "stops"].map(|name| frame.channel(name)),
            _ => [frame.camera.focus_distance(), params.blur, params.shift, params.stops],
        };
        let blur = if params.taps > 0 { blur } else { 0.0 };
        Self { focus: DepthOfField { focus_m, blur, max_radius: MAX_BLUR_RADIUS, taps: params.taps }, shift, stops }
    }
}
