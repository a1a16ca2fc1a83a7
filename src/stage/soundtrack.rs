//! Whether the show is heard, and what its sound has to follow.

use super::Stage;
use crate::sound::{Cue, FilmClock};

impl Stage {
    pub fn has_sound(&self) -> bool {
        self.setup.has_sound()
    }

    pub fn toggle_sound(&mut self) {
        self.setup.sound = Some(!self.has_sound());
        self.say(if self.has_sound() { "Sound: on" } else { "Sound: off" });
    }

    /// `None` asks for silence.
    pub fn cue(&self) -> Option<Cue> {
        if !self.has_sound() || self.paused {
            return None;
        }
        let stays = self.stays_in_stop();
        let film = self.film_clock().map(|(shot_s, elapsed_s)| FilmClock { shot_s, elapsed_s, stays });
        let player = self.player.as_ref().filter(|_| self.seeking.is_none());
        let readouts = player.iter().flat_map(|player| player.scene.readouts());
        (film.is_some() || player.is_some()).then(|| Cue {
            scene: self.def().name.to_owned(),
            scene_s: player.map_or(0.0, |player| player.time()),
            film,
            speed: if player.is_some() { self.speed } else { 0.0 },
            readouts: readouts
                .filter(|(_, value)| value.is_finite())
                .map(|(name, value)| (name.into(), value))
                .collect(),
        })
    }
}
