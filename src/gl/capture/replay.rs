//! A draw that is about to be made, with all that it takes to make it again in another state.

use std::collections::BTreeMap;
use std::panic::Location;

use glow::HasContext;

use crate::gl::draw::DrawCall;
use crate::gl::program::Program;
use crate::gl::uniform::{Slot, UniformValue};
use crate::gl::{PassSpec, Pipeline, RawDepth, Target, Uniform};

/// What a [`crate::gl::Bound`] remembers while a frame is captured.
pub struct Binding {
    pub pipeline: Pipeline,
    pub defines: Vec<(&'static str, i32)>,
    pub uniforms: BTreeMap<String, UniformValue>,
}

pub struct Replay<'a> {
    pub gl: &'a glow::Context,
    pub spec: &'a PassSpec<'a>,
    pub binding: &'a Binding,
    pub program: &'a Program,
    pub call: &'a DrawCall,
    pub caller: &'static Location<'static>,
}

impl Replay<'_> {
    /// Transform feedback would be written twice, and no shader can read the window.
    pub(super) fn is_possible(&self) -> bool {
        self.binding.pipeline.feedback.is_empty() && !self.spec.target.is_window()
    }

    /// The draw's pipeline, writing neither colour nor depth.
    pub(super) fn without_writes(&self) -> Pipeline {
        Pipeline { color_write: false, depth_write: false, ..self.binding.pipeline }
    }

    /// Sets the draw's state, but for a flat `target` of the same size.
    pub(super) fn redirect(&self, target: &Target, pipeline: &Pipeline) {
        self.set_state(&PassSpec { target, layer: 0, level: 0, ..*self.spec }, pipeline);
    }

    /// Puts back all that the real draw needs.
    pub(super) fn restore(&self) {
        self.set_state(self.spec, &self.binding.pipeline);
    }

    pub(super) fn draw(&self) {
        self.call.issue(self.gl);
    }

    /// A program keeps its own numbers, but the texture units are shared by all.
    pub(super) fn set_state(&self, spec: &PassSpec, pipeline: &Pipeline) {
        let gl = self.gl;
        PassSpec { clear_color: None, clear_depth: false, ..*spec }.begin(gl);
        pipeline.apply(gl);
        spec.target.draw_to(gl, pipeline.outputs);
        unsafe { gl.use_program(self.program.object.name) };
        for (name, value) in &self.binding.uniforms {
            let UniformValue::Texture { texture, is_raw } = value else { continue };
            let slot = Slot { gl, location: None, unit: self.program.uniforms[name].unit };
            if *is_raw { RawDepth(texture).upload(slot) } else { Uniform::upload(texture, slot) }
        }
    }
}
