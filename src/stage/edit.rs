//! Changing a scene's parameters: by hand or by build-up step, with undo.

use super::Stage;
use crate::failure::Failure;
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
    /// The presenter's own overrides, kept while build-up steps are laid over them.
    under_steps: Option<Settings>,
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
        self.leave_steps();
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

    pub fn show_step(&mut self, step: usize) {
        let Some((_, preset)) = self.def().script.steps.get(step) else { return };
        let own = self.overrides().clone();
        let mut overrides = self.history.under_steps.get_or_insert(own).clone();
        overrides.extend(preset.set.clone());
        self.replace_overrides(overrides);
        self.step = Some(step);
        self.take_position(preset);
    }

    /// Goes one build-up step on or back; past a scene's last step comes the next scene's first.
    pub fn turn_step(&mut self, forwards: bool) {
        let count = self.def().script.steps.len();
        let next = match self.step {
            None => Some(if forwards { 0 } else { count.saturating_sub(1) }),
            Some(step) => step.checked_add_signed(if forwards { 1 } else { -1 }),
        };
        if self.heading() != self.current || self.loading().is_some() {
            return;
        }
        match next.filter(|&step| step < count && self.player.is_some()) {
            Some(step) => self.show_step(step),
            None => {
                let index = self.neighbor(if forwards { 1 } else { -1 });
                let last = self.setup.slots[index].def.script.steps.len().saturating_sub(1);
                self.go_to_step(index, Some(if forwards { 0 } else { last }));
            }
        }
    }

    /// Takes off what the build-up steps set. What the presenter changed meanwhile stays.
    pub fn leave_steps(&mut self) {
        let overrides = self.own_overrides(self.current);
        let (Some(_), Some(_)) = (self.step.take(), self.history.under_steps.take()) else { return };
        self.replace_overrides(overrides);
        self.caption.clear();
        if let Some(player) = &mut self.player {
            player.place_camera(None);
        }
    }

    /// The overrides of `slot`, without what a build-up step has laid over them.
    pub(super) fn own_overrides(&self, slot: usize) -> Settings {
        let overrides = self.setup.slots[slot].overrides.clone();
        let step = self.step.filter(|_| slot == self.current);
        let (Some(step), Some(mut own)) = (step, self.history.under_steps.clone()) else { return overrides };
        let of_step = &self.def().script.steps[step].1.set;
        own.extend(overrides.into_iter().filter(|(key, _)| !of_step.contains_key(key)));
        own
    }

    /// Gives the scene the present settings. If it refuses them, the overrides go back to what it has.
    pub(super) fn apply_settings(&mut self) {
        let (settings, baseline) = (self.settings(), self.baseline());
        let Some(player) = &mut self.player else { return };
        let Err(error) = player.configure(&self.gpu, &settings) else { return };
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

    fn replace_overrides(&mut self, overrides: Settings) {
        self.touch();
        self.setup.slots[self.current].overrides = overrides;
        let before = self.player.as_ref().map(|player| player.settings().clone());
        self.apply_settings();
        if let (Some(player), Some(before)) = (&mut self.player, before) {
            player.note_change(before);
        }
    }
}
