//! What a scene is given for a tick and for a frame.

use std::rc::Rc;

use super::track::Track;
use super::{Audience, CameraMode, HdrImage, Input, Key, Pointer, Reporter, Survey};
use crate::geometry::camera::Camera;
use crate::geometry::math::DVec3;
use crate::geometry::view::View;
use crate::gl::{Format, Gpu, PassSpec, Target, TargetSpec};
use crate::render::occlusion::HorizonSearch;
use crate::render::temporal::Jitter;

pub const TICKS_PER_S: u32 = 60;
pub const TICK_S: f32 = 1.0 / TICKS_PER_S as f32;

/// One step of [`TICK_S`], from `time` on.
pub struct Tick<'a> {
    /// How many ticks came before this one.
    pub index: u64,
    pub time: f32,
    /// `time`, but starting again each time the camera track does.
    pub track_time: f32,
    pub camera: Camera,
    pub pointer: Pointer,
    /// True until one of the scene's keys is pressed: its scripted events should happen.
    pub scripted: bool,
    /// Whether this is one side of a comparison, whose label shows [`super::Scene::trouble`].
    pub is_compared: bool,
    pub audience: Audience,
    pub reporter: &'a Reporter,
    pub(super) input: &'a Input,
    pub(super) track: &'a Track,
}

impl Tick<'_> {
    /// Whether `key` went down since the last tick. Only the keys in [`super::SceneDef::keys`] arrive.
    pub fn pressed(&self, key: Key) -> bool {
        self.input.pressed.contains(&key)
    }

    /// A tap counts as held for one tick.
    pub fn held(&self, key: Key) -> bool {
        self.pressed(key) || self.input.held.contains(&key)
    }

    /// One of the camera track's extra channels, now.
    pub fn channel(&self, name: &str) -> f32 {
        self.track.channel(name, self.track_time.into())
    }
}

pub struct Frame<'a> {
    pub gpu: &'a Gpu,
    /// What the scene is drawn at, in pixels: the window's size times the render scale.
    pub size: [u32; 2],
    /// Samples a pixel in the main target.
    pub samples: u32,
    pub camera: Camera,
    pub camera_mode: CameraMode,
    /// Where the film will have placed the camera in [`Frame::LOOK_AHEAD_S`].
    pub placed_soon: Option<Camera>,
    /// How many ticks have run.
    pub ticks: u64,
    /// Where the frame lies between the state before the last tick (0) and the state after it (1).
    pub blend: f32,
    /// The frame's own moment, `blend` included.
    pub time: f32,
    pub track_time: f32,
    pub audience: Audience,
    /// Whether the picture will be enlarged, and [`super::Scene::draw_sharp`] then called.
    pub has_sharp_pass: bool,
    /// Whether this is the frozen viewer's own frame, which is drawn unseen before the one from outside.
    pub is_surveyed: bool,
    /// In the frame from outside: the viewer's frame, and how far the camera has come from there, 0 to 1.
    pub(super) outside: Option<(Rc<Survey>, f32)>,
    /// `None` while ambient occlusion is switched off.
    pub(super) horizon_search: Option<HorizonSearch>,
    pub(super) jitter: Jitter,
    pub(super) track: &'a Track,
}

impl Frame<'_> {
    /// A scene that streams prepares for the camera this far ahead, so that a cut finds everything ready.
    pub const LOOK_AHEAD_S: f32 = 4.0;

    /// The main view, shifted by this frame's fraction of a pixel.
    pub fn view(&self, near_m: f32, far_m: f32) -> View {
        self.jittered(self.camera.view(self.size, self.near_m(near_m), far_m))
    }

    /// From outside, the near plane may move out to cut a room open.
    pub fn near_m(&self, usual_m: f32) -> f32 {
        self.outside.as_ref().map_or(usual_m, |(survey, _)| survey.cutaway_m(&self.camera).max(usual_m))
    }

    pub fn look_from_outside(&mut self, camera: Camera, survey: Rc<Survey>, progress: f32) {
        (self.camera, self.camera_mode, self.outside) = (camera, CameraMode::Free, Some((survey, progress)));
    }

    pub fn is_outside(&self) -> bool {
        self.outside.is_some()
    }

    /// The camera that a scene decides for: what to cull, how fine to draw it, where a hand holds a lamp.
    /// It differs from `camera` only from outside.
    pub fn viewer(&self) -> Camera {
        self.outside.as_ref().map_or(self.camera, |(survey, _)| survey.camera)
    }

    /// From outside: the main view of the viewer's frame, in coordinates that count from `origin`.
    pub fn frozen_view(&self, origin: DVec3) -> Option<View> {
        self.outside.as_ref().map(|(survey, _)| survey.about(origin, &survey.view))
    }

    /// For a scene that makes its main view itself.
    pub fn jittered(&self, view: View) -> View {
        self.jitter.apply(view, self.size)
    }

    /// One of the camera track's extra channels, now.
    pub fn channel(&self, name: &str) -> f32 {
        self.channel_at(name, self.track_time)
    }

    pub fn channel_at(&self, name: &str, track_time: f32) -> f32 {
        self.track.channel(name, track_time.into())
    }

    /// Where the track has the camera at any of its moments, before the scene directs it.
    pub fn track_camera(&self, track_time: f32) -> Camera {
        self.track.camera(track_time.into())
    }

    /// The frame's size times `share`, for a smaller target.
    pub fn scaled(&self, share: f32) -> [u32; 2] {
        self.size.map(|pixels| ((pixels as f32 * share).round() as u32).max(1))
    }

    /// RGBA16F with depth and stencil, multisampled as the quality says. Not cleared.
    pub fn main_target(&self) -> Target {
        self.main_target_with(&[])
    }

    /// The same with further colour attachments.
    pub fn main_target_with(&self, attachments: &'static [(&'static str, Format)]) -> Target {
        let spec = TargetSpec::hdr(self.size).with_depth().with_attachments(attachments);
        self.gpu.target("main", spec.with_samples(self.gpu, self.samples))
    }
}

/// The finished picture at the window's size, in display values.
pub struct Finished<'a> {
    pub gpu: &'a Gpu,
    /// Draws over it.
    pub pass: PassSpec<'a>,
    /// What it was made from, with the depth buffer.
    pub image: &'a HdrImage,
    /// The viewer's own share of the exposure.
    pub exposure: f32,
    /// 0 when it has faded to black.
    pub brightness: f32,
}
