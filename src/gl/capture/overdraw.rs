//! Counts the fragments that are written to each pixel.
//!
//! Every draw is repeated into a twin of its target, with its own shaders and tests, so that whatever it discards
//! does not count. Blending cannot add a constant without the shader's help, but it can multiply by one.

use glow::HasContext;

use super::Replay;
use super::copy::flat;
use crate::gl::{Blend, Format, Gpu, PassSpec, Pipeline, Target, Texture};

const LAYERS: Pipeline = Pipeline::screen("capture/layers.frag");
/// Half floats tell 72 of its powers apart.
const DECAY: f32 = 0.875;

#[derive(Default)]
pub(super) struct LayerCounter {
    twin: Option<Target>,
}

impl LayerCounter {
    /// The count starts again wherever the pass clears.
    pub fn begin_pass(&mut self, aside: &Gpu, spec: &PassSpec) {
        let is_first = self.twin.is_none();
        let spec_of_twin = flat(spec.target.size(), Format::R16F).with_depth();
        let twin = self.twin.get_or_insert_with(|| aside.target("overdraw-twin", spec_of_twin));
        if is_first || spec.clear_depth {
            let scissor = spec.scissor.filter(|_| !is_first);
            aside.pass(PassSpec { scissor, ..PassSpec::new("overdraw", twin).clear([1.0; 4]) }, |_| {});
        }
    }

    pub fn count(&self, replay: &Replay) {
        let Some(twin) = &self.twin else { return };
        replay.redirect(twin, &replay.binding.pipeline.with_blend(Blend::Multiply));
        unsafe { replay.gl.blend_func(glow::ZERO, glow::CONSTANT_COLOR) };
        unsafe { replay.gl.blend_color(DECAY, DECAY, DECAY, DECAY) };
        replay.draw();
    }

    pub fn finish(self, gpu: &Gpu) -> Option<Texture> {
        let (twin, aside) = (self.twin?, gpu.aside());
        let layers = aside.target("overdraw", flat(twin.size(), Format::R16F));
        aside.pass(PassSpec::new("overdraw", &layers), |pass| {
            pass.bind(&LAYERS, &[]).set("u_product", twin.color()).set("u_decay", DECAY).fill();
        });
        Some(layers.color().clone())
    }
}
