//! What a scene is given for a tick and for a frame, and what it gives back.

use super::track::Track;
use super::{Audience, CameraMode, Input, Key, Pointer, Reporter};
use crate::geometry::camera::Camera;
use crate::geometry::math::Vec3;
use crate::geometry::view::View;
use crate::gl::{Gpu, PassSpec, Target, TargetSpec, Texture};
use crate::render::resolve::resolve;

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
    pub(super) track: &'a Track,
}

impl Frame<'_> {
    pub fn view(&self, near_m: f32, far_m: f32) -> View {
        self.camera.view(self.size, near_m, far_m)
    }

    /// One of the camera track's extra channels, now.
    pub fn channel(&self, name: &str) -> f32 {
        self.track.channel(name, self.track_time.into())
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
        self.gpu.target("main", TargetSpec::hdr(self.size).with_depth().with_samples(self.gpu, self.samples))
    }

    /// The main target with one sample a pixel, to be read or drawn over. Without multisampling it is the same target.
    pub fn resolve(&self) -> Target {
        resolve(self.gpu, &self.main_target(), "resolved")
    }
}

/// The finished picture at the window's size, in display values.
pub struct Finished<'a> {
    pub gpu: &'a Gpu,
    /// Draws over it.
    pub pass: PassSpec<'a>,
    /// How it was made. The picture in it has the depth buffer.
    pub grade: &'a Grade,
    /// The viewer's own share of the exposure.
    pub exposure: f32,
    /// 0 when it has faded to black.
    pub brightness: f32,
}

/// A scene's picture in linear light, and how the stage is to finish it. The fields act in this order.
#[derive(Clone)]
pub struct Grade {
    /// With depth, as [`Frame::resolve`] gives it. Its alpha is ignored.
    pub picture: Target,
    pub picture_gain: f32,
    /// Added to the picture, at any size: a bloom.
    pub glow: Option<Texture>,
    pub exposure: f32,
    /// Light is multiplied by 1 - vignette · |uv - 0.5|².
    pub vignette: f32,
    pub saturation: f32,
    /// The share of the brightest channel's excess over 0.7 that spills into each channel, as on film.
    pub spill: Vec3,
    /// The tone curve is c (2.51 c + toe) / (c (2.43 c + 0.59) + 0.14); a larger toe opens the darks.
    pub toe: f32,
    /// After sRGB encoding: the share of a smoothstep curve, then a gain, and a lift of the blacks.
    pub contrast: f32,
    pub gain: Vec3,
    pub lift: Vec3,
    /// 0 to 1.
    pub old_film: f32,
    /// 1 is black.
    pub fade: f32,
}

impl Grade {
    pub fn new(picture: Target) -> Self {
        Self {
            picture,
            picture_gain: 1.0,
            glow: None,
            exposure: 1.0,
            vignette: 0.0,
            saturation: 1.0,
            spill: Vec3::zeros(),
            toe: 0.06,
            contrast: 0.0,
            gain: Vec3::repeat(1.0),
            lift: Vec3::zeros(),
            old_film: 0.0,
            fade: 0.0,
        }
    }
}
