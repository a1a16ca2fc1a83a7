//! The score's clock, locked to the picture's. Frames come unevenly, and samples do not: so it runs at the pace that
//! the picture has lately kept, leans towards where the picture is, and never runs backwards. No note comes twice.
//!
//! It counts in samples, so that it is exact when a file's cues come once a tick.

use std::ops::Range;

/// A picture that is further off than this has jumped.
const JUMP_S: f64 = 0.5;
/// It waits when it is this far ahead of the last cue.
const MAX_LEAD_S: f64 = 0.25;
/// The time constants with which it makes up an error, and learns the picture's pace.
const CATCH_UP_S: f64 = 0.3;
const PACE_S: f64 = 1.0;

pub struct Playhead {
    rate_hz: f64,
    /// It runs on past the end of a loop.
    at: f64,
    target: f64,
    looped: Option<Range<f64>>,
    speed: f64,
    pace: f64,
    since_cue: f64,
    /// Since the picture last moved.
    idle: f64,
}

impl Playhead {
    pub fn new(rate_hz: f64) -> Self {
        let nowhere = f64::NEG_INFINITY;
        Self { rate_hz, at: nowhere, target: nowhere, looped: None, speed: 0.0, pace: 0.0, since_cue: 0.0, idle: 0.0 }
    }

    /// Returns whether it had to jump.
    pub fn follow(&mut self, time_s: f64, speed: f64, looped_s: Option<Range<f64>>) -> bool {
        let samples = |seconds: f64| (seconds * self.rate_hz).round();
        let target = samples(time_s);
        let moved = target - self.target;
        let has_jumped = (target - self.at).abs() > JUMP_S * self.rate_hz;
        if has_jumped || speed != self.speed {
            self.pace = speed;
        } else if self.since_cue > 0.0 {
            let weight = 1.0 - (-self.since_cue / (PACE_S * self.rate_hz)).exp();
            self.pace = (self.pace + weight * (moved / self.since_cue - self.pace)).clamp(0.0, 1.5 * speed);
        }
        self.looped = looped_s.map(|looped| samples(looped.start)..samples(looped.end));
        self.at = if has_jumped { target } else { self.at };
        self.idle = if moved == 0.0 { self.idle } else { 0.0 };
        (self.target, self.speed, self.since_cue) = (target, speed, 0.0);
        has_jumped
    }

    /// Stands until the next cue.
    pub fn stop(&mut self) {
        (self.speed, self.pace) = (0.0, 0.0);
    }

    pub fn idle_s(&self) -> f64 {
        self.idle / self.rate_hz
    }

    /// In the score.
    pub fn time_s(&self) -> f64 {
        let is_past = |looped: &&Range<f64>| self.at >= looped.end;
        let wrapped = |looped: &Range<f64>| looped.start + (self.at - looped.start) % (looped.end - looped.start);
        self.looped.as_ref().filter(is_past).map_or(self.at, wrapped) / self.rate_hz
    }

    /// Moves on while `samples` are played. Returns the seconds of the score that it has passed: the second stretch is
    /// empty unless it has gone round a loop.
    pub fn advance(&mut self, samples: f64) -> [Range<f64>; 2] {
        let from_s = self.time_s();
        if self.speed > 0.0 {
            let error = self.target + self.pace * self.since_cue - self.at;
            let step = samples * (self.pace + error / (CATCH_UP_S * self.rate_hz));
            self.at = (self.at + step).min(self.target + MAX_LEAD_S * self.rate_hz).max(self.at);
        }
        self.since_cue += samples;
        self.idle += samples;
        let to_s = self.time_s();
        match &self.looped {
            Some(looped) if to_s < from_s => [from_s..looped.end / self.rate_hz, looped.start / self.rate_hz..to_s],
            _ => [from_s..to_s, 0.0..0.0],
        }
    }
}
