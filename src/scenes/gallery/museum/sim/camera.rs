//! The viewer, for which things are culled, and the camera that rises above it for the x-ray.

use super::culling::CullTest;
use crate::framework::{CameraMode, Frame};
use crate::geometry::camera::Camera;
use crate::geometry::math::{Vec3, mix, rotation, translation, unit_or, vec3};
use crate::geometry::view::View;
use crate::scenes::gallery::museum::content::plan::SKYLIGHT_HEIGHT_M;
use crate::scenes::gallery::museum::params::XrayParams;

pub const NEAR_M: f32 = 0.1;
pub const FAR_M: f32 = 600.0;
/// The x-ray draws the frusta at this height, just above the floor.
pub const OVERLAY_HEIGHT_M: f32 = 0.04;
// The raised camera, relative to the viewer.
const BEHIND_M: f32 = 60.6;
const ASIDE_M: f32 = 11.85;
const HEIGHT_M: f32 = 82.0;
const AHEAD_M: f32 = 27.0;
const FOV_DEG: f32 = 31.3;

/// Where the viewer stands until it has been anywhere else: before the sculpture hall, with three doorways in view.
pub fn first_viewer() -> Camera {
    Camera::new(vec3(48.05, 1.6, 17.3), vec3(48.05, 1.6, 27.0), 71.5)
}

/// The lens shifts upwards instead of the camera tilting, so that columns stay upright.
pub fn camera_view(frame: &Frame, xray: &XrayCamera, lens_shift: f32) -> View {
    let shift = if xray.is_scripted { 0.0 } else { lens_shift };
    let view = xray.grounded(frame).view(frame.size, frame.near_m(NEAR_M), FAR_M);
    View { clip_from_view: translation(Vec3::y() * -shift) * view.clip_from_view, ..view }
}

/// How far the camera has risen from the viewer into the x-ray.
#[derive(Clone, Copy)]
pub struct XrayCamera {
    /// 0 to 1.
    pub amount: f32,
    orbit_deg: f32,
    /// How many of the tests are shown so far.
    pub revealed: f32,
    pub viewer_is_still: bool,
    /// Whether the track has raised it. It then rises from the first viewer, wherever the track's camera is.
    is_scripted: bool,
}

impl XrayCamera {
    pub fn new(frame: &Frame, params: &XrayParams) -> Self {
        if frame.is_surveyed {
            return Self { amount: 0.0, orbit_deg: 0.0, revealed: 0.0, viewer_is_still: true, is_scripted: false };
        }
        if frame.camera_mode == CameraMode::Track && params.on_track && !params.enabled {
            let [amount, orbit_deg, revealed] = ["xray", "orbit", "tests"].map(|name| frame.channel(name));
            return Self { amount, orbit_deg, revealed, viewer_is_still: true, is_scripted: amount > 0.0 };
        }
        let revealed = CullTest::ALL.len() as f32;
        Self {
            amount: params.enabled.into(),
            orbit_deg: 0.0,
            revealed,
            viewer_is_still: params.freeze,
            is_scripted: false,
        }
    }

    pub fn is_active(&self) -> bool {
        self.amount > 0.0
    }

    /// The camera before it rises.
    pub fn grounded(&self, frame: &Frame) -> Camera {
        if self.is_scripted { first_viewer() } else { frame.camera }
    }

    /// The camera on its way up: `amount` 0 leaves it as it is. One that is above the roofs already is left there.
    pub fn raise(&self, camera: Camera) -> Camera {
        let Self { amount, orbit_deg, .. } = *self;
        let eye: Vec3 = camera.eye.cast();
        if eye.y > SKYLIGHT_HEIGHT_M {
            return camera;
        }
        let forward = unit_or(vec3(camera.forward().x, 0.0, camera.forward().z), Vec3::z());
        let looked_at = vec3(eye.x, OVERLAY_HEIGHT_M, eye.z) + forward * AHEAD_M;
        let boom = Vec3::y() * HEIGHT_M - forward * (BEHIND_M + AHEAD_M) + Vec3::y().cross(&forward) * ASIDE_M;
        let above = looked_at + rotation(Vec3::y(), orbit_deg.to_radians()).transform_vector(&boom);
        let target = mix(eye + camera.forward() * AHEAD_M, looked_at, amount);
        Camera::new(mix(eye, above, amount * amount.sqrt()), target, mix(camera.fov_deg, FOV_DEG, amount.sqrt()))
    }
}
