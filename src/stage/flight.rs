//! The free camera. It runs on the viewer's clock, so it works while the scene is paused.

use nalgebra::{Rotation3, Unit};

use super::{Stage, inspect};
use crate::framework::{CameraMode, Key, Player};
use crate::geometry::camera::Camera;
use crate::geometry::math::{DVec3, Vec2, vec2};
use crate::geometry::volume::ViewVolume;
use crate::params::limits::checked_camera;

const MAX_PITCH: f64 = 1.55;
/// Holding Shift multiplies the speed by this.
const HASTE: f64 = 4.0;
/// One notch of the wheel moves as far as this long a press of an arrow.
const WHEEL_S: f64 = 0.15;
/// This many notches double the speed, and there are this many to either end of its range.
const NOTCHES_PER_DOUBLING: f64 = 4.0;
const MAX_NOTCHES: f64 = 20.0;
/// A drag as long as the picture is high orbits by this angle, and a held key by this in a second.
const ORBIT_RAD: f64 = 3.0;
const ORBIT_RAD_S: f64 = 0.9;

#[derive(Default)]
pub(super) struct Flight {
    /// How far the speed has been turned up from the scene's own.
    notches: f64,
    /// What the keys orbit, for as long as one is held.
    pivot: Option<DVec3>,
}

impl Stage {
    /// Switches between the free camera and the track.
    pub fn toggle_free_camera(&mut self) {
        let is_directed = self.scene_steers() || self.follows_shot();
        let Some(player) = &mut self.player else { return };
        // In a game a placed camera still leaves the arrows to the scene, so there it is freed first.
        if player.camera_mode == CameraMode::Track || is_directed {
            self.free_camera();
            self.say("Camera: free");
        } else {
            player.place_camera(None);
            self.say("Camera: on its track");
        }
    }

    /// Whether arrows and mouse belong to the scene at present.
    pub fn scene_steers(&self) -> bool {
        let steers = |player: &Player| player.def.steers && player.camera_mode != CameraMode::Free;
        self.player.as_ref().is_some_and(steers) && !self.is_outside()
    }

    pub fn holds(&self, key: Key) -> bool {
        self.held.contains(&key)
    }

    /// Turns the camera by a mouse movement in picture heights, right and up.
    pub fn look(&mut self, motion: Vec2) {
        self.steer(|camera| {
            let turn = motion.cast::<f64>() * 2.0 * f64::from(camera.fov_deg.to_radians());
            let [yaw, pitch] = camera.yaw_and_pitch();
            let direction = Camera::direction(yaw + turn.x, (pitch + turn.y).clamp(-MAX_PITCH, MAX_PITCH));
            camera.target = camera.eye + direction * f64::from(camera.focus_distance());
        });
    }

    /// Swings the camera round `pivot`, which keeps its place in the picture. The world follows the mouse's `motion`.
    pub fn orbit(&mut self, pivot: DVec3, motion: Vec2) {
        self.steer(|camera| {
            let turn = motion.cast::<f64>() * ORBIT_RAD;
            let [yaw, pitch] = camera.yaw_and_pitch();
            let right = Unit::new_normalize(Camera::direction(yaw, 0.0).cross(&DVec3::y()));
            let tilt = Rotation3::from_axis_angle(&right, (pitch + turn.y).clamp(-MAX_PITCH, MAX_PITCH) - pitch);
            let swing = Rotation3::from_axis_angle(&DVec3::y_axis(), -turn.x) * tilt;
            [camera.eye, camera.target] = [camera.eye, camera.target].map(|point| pivot + swing * (point - pivot));
        });
    }

    pub fn pivot_under_pointer(&self) -> Option<DVec3> {
        self.pivot_at(self.player.as_ref()?.input.pointer_uv)
    }

    pub fn dolly(&mut self, notches: f64) {
        self.travel(DVec3::z() * notches * WHEEL_S);
    }

    pub fn change_fly_speed(&mut self, notches: f64) {
        self.flight.notches = (self.flight.notches + notches).clamp(-MAX_NOTCHES, MAX_NOTCHES);
        let speed = self.fly_speed_m_s();
        self.say(format!("Camera speed: {speed:.*} m/s", if speed < 10.0 { 2 } else { 0 }));
    }

    pub(super) fn fly(&mut self, seconds: f64) {
        let axis = |plus: Key, minus: Key| f64::from(self.holds(plus)) - f64::from(self.holds(minus));
        // With Ctrl a letter is a shortcut.
        let letters = |plus: Key, minus: Key| if self.holds(Key::Control) { 0.0 } else { axis(plus, minus) };
        let way = DVec3::new(axis(Key::Right, Key::Left), letters(Key::E, Key::Q), axis(Key::Up, Key::Down));
        let turn = letters(Key::J, Key::K);
        if way != DVec3::zeros() {
            self.travel(way * seconds);
        }
        let held = self.flight.pivot.take();
        if turn != 0.0 {
            self.flight.pivot = held.or_else(|| self.pivot_at(vec2(0.5, 0.5)));
        }
        if let Some(pivot) = self.flight.pivot {
            self.orbit(pivot, Vec2::x() * (turn * seconds * ORBIT_RAD_S / ORBIT_RAD) as f32);
        }
    }

    /// To the right, straight up and forwards, in seconds at the flying speed.
    pub(super) fn travel(&mut self, way: DVec3) {
        let speed = self.fly_speed_m_s() * if self.holds(Key::Shift) { HASTE } else { 1.0 };
        self.steer(|camera| {
            let forward = camera.forward().cast::<f64>();
            let side = forward.cross(&DVec3::y()).try_normalize(1e-9).unwrap_or_else(DVec3::x);
            let offset = (forward * way.z + side * way.x + DVec3::y() * way.y) * speed;
            camera.eye += offset;
            camera.target += offset;
        });
    }

    fn fly_speed_m_s(&self) -> f64 {
        self.def().script.fly_speed_m_s * (self.flight.notches / NOTCHES_PER_DOUBLING).exp2()
    }

    /// The surface that the last frame showed at `uv`, or else the camera's target. From outside, the diagram's middle.
    fn pivot_at(&self, uv: Vec2) -> Option<DVec3> {
        let surface = || {
            let viewpoint = self.rendered.as_ref()?.viewpoint;
            let depth = inspect::Subject::find(self, "depth").texel_at(&self.gpu, uv)?.channels.first()?.1;
            let volume = ViewVolume::of(&viewpoint.view.unjittered());
            let [near_m, far_m] = volume.range_m;
            let [corner, right, _, top] = volume.section(near_m * far_m / (far_m - depth * (far_m - near_m)));
            (depth < 1.0).then(|| viewpoint.origin + (corner + (right - corner) * uv.x + (top - corner) * uv.y).cast())
        };
        let center = self.outside.center().filter(|_| self.is_outside());
        center.or_else(surface).or_else(|| Some(self.player.as_ref()?.camera().target))
    }

    fn steer(&mut self, change: impl FnOnce(&mut Camera)) {
        if !self.scene_steers()
            && let Some(camera) = self.free_camera()
        {
            let mut moved = *camera;
            change(&mut moved);
            // The camera stops at the edge of what a preset can hold.
            *camera = checked_camera(moved.eye, moved.target, moved.fov_deg.into(), 0.0).unwrap_or(*camera);
            self.touch();
        }
    }

    /// Starts from the camera as the scene has directed it, so that flying into the ground builds up no debt.
    fn free_camera(&mut self) -> Option<&mut Camera> {
        let shown = self.outside.camera().filter(|_| self.is_outside());
        let player = self.player.as_mut()?;
        let start = shown.filter(|_| player.camera_mode != CameraMode::Free).unwrap_or_else(|| player.camera());
        player.own_camera = Camera { roll_deg: 0.0, ..start };
        player.camera_mode = CameraMode::Free;
        Some(&mut player.own_camera)
    }
}
