//! Picks each scene's render scale and quality tier, so that frames keep up with the display. It reads no clock.
//!
//! Only frames that come late move it down. The GPU's time cannot do that, since a GPU with little to do lowers its
//! clock; it tells how far to go, whether fewer pixels would help, and whether the next level up may fit. Every move up
//! is a trial, and each trial that fails makes the next one wait much longer.

mod display;
mod level;
#[cfg(test)]
mod tests;
mod times;

use std::collections::BTreeMap;

pub use level::Level;
pub use times::FrameTimes;

use display::{Display, is_same_interval};
use level::COST_RATIO;
use times::{BATCH_MS, Batch};

/// Frames are late when they take this many budgets on average, in so many batches in a row.
const LATE: f64 = 1.07;
const LATE_BATCHES: u32 = 2;
/// A processor that is busy for less than this share of the budget is not what holds the frames back.
const IDLE: f64 = 0.7;
/// The share of the budget that the next level up may be expected to take. A first trial allows for a GPU that has
/// lowered its clock.
const ROOM: f64 = 0.9;
const FIRST_ROOM: f64 = 1.15;
/// How long frames must have been on time before a move up, by the number of trials that have failed in a row.
const PATIENCE_MS: [f64; 4] = [2e3, 30e3, 120e3, 480e3];
/// A level that holds for this long, with room left, has passed its trial.
const TRIAL_MS: f64 = 60e3;

/// What has been learned about one scene.
#[derive(Clone, Copy)]
struct Standing {
    level: Level,
    /// The level whose trial failed last, and how many of its trials have failed in a row.
    failed: Option<(Level, usize)>,
    on_trial: bool,
    /// At this level.
    on_time_ms: f64,
}

impl Standing {
    fn at(level: Level) -> Self {
        Self { level, failed: None, on_trial: false, on_time_ms: 0.0 }
    }

    /// What tells against a level tells against every better one.
    fn failed_trials(&self, level: Level) -> usize {
        self.failed.filter(|(failed, _)| level <= *failed).map_or(0, |(_, count)| count)
    }

    fn fall_to(&mut self, cheaper: Level) {
        if std::mem::take(&mut self.on_trial) {
            self.failed = Some((self.level, self.failed_trials(self.level) + 1));
        }
        self.level = cheaper;
    }
}

/// Moves down that have not yet shortened the interval.
#[derive(Clone, Copy)]
struct Descent {
    from: Level,
    interval_ms: f64,
    moves: u32,
}

pub struct Pacer {
    is_software: bool,
    /// Whether the presenter has set the render scale, which leaves only the tier.
    scale_is_fixed: bool,
    display: Display,
    scene: usize,
    standing: Standing,
    other_scenes: BTreeMap<usize, Standing>,
    batch: Batch,
    late_batches: u32,
    descent: Option<Descent>,
}

impl Pacer {
    pub fn new(scene: usize, level: Level, is_software: bool) -> Self {
        Self {
            is_software,
            scale_is_fixed: false,
            display: Display::default(),
            scene,
            standing: Standing::at(level),
            other_scenes: BTreeMap::new(),
            batch: Batch::default(),
            late_batches: 0,
            descent: None,
        }
    }

    pub fn level(&self) -> Level {
        self.standing.level
    }

    /// A scene goes on at the level that it had. One that is new starts at the last scene's.
    pub fn set_scene(&mut self, scene: usize) {
        if scene != self.scene {
            self.other_scenes.insert(std::mem::replace(&mut self.scene, scene), self.standing);
            self.standing = self.other_scenes.remove(&scene).unwrap_or(Standing::at(self.level()));
            self.display.forget_old_guess();
            self.interrupt();
        }
    }

    /// `None` where the system does not tell.
    pub fn set_display_period(&mut self, period_ms: Option<f64>) {
        let old_budget_ms = self.budget_ms();
        self.display.told_ms = period_ms;
        if !is_same_interval(old_budget_ms, self.budget_ms()) {
            self.start_afresh();
        }
    }

    pub fn set_scale_fixed(&mut self, is_fixed: bool) {
        self.scale_is_fixed = is_fixed;
    }

    /// For when frames have another cost or budget than before: no trial that failed is held against a level.
    pub fn start_afresh(&mut self) {
        for standing in self.other_scenes.values_mut().chain([&mut self.standing]) {
            *standing = Standing::at(standing.level);
        }
        self.interrupt();
    }

    /// Takes the place of [`Self::observe`] for a frame that does more than show the scene.
    pub fn interrupt(&mut self) {
        self.batch = Batch::default();
        self.late_batches = 0;
        self.descent = None;
    }

    pub fn observe(&mut self, frame: FrameTimes) {
        let Some(mean) = self.batch.add(frame) else { return };
        self.display.observe(mean.interval_ms, BATCH_MS);
        let old = self.level();
        if mean.interval_ms <= LATE * self.budget_ms() {
            self.late_batches = 0;
            self.descent = None;
            self.consider_rising(mean);
        } else {
            self.late_batches += 1;
            if self.late_batches >= LATE_BATCHES {
                self.descend(mean);
            }
        }
        if self.level() != old {
            self.standing.on_time_ms = 0.0;
            self.batch = Batch::default();
            self.late_batches = 0;
        }
    }

    fn budget_ms(&self) -> f64 {
        self.display.budget_ms(self.is_software)
    }

    fn consider_rising(&mut self, mean: FrameTimes) {
        let budget_ms = self.budget_ms();
        // A graphics card's interval says nothing of its work while it keeps up with the display.
        let shows_work = self.is_software && mean.interval_ms > LATE * self.display.period_ms();
        let work_ms = mean.gpu_ms.or(shows_work.then_some(mean.interval_ms));

        let standing = &mut self.standing;
        standing.on_time_ms += BATCH_MS;
        if standing.on_time_ms >= TRIAL_MS && work_ms.is_none_or(|work_ms| work_ms < ROOM * budget_ms) {
            standing.on_trial = false;
            standing.failed.take_if(|(failed, _)| standing.level <= *failed);
        }
        let better = if self.scale_is_fixed { standing.level.tier_up() } else { standing.level.up() };
        let failed_trials = standing.failed_trials(better);
        let room = if mean.gpu_ms.is_some() && failed_trials == 0 { FIRST_ROOM } else { ROOM };
        let may_fit = work_ms.is_none_or(|work_ms| work_ms * COST_RATIO < room * budget_ms);
        let patience_ms = PATIENCE_MS[failed_trials.min(PATIENCE_MS.len() - 1)];
        if better != standing.level && may_fit && standing.on_time_ms >= patience_ms {
            standing.level = better;
            standing.on_trial = true;
        }
    }

    fn descend(&mut self, mean: FrameTimes) {
        let (level, budget_ms) = (self.level(), self.budget_ms());
        let gpu_is_idle = mean.gpu_ms.is_some_and(|gpu_ms| gpu_ms < IDLE * budget_ms);
        let cpu_is_idle = mean.cpu_ms < IDLE * budget_ms;
        let descent = self.descent.filter(|descent| is_same_interval(descent.interval_ms, mean.interval_ms));
        let descent = descent.unwrap_or(Descent { from: level, interval_ms: mean.interval_ms, moves: 0 });

        let cheaper = if gpu_is_idle && cpu_is_idle {
            level
        } else if gpu_is_idle || self.scale_is_fixed {
            level.tier_down()
        } else {
            // Without a timer, all that is sure is that the frame was not ready one refresh earlier.
            let missed_ms = mean.interval_ms - if self.is_software { 0.0 } else { self.display.period_ms() };
            let work_ms = mean.gpu_ms.unwrap_or(missed_ms.max(mean.cpu_ms));
            let steps = (work_ms / budget_ms).log(COST_RATIO).ceil().max(1.0) as usize;
            level.down(if mean.gpu_ms.is_some() { steps } else { steps.max(1 << descent.moves) })
        };

        if cheaper != level {
            self.standing.fall_to(cheaper);
            self.descent = Some(Descent { moves: descent.moves + 1, ..descent });
            return;
        }
        // Less work would not help, or there is no less. Unless something is busy, the display sets the pace.
        let display_sets_pace = cpu_is_idle && mean.gpu_ms.is_none_or(|gpu_ms| gpu_ms < IDLE * mean.interval_ms);
        if display_sets_pace && self.display.guess(mean.interval_ms) {
            self.standing.level = descent.from;
            self.start_afresh();
        }
    }
}
