//! The lens: its focus, shift and exposure. The camera track has channels for them, and any other camera parameters.

use crate::framework::{CameraMode, Frame};
use crate::params::params;
use crate::render::depth_of_field::DepthOfField;

/// In picture heights.
const MAX_BLUR_RADIUS: f32 = 0.014;

params! {
    pub struct LensParams {
        /// Off the camera track: the radius of the blur far behind the camera's target, which is in focus.
        blur: f32 = 0.0 => "lens.blur", "Blur", 0.0..=0.03, "heights";
        /// Off the camera track: moves the lens up, so that a level camera sees the vault and columns stay upright.
        shift: f32 = 0.0 => "lens.shift", "Shift", -1.0..=1.0, "half heights";
        /// Off the camera track: adds to the exposure.
        stops: f32 = 0.0 => "lens.stops", "Exposure", -3.0..=3.0, "stops";
        /// Taps of the depth of field. With none, all is sharp.
        taps: u32 = 24 => "gallery.focus_taps", "Focus taps", 0..=64;
    }
}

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
