//! The tour as a film: a playlist whose stops are shots. It runs by itself beside any lecture, and gives way to whoever
//! touches it.

use super::Stage;
use super::stops::{Coming, Place};
use crate::framework::playlist::{MARGIN_S, Motion, Stop, Transition};
use crate::framework::{CameraMode, Frame, TICK_S};
use crate::params::Settings;
use crate::params::preset::Preset;

/// How long the panels stay after the mouse has come to rest.
const PANELS_LINGER_S: f64 = 4.0;

/// Panels that come when the mouse moves, and go again while the film runs.
pub(super) struct ShyPanels {
    moved_s: Option<f64>,
}

impl Stage {
    /// The shot on show, and the seconds since it began. They run past its end while a viewer stays in it.
    pub fn shot(&self) -> Option<(&Stop, f64)> {
        let (Place::Shot(index), elapsed_s) = self.place().zip(self.stop_elapsed_s())? else { return None };
        Some((&self.setup.film.stops[index], elapsed_s))
    }

    pub fn is_in_film(&self) -> bool {
        self.shot().is_some()
    }

    /// When the shot on show began, in the film's seconds, and how far it has come. While a scene loads, the film waits
    /// at the shot that it loads for.
    pub fn film_clock(&self) -> Option<(f64, f64)> {
        let awaited = || Some((self.tour.coming()?.place, self.coming_elapsed_s()));
        let (Place::Shot(index), elapsed_s) = self.place().zip(self.stop_elapsed_s()).or_else(awaited)? else {
            return None;
        };
        Some((self.setup.film.starts_s().nth(index)?, elapsed_s))
    }

    /// The shot that has a second of the film, and when it begins.
    fn shot_at(&self, time_s: f64) -> Option<(usize, f64)> {
        self.setup.film.starts_s().take_while(|start_s| *start_s <= time_s + MARGIN_S).enumerate().last()
    }

    /// Tells the scene where the film's camera will soon be in it.
    pub(super) fn foresee_shot(&mut self) {
        let soon = self.film_clock().filter(|_| !self.is_touched()).and_then(|(shot_s, elapsed_s)| {
            let soon_s = shot_s + elapsed_s + f64::from(Frame::LOOK_AHEAD_S);
            let (index, start_s) = self.shot_at(soon_s)?;
            let shot = Some(&self.setup.film.stops[index]).filter(|shot| shot.scene == self.def().name)?;
            Motion::new(shot, &Settings::new()).camera(soon_s - start_s)
        });
        self.player.iter_mut().for_each(|player| player.placed_soon = soon);
    }

    pub fn seek_film(&mut self, time_s: f64) {
        let Some((index, start_s)) = self.shot_at(time_s) else { return };
        let Some((slot, coming)) = self.stop_at(Place::Shot(index)) else { return };
        self.start_next_stop_at(Some((time_s - start_s).min(coming.stop.length_s() - f64::from(TICK_S))));
        self.head_for(slot, Transition::Cut, Some(coming));
    }

    /// Fades to a scene: to its first shot if there is a film, and else to its own track.
    pub fn step_to(&mut self, slot: usize) {
        self.start_next_stop_at(None);
        self.head_for(slot, Transition::Dip, self.first_shot_of(slot));
    }

    /// Whoever leaves a lecture for a question gets the plain scene.
    pub(super) fn first_shot_of(&self, slot: usize) -> Option<Coming> {
        let name = self.setup.slots[slot].def.name;
        let first =
            self.setup.film.stops.iter().position(|shot| shot.scene == name).filter(|_| !self.setup.lecture.is_on);
        self.stop_at(Place::Shot(first?)).map(|(_, coming)| coming)
    }

    /// Hides the panels until the mouse moves.
    pub fn let_panels_follow_mouse(&mut self) {
        self.panels_shown = false;
        self.shy_panels = Some(ShyPanels { moved_s: None });
    }

    /// From now on the mouse has no say in it.
    pub fn show_panels(&mut self, shown: bool) {
        (self.panels_shown, self.shy_panels) = (shown, None);
    }

    pub(super) fn note_mouse_motion(&mut self) {
        self.shy_panels.iter_mut().for_each(|panels| panels.moved_s = Some(self.viewer_s));
    }

    pub(super) fn advance_panels(&mut self) {
        let Some(ShyPanels { moved_s }) = self.shy_panels else { return };
        let is_watched = self.is_in_film() && !self.is_touched() && !self.paused;
        let has_moved = moved_s.is_some_and(|moved_s| self.viewer_s - moved_s < PANELS_LINGER_S);
        self.panels_shown = has_moved || self.panels_shown && !is_watched;
    }

    /// Whether the camera is the film's.
    pub fn follows_shot(&self) -> bool {
        self.is_in_film() && self.player.as_ref().is_some_and(|player| player.camera_mode == CameraMode::Placed)
    }

    /// The settings and views of the shots that follow `coming` in its scene, so that their shaders can be compiled.
    pub(super) fn shots_after(&self, coming: &Coming) -> Vec<(Settings, Preset)> {
        let Place::Shot(index) = coming.place else { return Vec::new() };
        let later = (index + 1..).map_while(|index| self.stop_at(Place::Shot(index)));
        let view = |(slot, next): (usize, Coming)| {
            let (view, _) = self.opening_of(slot, &next);
            (self.setup.slots[slot].def.settings(self.quality_of(slot), &view.set), view)
        };
        later.take_while(|(_, next)| next.stop.scene == coming.stop.scene).map(view).collect()
    }

    /// Goes to a shot's camera and time. A simulation that it takes up as it is runs on, and is not replayed.
    pub(super) fn take_shot(&mut self, view: &Preset, elapsed_s: f64, before: &Settings) {
        let time_s = view.time.unwrap_or(0.0) + elapsed_s;
        let (def, settings) = (self.def(), self.settings());
        let is_same_run =
            view.presses.is_empty() && def.simulated.iter().all(|key| before.get(key) == settings.get(key));
        let is_ahead = self.player.as_ref().is_some_and(|player| player.time() < time_s + f64::from(TICK_S));
        let runs_on = is_same_run && is_ahead;
        self.take_position(&Preset { time: Some(time_s).filter(|_| !runs_on), caption: String::new(), ..view.clone() });
        if runs_on {
            self.seeking = Some(time_s);
            self.continue_seeking();
        }
    }
}
