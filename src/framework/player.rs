//! One loaded scene with its clock, camera and input. The stage and the checks both drive a scene through this.

mod snapshots;
mod twin;

use std::collections::BTreeMap;

use anyhow::Result;

use self::snapshots::SavedState;
pub use self::twin::Switch;
use super::any::{AnyScene, Prepared};
use super::cues::{Cues, Stroke};
use super::input::resting_mouse;
use super::journal::Journal;
use super::resolution::Resolution;
use super::track::Track;
use super::{Frame, Input, Pointer, Reporter, SceneDef, StageParams, TICKS_PER_S, Tick};
use crate::geometry::camera::Camera;
use crate::geometry::math::{Vec2, smoothstep};
use crate::gl::Gpu;
use crate::params::history::{Aim, History};
use crate::params::preset::Preset;
use crate::params::{Params, Settings, Side};
use crate::render::temporal::Jitter;

/// Times this close to a tick, in ticks, are that tick.
const TICK_MARGIN: f64 = 1e-4;
const EASE_S: f64 = 0.8;

/// Who the frames are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// A person at the window, with no scripted keys.
    Person,
    /// `bench`, or a window with scripted keys: real time, but nobody is playing.
    Benchmark,
    /// `shot`, `record` and the checks: the same command must give the same bytes.
    File,
}

impl Audience {
    /// Whether to wait for background work. In real time a scene draws a stand-in instead.
    pub fn waits(self) -> bool {
        self == Self::File
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CameraMode {
    Track,
    /// Put in one place by a preset or `--camera`.
    Placed,
    /// Flown by the viewer.
    Free,
}

pub struct Player {
    pub def: &'static SceneDef,
    pub scene: Box<dyn AnyScene>,
    pub reporter: Reporter,
    pub audience: Audience,
    pub input: Input,
    pub camera_mode: CameraMode,
    /// See [`Frame::placed_soon`].
    pub placed_soon: Option<Camera>,
    /// The camera while it is off the track.
    pub own_camera: Camera,
    /// The window's size, for the pointer's ray.
    pub size: [u32; 2],
    /// Multiplies the render scale, for a host that keeps its frame rate.
    pub scale_share: f32,
    /// What the scene has now. They differ from `chosen` while a preset's history is being replayed.
    settings: Settings,
    chosen: Settings,
    cues: Cues,
    journal: Journal,
    ticks: u64,
    /// In ticks; never ahead of `ticks`, and less than one behind.
    clock: f64,
    pub scripted: bool,
    /// One for each second of the track's first run.
    snapshots: BTreeMap<u64, SavedState>,
    /// Whether the present state is what a replay would give.
    replayable: bool,
    gliding: bool,
    /// The camera that the picture is easing away from, and the time at which it set out.
    left_camera: Option<(Camera, f64)>,
    sides: twin::Sides,
}

impl Player {
    pub fn load(gpu: &Gpu, def: &'static SceneDef, prepared: Prepared, reporter: Reporter) -> Result<Self> {
        let mut scene = (prepared.load)(gpu)?;
        scene.reset(gpu);
        Ok(Self {
            def,
            scene,
            reporter,
            audience: Audience::File,
            input: Input::default(),
            camera_mode: CameraMode::Track,
            placed_soon: None,
            own_camera: def.script.track.camera(0.0),
            size: [1280, 720],
            scale_share: 1.0,
            chosen: prepared.settings.clone(),
            settings: prepared.settings,
            cues: Cues::default(),
            journal: Journal::default(),
            ticks: 0,
            clock: 0.0,
            scripted: true,
            snapshots: BTreeMap::new(),
            replayable: true,
            gliding: false,
            left_camera: None,
            sides: twin::Sides::default(),
        })
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The settings without what a history or a comparison lays over them.
    pub fn chosen(&self) -> &Settings {
        &self.chosen
    }

    /// On an error the old settings stay.
    pub fn configure(&mut self, gpu: &Gpu, chosen: &Settings) -> Result<()> {
        let mut settings = chosen.clone();
        settings.extend(self.cues.earlier_settings().clone());
        self.configure_sides(gpu, &settings)?;
        self.chosen.clone_from(chosen);
        Ok(())
    }

    /// Notes for a preset that the settings were `before` until now.
    pub fn note_change(&mut self, mut before: Settings) {
        // The stage's own parameters never reach a simulation.
        let of_stage = StageParams::default().to_settings();
        before.retain(|key, old| self.settings.get(key) != Some(old) && !of_stage.contains_key(key));
        self.journal.note_change(self.ticks, before);
    }

    /// Sets a preset's presses, in the scene's own time.
    pub fn set_cues(&mut self, presses: &[String]) {
        self.forget_recalled();
        // The same keys do other things from another camera.
        if !presses.is_empty() || !self.cues.strokes.is_empty() {
            self.cues.strokes = Stroke::parse_all(presses);
            self.forget_snapshots();
        }
    }

    /// Sets a preset's history, which takes effect from the next restart.
    pub fn set_history(&mut self, gpu: &Gpu, history: History) {
        self.forget_recalled();
        if history != *self.cues.history() {
            self.cues.set_history(history);
            self.follow_cued_settings(gpu);
            self.forget_snapshots();
        }
    }

    /// Whether [`Self::as_preset`] can tell all that has happened since the last restart.
    pub fn remembers_all(&self) -> bool {
        !self.journal.is_full()
    }

    /// The way to the present state, or to the moment that a replay is `heading_for`. Its settings are only those that
    /// differ from the chosen ones.
    pub fn as_preset(&self, heading_for: Option<f64>) -> Preset {
        let camera = self.camera_off_track();
        let mut preset = Preset { camera, flown: self.camera_mode == CameraMode::Free, ..Preset::default() };
        let strokes = if heading_for.is_some() {
            preset.history = self.cues.history().clone();
            self.cues.strokes.clone()
        } else {
            preset.history = self.journal.history(camera);
            preset.set = self.cues.earlier_settings().clone();
            self.journal.strokes(self.ticks, &self.cues.strokes)
        };
        // This takes off only the noise of summing frames.
        let time = heading_for.unwrap_or((self.time() * 1e11).round() / 1e11);
        Preset { time: Some(time), presses: strokes.iter().map(Stroke::spelled).collect(), ..preset }
    }

    /// The viewer has acted on the scene, so its scripted events are off until it restarts.
    pub fn cancel_script(&mut self) {
        if self.scripted {
            self.journal.note_script_end(self.ticks);
        }
        (self.scripted, self.replayable) = (false, false);
    }

    pub fn camera_off_track(&self) -> Option<Camera> {
        (self.camera_mode != CameraMode::Track).then_some(self.own_camera)
    }

    /// Puts the camera in one place, or with `None` back on the track.
    pub fn place_camera(&mut self, camera: Option<Camera>) {
        self.camera_mode = if camera.is_some() { CameraMode::Placed } else { CameraMode::Track };
        self.own_camera = camera.unwrap_or(self.own_camera);
        self.left_camera = None;
    }

    /// Puts the camera back on the track, with no jump in the picture.
    pub fn ease_onto_track(&mut self) {
        let left = self.camera();
        self.place_camera(None);
        self.left_camera = Some((left, self.time()));
    }

    /// While it glides, a placed camera and the parameters change a little in each frame: as motion, and not as cuts.
    pub fn set_gliding(&mut self, gliding: bool) {
        self.gliding = gliding;
    }

    pub fn is_gliding(&self) -> bool {
        self.gliding
    }

    pub fn time(&self) -> f64 {
        self.clock / f64::from(TICKS_PER_S)
    }

    pub fn restart(&mut self, gpu: &Gpu) {
        self.left_camera = None;
        self.cues.rewind();
        self.follow_cued_settings(gpu);
        for side in Side::BOTH {
            self.on_side(gpu, side, |player| player.scene.reset(gpu));
        }
        self.input.pressed.clear();
        self.journal = Journal::default();
        (self.ticks, self.clock, self.scripted) = (0, 0.0, true);
        self.replayable = self.cues.history().is_empty();
        self.play_history(gpu);
    }

    /// As [`Self::run_to`], but the viewer's keys and mouse have no part in it, and no score is the viewer's.
    pub fn replay_to(&mut self, gpu: &Gpu, time: f64) {
        let input = std::mem::take(&mut self.input);
        self.run_for_audience(gpu, time, self.audience.without_player());
        self.input = input;
    }

    /// Runs the ticks that lead to `time`. It does not go back.
    pub fn run_to(&mut self, gpu: &Gpu, time: f64) {
        self.run_for_audience(gpu, time, self.audience);
    }

    pub fn camera(&self) -> Camera {
        let camera = self.directed(self.camera_off_track());
        let is_easing = |(_, since_s): &(Camera, f64)| {
            self.camera_mode == CameraMode::Track && (0.0..EASE_S).contains(&(self.time() - since_s))
        };
        let eased = |(left, since_s): (Camera, f64)| {
            left.towards(&camera, smoothstep(0.0, 1.0, ((self.time() - since_s) / EASE_S) as f32))
        };
        self.left_camera.filter(is_easing).map_or(camera, eased)
    }

    /// The frame of this moment, for a window of `size`.
    pub fn frame<'a>(&self, gpu: &'a Gpu, size: [u32; 2]) -> Frame<'a> {
        let stage = StageParams::from_settings(&self.settings);
        let Resolution { size, samples } =
            Resolution::clamped(size, stage.scale * self.scale_share, stage.samples, gpu.max_texture_size());
        Frame {
            gpu,
            size,
            samples,
            camera: self.camera(),
            camera_mode: self.camera_mode,
            placed_soon: self.placed_soon,
            ticks: self.ticks,
            blend: self.blend(),
            time: self.time() as f32,
            track_time: self.def.script.track_time(self.time()) as f32,
            audience: self.audience,
            has_sharp_pass: false,
            is_surveyed: false,
            outside: None,
            horizon_search: stage.occlusion.then(|| stage.horizon_search()),
            jitter: Jitter::NONE,
            track: self.track(),
        }
    }

    /// The frame of any moment of the camera track, with the simulation left as it is.
    pub fn frame_at<'a>(&mut self, gpu: &'a Gpu, size: [u32; 2], time: f64, audience: Audience) -> Frame<'a> {
        let ticks = (time * f64::from(TICKS_PER_S)) as u64;
        let present = (self.ticks, self.clock);
        (self.ticks, self.clock) = (ticks, ticks as f64);
        let frame = Frame { audience, ..self.frame(gpu, size) };
        (self.ticks, self.clock) = present;
        frame
    }

    pub fn track(&self) -> &'static Track {
        self.def.script.track_under(&self.settings)
    }

    fn blend(&self) -> f32 {
        1.0 - (self.ticks as f64 - self.clock) as f32
    }

    /// What the scene makes of a camera, or with `None` of the track's.
    pub fn directed(&self, camera: Option<Camera>) -> Camera {
        let track_time = self.def.script.track_time(self.time());
        let (camera, mode) = match camera {
            None => (self.track().camera(track_time), CameraMode::Track),
            Some(camera) if self.camera_mode == CameraMode::Free => (camera, CameraMode::Free),
            Some(camera) => (camera, CameraMode::Placed),
        };
        self.scene.direct(camera, mode, track_time as f32, self.blend())
    }

    fn run_for_audience(&mut self, gpu: &Gpu, time: f64, audience: Audience) {
        let wanted = (time * f64::from(TICKS_PER_S)).max(self.clock);
        while (self.ticks as f64) < wanted - TICK_MARGIN {
            self.tick(gpu, audience);
            self.play_history(gpu);
            self.take_snapshot(gpu);
        }
        self.clock = if self.ticks as f64 - wanted < TICK_MARGIN { self.ticks as f64 } else { wanted };
    }

    fn tick(&mut self, gpu: &Gpu, audience: Audience) {
        self.clock = self.ticks as f64;
        self.replayable &= self.input.pressed.is_empty() && self.input.held.is_empty();
        let (input, aim) = self.take_input();
        self.scripted &= input.pressed.is_empty();
        self.on_side(gpu, Side::Left, |twin| twin.tick_scene(gpu, &input, aim, audience.without_player()));
        self.tick_scene(gpu, &input, aim, audience);
        self.ticks += 1;
    }

    fn tick_scene(&mut self, gpu: &Gpu, input: &Input, aim: Aim, audience: Audience) {
        let camera = self.directed(aim.camera);
        let mouse = aim.mouse.unwrap_or(resting_mouse(self.size));
        let ray = camera.view(mouse.size, 0.1, 100.0).ray(mouse.uv);
        let tick = Tick {
            index: self.ticks,
            time: self.time() as f32,
            track_time: self.def.script.track_time(self.time()) as f32,
            camera,
            pointer: Pointer { uv: mouse.uv, motion: mouse.motion, ray },
            scripted: self.scripted,
            is_compared: self.compared().is_some(),
            audience,
            reporter: &self.reporter,
            input,
            track: self.track(),
        };
        self.scene.tick(gpu, &tick);
    }

    /// The viewer's input since the last tick and the cues of this one, which the journal notes.
    fn take_input(&mut self) -> (Input, Aim) {
        let mut input = self.input.clone();
        self.input.pressed.clear();
        self.input.pointer_motion = Vec2::zeros();
        self.cues.press_keys(self.ticks, &mut input);
        self.journal.note_keys(self.ticks, &mut input);

        let cued = self.cues.history().aim_at(self.ticks);
        let aim = cued.unwrap_or(Aim { camera: self.camera_off_track(), mouse: input.mouse(self.size) });
        let key_is_down = !input.pressed.is_empty() || !input.held.is_empty();
        self.journal.note_aim(self.ticks, aim, key_is_down || self.def.steers || cued.is_some());
        (input, aim)
    }

    /// What a preset's history has between the last tick and the next.
    fn play_history(&mut self, gpu: &Gpu) {
        while self.cues.play_change(self.ticks) {
            let before = self.settings.clone();
            self.follow_cued_settings(gpu);
            self.note_change(before);
        }
        if self.cues.history().script_ends == Some(self.ticks) {
            self.cancel_script();
        }
    }

    /// A file that the history names may have gone since. The replay then goes on without it.
    fn follow_cued_settings(&mut self, gpu: &Gpu) {
        if let Err(error) = self.configure(gpu, &self.chosen.clone()) {
            self.reporter.warn(format!("{error:#}"));
        }
    }
}
