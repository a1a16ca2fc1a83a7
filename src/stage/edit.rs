//! Changing a scene's parameters, with undo.

use super::Stage;
use crate::failure::Failure;
use crate::framework::Player;
use crate::params::{Settings, Value};

const MAX_UNDO: usize = 200;
/// Changes to one parameter that follow each other within this time are one drag of a slider.
const ONE_GESTURE_S: f64 = 0.8;

#[derive(Default)]
pub(super) struct UndoHistory {
    /// Slots and their overrides, as they were before each edit.
    undo: Vec<(usize, Settings)>,
    redo: Vec<(usize, Settings)>,
    last_edit: Option<(&'static str, f64)>,
}

impl UndoHistory {
    /// The overrides of `slot` have been edited, and were `before`.
    pub fn remember(&mut self, slot: usize, before: Settings) {
        self.undo.push((slot, before));
        self.undo.drain(..self.undo.len().saturating_sub(MAX_UNDO));
        self.redo.retain(|(other, _)| *other != slot);
    }
}

impl Stage {
    pub fn overrides(&self) -> &Settings {
        &self.setup.slots[self.current].overrides
    }

    /// Every parameter's present value.
    pub fn settings(&self) -> Settings {
        self.def().settings(self.setup.quality, self.overrides())
    }

    /// What every parameter is reset to.
    pub fn baseline(&self) -> Settings {
        self.def().settings(self.setup.quality, &Settings::new())
    }

    pub fn set(&mut self, key: &'static str, value: Value) {
        // Both sides of its own comparison would hide the new value.
        self.comparison.take_if(|comparison| comparison.compared.key == key);
        let mut overrides = self.overrides().clone();
        if self.baseline().get(key) == Some(&value) {
            overrides.remove(key);
        } else {
            overrides.insert(key, value);
        }
        let continued = |(last, when): (&str, f64)| last == key && self.viewer_s - when < ONE_GESTURE_S;
        if self.history.last_edit.is_some_and(continued) {
            self.replace_overrides(overrides);
        } else {
            self.edit(overrides);
        }
        self.history.last_edit = Some((key, self.viewer_s));
    }

    pub fn reset_all(&mut self) {
        self.leave_stop();
        self.edit(Settings::new());
    }

    pub fn can_undo(&self, redo: bool) -> bool {
        let stack = if redo { &self.history.redo } else { &self.history.undo };
        stack.iter().any(|(slot, _)| *slot == self.current)
    }

    /// Takes back the last edit of this scene, or with `redo` the last undo.
    pub fn undo(&mut self, redo: bool) {
        let present = (self.current, self.overrides().clone());
        let UndoHistory { undo: past, redo: future, last_edit, .. } = &mut self.history;
        let (from, to) = if redo { (future, past) } else { (past, future) };
        let Some(index) = from.iter().rposition(|(slot, _)| *slot == self.current) else { return };
        let (_, overrides) = from.remove(index);
        to.push(present);
        *last_edit = None;
        self.replace_overrides(overrides);
    }

    /// Gives the scene the present settings. If it refuses them, the overrides go back to what it has.
    pub(super) fn apply_settings(&mut self) {
        let settings = self.settings();
        if !self.reload_for(&settings)
            && let Some(player) = &mut self.player
            && let Err(error) = player.configure(&self.gpu, &settings)
        {
            self.refuse_settings(error);
        }
    }

    pub(super) fn refuse_settings(&mut self, error: anyhow::Error) {
        let Some(player) = &self.player else { return };
        let baseline = self.baseline();
        let kept = player.chosen().clone().into_iter().filter(|(key, value)| baseline.get(key) != Some(value));
        self.setup.slots[self.current].overrides = kept.collect();
        self.fail(Failure::BadInput(error));
    }

    pub(super) fn edit(&mut self, overrides: Settings) {
        let before = self.overrides().clone();
        self.replace_overrides(overrides);
        self.history.last_edit = None;
        if before != *self.overrides() {
            self.history.remember(self.current, before);
        }
    }

    /// As a hand does: the tour waits, and the picture jumps.
    pub(super) fn replace_overrides(&mut self, overrides: Settings) {
        self.touch();
        if self.player.as_ref().is_some_and(Player::is_gliding) {
            self.forget_frames();
        }
        self.give_overrides(overrides);
    }

    pub(super) fn give_overrides(&mut self, overrides: Settings) {
        self.setup.slots[self.current].overrides = overrides;
        let before = self.player.as_ref().map(|player| player.settings().clone());
        self.apply_settings();
        if let (Some(player), Some(before)) = (&mut self.player, before) {
            player.note_change(before);
        }
    }
}
