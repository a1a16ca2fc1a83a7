//! The scene on its way. It does its CPU work on a thread, and then its GL work: in a loader context for a window,
//! which goes on drawing meanwhile, and otherwise in the stage's own context, in steps between frames.
//!
//! One scene loads at a time. When another is wanted, the work is abandoned, and the new one starts once it has ended.

use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use web_time::Duration;

use super::Stage;
use super::stops::Coming;
use super::warm_up::{WarmUp, warm_up};
use crate::failure::{Blame, Outcome};
use crate::framework::{Audience, Player, Prepared, Reporter, SceneDef};
use crate::gl::Gpu;
use crate::params::Settings;
use crate::params::preset::Preset;
use crate::platform::{LoaderThread, Priority, Thread, return_freed_memory};

/// Shorter steps would spend more of their time on drawing a frame's first passes again.
const WARM_UP_STEP: Duration = Duration::from_millis(100);
/// The progress bar's share for the CPU's work. A loader context says nothing of its progress.
pub(super) const PREPARING: f32 = 0.8;

#[derive(Default)]
pub(super) struct Loader {
    /// The scene that is wanted.
    order: Option<Order>,
    /// The work in hand: that of `order`, unless it has been abandoned.
    job: Option<Job>,
    /// Whether GL work goes to a loader context. It stops doing so if the driver refuses.
    in_loader_context: bool,
    /// Of the stage's last frame.
    pub size: [u32; 2],
}

#[derive(Clone)]
struct Order {
    slot: usize,
    def: &'static SceneDef,
    settings: Settings,
    /// The stop that it is for, and the view with which that begins.
    stop: Option<(Coming, Preset)>,
    /// The settings and views of the shots that follow it.
    later: Vec<(Settings, Preset)>,
    audience: Audience,
    priority: Priority,
    reporter: Reporter,
    /// The CPU's work, if that was done before the order was given.
    prepared: Arc<Mutex<Option<Prepared>>>,
    /// Tells the warm-up that someone waits for the scene.
    hurried: Arc<AtomicBool>,
}

struct Job {
    order: Order,
    phase: Phase,
}

type Preparation = Result<Thread<Result<Prepared>>>;

enum Phase {
    Preparing(Preparation),
    Uploading(Result<LoaderThread<(Gpu, Outcome<Player>)>>),
    /// In the stage's own context, while no scene is on show.
    WarmingUp(Box<WarmUp>),
}

impl Order {
    /// The GL work, once the CPU's has ended.
    fn load(&self, gpu: &Gpu, preparing: Preparation) -> Outcome<Player> {
        let stopped = || format!("the {} scene stopped while loading", self.def.name);
        let prepared = preparing?.join().with_context(stopped)?.bad_input()?;
        self.reporter.progress(1.0, "compiling shaders")?;
        let mut player = Player::load(gpu, self.def, prepared, self.reporter.clone())?;
        player.audience = self.audience;
        return_freed_memory();
        Ok(player)
    }
}

impl Job {
    fn start(order: Order) -> Self {
        let Order { def, settings, priority, reporter, prepared, .. } = order.clone();
        let prepare = move || {
            if let Some(prepared) = prepared.lock().ok().and_then(|mut prepared| prepared.take()) {
                return Ok(prepared);
            }
            return_freed_memory();
            priority.run(|| (def.prepare)(&settings, &reporter))?
        };
        Self { order, phase: Phase::Preparing(Thread::spawn("prepare", prepare)) }
    }

    fn is_finished(&self) -> bool {
        match &self.phase {
            Phase::Preparing(thread) => thread.as_ref().map_or(true, Thread::is_finished),
            Phase::Uploading(work) => work.as_ref().map_or(true, LoaderThread::is_finished),
            // No thread is at work.
            Phase::WarmingUp(_) => true,
        }
    }

    fn is_abandoned(&self) -> bool {
        self.order.reporter.is_abandoned()
    }

    /// Returns at once. The threads stop at their next checkpoint.
    fn abandon(&self) {
        self.order.reporter.abandon();
        if let Phase::Uploading(Ok(work)) = &self.phase {
            work.abandon();
        }
    }

    /// Waits for the threads, and throws away what they made.
    fn discard(self) {
        match self.phase {
            Phase::Preparing(thread) => drop(thread.map(Thread::join)),
            Phase::Uploading(work) => drop(work),
            Phase::WarmingUp(warm_up) => warm_up.discard(),
        }
    }

    fn start_uploading(self, front: &Gpu, size: [u32; 2]) -> Self {
        let Phase::Preparing(thread) = self.phase else { return self };
        let order = self.order.clone();
        let make_gpu = front.maker();
        let load = move |gpu: &Gpu| {
            let mut player = order.load(gpu, thread)?;
            let cut_short = || order.hurried.load(Ordering::Relaxed) || order.reporter.is_abandoned();
            if !order.reporter.is_abandoned() {
                warm_up(gpu, &mut player, size, order.stop.as_ref().map(|(_, view)| view), &order.later, cut_short)?;
            }
            Ok(player)
        };
        let work = move |context| {
            let gpu = make_gpu(context)?;
            let loaded = load(&gpu);
            gpu.finish();
            Ok((gpu, loaded))
        };
        let started = LoaderThread::start(front.context(), front.is_software(), self.order.priority, work);
        Self { phase: Phase::Uploading(started), order: self.order }
    }
}

impl Loader {
    /// The share that is done, and the present task.
    pub fn progress(&self) -> Option<(f32, &'static str)> {
        let (share, task) = self.order.as_ref()?.reporter.current_progress();
        let warmed = match &self.job {
            Some(Job { phase: Phase::WarmingUp(warm_up), .. }) => warm_up.share_done(),
            _ => 0.0,
        };
        Some((share * PREPARING + warmed * (1.0 - PREPARING), task))
    }

    pub fn is_uploading(&self) -> bool {
        self.job.as_ref().is_some_and(|job| matches!(job.phase, Phase::Uploading(_)) && !job.is_abandoned())
    }

    pub fn hurry(&self) {
        self.order.iter().for_each(|order| order.hurried.store(true, Ordering::Relaxed));
    }

    /// Leaves the rest of a scene's loading to later frames.
    fn keep_warming_up(&mut self, order: Order, warm_up: Box<WarmUp>) -> Option<Outcome<Player>> {
        self.order = Some(order.clone());
        self.job = Some(Job { order, phase: Phase::WarmingUp(warm_up) });
        None
    }

    /// Starts the order's work, if abandoned work has ended or is to be waited for.
    fn start_order(&mut self, wait: bool) {
        if let Some(job) = self.job.take_if(|job| job.is_abandoned() && (wait || job.is_finished())) {
            job.discard();
        }
        if self.job.is_none() {
            self.job = self.order.clone().map(Job::start);
        }
    }
}

impl Drop for Loader {
    fn drop(&mut self) {
        self.job.iter().for_each(Job::abandon);
    }
}

impl Stage {
    /// From now on a scene loads in a context of its own, which becomes [`Stage::gpu`] when the scene opens. Where the
    /// driver has no such contexts, nothing changes.
    pub fn use_loader_context(&mut self, size: [u32; 2]) {
        self.loader.in_loader_context = LoaderThread::is_possible(self.gpu.context(), self.gpu.is_software());
        self.expect_size(size);
    }

    /// For what is drawn before the first frame. A size of zero says that there will be none.
    pub fn expect_size(&mut self, size: [u32; 2]) {
        self.loader.size = size;
    }

    /// Whether the next scene's loading takes time from this one.
    pub fn is_loading_ahead(&self) -> bool {
        self.loader.job.as_ref().is_some_and(|job| !job.is_finished())
    }

    /// Hands on work that has finished a phase. A host that draws no frames for a while calls this itself.
    pub fn continue_loading_ahead(&mut self) {
        let loader = &mut self.loader;
        loader.start_order(false);
        if let Some(job) =
            loader.job.take_if(|job| loader.in_loader_context && job.is_finished() && !job.is_abandoned())
        {
            loader.job = Some(job.start_uploading(&self.gpu, loader.size));
        }
    }

    /// Abandons any other scene that is on its way, and this one if it has other settings.
    pub(super) fn start_loading(&mut self, slot: usize, coming: Option<Coming>) {
        self.order_scene(slot, coming, Reporter::default(), None);
    }

    /// Loads the scene on show again, from work that was done with `reporter`.
    pub(super) fn start_loading_prepared(&mut self, prepared: Prepared, reporter: Reporter) {
        self.loader.order = None;
        self.order_scene(self.current, None, reporter, Some(prepared));
    }

    fn order_scene(&mut self, slot: usize, coming: Option<Coming>, reporter: Reporter, prepared: Option<Prepared>) {
        let def = self.setup.slots[slot].def;
        let stop = coming.map(|coming| (coming.clone(), self.opening_of(slot, &coming).0));
        let overrides = stop.as_ref().map_or_else(|| self.own_overrides(slot), |(_, view)| view.set.clone());
        let settings = def.settings(self.quality_of(slot), &overrides);
        if self.loader.order.as_ref().is_some_and(|order| order.slot == slot && order.settings == settings) {
            return;
        }
        self.loader.job.iter().for_each(Job::abandon);
        self.loader.order = Some(Order {
            slot,
            def,
            settings,
            later: stop.as_ref().map(|(coming, _)| self.shots_after(coming)).unwrap_or_default(),
            stop,
            audience: self.setup.audience,
            priority: if slot == self.heading() { Priority::Normal } else { Priority::Background },
            reporter,
            prepared: Arc::new(Mutex::new(prepared)),
            hurried: Arc::default(),
        });
        self.loader.start_order(false);
    }

    /// Loads the scene again and comes back to this view, for a shader that runs only while loading.
    pub fn load_again(&mut self) {
        self.setup.slots[self.current].opening = self.capture_preset();
        self.setup.slots[self.current].comparison = self.comparison.clone();
        self.go_to(self.current);
    }

    /// For when the quality has changed.
    pub(super) fn load_anew(&mut self) {
        if let Some(order) = &self.loader.order {
            self.start_loading(order.slot, order.stop.clone().map(|(coming, _)| coming));
        }
    }

    /// The scene on its way, if it is ready or to be waited for. No scene may be on show: the context may change.
    pub(super) fn finish_loading(&mut self, wait: bool) -> Option<Outcome<Player>> {
        self.loader.start_order(wait);
        let in_last_phase = !self.loader.in_loader_context || self.loader.is_uploading();
        let ready = |job: &mut Job| wait || in_last_phase && job.is_finished() && !job.is_abandoned();
        let Job { order, phase } = self.loader.job.take_if(ready)?;
        self.loader.order = None;
        match phase {
            Phase::Preparing(thread) => match order.load(&self.gpu, thread) {
                Ok(player) if order.audience == Audience::Person && !wait => {
                    let warm_up = WarmUp::new(self.gpu.clone(), player, self.loader.size);
                    self.loader.keep_warming_up(order, Box::new(warm_up))
                }
                loaded => Some(loaded),
            },
            Phase::WarmingUp(mut warm_up) => {
                if wait || warm_up.step(WARM_UP_STEP) {
                    Some(Ok(warm_up.finish()))
                } else {
                    self.loader.keep_warming_up(order, warm_up)
                }
            }
            Phase::Uploading(work) => match work.and_then(|work| work.take_over(self.gpu.context())) {
                Ok((gpu, loaded)) => {
                    gpu.select_window_buffer();
                    // The scene may have been loaded ahead of the last edit.
                    gpu.edit_shaders(self.gpu.shader_files().edits);
                    self.gpu = Rc::new(gpu);
                    Some(loaded)
                }
                // If the scene is at fault and not the driver, it fails again where that can be reported.
                Err(_) => {
                    self.loader.in_loader_context = false;
                    self.start_loading(order.slot, order.stop.map(|(coming, _)| coming));
                    None
                }
            },
        }
    }
}
