//! Tells a cut from motion and motion from a standstill, by comparing each frame with the one before it.

use super::{CameraMode, Frame, Player};
use crate::geometry::camera::Camera;
use crate::params::Settings;
use crate::render::temporal::Change;

/// Frames of one shot may be reprojected onto each other.
#[derive(PartialEq)]
struct Shot {
    settings: Settings,
    size: [u32; 2],
    /// Of the camera track: which run, and which of its shots.
    on_track: Option<(u32, usize)>,
    placed: Option<Camera>,
}

#[derive(Default)]
pub(super) struct ChangeTracker {
    /// With the scene's time and the camera.
    last: Option<(Shot, f32, Camera)>,
    restarted: bool,
    /// Whether the last frame had no stand-ins, so that the next one of that moment will be the same.
    pub is_complete: bool,
}

impl ChangeTracker {
    /// The next frame is a cut, whatever it shows.
    pub fn restart(&mut self) {
        self.restarted = true;
    }

    /// `on_jump` is called if the frame does not follow from the last one.
    pub fn observe(&mut self, frame: &Frame, player: &Player, size: [u32; 2], on_jump: impl FnOnce()) -> Change {
        let run_start_s = (frame.time - frame.track_time).round() as u32;
        let shot = Shot {
            settings: player.settings().clone(),
            size,
            on_track: (frame.camera_mode == CameraMode::Track)
                .then(|| (run_start_s, frame.track.shot(frame.track_time.into()))),
            placed: (frame.camera_mode == CameraMode::Placed).then_some(frame.camera),
        };
        let glides_from = |last: &Shot| player.is_gliding() && (last.size, last.on_track) == (size, shot.on_track);
        let change = match &self.last {
            Some((last, time, _)) if *last != shot && !glides_from(last) || *time > frame.time => Change::Cut,
            Some((last, time, camera)) if (last, *time, *camera) == (&shot, frame.time, frame.camera) => {
                if self.is_complete { Change::None } else { Change::Motion }
            }
            Some(_) => Change::Motion,
            None => Change::Cut,
        };
        if change == Change::Cut {
            on_jump();
        }
        self.last = Some((shot, frame.time, frame.camera));
        if std::mem::take(&mut self.restarted) { Change::Cut } else { change }
    }
}
