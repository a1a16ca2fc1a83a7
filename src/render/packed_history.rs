//! A history that a software driver can afford: luma for every pixel, and colour for each block of two by two, as in
//! video. The four lumas of a block share one texel, so a fragment gathers four pixels from a few unfiltered taps.
//! `render/packed.glsl` reads it.

use crate::geometry::math::Vec2;
use crate::gl::{Bound, Format, Gpu, PassSpec, Pipeline, Sampling, Shape, Target, TargetSpec, Texture, Uniforms};

const ACCUMULATE: Pipeline =
    Pipeline { vertex: "render/packed_history.vert", outputs: 2, ..Pipeline::screen("render/packed_history.frag") };
const PACK: Pipeline = Pipeline::screen("render/packed_from_whole.frag").with_outputs(2);
const UNPACK: Pipeline = Pipeline::screen("render/packed_to_whole.frag");

#[derive(Clone)]
pub struct PackedHistory {
    blocks: Target,
    /// In pixels.
    pub size: [u32; 2],
}

/// One frame that is to be added.
pub struct Samples<'a> {
    pub picture: &'a Texture,
    /// How far it was shifted, in its own pixels.
    pub jitter_px: Vec2,
    /// xy is the way to each place in the last frame, and z the share of the history to keep.
    pub trust: &'a Texture,
}

impl PackedHistory {
    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Self {
        let spec = TargetSpec::new(Shape::Flat(size.map(|pixels| pixels.div_ceil(2))), Format::Rgba8);
        let blocks = Target::new(gpu, "history-colors", spec.with_attachments(&[("history-lumas", Format::Rgba8)]));
        blocks.attachment(1).set_sampling(Sampling::NEAREST);
        Self { blocks, size }
    }

    /// The picture at half its size.
    pub fn colors(&self) -> &Texture {
        self.blocks.color()
    }

    /// Becomes `old` with `samples` added. `old` weighs `weight` against a sample at a pixel's very centre.
    pub fn accumulate(&self, gpu: &Gpu, old: &Self, weight: f32, samples: &Samples) {
        let [size, frame_size] = [self.size, samples.picture.size()].map(|size| Vec2::from(size.map(|n| n as f32)));
        gpu.pass(PassSpec::new("temporal", &self.blocks), |pass| {
            pass.bind(&ACCUMULATE, &[])
                .set_all(old)
                .set("u_frame", samples.picture)
                .set("u_trust", samples.trust)
                .set("u_size", size)
                .set("u_frame_size", frame_size)
                .set("u_jitter_px", samples.jitter_px)
                .set("u_history_weight", weight)
                .fill();
        });
    }

    /// Becomes `picture`, which has its size.
    pub fn pack(&self, gpu: &Gpu, picture: &Texture) {
        gpu.pass(PassSpec::new("temporal", &self.blocks), |pass| {
            pass.bind(&PACK, &[]).set("u_picture", picture).fill()
        });
    }

    /// With a colour for every pixel, and an alpha of one.
    pub fn unpack(&self, gpu: &Gpu) -> Texture {
        let target = gpu.target("history-unpacked", TargetSpec::new(Shape::Flat(self.size), Format::Rgba8));
        gpu.pass(PassSpec::new("temporal", &target), |pass| pass.bind(&UNPACK, &[]).set_all(self).fill());
        target.color().clone()
    }
}

impl Uniforms for PackedHistory {
    fn bind(&self, shader: &mut Bound) {
        shader.set("u_picture", self.colors()).set("u_lumas", self.blocks.attachment(1));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::grid::Grid;

    #[test]
    fn greys_survive_packing_at_odd_and_even_sizes() {
        let gpu = Gpu::for_test();
        let mut random = fastrand::Rng::with_seed(1);
        for size in [[1, 1], [7, 4], [6, 9]] {
            let count = (size[0] * size[1]) as usize;
            let cells = Vec::from_iter((0..count).map(|_| random.u8(..)).map(|grey| [grey, grey, grey, 255]));
            let greys = Grid { width: size[0] as usize, height: size[1] as usize, cells };
            let packed = PackedHistory::new(&gpu, size);
            packed.pack(&gpu, &Texture::from_grid(&gpu, "greys", &greys, Format::Rgba8, Sampling::LINEAR));
            assert_eq!(packed.unpack(&gpu).read_bytes().cells, greys.cells, "{size:?}");
        }
    }
}
