//! What a scene hands to the stage: its picture in linear light, and how that is to be finished.

use super::Frame;
use crate::geometry::math::{DVec3, Vec3};
use crate::geometry::view::View;
use crate::gl::{Pass, Target, Texture};
use crate::render::bloom::Bloom;
use crate::render::depth_of_field::DepthOfField;
use crate::render::motion::{MotionPass, Movers};
use crate::render::occlusion::Occlusion;

/// Is given the picture with one sample a pixel, and may return haze: soft light at any size, to add to the bloom.
pub type Overlay<'a> = Box<dyn FnOnce(&Frame, &Target) -> Option<Texture> + 'a>;

/// [`super::post`] carries the fields out in this order.
pub struct Picture<'a> {
    pub view: View,
    /// What the view's coordinates count from, in a world too large for f32.
    pub origin: DVec3,
    /// False while it shows a stand-in for background work. It is then drawn again, even when paused.
    pub is_complete: bool,
    /// Colour and depth, as drawn with `view`. It is resolved if it has several samples. Its alpha is ignored.
    pub target: Target,
    /// Darkens the shade in corners, by the depth. A scene that sets it lists [`super::BufferDef::OCCLUSION`].
    pub occlusion: Option<Occlusion>,
    pub depth_of_field: Option<DepthOfField>,
    /// Draws what must read the finished depth, or has none of its own: dust, beams, a flare.
    pub overlay: Option<Overlay<'a>>,
    pub bloom: Option<Bloom>,
    /// What the bloom blurs, if that is not the picture.
    pub bloom_source: Option<Texture>,
    /// What moves by itself, for the motion vectors.
    pub movers: Movers<'a>,
    pub grade: Grade,
}

impl<'a> Picture<'a> {
    /// With no effect, and a neutral grade.
    pub fn new(view: View, target: Target) -> Self {
        Self {
            view,
            origin: DVec3::zeros(),
            is_complete: true,
            movers: Movers::default(),
            target,
            occlusion: None,
            depth_of_field: None,
            overlay: None,
            bloom: None,
            bloom_source: None,
            grade: Grade::NEUTRAL,
        }
    }

    pub fn with_motion(mut self, objects: impl Fn(&mut MotionPass) + 'a) -> Self {
        self.movers.objects = Some(Box::new(objects));
        self
    }

    pub fn with_particles(mut self, particles: impl Fn(&Pass) + 'a) -> Self {
        self.movers.particles = Some(Box::new(particles));
        self
    }

    /// For particles that show although they are faint, or thinner than a pixel: they count as so much brighter.
    pub fn with_particle_gain(mut self, gain: f32) -> Self {
        self.movers.particle_gain = gain;
        self
    }

    pub fn with_overlay(self, overlay: impl FnOnce(&Frame, &Target) -> Option<Texture> + 'a) -> Self {
        Self { overlay: Some(Box::new(overlay)), ..self }
    }
}

/// From linear light to the display. The fields act in this order.
#[derive(Clone, Copy, Debug)]
pub struct Grade {
    /// Multiplies the picture before the bloom is added.
    pub picture_gain: f32,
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
}

impl Grade {
    pub const NEUTRAL: Self = Self {
        picture_gain: 1.0,
        exposure: 1.0,
        vignette: 0.0,
        saturation: 1.0,
        spill: Vec3::new(0.0, 0.0, 0.0),
        toe: 0.06,
        contrast: 0.0,
        gain: Vec3::new(1.0, 1.0, 1.0),
        lift: Vec3::new(0.0, 0.0, 0.0),
        old_film: 0.0,
    };
}
