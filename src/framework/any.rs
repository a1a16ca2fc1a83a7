//! A scene with its types erased, so that the stage can hold any of them.

use std::any::Any;

use anyhow::Result;

use super::{CameraMode, Finished, Frame, Legend, Picture, Readouts, Reporter, Scene, Snapshot, Tick};
use crate::geometry::camera::Camera;
use crate::gl::Gpu;
use crate::params::{Params, Settings};

type Load = Box<dyn FnOnce(&Gpu) -> Result<Box<dyn AnyScene>> + Send>;

/// A scene that has done its work on the CPU and waits for the GL thread.
pub struct Prepared {
    pub(super) settings: Settings,
    pub(super) load: Load,
}

pub(super) fn prepare<S: Scene>(settings: &Settings, reporter: &Reporter) -> Result<Prepared> {
    let params = S::Params::from_settings(settings);
    let prepared = S::prepare(&params, reporter)?;
    let load: Load = Box::new(move |gpu| Ok(Box::new(S::load(gpu, prepared, &params)?)));
    Ok(Prepared { settings: settings.clone(), load })
}

/// [`Scene`], with settings in the place of its parameters.
pub trait AnyScene: Any {
    fn configure(&mut self, gpu: &Gpu, settings: &Settings) -> Result<()>;
    fn reset(&mut self, gpu: &Gpu);
    fn tick(&mut self, gpu: &Gpu, tick: &Tick);
    fn draw(&mut self, frame: &Frame) -> Picture<'_>;
    fn draw_sharp(&self, finished: &Finished);
    fn direct(&self, camera: Camera, mode: CameraMode, track_time: f32, blend: f32) -> Camera;
    fn state(&mut self) -> Option<&mut dyn Snapshot>;
    fn readouts(&self) -> Readouts;
    fn legends(&self) -> Vec<Legend>;
    fn in_force(&self) -> Settings;
    fn trouble(&self) -> Option<String>;
    fn hud(&self, ui: &mut egui::Ui);
    /// Returns the settings that the panel changed.
    fn panel(&mut self, ui: &mut egui::Ui, settings: &Settings) -> Settings;
}

impl<S: Scene> AnyScene for S {
    fn configure(&mut self, gpu: &Gpu, settings: &Settings) -> Result<()> {
        Scene::configure(self, gpu, &S::Params::from_settings(settings))
    }

    fn reset(&mut self, gpu: &Gpu) {
        Scene::reset(self, gpu);
    }

    fn tick(&mut self, gpu: &Gpu, tick: &Tick) {
        self.update(tick);
        self.step_gpu(gpu, tick);
    }

    fn draw(&mut self, frame: &Frame) -> Picture<'_> {
        Scene::draw(self, frame)
    }

    fn draw_sharp(&self, finished: &Finished) {
        Scene::draw_sharp(self, finished);
    }

    fn direct(&self, camera: Camera, mode: CameraMode, track_time: f32, blend: f32) -> Camera {
        Scene::direct(self, camera, mode, track_time, blend)
    }

    fn state(&mut self) -> Option<&mut dyn Snapshot> {
        Scene::state(self)
    }

    fn readouts(&self) -> Readouts {
        let mut readouts = Readouts::new();
        Scene::readouts(self, &mut readouts);
        readouts
    }

    fn legends(&self) -> Vec<Legend> {
        Scene::legends(self)
    }

    fn in_force(&self) -> Settings {
        let mut settings = Settings::new();
        Scene::in_force(self, &mut settings);
        settings
    }

    fn trouble(&self) -> Option<String> {
        Scene::trouble(self)
    }

    fn hud(&self, ui: &mut egui::Ui) {
        Scene::hud(self, ui);
    }

    fn panel(&mut self, ui: &mut egui::Ui, settings: &Settings) -> Settings {
        let mut params = S::Params::from_settings(settings);
        Scene::panel(self, ui, &mut params);
        params.to_settings().into_iter().filter(|(key, value)| settings.get(key) != Some(value)).collect()
    }
}
