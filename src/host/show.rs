//! The stage and its panels in real time. A desktop's window and a browser's canvas both run this.

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::Result;
use web_time::{Duration, Instant};

use super::controls::{Controls, Event};
use super::live_sound::LiveSound;
use super::pacing::{FrameTimes, Level, Pacer};
use crate::framework::script::Quality;
use crate::gl::{Format, Gpu, Overlay, Shape, Target, TargetSpec};
use crate::params::Settings;
use crate::platform::files;
use crate::platform::files::picture::PictureFile;
use crate::stage::{Kept, Setup, Stage};
use crate::ui::Panels;

/// The most that one frame moves the clock. A slower machine runs slow instead of falling ever further behind.
const MAX_FRAME: Duration = Duration::from_millis(100);
/// A still picture is drawn on for this long after the last input, so that the panels can answer it.
const AFTER_INPUT: Duration = Duration::from_millis(700);
/// How often a host that draws no frames should look up.
pub const IDLE_POLL: Duration = Duration::from_millis(250);

pub struct Show {
    pub stage: Stage,
    pub egui: egui::Context,
    pub panels: Panels,
    controls: Controls,
    overlay: Overlay,
    sound: LiveSound,
    /// `None` while a quality is chosen.
    pacer: Option<Pacer>,
    display_period: Option<Duration>,
    /// The size and the presenter's changes, under which the pacer has learned what it knows.
    paced_for: ([u32; 2], Settings),
    /// Of the frame in hand.
    times: FrameTimes,
    last_input: Instant,
    /// When the last frame began.
    pub last_frame: Instant,
    egui_is_busy: bool,
}

impl Show {
    /// With `picks_quality`, the setup's quality is replaced by what holds the frame rate.
    pub fn new(gpu: Gpu, mut setup: Setup, size: [u32; 2], picks_quality: bool) -> Result<Self> {
        gpu.check_every_pass(false);
        if picks_quality && gpu.is_software() {
            setup.quality = Quality::Low;
        }
        let overlay = Overlay::new(&gpu)?;
        let sound = LiveSound::new(&mut setup, &files::data_folder());
        let mut stage = Stage::new(Rc::new(gpu), setup);
        stage.use_loader_context(size);
        stage.panels_shown = !stage.setup.unattended;
        let opens_film = stage.setup.first_shot.is_some();
        if picks_quality && !opens_film {
            let reason = if stage.gpu.is_software() { ", as there is no graphics card" } else { "" };
            stage.say(format!("Quality: {}{reason}", stage.setup.quality.name()));
        }
        if stage.setup.lecture.is_on && stage.setup.clicker {
            stage.panels_shown = false;
            stage.say("PageDown is the next stop, F1 lists the keys, U shows the panels");
        } else if opens_film {
            stage.say("F2: next scene    F1: keys");
        } else {
            stage.say("F2 is the next scene, F1 lists the keys, U hides the panels");
        }
        if opens_film && !stage.setup.unattended {
            stage.let_panels_follow_mouse();
        }
        if !stage.setup.unattended && !stage.kept_changes(&Kept::folder()).is_empty() {
            stage.say("Changes that you did not save are kept in the Presets tab");
        }
        let mut panels = Panels::for_window(&files::data_folder());
        panels.automatic_quality = picks_quality;
        if !stage.setup.unattended && panels.shaders.has_earlier_edits() {
            stage.say("Shader edits that you did not save are kept in the Shaders tab");
        }
        let now = Instant::now();
        Ok(Self {
            stage,
            egui: egui::Context::default(),
            panels,
            controls: Controls::default(),
            overlay,
            sound,
            pacer: None,
            display_period: None,
            paced_for: (size, Settings::new()),
            times: FrameTimes::default(),
            last_input: now,
            last_frame: now,
            egui_is_busy: true,
        })
    }

    /// Call this whenever the display's rate may have changed. Without a period it is inferred from the frames.
    pub fn set_display_period(&mut self, period: Option<Duration>) {
        self.display_period = period.filter(|period| !period.is_zero());
    }

    /// Gives the stage what the panels leave to it.
    pub fn input(&mut self, event: Event) {
        self.wake();
        self.controls.pass_on(event, &mut self.stage, &self.egui);
    }

    /// Something has happened that the next frames may have to show.
    pub fn wake(&mut self) {
        self.last_input = Instant::now();
    }

    /// Whether another frame would be the same as the last.
    pub fn is_at_rest(&self) -> bool {
        let is_settled = self.stage.is_still() && self.stage.notices.is_empty() && !self.egui_is_busy;
        is_settled && self.last_input.elapsed() > AFTER_INPUT
    }

    /// Moves the clock, and draws the scene.
    pub fn draw_scene(&mut self, target: &Target) {
        let start = Instant::now();
        let interval = start - std::mem::replace(&mut self.last_frame, start);
        self.stage.advance_to(self.stage.viewer_s + interval.min(MAX_FRAME).as_secs_f64());
        self.sound.follow(&mut self.stage);
        self.follow_pacer(target.size());
        self.times.interval_ms = milliseconds(interval);
        self.times.gpu_ms = self.pacer.as_ref().and_then(|_| self.stage.timer.begin(&self.stage.gpu));
        self.stage.draw(target);
        self.stage.timer.end();
        // A frame that loaded a scene would flatten the rest of the plot.
        if self.stage.fade() == 0.0 {
            self.panels.profiler.record_frame(self.times.interval_ms);
        }
    }

    /// Returns what the panels ask of the system: a cursor, or text for the clipboard.
    pub fn draw_panels(&mut self, target: &Target, input: egui::RawInput) -> egui::PlatformOutput {
        let mut output = self.egui.run_ui(input, |ui| self.panels.show(ui, &mut self.stage, true));
        self.egui_is_busy = output.viewport_output.values().any(|viewport| viewport.repaint_delay < IDLE_POLL);
        match self.overlay.follow(&self.stage.gpu, &self.egui) {
            Ok(()) => self.overlay.paint(&self.stage.gpu, target, &self.egui, &mut output),
            Err(error) => self.stage.warn(format!("{error:#}")),
        }
        output.platform_output
    }

    /// Call this when all is drawn. It takes the frame's time, and puts what went wrong on the screen.
    pub fn end_frame(&mut self) {
        self.tell_pacer();
        for fault in self.stage.gpu.take_faults() {
            self.stage.warn(fault);
        }
        if let Err(failure) = self.stage.take_failure() {
            self.stage.warn(failure.message());
        }
    }

    /// Saves the settled picture without the panels, at its tier's own scale, under a name that is still free.
    pub fn save_screenshot(&mut self, size: [u32; 2]) {
        match self.screenshot(size) {
            Ok(path) => self.stage.say(format!("Screenshot: {}", path.display())),
            Err(error) => self.stage.warn(format!("{error:#}")),
        }
    }

    fn screenshot(&mut self, size: [u32; 2]) -> Result<PathBuf> {
        let path = files::free_name(&files::outbox_folder("screenshots"), self.stage.def().name, "png")?;
        let target = Target::new(&self.stage.gpu, "screenshot", TargetSpec::new(Shape::Flat(size), Format::Rgba8));
        let is_ready = self.stage.paused && self.stage.is_settled() && self.stage.scale_share() == 1.0;
        self.stage.at_full_scale(|stage| if is_ready { stage.draw(&target) } else { stage.draw_whole(&target) });
        if self.stage.shows_picture() {
            self.paint_labels(&target)?;
        }
        PictureFile::new(&path)?.write(&target.color().read_picture())?;
        Ok(path)
    }

    /// The HUD, legends and labels, as `shot` has them. The window's own egui is in the middle of showing its panels.
    fn paint_labels(&mut self, target: &Target) -> Result<()> {
        let [width, height] = target.size().map(|pixels| pixels as f32);
        let screen = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(width, height));
        let input = egui::RawInput { screen_rect: Some(screen), ..Default::default() };
        let egui = egui::Context::default();
        let mut output = egui.run_ui(input, |ui| Panels::default().show(ui, &mut self.stage, false));
        Overlay::new(&self.stage.gpu)?.paint(&self.stage.gpu, target, &egui, &mut output);
        Ok(())
    }

    /// Tells the pacer what is about to be drawn, and the stage at which level.
    fn follow_pacer(&mut self, size: [u32; 2]) {
        let stage = &mut self.stage;
        if !self.panels.automatic_quality {
            self.pacer = None;
            return;
        }
        let start = || Pacer::new(stage.current, Level::of(stage.setup.quality), stage.gpu.is_software());
        let pacer = self.pacer.get_or_insert_with(start);
        pacer.set_scene(stage.current);
        pacer.set_display_period(self.display_period.map(milliseconds));
        pacer.set_scale_fixed(stage.has_own_scale());
        // The film's own changes come too often to start afresh for each.
        let overrides = if stage.is_in_film() { stage.own_overrides(stage.current) } else { stage.overrides().clone() };
        let (old_size, old_overrides) = std::mem::replace(&mut self.paced_for, (size, overrides.clone()));
        // Another scene has other overrides, though nobody has changed one.
        if old_size != size || stage.fade() == 0.0 && old_overrides != overrides {
            pacer.start_afresh();
        }
        let level = pacer.level();
        // An audience has no use for this.
        if level.quality() != stage.setup.quality && !stage.is_lecturing() && stage.film_clock().is_none() {
            let reason = if level.quality() < stage.setup.quality { "came late" } else { "have time to spare" };
            stage.say(format!("Quality: {}, as frames {reason}", level.quality().name()));
        }
        stage.pace(level.quality(), level.scale_share(size));
    }

    fn tell_pacer(&mut self) {
        let (Some(pacer), stage) = (&mut self.pacer, &self.stage) else { return };
        let is_playing = stage.player.is_some() && stage.fade() == 0.0 && !stage.paused && stage.seeking().is_none();
        let is_studied = stage.comparison.is_some() || stage.inspected.is_some() || self.panels.slow_the_frame(stage);
        if is_playing && !is_studied && !stage.is_loading_ahead() {
            pacer.observe(FrameTimes { cpu_ms: milliseconds(self.last_frame.elapsed()), ..self.times });
        } else {
            pacer.interrupt();
        }
    }
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}
