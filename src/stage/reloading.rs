//! A change that takes too long for a frame, such as another model.
//!
//! The scene on show plays on while a new one is prepared on a thread. If that fails, the old one stays. Otherwise the
//! new one goes to the loader, and takes over at the same camera and time.

use anyhow::{Context, Result};

use super::Stage;
use super::loading::PREPARING;
use crate::framework::playlist::Transition;
use crate::framework::{Audience, CameraMode, Prepared, Reporter, Task};
use crate::params::Settings;
use crate::params::preset::Preset;
use crate::platform::Priority;

pub(super) struct Reload {
    settings: Settings,
    task: Task<Result<Prepared>>,
    /// Of a preset that came with the change.
    pub position: Option<Preset>,
}

impl Stage {
    /// The share that is done and the present task, while a change to the scene on show is prepared and loaded.
    pub fn reloading(&self) -> Option<(f32, &'static str)> {
        let Some(reload) = &self.reload else {
            return self.loading().filter(|_| self.holds_picture() && self.tour.coming().is_none());
        };
        let (share, task) = reload.task.reporter().current_progress();
        Some((share * PREPARING, if task.is_empty() { "Loading" } else { task }))
    }

    /// Whether a person would see the window stand still while the scene on show took `settings`.
    pub(super) fn needs_loading(&self, settings: &Settings) -> bool {
        let is_slow = |chosen| (self.def().needs_loading)(chosen, settings);
        self.setup.audience == Audience::Person && self.player.as_ref().is_some_and(|player| is_slow(player.chosen()))
    }

    /// Starts, keeps or abandons the work for `settings`, and returns whether they have to wait for it.
    pub(super) fn reload_for(&mut self, settings: &Settings) -> bool {
        let def = self.def();
        let is_needed = self.needs_loading(settings) && !self.stop_brings_file(settings);
        self.reload.take_if(|reload| !is_needed || (def.needs_loading)(&reload.settings, settings));
        if is_needed && self.reload.is_none() {
            let theirs = settings.clone();
            // On threads of its own, which the frames' jobs do not queue behind.
            let prepare = move |reporter: &Reporter| Priority::Normal.run(|| (def.prepare)(&theirs, reporter))?;
            let task = Task::start("prepare", prepare);
            self.reload = task.map(|task| Reload { settings: settings.clone(), task, position: None });
        }
        self.reload.is_some()
    }

    /// Opening the scene anew would leave the stop, and lose that file.
    fn stop_brings_file(&self, settings: &Settings) -> bool {
        let without_stop = self.def().settings(self.setup.quality, &self.own_overrides(self.current));
        (self.def().needs_loading)(settings, &without_stop)
    }

    pub(super) fn continue_reloading(&mut self) {
        let is_due = |reload: &mut Reload| reload.task.is_finished() && !self.tour.is_underway();
        let Some(Reload { task, position, .. }) = self.reload.take_if(is_due) else { return };
        let reporter = task.reporter().clone();
        match task.wait().with_context(|| format!("the {} scene stopped while loading", self.def().name)).flatten() {
            Ok(prepared) => {
                let present = self.position();
                let time = position.as_ref().and_then(|preset| preset.time).or(present.time);
                self.setup.slots[self.current].opening = Preset { time, ..position.unwrap_or(present) };
                self.setup.slots[self.current].comparison = self.comparison.clone();
                self.start_loading_prepared(prepared, reporter);
                self.head_for(self.current, Transition::Dissolve, None);
            }
            Err(error) => self.refuse_settings(error),
        }
    }

    /// Without the history, whose earlier settings would load the earlier file.
    fn position(&self) -> Preset {
        let Some(player) = &self.player else { return Preset::default() };
        let flown = player.camera_mode == CameraMode::Free;
        let camera = player.camera_off_track().filter(|_| flown || self.place().is_none());
        Preset { camera, flown, time: Some(player.def.script.track_time(player.time())), ..Preset::default() }
    }
}
