//! Plays stops, be they a lecture's, build-up steps or the film's shots: it lays one over its scene, runs its keys, and
//! turns to the next.

use super::Stage;
use crate::framework::CameraMode;
use crate::framework::playlist::{MARGIN_S, Motion, Playlist, Stop, Transition};
use crate::params::Settings;
use crate::params::preset::Preset;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// Of the scene's build-up.
    Step(usize),
    Lecture(usize),
    /// Of the film.
    Shot(usize),
}

/// A stop that is yet to be shown.
#[derive(Clone)]
pub(super) struct Coming {
    pub place: Place,
    pub stop: Stop,
}

pub(super) struct OnShow {
    place: Place,
    stop: Stop,
    motion: Motion,
    elapsed_s: f64,
    /// The presenter's own overrides, which come back afterwards.
    own: Settings,
    /// The overrides as the stop last left them. Where they differ now, the presenter has taken a hand.
    laid: Settings,
}

#[derive(Default)]
pub(super) struct Stops {
    on_show: Option<OnShow>,
    /// Once a stop has run out: by how much. The next starts that far in, so that a playlist does not drift.
    overrun_s: Option<f64>,
}

/// The words under the picture.
pub struct Caption<'a> {
    /// The stop's number from 1, and how many there are.
    pub place: Option<(usize, usize)>,
    pub title: &'a str,
    pub text: &'a str,
}

impl Coming {
    /// The same without the user's files, if it names any.
    pub fn without_files(mut self) -> Option<Self> {
        self.stop.view.set.extract_if(.., |_, value| value.is_file()).last().map(|_| self)
    }
}

impl Stage {
    pub fn place(&self) -> Option<Place> {
        self.stops.on_show.as_ref().map(|shown| shown.place)
    }

    pub fn is_lecturing(&self) -> bool {
        matches!(self.place(), Some(Place::Lecture(_)))
    }

    /// That of the stop on show, else of the last preset.
    pub fn caption(&self) -> Option<Caption<'_>> {
        let place = match self.place() {
            Some(Place::Step(index)) => Some((index + 1, self.def().script.steps.len())),
            Some(Place::Lecture(index)) => Some((index + 1, self.setup.lecture.playlist.stops.len())),
            Some(Place::Shot(_)) => return None,
            None => None,
        };
        let title = self.stops.on_show.as_ref().map_or("", |shown| &shown.stop.title);
        (!title.is_empty() || !self.caption.is_empty()).then_some(Caption { place, title, text: &self.caption })
    }

    /// Shows a build-up step of this scene, and gives the paging keys to the build-up.
    pub fn show_step(&mut self, step: usize) {
        self.end_lecture();
        self.go_to_step(self.current, step);
    }

    pub fn go_to_stop(&mut self, index: usize) {
        self.start_next_stop_at(None);
        self.head_for_stop(Place::Lecture(index));
    }

    pub(super) fn start_next_stop_at(&mut self, elapsed_s: Option<f64>) {
        self.stops.overrun_s = elapsed_s;
    }

    pub(super) fn coming_elapsed_s(&self) -> f64 {
        self.stops.overrun_s.unwrap_or(0.0).max(0.0)
    }

    pub(super) fn stop_elapsed_s(&self) -> Option<f64> {
        self.stops.on_show.as_ref().map(|shown| shown.elapsed_s)
    }

    /// The time that a viewer has stayed past a stop's end is not taken off the next.
    pub(super) fn forget_overrun(&mut self) {
        let lead_s = self.stop_after().and_then(|next| self.listed(next)).map(|next| next.transition.lead_s());
        if let Some((shown, lead_s)) = self.stops.on_show.as_mut().zip(lead_s) {
            shown.elapsed_s = shown.elapsed_s.min(shown.stop.length_s() - lead_s);
        }
    }

    /// Goes one stop on or back. A lecture that was left is taken up where it was. After a scene's last build-up step
    /// comes the next scene's first.
    pub fn turn(&mut self, forwards: bool) {
        let from = if self.tour.is_underway() { self.tour.coming().map(|coming| coming.place) } else { self.place() };
        let next = |index: usize, count: usize| {
            index.checked_add_signed(if forwards { 1 } else { -1 }).filter(|next| *next < count)
        };
        let lecture = &self.setup.lecture;
        if lecture.is_on {
            let has_failed = self.player.is_none() && !self.tour.is_underway();
            if !matches!(from, Some(Place::Lecture(_))) && !has_failed {
                return self.go_to_stop(lecture.place);
            }
            return match next(lecture.place, lecture.playlist.stops.len()) {
                Some(index) => self.go_to_stop(index),
                None if self.setup.unattended => self.go_to_stop(0),
                None => self.say(if forwards {
                    "Lecture: this is the last stop"
                } else {
                    "Lecture: this is the first stop"
                }),
            };
        }
        let count = |slot: usize| self.setup.slots[slot].def.script.steps.len();
        let end = |slot: usize| if forwards { 0 } else { count(slot).saturating_sub(1) };
        let slot = self.heading();
        let step = match from {
            Some(Place::Step(step)) => next(step, count(slot)),
            _ => Some(end(slot)).filter(|step| *step < count(slot)),
        };
        match step.filter(|_| self.player.is_some() || self.tour.is_underway()) {
            Some(step) => self.go_to_step(slot, step),
            None => {
                let slot = self.neighbor(if forwards { 1 } else { -1 });
                self.go_to_step(slot, end(slot));
            }
        }
    }

    /// Takes off what the stop has laid over the scene. What the presenter changed meanwhile stays.
    pub fn leave_stop(&mut self) {
        let own = self.own_overrides(self.current);
        let Some(shown) = self.stops.on_show.take() else { return };
        if shown.stop.compared.is_some() {
            self.compare(None);
        }
        self.inspected.take_if(|_| shown.stop.buffer.is_some());
        self.inset.take_if(|_| shown.stop.inset.is_some());
        self.caption.clear();
        if let Some(player) = &mut self.player {
            player.place_camera(None);
            player.set_gliding(false);
        }
        self.replace_overrides(own);
    }

    /// Gives the paging keys back to the build-up steps.
    pub fn end_lecture(&mut self) {
        self.setup.lecture.is_on = false;
        if self.is_lecturing() {
            self.leave_stop();
        }
    }

    /// The overrides of `slot`, without what a stop has laid over them.
    pub fn own_overrides(&self, slot: usize) -> Settings {
        let overrides = &self.setup.slots[slot].overrides;
        let Some(shown) = self.stops.on_show.as_ref().filter(|_| slot == self.current) else {
            return overrides.clone();
        };
        let is_stops = |key: &str| shown.stop.values().any(|(own, _)| own == key);
        let is_by_hand = |key: &str| overrides.get(key) != shown.laid.get(key) && !is_stops(key);
        let kept = shown.own.iter().filter(|(key, _)| !is_by_hand(key));
        kept.chain(overrides.iter().filter(|(key, _)| is_by_hand(key))).map(|(key, to)| (*key, to.clone())).collect()
    }

    /// The view with which `coming` begins in `slot`, with all the overrides that it has there.
    ///
    /// A lecture looks as it was prepared, whatever was tried before it. A build-up shows the presenter's own changes,
    /// but not those of a preset. In the film they win over the shot's.
    pub(super) fn opening_of(&self, slot: usize, coming: &Coming) -> (Preset, Motion) {
        let scene = &self.setup.slots[slot];
        let mut set = scene.given.clone();
        if let Place::Step(_) = coming.place {
            let shown = self.stops.on_show.as_ref().filter(|_| slot == self.current);
            set = shown.map_or(&scene.overrides, |shown| &shown.own).clone();
            set.retain(|key, value| value.is_file() || scene.of_preset.get(key) != Some(value));
        }
        let view = &coming.stop.view;
        let is_shot = matches!(coming.place, Place::Shot(_));
        let own = if is_shot { self.own_overrides(slot) } else { Settings::new() };
        // The film must keep its pace, so a shot leaves alone what the quality has turned down.
        let tier = scene.def.script.tier(self.quality_of(slot));
        set.extend(view.set.clone().into_iter().filter(|(key, _)| !(is_shot && tier.contains_key(key))));
        let mut motion = Motion::new(&coming.stop, &scene.def.settings(self.quality_of(slot), &set));
        motion.leave_alone(&own);
        set.extend(motion.settings(0.0).into_iter().chain(own));
        let keyed = motion.camera(0.0);
        (Preset { set, camera: keyed.or(view.camera), flown: view.flown && keyed.is_none(), ..view.clone() }, motion)
    }

    /// The next stop in another scene.
    pub(super) fn stop_to_load(&self) -> Option<(usize, Coming)> {
        let place = self.place()?;
        let mut later = std::iter::successors(self.place_after(place), |next| self.place_after(*next));
        let is_elsewhere =
            |next: &Place| *next == place || self.stop_at(*next).is_none_or(|(slot, _)| slot != self.current);
        self.stop_at(later.find(is_elsewhere).filter(|next| *next != place)?)
    }

    /// Lays a stop over the scene on show.
    pub(super) fn show(&mut self, coming: Coming) {
        let (opening, motion) = self.opening_of(self.current, &coming);
        let Coming { place, stop } = coming.clone();
        let [is_lecture, is_shot] = [matches!(place, Place::Lecture(_)), matches!(place, Place::Shot(_))];
        // What was changed by hand in the film is the presenter's own, and what was tried during a stop is not.
        let mut own = self.own_overrides(self.current);
        if let Some(before) = self.stops.on_show.take().filter(|before| !matches!(before.place, Place::Shot(_))) {
            own = if is_shot { own } else { before.own };
        }
        let before = self.settings();
        if is_lecture {
            // Before the seek, so that both sides are replayed at once.
            self.compare(stop.compared.clone());
            self.comparison.iter_mut().for_each(|comparison| comparison.side_by_side = stop.side_by_side);
        }
        self.replace_overrides(opening.set.clone());
        let laid = self.overrides().clone();
        let elapsed_s = self.coming_elapsed_s();
        self.start_next_stop_at(None);
        let was_refused = laid != opening.set;
        self.player.iter_mut().for_each(|player| player.set_gliding(!stop.keys.is_empty()));
        self.stops.on_show = Some(OnShow { place, stop: stop.clone(), motion, elapsed_s, own, laid });
        if let Some(coming) = coming.without_files().filter(|_| was_refused) {
            return self.show(coming);
        }
        self.inspected = stop.buffer;
        if is_shot {
            self.take_shot(&opening, elapsed_s, &before);
            self.follow_keys(0.0);
        } else {
            self.take_position(&opening);
        }
        self.forget_frames();
        if is_lecture || is_shot {
            self.inset = stop.inset;
            self.let_go();
            self.paused = stop.paused;
        }
    }

    /// Runs the stop's own clock, which goes on if it is the stop that has paused the scene.
    pub(super) fn advance_stop(&mut self, seconds: f64) {
        self.foresee_shot();
        let is_held = self.is_stop_held();
        let Some(shown) = self.stops.on_show.as_mut().filter(|_| !is_held) else { return };
        let before_s = shown.elapsed_s;
        shown.elapsed_s += seconds * self.speed;
        let overrun_s = shown.stop.duration_s.map(|duration_s| shown.elapsed_s - duration_s);
        if before_s < shown.motion.end_s {
            self.follow_keys(before_s);
        }
        let Some(overrun_s) = overrun_s else { return };
        let is_due =
            |next: &Place| self.listed(*next).is_some_and(|next| overrun_s + next.transition.lead_s() >= -MARGIN_S);
        if let Some(next) = self.stop_after().filter(|next| !self.tour.is_underway() && is_due(next)) {
            self.stops.overrun_s = Some(overrun_s);
            self.head_for_stop(next);
        } else if let Some(counted_s) = &mut self.stops.overrun_s {
            *counted_s = overrun_s;
        }
    }

    /// Whether the stop's keys or its duration are yet to change the picture.
    pub(super) fn is_stop_running(&self) -> bool {
        let runs = |shown: &OnShow| shown.elapsed_s < shown.motion.end_s || self.stop_after().is_some();
        self.stops.on_show.as_ref().is_some_and(runs) && !self.is_stop_held()
    }

    pub(super) fn follow_edited_lecture(&mut self) {
        if !self.is_lecturing() {
            return;
        }
        let edited = self.stop_at(Place::Lecture(self.setup.lecture.place)).filter(|(slot, _)| *slot == self.current);
        let Some((slot, coming)) = edited else { return self.leave_stop() };
        let (_, motion) = self.opening_of(slot, &coming);
        self.caption.clone_from(&coming.stop.view.caption);
        if let Some(shown) = &mut self.stops.on_show {
            // New keys wait for the stop's next showing.
            shown.elapsed_s = shown.elapsed_s.max(motion.end_s);
            (shown.place, shown.stop, shown.motion) = (coming.place, coming.stop, motion);
        }
        self.touch();
    }

    fn is_stop_held(&self) -> bool {
        let is_own_pause = self.stops.on_show.as_ref().is_some_and(|shown| shown.stop.paused);
        self.paused && !is_own_pause || self.seeking.is_some()
    }

    /// The one that follows unasked. A viewer who touches a stop stays in it.
    fn stop_after(&self) -> Option<Place> {
        let shown = self.stops.on_show.as_ref().filter(|_| !self.stays_in_stop())?;
        shown.stop.duration_s.and(self.place_after(shown.place))
    }

    /// A lecture that is recorded runs on, whatever keys are scripted.
    pub(super) fn stays_in_stop(&self) -> bool {
        self.is_touched() && (self.is_in_film() || !self.setup.audience.waits())
    }

    /// The film starts again at its end, and so does a lecture that runs unattended.
    fn place_after(&self, place: Place) -> Option<Place> {
        match place {
            Place::Step(_) => None,
            Place::Shot(index) => Some(Place::Shot((index + 1) % self.setup.film.stops.len())),
            Place::Lecture(index) if index + 1 < self.setup.lecture.playlist.stops.len() => {
                Some(Place::Lecture(index + 1))
            }
            Place::Lecture(_) => self.setup.unattended.then_some(Place::Lecture(0)),
        }
    }

    /// What the presenter has taken over, the keys leave alone.
    fn follow_keys(&mut self, before_s: f64) {
        let (Some(shown), Some(player)) = (&mut self.stops.on_show, &mut self.player) else { return };
        if let Some(camera) = shown.motion.camera(shown.elapsed_s).filter(|_| player.camera_mode == CameraMode::Placed)
        {
            player.place_camera(Some(camera));
        }
        let has_jumped = shown.motion.jumps(before_s) != shown.motion.jumps(shown.elapsed_s);
        let mut overrides = self.setup.slots[self.current].overrides.clone();
        let mut moved = shown.motion.settings(shown.elapsed_s);
        moved.retain(|key, value| overrides.get(key) == shown.laid.get(key) && overrides.get(key) != Some(value));
        if !moved.is_empty() {
            shown.laid.extend(moved.clone());
            overrides.extend(moved);
            self.give_overrides(overrides);
        }
        if has_jumped {
            self.forget_frames();
        }
    }

    pub(super) fn head_for_stop(&mut self, place: Place) {
        let Some((slot, coming)) = self.stop_at(place) else { return };
        if let Place::Lecture(index) = place {
            (self.setup.lecture.place, self.setup.lecture.is_on) = (index, true);
        }
        self.head_for(slot, coming.stop.transition, Some(coming));
    }

    /// With the slot of its scene.
    pub(super) fn stop_at(&self, place: Place) -> Option<(usize, Coming)> {
        let stop = self.listed(place)?.clone();
        Some((self.setup.find(stop.scene)?, Coming { place, stop }))
    }

    fn listed(&self, place: Place) -> Option<&Stop> {
        match place {
            Place::Step(_) => None,
            Place::Lecture(index) => self.setup.lecture.playlist.stops.get(index),
            Place::Shot(index) => self.setup.film.stops.get(index),
        }
    }

    fn go_to_step(&mut self, slot: usize, step: usize) {
        let stop = Playlist::build_up(self.setup.slots[slot].def).stops.into_iter().nth(step);
        let transition = if slot == self.current { Transition::Cut } else { Transition::Dip };
        self.start_next_stop_at(None);
        self.head_for(slot, transition, stop.map(|stop| Coming { place: Place::Step(step), stop }));
    }
}
