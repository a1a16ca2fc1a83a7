//! The camera's lens: a thin one before a full-frame sensor, which keeps the car in focus.

use crate::framework::{CameraMode, Frame};
use crate::geometry::bounds::Aabb;
use crate::geometry::math::Vec3;
use crate::render::depth_of_field::DepthOfField;
use crate::scenes::car::params::LensParams;

const SENSOR_HEIGHT_M: f32 = 0.024;
/// The focus lies no farther than this behind the nearest point of the box round the car.
const FOCUS_DEPTH_M: f32 = 0.9;
const NEAREST_FOCUS_M: f32 = 0.3;
/// From close by the lens is stopped down to this blur, in picture heights, or the car itself would be soft.
const MOST_BLUR: f32 = 0.0105;
const MAX_RADIUS: f32 = 0.014;
const TAPS: u32 = 28;

pub fn depth_of_field(frame: &Frame, params: &LensParams, car: &Aabb) -> Option<DepthOfField> {
    let eye: Vec3 = frame.camera.eye.cast();
    let to_car_m = car.distance(eye).max(0.0) + FOCUS_DEPTH_M;
    // A camera that is flown has no target of its own.
    let to_target_m = (frame.camera.target - frame.camera.eye).norm() as f32;
    let focus_m = if frame.camera_mode == CameraMode::Free { to_car_m } else { to_car_m.min(to_target_m) };
    let focus_m = focus_m.max(NEAREST_FOCUS_M);
    let height_per_m = 2.0 * (0.5 * frame.camera.fov_deg).to_radians().tan();
    let aperture_m = SENSOR_HEIGHT_M / height_per_m / params.f_number;
    // What is infinitely far is spread over the aperture, as that looks in the plane of focus.
    let blur = (0.5 * aperture_m / (focus_m * height_per_m)).min(MOST_BLUR);
    params.enabled.then_some(DepthOfField { focus_m, blur, max_radius: MAX_RADIUS, taps: TAPS })
}
