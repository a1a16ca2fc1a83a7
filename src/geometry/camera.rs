//! Where the viewer stands and looks. Positions are f64, so that an endless world does not shake.

use super::math::{DVec3, Vec3, mix, rotation, unit_or};
use super::view::{self, View};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub eye: DVec3,
    pub target: DVec3,
    /// Vertical field of view.
    pub fov_deg: f32,
    /// Positive leans the camera's top to the right.
    pub roll_deg: f32,
}

impl Camera {
    pub fn new(eye: Vec3, target: Vec3, fov_deg: f32) -> Self {
        Self { eye: eye.cast(), target: target.cast(), fov_deg, roll_deg: 0.0 }
    }

    /// A `share` of the way to `other`.
    pub fn towards(&self, other: &Self, share: f32) -> Self {
        Self {
            eye: self.eye.lerp(&other.eye, share.into()),
            target: self.target.lerp(&other.target, share.into()),
            fov_deg: mix(self.fov_deg, other.fov_deg, share),
            roll_deg: mix(self.roll_deg, other.roll_deg, share),
        }
    }

    pub fn forward(&self) -> Vec3 {
        unit_or((self.target - self.eye).cast(), -Vec3::z())
    }

    /// Of [`Self::forward`], in radians: from +X towards +Z, and above the horizon.
    pub fn yaw_and_pitch(&self) -> [f64; 2] {
        let forward = self.forward().cast::<f64>();
        [forward.z.atan2(forward.x), forward.y.clamp(-1.0, 1.0).asin()]
    }

    pub fn direction(yaw: f64, pitch: f64) -> DVec3 {
        DVec3::new(yaw.cos() * pitch.cos(), pitch.sin(), yaw.sin() * pitch.cos())
    }

    pub fn focus_distance(&self) -> f32 {
        (self.target - self.eye).norm() as f32
    }

    /// The view in world coordinates, for a picture of `size` pixels.
    pub fn view(&self, size: [u32; 2], near_m: f32, far_m: f32) -> View {
        self.view_about(DVec3::zeros(), size, near_m, far_m)
    }

    /// The view in coordinates whose zero is `origin`. An origin near the eye keeps f32 exact enough.
    pub fn view_about(&self, origin: DVec3, size: [u32; 2], near_m: f32, far_m: f32) -> View {
        let aspect = size[0].max(1) as f32 / size[1].max(1) as f32;
        let roll = rotation(Vec3::z(), self.roll_deg.to_radians());
        let view_from_world = roll * view::look_along((self.eye - origin).cast(), self.forward());
        View::new(view_from_world, view::perspective(self.fov_deg, aspect, near_m, far_m))
    }
}
