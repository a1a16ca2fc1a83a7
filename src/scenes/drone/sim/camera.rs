//! Hands the camera over from the tour's track to the game, and chooses the lens for each moment.

use super::session::Session;
use crate::framework::{CameraMode, Frame};
use crate::geometry::camera::Camera;
use crate::geometry::math::{mix, smoothstep};

/// Between these moments of the track, the tour's camera settles in behind the drone.
const HANDOVER_S: [f32; 2] = [39.5, 42.0];
/// The HUD fades in while the track's `hud` channel crosses this range. Half faded, it only muddies the picture.
const HUD_FADE: [f32; 2] = [0.55, 0.85];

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
    const OFF_TRACK: Self = Self { exposure: 1.08, haze: 0.06, focus_m: 2.0, blur: 0.0, hud_opacity: 1.0 };

    pub fn of(frame: &Frame, session: &Session) -> Self {
        if !session.on_autopilot || frame.camera_mode != CameraMode::Track {
            return Self::OFF_TRACK;
        }
        Self {
            exposure: frame.channel("exposure"),
            haze: frame.channel("haze"),
            focus_m: frame.channel("focus"),
            blur: frame.channel("blur"),
            hud_opacity: smoothstep(HUD_FADE[0], HUD_FADE[1], frame.channel("hud")),
        }
    }
}

/// The track's camera, blended towards the chase camera. A person who plays has only the chase camera.
pub fn follow_drone(track: Camera, session: &Session, track_time: f32, blend: f32) -> Camera {
    let chase = session.game.chase_camera(blend);
    let share = if session.on_autopilot { smoothstep(HANDOVER_S[0], HANDOVER_S[1], track_time) } else { 1.0 };
    Camera {
        eye: track.eye.lerp(&chase.eye, share.into()),
        target: track.target.lerp(&chase.target, share.into()),
        fov_deg: mix(track.fov_deg, chase.fov_deg, share),
        roll_deg: track.roll_deg * (1.0 - share),
    }
}
