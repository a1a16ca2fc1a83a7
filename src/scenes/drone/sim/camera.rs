//! Hands the camera over from the tour's track to the game, and chooses the lens for each moment.

use super::session::Session;
use crate::framework::{CameraMode, Frame};
use crate::geometry::camera::Camera;
use crate::geometry::math::smoothstep;
use crate::scenes::drone::params::DroneParams;

/// The HUD fades in while the track's `hud` channel crosses this range. Half faded, it only muddies the picture.
const HUD_FADE: [f32; 2] = [0.55, 0.85];
const NEAREST_FOCUS_M: f32 = 0.2;
/// Off the track.
const EXPOSURE: f32 = 1.1;
const HAZE: f32 = 0.05;

/// What the track sets for a moment, besides the camera.
#[derive(Clone, Copy, Debug)]
pub struct Lens {
    pub exposure: f32,
    /// The share of the sun that a metre of air scatters.
    pub haze: f32,
    pub focus_m: f32,
    pub blur: f32,
    pub hud_opacity: f32,
}

impl Lens {
    /// The focus is measured from the drone, and so follows it.
    pub fn of(frame: &Frame, session: &Session, params: &DroneParams) -> Self {
        let eye = frame.camera.eye.cast::<f32>();
        let forward = (frame.camera.target - frame.camera.eye).normalize().cast::<f32>();
        let behind_drone = |m: f32| ((session.game.drone_position() - eye).dot(&forward) + m).max(NEAREST_FOCUS_M);
        if !session.on_autopilot || frame.camera_mode != CameraMode::Track {
            let focus_m = behind_drone(params.focus);
            return Self { exposure: EXPOSURE, haze: HAZE, focus_m, blur: params.blur, hud_opacity: 1.0 };
        }
        Self {
            exposure: frame.channel("exposure"),
            haze: frame.channel("haze"),
            focus_m: behind_drone(frame.channel("focus")),
            blur: frame.channel("blur"),
            hud_opacity: smoothstep(HUD_FADE[0], HUD_FADE[1], frame.channel("hud")),
        }
    }
}

/// A person who plays has the chase camera. The autopilot has the track's, but where its script asks for the chase
/// camera, the track gives only the field of view.
pub fn follow_drone(track: Camera, session: &Session, track_time: f32, blend: f32) -> Camera {
    let chase = session.game.chase_camera(session.pace.blend(blend));
    match (session.on_autopilot, session.autopilot.is_chased(track_time)) {
        (false, _) => chase,
        (true, true) => Camera { fov_deg: track.fov_deg, ..chase },
        (true, false) => track,
    }
}
