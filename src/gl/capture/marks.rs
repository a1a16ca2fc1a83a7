//! Marks where one draw lands. It is repeated into spare bits of a copy of the stencil buffer, which works with any
//! shader, even one that has no colour to give.

use glow::HasContext;

use super::Replay;
use super::copy::{copy_texels, flat};
use crate::geometry::math::Vec2;
use crate::gl::pipeline::switch;
use crate::gl::{Compare, Format, Gpu, PassSpec, Pipeline, Shape, Stencil, Texture, driver};

const FILL: Pipeline = Pipeline::screen("common/read_stencil.frag");
/// The stencil bits that become red, green and blue.
const COVERED: u32 = 0x80;
const PASSED: u32 = 0x40;
const EDGES: u32 = 0x20;
/// Those left to a scene's own values.
const SCENE_BITS: u32 = 0x1F;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Highlight {
    #[default]
    Off,
    Outline,
    /// The outline and every triangle's edges.
    Wireframe,
}

/// See [`super::Snapshot::marks`]. A shadow map's depths cannot be copied beside a stencil, so there all passes.
pub(super) fn draw(aside: &Gpu, replay: &Replay, highlight: Highlight) -> Option<Texture> {
    if highlight == Highlight::Off {
        return None;
    }
    let (gl, source) = (replay.gl, replay.spec.target);
    let spec = flat(replay.spec.level_size(), Format::Rgba8);
    // With other samples than the target's, a surface would fail the test against its own depth.
    let samples = if let Shape::Multisample(_, samples) = source.spec().shape { samples } else { 1 };
    let scratch = aside.target("marks-scratch", spec.with_depth().with_samples(aside, samples));
    let on_scratch = PassSpec::new("marks", &scratch);
    aside.pass(on_scratch.clear([0.0; 4]), |_| {});
    let has_depth = source.spec().depth == Some(Format::Depth24Stencil8);
    if has_depth {
        aside.copy_depth("marks", source, &scratch);
    }

    replay.redirect(&scratch, &replay.without_writes());
    let mark = |bit: u32, Stencil { test, reference, .. }: Stencil| unsafe {
        gl.stencil_func(test as u32, (u32::from(reference) | bit) as i32, SCENE_BITS);
        gl.stencil_op(glow::KEEP, glow::KEEP, glow::REPLACE);
        gl.stencil_mask(bit);
        replay.draw();
        gl.stencil_mask(0xFF);
    };
    switch(gl, glow::STENCIL_TEST, true);
    if !has_depth {
        unsafe { gl.depth_func(Compare::Always as u32) };
    }
    mark(PASSED, replay.spec.stencil.unwrap_or(Stencil::write(0)));
    switch(gl, glow::DEPTH_TEST, false);
    mark(COVERED, Stencil::write(0));
    if highlight == Highlight::Wireframe && driver::has_wireframe(&aside.device) {
        driver::polygon_mode(&aside.device, glow::LINE);
        mark(EDGES, Stencil::write(0));
        driver::polygon_mode(&aside.device, glow::FILL);
    }

    aside.pass(on_scratch, |pass| {
        let mut shader = pass.bind(&FILL, &[]);
        switch(gl, glow::STENCIL_TEST, true);
        for bit in [COVERED, PASSED, EDGES] {
            unsafe {
                gl.stencil_func(glow::EQUAL, bit as i32, bit);
                gl.stencil_op(glow::KEEP, glow::KEEP, glow::KEEP);
                gl.color_mask(bit == COVERED, bit == PASSED, bit == EDGES, true);
            }
            shader.set("u_bit", 255.0).fill();
        }
    });
    let marks = aside.target("marks", spec);
    copy_texels(aside, scratch.color(), &on_scratch, PassSpec::new("marks", &marks), Vec2::zeros());
    Some(marks.color().clone())
}
