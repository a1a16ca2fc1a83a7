//! Unseen frames along the camera track. A driver compiles a shader at its first draw, which should not be in the show.
//!
//! The simulation stays at its start meanwhile: replaying it would take longer than the compiling does.

use std::rc::Rc;

use anyhow::Result;
use web_time::{Duration, Instant};

use super::SEEK_STEP_S;
use crate::framework::post::{self, History, Moment};
use crate::framework::{Audience, Player, TICK_S};
use crate::gl::Gpu;
use crate::params::Settings;
use crate::params::preset::Preset;

/// Shaders do not depend on the size.
const SMALL: [u32; 2] = [160, 90];
const INTERVAL_S: f64 = 2.0;

/// For a thread of its own. Draws the opening for a window of `size`, and more until `hurried` says that someone waits.
/// With time to spare it also draws the `later` shots, and goes to the `stop` at which the scene will open.
pub fn warm_up(
    gpu: &Gpu,
    player: &mut Player,
    size: [u32; 2],
    stop: Option<&Preset>,
    later: &[(Settings, Preset)],
    hurried: impl Fn() -> bool,
) -> Result<()> {
    let audience = player.audience;
    player.run_to(gpu, TICK_S.into());
    draw_unseen(gpu, player, size, 0.0, audience);
    for time in moments(player).into_iter().skip(1).take_while(|_| !hurried()) {
        draw_unseen(gpu, player, SMALL, time, audience);
    }
    let opening = player.chosen().clone();
    for (settings, view) in later.iter().take_while(|_| !hurried()) {
        player.configure(gpu, settings)?;
        player.place_camera(view.camera);
        draw_unseen(gpu, player, SMALL, view.time.unwrap_or(0.0), audience);
    }
    player.configure(gpu, &opening)?;
    player.place_camera(stop.and_then(|view| view.camera));
    // Presses and a history are replayed from the start in any case.
    let start_s = stop.filter(|view| view.presses.is_empty() && view.history.is_empty()).and_then(|view| view.time);
    let start_s = start_s.unwrap_or(0.0);
    if !hurried() {
        // As for a file, this waits for the scene's background work, so the show opens without stand-ins.
        draw_unseen(gpu, player, size, start_s, Audience::File);
    }
    player.restart(gpu);
    while player.time() + SEEK_STEP_S < start_s && !hurried() {
        player.replay_to(gpu, player.time() + SEEK_STEP_S);
    }
    Ok(())
}

/// The same for the thread that has to answer the window: a little at a time, and with no wait for background work.
pub struct WarmUp {
    gpu: Rc<Gpu>,
    player: Player,
    /// The size and time of each frame.
    frames: Vec<([u32; 2], f64)>,
    drawn: usize,
}

impl WarmUp {
    pub fn new(gpu: Rc<Gpu>, mut player: Player, size: [u32; 2]) -> Self {
        player.run_to(&gpu, TICK_S.into());
        let frames = moments(&player).into_iter().map(|time| (SMALL, time)).chain([(size, 0.0)]).collect();
        Self { gpu, player, frames, drawn: 0 }
    }

    /// Works for about `budget`, and returns whether all is done. A frame that has more shaders than fit is drawn
    /// again in the next step.
    pub fn step(&mut self, budget: Duration) -> bool {
        let start = Instant::now();
        let Self { gpu, player, frames, drawn } = self;
        while let Some(&(size, time)) = frames.get(*drawn) {
            let audience = player.audience;
            if *drawn + 1 == frames.len() {
                // What a scene does for its very first frame is then done for the window's size.
                player.restart(gpu);
            }
            let left = budget.saturating_sub(start.elapsed());
            let is_whole = gpu.with_compile_budget(left, || draw_unseen(gpu, player, size, time, audience));
            *drawn += usize::from(is_whole);
            if !is_whole || start.elapsed() >= budget {
                break;
            }
        }
        *drawn == frames.len()
    }

    pub fn share_done(&self) -> f32 {
        self.drawn as f32 / self.frames.len() as f32
    }

    pub fn finish(mut self) -> Player {
        self.player.restart(&self.gpu);
        self.player
    }

    /// Frees the scene, with its shaders and targets.
    pub fn discard(self) {
        drop(self.player);
        self.gpu.release_pools();
    }
}

fn moments(player: &Player) -> Vec<f64> {
    let times = (0..).map(|moment: u32| f64::from(moment) * INTERVAL_S);
    times.take_while(|&time| time < player.def.script.duration_s).collect()
}

fn draw_unseen(gpu: &Gpu, player: &mut Player, size: [u32; 2], time: f64, audience: Audience) {
    gpu.begin_frame();
    let frame = player.frame_at(gpu, size, time, audience);
    post::render(player, frame, size, &mut History::default(), Moment { viewer_s: time, sub_frame: None });
}
