//! States saved along the first run of the track, from which a seek replays.

use std::any::Any;

use super::{Audience, Player, TICK_MARGIN};
use crate::framework::TICKS_PER_S;
use crate::framework::journal::Journal;
use crate::gl::Gpu;
use crate::params::Side;

pub(super) struct SavedState {
    /// By side.
    scenes: [Option<Box<dyn Any>>; 2],
    scripted: bool,
    journal: Journal,
}

impl Player {
    /// Goes to the latest moment from which running on reaches `time` as a replay from zero would.
    pub fn rewind_for(&mut self, gpu: &Gpu, time: f64) {
        let wanted = time * f64::from(TICKS_PER_S) + TICK_MARGIN;
        if !self.replayable || self.clock > wanted {
            self.restart(gpu);
        }
        let later = self.snapshots.range(self.ticks + 1..).take_while(|(ticks, _)| **ticks <= wanted as u64).last();
        if let Some((ticks, saved)) = later.map(|(&ticks, _)| ticks).and_then(|at| self.snapshots.remove_entry(&at)) {
            for (side, scene) in Side::BOTH.into_iter().zip(&saved.scenes) {
                self.on_side(gpu, side, |player| player.restore(scene.as_deref()));
            }
            (self.ticks, self.clock, self.scripted) = (ticks, ticks as f64, saved.scripted);
            self.journal = saved.journal.clone();
            self.snapshots.insert(ticks, saved);
        }
    }

    pub(super) fn forget_snapshots(&mut self) {
        self.snapshots.clear();
        self.replayable = false;
    }

    pub(super) fn take_snapshot(&mut self, gpu: &Gpu) {
        let due = self.ticks.is_multiple_of(TICKS_PER_S.into()) && self.time() < self.def.script.duration_s;
        if due && self.replayable && self.audience == Audience::Person && self.scene.state().is_some() {
            let scenes = Side::BOTH.map(|side| self.on_side(gpu, side, Self::save).flatten());
            let saved = SavedState { scenes, scripted: self.scripted, journal: self.journal.clone() };
            self.snapshots.insert(self.ticks, saved);
        }
    }

    pub(super) fn save(&mut self) -> Option<Box<dyn Any>> {
        self.scene.state().map(|state| state.save())
    }

    pub(super) fn restore(&mut self, saved: Option<&dyn Any>) {
        if let (Some(state), Some(saved)) = (self.scene.state(), saved) {
            state.restore(saved);
        }
    }
}
