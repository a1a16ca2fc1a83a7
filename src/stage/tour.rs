//! From one scene to the next: fades, opening and closing, and moving on unasked.

use anyhow::anyhow;

use super::keys::PAUSED;
use super::stops::{Coming, Place};
use super::{SEEK_STEP_S, Stage};
use crate::failure::Failure;
use crate::framework::playlist::{FADE_OUT_S, Transition};
use crate::framework::{Audience, Player};
use crate::params::Value;
use crate::params::preset::Preset;
use crate::platform::HAS_THREADS;

const FADE_IN_S: f64 = 0.6;
/// With `--loop`, how long a viewer must have been away.
const WALKED_AWAY_S: f64 = 60.0;
/// How long the message of a scene that failed to load stands before the tour moves on.
const FAILED_SCENE_S: f64 = 6.0;

pub(super) struct Tour {
    /// The scene that is being faded to, or loaded.
    destination: Option<usize>,
    /// The stop to show there.
    coming: Option<Coming>,
    transition: Transition,
    /// Whether that stop needs its scene loaded, though it may be the one on show.
    needs_loading: bool,
    /// 1 is black.
    fade: f64,
    /// The viewer's time at which the scene opened, and at which the viewer last touched it.
    opened_s: f64,
    touched_s: Option<f64>,
    /// The command line's setup, to which an unattended tour returns.
    home: Option<Vec<super::SceneSlot>>,
}

impl Tour {
    pub fn new(first: usize) -> Self {
        let (destination, transition) = (Some(first), Transition::Dip);
        Self {
            destination,
            coming: None,
            transition,
            needs_loading: false,
            fade: 1.0,
            opened_s: 0.0,
            touched_s: None,
            home: None,
        }
    }

    pub fn is_underway(&self) -> bool {
        self.destination.is_some()
    }

    pub fn coming(&self) -> Option<&Coming> {
        self.coming.as_ref()
    }

    pub fn is_settled(&self) -> bool {
        self.destination.is_none() && self.fade == 0.0
    }
}

impl Stage {
    /// Fades to the scene in slot `index`.
    pub fn go_to(&mut self, index: usize) {
        self.head_for(index, Transition::Dip, None);
    }

    /// A stop in the scene on show needs no loading, unless it brings another file.
    pub(super) fn head_for(&mut self, index: usize, transition: Transition, coming: Option<Coming>) {
        self.tour.needs_loading = index != self.current
            || coming.as_ref().is_none_or(|coming| {
                let overrides = self.opening_of(index, coming).0.set;
                self.needs_loading(&self.def().settings(self.setup.quality, &overrides))
            });
        match transition {
            Transition::Dip => self.held_picture = None,
            Transition::Cut if !self.would_wait_for(index, coming.as_ref()) => {}
            Transition::Cut | Transition::Dissolve => self.hold_picture(transition),
        }
        (self.tour.destination, self.tour.transition, self.tour.coming) = (Some(index), transition, coming.clone());
        if transition != Transition::Dip {
            self.tour.fade = 1.0;
        }
        if self.stays_in_scene() {
            self.open_destination(false);
        } else {
            self.start_loading(index, coming);
        }
    }

    /// Whether a viewer might see the scene in slot `index` load, or race to the time of a shot.
    fn would_wait_for(&self, index: usize, coming: Option<&Coming>) -> bool {
        let Some(Coming { place: Place::Shot(_), stop }) = coming else { return false };
        let is_at =
            |time_s: f64| self.player.as_ref().is_some_and(|player| (player.time() - time_s).abs() < SEEK_STEP_S);
        self.setup.audience == Audience::Person && (index != self.current || !stop.view.time.is_some_and(is_at))
    }

    fn stays_in_scene(&self) -> bool {
        self.tour.is_underway() && !self.tour.needs_loading && self.player.is_some()
    }

    /// The slot that is on show, or on its way.
    pub fn heading(&self) -> usize {
        self.tour.destination.unwrap_or(self.current)
    }

    /// The slot `offset` places after [`Self::heading`] in the tour, wrapping round. From a lesson, either way leads
    /// back to its scene.
    pub fn neighbor(&self, offset: isize) -> usize {
        match self.setup.slots[self.heading()].def.lesson {
            Some(lesson) => self.setup.find(lesson.scene).unwrap_or(self.heading()),
            None => (self.heading() as isize + offset).rem_euclid(self.setup.tour_length() as isize) as usize,
        }
    }

    /// The share that is done and the present task, while a scene loads behind the fade.
    pub fn loading(&self) -> Option<(f32, &'static str)> {
        self.loader.progress().filter(|_| self.tour.destination.is_some() && self.player.is_none())
    }

    /// 1 is black.
    pub fn fade(&self) -> f32 {
        self.tour.fade as f32
    }

    pub fn seconds_on_show(&self) -> f64 {
        self.viewer_s - self.tour.opened_s
    }

    /// Notes that the viewer has taken a hand, so the tour waits.
    pub fn touch(&mut self) {
        self.tour.touched_s = Some(self.viewer_s);
    }

    pub fn is_touched(&self) -> bool {
        self.tour.touched_s.is_some()
    }

    /// Lets the tour move on again.
    pub fn resume_tour(&mut self) {
        self.let_go();
        self.forget_overrun();
    }

    pub(super) fn let_go(&mut self) {
        self.tour.touched_s = None;
        self.paused = false;
    }

    /// Puts the scene away after it has panicked. The show goes on without it.
    pub fn abandon_scene(&mut self, cause: &str) {
        self.close_scene();
        (self.tour.destination, self.tour.coming) = (None, None);
        self.tour.opened_s = self.viewer_s;
        self.fail(Failure::Fault(anyhow!("the {} scene stopped: {cause}", self.def().name)));
    }

    pub(super) fn open_first_scene(&mut self) {
        self.tour.home = self.setup.unattended.then(|| self.setup.slots.clone());
        if self.setup.lecture.is_on {
            self.go_to_stop(self.setup.lecture.place);
            self.tour.transition = Transition::Dip;
        } else if let Some(index) = self.setup.first_shot {
            self.head_for_stop(Place::Shot(index));
            self.tour.transition = Transition::Dip;
        } else {
            self.go_to(self.current);
        }
    }

    /// Blocks until the first scene has loaded, and shows it without a fade.
    pub fn wait_for_scene(&mut self) {
        self.open_destination(true);
        self.tour.fade = 0.0;
    }

    pub(super) fn advance_tour(&mut self, seconds: f64) {
        let leaving = self.tour.destination.is_some();
        self.tour.fade = (self.tour.fade + seconds / if leaving { FADE_OUT_S } else { -FADE_IN_S }).clamp(0.0, 1.0);
        self.advance_stop(seconds);
        if self.tour.is_underway() {
            // A cut must not leave a black frame.
            if self.setup.audience.waits() || self.tour.transition != Transition::Dip {
                self.continue_loading();
            }
            return;
        }
        let abandoned = self.tour.touched_s.is_some_and(|touched| self.viewer_s - touched > WALKED_AWAY_S);
        if let Some(home) = self.tour.home.clone().filter(|_| abandoned) {
            self.leave_stop();
            self.setup.slots = home;
            (self.speed, self.help_shown, self.panels_shown) = (1.0, false, false);
            return self.move_on();
        }
        let over = match &self.player {
            Some(_) if self.is_lecturing() || self.is_in_film() => false,
            Some(player) => player.time() >= player.def.script.duration_s - FADE_OUT_S - 1e-6,
            None => self.seconds_on_show() > FAILED_SCENE_S,
        };
        let waits_for_key = self.setup.lecture.is_on || self.def().lesson.is_some();
        let runs_alone = self.setup.lecture.is_on && self.setup.unattended;
        if over && self.setup.touring && (runs_alone || !waits_for_key) && !self.is_touched() {
            self.move_on();
        }
    }

    fn move_on(&mut self) {
        if self.setup.lecture.is_on { self.turn(true) } else { self.step_to(self.neighbor(1)) }
    }

    pub(super) fn continue_loading(&mut self) {
        if self.tour.is_underway() && !self.stays_in_scene() {
            self.loader.hurry();
        }
        self.continue_loading_ahead();
        self.open_destination(self.setup.audience.waits());
    }

    /// Once the fade is down: puts the old scene away, and opens the new one if it is ready or waited for.
    fn open_destination(&mut self, wait: bool) {
        let Some(index) = self.tour.destination.filter(|_| self.tour.fade >= 1.0 - 1e-9) else { return };
        if self.stays_in_scene() {
            self.arrive();
            self.tour.coming.take().into_iter().for_each(|coming| self.show(coming));
            return self.load_ahead();
        }
        let leaving = self.player.is_some();
        if leaving {
            // A scene that is loaded again comes back as it was.
            let stays_paused = self.paused && index == self.current;
            self.close_scene();
            self.paused = stays_paused;
        }
        self.current = index;
        self.setup.quality = self.quality_of(index);
        // Uploading in front holds the window for a moment, so one frame of the loading screen comes first.
        if leaving && !wait && !self.loader.is_uploading() {
            return;
        }
        let Some(loaded) = self.finish_loading(wait) else { return };
        self.arrive();
        (self.tour.opened_s, self.tour.touched_s) = (self.viewer_s, None);
        match loaded {
            Ok(player) => self.open_scene(player),
            Err(failure) => {
                self.fail(failure);
                // The likely cause is one of the user's files, and the scene can do without them.
                let overrides = &mut self.setup.slots[index].overrides;
                let files = overrides.extract_if(.., |_, value| matches!(value, Value::Path(_))).count();
                self.saved[index].overrides.retain(|_, value| !matches!(value, Value::Path(_)));
                let coming = self.tour.coming.take();
                let lighter = coming.clone().and_then(Coming::without_files);
                if (files > 0 || lighter.is_some()) && !wait {
                    self.head_for(index, Transition::Dip, lighter.or(coming));
                }
            }
        }
    }

    fn arrive(&mut self) {
        self.tour.destination = None;
        if self.tour.transition != Transition::Dip {
            self.tour.fade = 0.0;
        }
    }

    fn open_scene(&mut self, player: Player) {
        self.player = Some(player);
        let opening = std::mem::take(&mut self.setup.slots[self.current].opening);
        self.comparison = self.setup.slots[self.current].comparison.take();
        // Without a time it is replayed to zero, as its history may begin with other settings.
        if let Some(mut coming) = self.tour.coming.take() {
            coming.stop.view.time.get_or_insert(0.0);
            let was_paused_meanwhile = self.paused;
            self.show(coming);
            self.paused |= was_paused_meanwhile;
        } else {
            // The settings may have changed since the job began.
            self.apply_settings();
            self.take_position(&Preset { time: opening.time.or(Some(0.0)), ..opening.clone() });
        }
        // Whoever asked for a preset or a camera wants to stay with it.
        let is_asked_for = opening != Default::default() || self.comparison.is_some();
        if is_asked_for && self.setup.audience == Audience::Person && !self.setup.unattended {
            self.touch();
        }
        self.load_ahead();
    }

    fn load_ahead(&mut self) {
        if self.setup.touring && !self.setup.audience.waits() && HAS_THREADS {
            match self.stop_to_load() {
                Some((slot, coming)) => self.start_loading(slot, Some(coming)),
                None if self.is_lecturing() => {}
                None => self.start_loading(self.neighbor(1), self.first_shot_of(self.neighbor(1))),
            }
        }
    }

    fn close_scene(&mut self) {
        self.player = None;
        self.reload = None;
        self.leave_stop();
        self.compare(None);
        (self.rendered, self.inspected, self.inset, self.seeking) = (None, None, None, None);
        self.forget_frames();
        self.caption.clear();
        // The next scene runs, unless it is paused while it loads.
        if std::mem::take(&mut self.paused) {
            self.notices.retain(|(notice, _)| notice.text != PAUSED);
        }
        self.gpu.release_pools();
    }
}
