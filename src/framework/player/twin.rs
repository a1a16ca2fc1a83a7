//! The left side of a comparison: a second copy of the scene, with its own simulation, caches and targets.
//!
//! Both copies hang on one [`Player`], so they cannot differ in clock, camera, input or any other parameter.

use anyhow::{Context, Result};

use super::{Audience, Player};
use crate::framework::any::{AnyScene, Prepared};
use crate::framework::cues::Stroke;
use crate::gl::{Gpu, TargetPool};
use crate::params::{Compared, Settings, Side};
use crate::platform::Thread;

#[derive(Default)]
pub(super) struct Sides {
    /// What is in force. Without it the twin is idle, and is kept so that the next comparison need not load it.
    compared: Option<Compared>,
    twin: Option<Twin>,
    preparing: Option<Thread<Result<Prepared>>>,
    /// A preset's own presses, while the viewer's stand in their place.
    own_strokes: Option<Vec<Stroke>>,
}

struct Twin {
    scene: Box<dyn AnyScene>,
    settings: Settings,
    targets: TargetPool,
}

/// What [`Player::compare`] has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    /// The comparison was in force already, or its twin is still loading.
    Nothing,
    Done,
    /// A side is not in the state that its value would have led to.
    NeedsReplay,
}

impl Player {
    /// The comparison that is in force.
    pub fn compared(&self) -> Option<&Compared> {
        self.sides.compared.as_ref()
    }

    /// Starts, changes or ends a comparison. Call it until [`Self::compared`] agrees. After an error there is none.
    pub fn compare(&mut self, gpu: &Gpu, wanted: Option<&Compared>) -> Result<Switch> {
        if self.compared() == wanted {
            return Ok(Switch::Nothing);
        }
        if let Some(wanted) = wanted
            && !self.load_twin(gpu, wanted)?
        {
            return Ok(Switch::Nothing);
        }
        let before = self.settings.clone();
        self.sides.compared = wanted.cloned();
        self.forget_snapshots();
        if let Err(error) = self.configure(gpu, &self.chosen.clone()) {
            self.sides.compared = None;
            self.follow_cued_settings(gpu);
            return Err(error);
        }
        let simulated = &self.def.simulated;
        let is_stale = simulated.iter().any(|key| before.get(key) != self.settings.get(key));
        let diverges = wanted.is_some_and(|wanted| simulated.contains(&wanted.key));
        let is_ready = !is_stale && !diverges && (wanted.is_none() || self.copy_state_to_twin(gpu));
        Ok(if is_ready { Switch::Done } else { Switch::NeedsReplay })
    }

    /// Runs `work` with the scene and the settings of `side`. Without a comparison there is no left one.
    pub fn on_side<T>(&mut self, gpu: &Gpu, side: Side, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if side == Side::Right {
            return Some(work(self));
        }
        let mut twin = self.sides.twin.take_if(|_| self.sides.compared.is_some())?;
        self.trade_places(gpu, &mut twin);
        let result = work(self);
        self.trade_places(gpu, &mut twin);
        self.sides.twin = Some(twin);
        Some(result)
    }

    pub fn scene_on(&self, side: Side) -> Option<&dyn AnyScene> {
        match side {
            Side::Left => self.compared().and(self.sides.twin.as_ref()).map(|twin| twin.scene.as_ref()),
            Side::Right => Some(self.scene.as_ref()),
        }
    }

    /// Makes the next replay do all that the viewer has done since the last restart, until other cues are set.
    pub fn recall(&mut self) {
        // At the start nothing has happened yet, and a preset's history is still to come.
        if self.ticks > 0 {
            let strokes = self.journal.strokes(self.ticks, &self.cues.strokes);
            let own = std::mem::replace(&mut self.cues.strokes, strokes);
            self.sides.own_strokes.get_or_insert(own);
            self.cues.set_history(self.journal.history(self.camera_off_track()));
        }
    }

    pub(super) fn forget_recalled(&mut self) {
        if let Some(own) = self.sides.own_strokes.take().filter(|own| *own != self.cues.strokes) {
            self.cues.strokes = own;
            self.forget_snapshots();
        }
    }

    /// Gives each side `settings`, with its own value of the compared parameter.
    pub(super) fn configure_sides(&mut self, gpu: &Gpu, settings: &Settings) -> Result<()> {
        for side in [Side::Right, Side::Left] {
            let configure = |player: &mut Self| {
                let mut settings = settings.clone();
                settings.extend(player.compared().map(|compared| compared.setting(side)));
                if settings != player.settings {
                    player.scene.configure(gpu, &settings)?;
                    player.settings = settings;
                    player.forget_snapshots();
                }
                anyhow::Ok(())
            };
            self.on_side(gpu, side, configure).transpose()?;
        }
        Ok(())
    }

    fn trade_places(&mut self, gpu: &Gpu, twin: &mut Twin) {
        std::mem::swap(&mut self.scene, &mut twin.scene);
        std::mem::swap(&mut self.settings, &mut twin.settings);
        gpu.swap_pool(&mut twin.targets);
    }

    /// Returns whether it is there. In real time the frames go on while it does its work on the CPU.
    fn load_twin(&mut self, gpu: &Gpu, wanted: &Compared) -> Result<bool> {
        if self.sides.twin.is_none() && self.sides.preparing.is_none() {
            let mut settings = self.chosen.clone();
            settings.extend([wanted.setting(Side::Left)]);
            let (def, reporter) = (self.def, self.reporter.clone());
            self.sides.preparing = Some(Thread::spawn("prepare", move || (def.prepare)(&settings, &reporter))?);
        }
        if let Some(thread) = self.sides.preparing.take_if(|thread| self.audience.waits() || thread.is_finished()) {
            let Prepared { settings, load } = thread.join().context("the left side stopped while loading")??;
            let mut targets = TargetPool::default();
            gpu.swap_pool(&mut targets);
            let scene = load(gpu);
            gpu.swap_pool(&mut targets);
            self.sides.twin = Some(Twin { scene: scene?, settings, targets });
        }
        Ok(self.sides.twin.is_some())
    }

    /// Returns false for a simulation that cannot be copied.
    fn copy_state_to_twin(&mut self, gpu: &Gpu) -> bool {
        let state = self.save();
        self.on_side(gpu, Side::Left, |twin| {
            twin.scene.reset(gpu);
            twin.restore(state.as_deref());
        });
        state.is_some() || self.def.simulated.is_empty()
    }
}

impl Audience {
    /// For ticks in which no score is the viewer's.
    pub(super) fn without_player(self) -> Self {
        if self == Self::Person { Self::Benchmark } else { self }
    }
}
