//! Temporal anti-aliasing and upsampling (Karis 2014; Yang, Liu and Salvi 2020).
//!
//! Each frame is drawn shifted by another fraction of a pixel, and added to a history that follows the motion vectors.
//! The history has the window's size, so a scene that is drawn smaller gains real detail. While nothing changes, no
//! sample is thrown away, and the picture settles into a supersampled one.
//!
//! It works on display values, after the grade. Bloom and grade then run at the drawn size, which is what lets a
//! software driver afford it, and no highlight is so bright that it outweighs the rest of its pixel.

use super::motion::Motion;
use super::packed_history::{PackedHistory, Samples};
use crate::geometry::math::{Vec2, scaling, translation, vec2, vec3};
use crate::geometry::noise::halton;
use crate::geometry::view::View;
use crate::gl::{Gpu, PassSpec, Pipeline, Sampling, Target, TargetSpec, Texture};

const TRUST: Pipeline = Pipeline::screen("render/temporal_trust.frag");
const ACCUMULATE: Pipeline = Pipeline::screen("render/temporal.frag");

/// Of a still picture that is drawn at the window's size, and of one that is drawn smaller. Halton's
/// points fill a grid of four by nine evenly.
const SETTLING_FRAMES: [u32; 2] = [16, 36];
/// A moving picture is the mean of about this many frames.
const MOVING_FRAMES: f32 = 5.0;
/// What a frame that has one sample in every pixel brings each of them, where a sample at the very centre brings one.
const FRAME_WEIGHT: f32 = 0.6;
/// Texture detail is kept down to this share of a pixel of the history, since the jitter filters it once more.
const FOOTPRINT: f32 = 0.7;
/// A packed history is short, and finer detail than this would shimmer in it.
const PACKED_FOOTPRINT: f32 = 1.1;

/// How a frame differs from the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    None,
    Motion,
    /// The history is of no use: a cut, a seek or another parameter.
    Cut,
}

/// Where one frame takes its samples.
#[derive(Clone, Copy, Debug)]
pub struct Jitter {
    /// How far the picture is shifted, in drawn pixels.
    offset: Vec2,
    index: u32,
    footprint: f32,
    /// Widens the picture; see [`Self::fitted`].
    stretch: f32,
}

impl Jitter {
    pub const NONE: Self = Self { offset: vec2(0.0, 0.0), index: 0, footprint: 1.0, stretch: 1.0 };

    /// Sample `index` of a sequence that fills the pixel evenly, from its centre on. `scale` is the drawn size over the
    /// history's.
    pub fn nth(index: u32, scale: f32) -> Self {
        let index = index % settling_frames(scale);
        let offset = vec2(halton(index, 2), halton(index, 3)).map(|share| share - share.round());
        Self { offset, index, footprint: FOOTPRINT * scale.min(1.0), stretch: 1.0 }
    }

    /// Rounding to whole pixels gives a frame of `drawn` a slightly other shape than the picture of `shown` that it
    /// becomes. This has it see what that picture would, so that nothing shifts when the scale changes.
    pub fn fitted(self, drawn: [u32; 2], shown: [u32; 2]) -> Self {
        let aspect = |[width, height]: [u32; 2]| width as f32 / height as f32;
        Self { stretch: aspect(drawn) / aspect(shown), ..self }
    }

    /// For a picture of `size`.
    pub fn apply(&self, view: View, size: [u32; 2]) -> View {
        let shift = 2.0 * self.offset.component_div(&Vec2::from(size.map(|pixels| pixels as f32)));
        let clip_from_view = translation(shift.push(0.0)) * scaling(vec3(self.stretch, 1.0, 1.0)) * view.clip_from_view;
        View { clip_from_view, jitter: view.jitter + shift, footprint: self.footprint, frame_index: self.index, ..view }
    }
}

pub fn settling_frames(scale: f32) -> u32 {
    SETTLING_FRAMES[usize::from(scale < 1.0)]
}

/// The view for a picture that the main view reads through a filter, such as a mirror's.
///
/// Where the history gathers detail far finer than the frame's, each of its pixels takes its samples from other frames
/// than its neighbour does. If such a picture's steps moved with the jitter, the two would disagree, and show
/// stripes.
pub fn secondary_view(main: &View) -> View {
    let is_enlarged = main.footprint < FOOTPRINT;
    // Detail finer than its own pixels would only shimmer.
    View { footprint: 1.0, ..if is_enlarged { main.unjittered() } else { *main } }
}

/// A picture in display values.
#[derive(Clone)]
pub enum Gathered {
    Whole(Texture),
    Packed(PackedHistory),
}

impl Gathered {
    /// With a colour for every pixel.
    pub fn whole(&self, gpu: &Gpu) -> Texture {
        match self {
            Self::Whole(picture) => picture.clone(),
            Self::Packed(packed) => packed.unpack(gpu),
        }
    }

    /// At no cost, but at half the size if it is packed.
    pub fn colors(&self) -> &Texture {
        match self {
            Self::Whole(picture) => picture,
            Self::Packed(packed) => packed.colors(),
        }
    }

    pub fn size(&self) -> [u32; 2] {
        match self {
            Self::Whole(picture) => picture.size(),
            Self::Packed(packed) => packed.size,
        }
    }
}

#[derive(Default)]
pub struct Temporal {
    history: Option<Gathered>,
    /// Two of each kind take turns: the first was written last. A whole one's alpha is the weight of its samples.
    whole: Option<[Target; 2]>,
    packed: Option<[PackedHistory; 2]>,
    /// Since the last cut, and since the last motion.
    frames: u32,
    still_frames: u32,
    scale: f32,
    packs: bool,
    /// Whether this frame is the last one of a settled picture once more.
    repeats: bool,
}

impl Temporal {
    /// Starts a frame that is drawn at `scale` times the history's size. Unless that is to be `fine`, it is packed
    /// while things move.
    pub fn begin(&mut self, change: Change, scale: f32, fine: bool) -> Jitter {
        self.scale = scale;
        self.repeats = change == Change::None && self.is_settled();
        if !self.repeats {
            self.frames = if change == Change::Cut { 0 } else { self.frames.wrapping_add(1) };
            self.still_frames = if change == Change::None { self.still_frames + 1 } else { 0 };
        }
        self.packs = !fine && change != Change::None;
        let jitter = Jitter::nth(self.frames, scale);
        if self.packs { Jitter { footprint: (PACKED_FOOTPRINT * scale).min(1.0), ..jitter } } else { jitter }
    }

    /// Whether more frames of the same moment would add nothing.
    pub fn is_settled(&self) -> bool {
        self.still_frames + 1 >= settling_frames(self.scale)
    }

    /// Adds `picture` to the history, and returns that.
    pub fn accumulate(&mut self, gpu: &Gpu, picture: &Texture, motion: &Motion, size: [u32; 2]) -> Gathered {
        let old = self.history.take().filter(|history| history.size() == size && self.frames > 0);
        let new = match old {
            // Keeping a settled picture as it is also keeps it from shimmering while the panels are used.
            Some(settled) if self.repeats && !gpu.is_capturing() => settled,
            // The frame debugger should see this pass too, so the last frame is taken out and added again.
            Some(_) if self.repeats => {
                self.whole.iter_mut().for_each(|targets| targets.reverse());
                let before = self.whole.as_ref().map(|[before, _]| Gathered::Whole(before.color().clone()));
                Gathered::Whole(self.add_to_whole(gpu, before, picture, motion, size))
            }
            _ if self.packs => Gathered::Packed(self.add_to_packed(gpu, old, picture, motion, size)),
            _ => Gathered::Whole(self.add_to_whole(gpu, old, picture, motion, size)),
        };
        self.history.insert(new).clone()
    }

    /// The most that the history may weigh against a sample at a pixel's very centre.
    fn kept_weight(&self, old: Option<&Gathered>) -> f32 {
        let frames = match self.still_frames {
            _ if old.is_none() => 0.0,
            0 => MOVING_FRAMES,
            // What moved has been resampled many times, and should soon give way.
            1 => 1.0,
            _ => f32::from(u8::MAX),
        };
        frames * FRAME_WEIGHT * self.scale.min(1.0).powi(2)
    }

    fn add_to_whole(
        &mut self,
        gpu: &Gpu,
        old: Option<Gathered>,
        picture: &Texture,
        motion: &Motion,
        size: [u32; 2],
    ) -> Texture {
        let history = old.as_ref().map_or_else(|| picture.clone(), |old| old.whole(gpu));
        let trust = (self.still_frames == 0).then(|| trust(gpu, picture, motion, Some(&history)));
        let targets = self.whole.take().filter(|[last, _]| last.size() == size);
        let [last, next] =
            targets.unwrap_or_else(|| [(); 2].map(|()| Target::new(gpu, "history-buffer", TargetSpec::hdr(size))));
        gpu.pass(PassSpec::new("temporal", &next), |pass| {
            pass.bind(&ACCUMULATE, &[("MOVING", trust.is_some().into())])
                .set("u_picture", picture)
                .set("u_trust", trust.as_ref().unwrap_or(picture))
                .set("u_history", &history)
                .set("u_picture_size", Vec2::from(picture.size().map(|pixels| pixels as f32)))
                .set("u_jitter_px", Jitter::nth(self.frames, self.scale).offset)
                .set("u_kept_weight", self.kept_weight(old.as_ref()))
                .fill();
        });
        self.whole.insert([next, last])[0].color().clone()
    }

    fn add_to_packed(
        &mut self,
        gpu: &Gpu,
        old: Option<Gathered>,
        picture: &Texture,
        motion: &Motion,
        size: [u32; 2],
    ) -> PackedHistory {
        let histories = self.packed.take().filter(|[last, _]| last.size == size);
        let [last, next] = histories.unwrap_or_else(|| [(); 2].map(|()| PackedHistory::new(gpu, size)));
        if let Some(Gathered::Whole(whole)) = &old {
            last.pack(gpu, whole);
        }
        let jitter_px = Jitter::nth(self.frames, self.scale).offset;
        let samples = Samples { picture, jitter_px, trust: &trust(gpu, picture, motion, None) };
        next.accumulate(gpu, &last, self.kept_weight(old.as_ref()), &samples);
        self.packed.insert([next, last])[0].clone()
    }
}

/// How far the history can be trusted, by the motion alone. Given the `history`, its colours are judged too.
fn trust(gpu: &Gpu, picture: &Texture, motion: &Motion, history: Option<&Texture>) -> Texture {
    let size = if history.is_some() { picture.size() } else { motion.vectors.size() };
    let target = gpu.target("history-trust", TargetSpec::hdr(size).sampled(Sampling::NEAREST));
    gpu.pass(PassSpec::new("temporal", &target), |pass| {
        pass.bind(&TRUST, &[("BY_COLOR", history.is_some().into())])
            .set_all(motion)
            .set("u_picture", picture)
            .set("u_picture_size", Vec2::from(picture.size().map(|pixels| pixels as f32)))
            .set("u_history", history.unwrap_or(picture))
            .fill();
    });
    target.color().clone()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::math::Vec3;

    #[test]
    fn a_mirror_is_jittered_only_where_the_frame_has_the_historys_size() {
        let view = View::spot(Vec3::z(), Vec3::zeros(), 45.0, 0.1, 10.0);
        let shift = |scale: f32| {
            let mirror = secondary_view(&Jitter::nth(3, scale).apply(view, [64, 64]));
            (mirror.clip_from_view - view.clip_from_view).norm()
        };
        assert!(shift(1.0) > 1e-3);
        assert!(shift(0.75) < 1e-6 && shift(0.45) < 1e-6);
    }
}
