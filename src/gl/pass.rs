//! A pass: one target, one view, and the draws into it. It sets all the state that a pipeline does not.

use std::cell::Cell;

use glow::HasContext;

use super::driver::HAS_CLIP_DISTANCE;
use super::gpu::Gpu;
use super::pipeline::{Stencil, switch};
use super::target::Target;
use crate::geometry::view::View;

#[derive(Clone, Copy)]
pub struct PassSpec<'a> {
    pub(super) name: &'a str,
    pub(super) target: &'a Target,
    pub(super) layer: u32,
    pub(super) level: u32,
    pub(super) view: Option<&'a View>,
    pub(super) viewport: Option<[i32; 4]>,
    pub(super) scissor: Option<[i32; 4]>,
    pub(super) clear_color: Option<[f32; 4]>,
    pub(super) clear_depth: bool,
    pub(super) stencil: Option<Stencil>,
}

impl<'a> PassSpec<'a> {
    /// Passes of one name share a row in the profiler. Unless told to clear, a pass draws over what is there.
    pub fn new(name: &'a str, target: &'a Target) -> Self {
        Self {
            name,
            target,
            layer: 0,
            level: 0,
            view: None,
            viewport: None,
            scissor: None,
            clear_color: None,
            clear_depth: false,
            stencil: None,
        }
    }

    /// Sets the winding, the clip plane and the uniforms of `include/view.glsl`.
    pub fn view(self, view: &'a View) -> Self {
        Self { view: Some(view), ..self }
    }

    /// The array layer, volume slice or cube face to draw to.
    pub fn layer(self, layer: u32) -> Self {
        Self { layer, ..self }
    }

    /// The mip level to draw to, of a target that has mip levels and no depth.
    pub fn level(self, level: u32) -> Self {
        Self { level, ..self }
    }

    /// x, y, width and height in pixels, from the lower left.
    pub fn viewport(self, rectangle: [i32; 4]) -> Self {
        Self { viewport: Some(rectangle), ..self }
    }

    /// Limits draws and clears to x, y, width and height in pixels, from the lower left.
    pub fn scissor(self, rectangle: [i32; 4]) -> Self {
        Self { scissor: Some(rectangle), ..self }
    }

    /// Clears colour, depth and stencil. Further colour attachments are cleared to zero.
    pub fn clear(self, color: [f32; 4]) -> Self {
        Self { clear_color: Some(color), ..self.clear_depth() }
    }

    /// Clears depth to far and stencil to zero. The pass must then cover whatever colour there is.
    pub fn clear_depth(self) -> Self {
        Self { clear_depth: true, ..self }
    }

    pub fn stencil(self, stencil: Stencil) -> Self {
        Self { stencil: Some(stencil), ..self }
    }

    pub(super) fn has_clip_plane(&self) -> bool {
        self.view.is_some_and(|view| view.clip_plane.is_some())
    }

    pub(super) fn level_size(&self) -> [u32; 2] {
        self.target.size().map(|n| (n >> self.level).max(1))
    }

    pub(super) fn rectangle(&self) -> [i32; 4] {
        let [width, height] = self.level_size();
        self.viewport.unwrap_or([0, 0, width as i32, height as i32])
    }

    pub(super) fn begin(&self, gl: &glow::Context) {
        self.target.bind(gl, self.layer, self.level);
        switch(gl, glow::SCISSOR_TEST, self.scissor.is_some());
        switch(gl, glow::STENCIL_TEST, self.stencil.is_some());
        if HAS_CLIP_DISTANCE {
            switch(gl, glow::CLIP_DISTANCE0, self.has_clip_plane());
        }
        let [x, y, width, height] = self.rectangle();
        unsafe {
            gl.viewport(x, y, width.max(0), height.max(0));
            if let Some([x, y, width, height]) = self.scissor {
                gl.scissor(x, y, width.max(0), height.max(0));
            }
            gl.front_face(if self.view.is_some_and(View::is_mirrored) { glow::CW } else { glow::CCW });
            if let Some(Stencil { test, reference, on_pass }) = self.stencil {
                gl.stencil_func(test as u32, reference.into(), 0xFF);
                gl.stencil_op(glow::KEEP, glow::KEEP, on_pass as u32);
            }
            // Clears obey the write masks.
            gl.color_mask(true, true, true, true);
            gl.depth_mask(true);
            if let Some([r, g, b, a]) = self.clear_color {
                gl.clear_color(r, g, b, a);
                gl.clear(glow::COLOR_BUFFER_BIT);
                self.target.clear_attachments(gl);
            }
            if self.clear_depth {
                gl.clear(glow::DEPTH_BUFFER_BIT | glow::STENCIL_BUFFER_BIT);
            }
        }
    }
}

/// A running pass. [`Pass::bind`] starts a draw. Passes do not nest, and no target is made inside one.
pub struct Pass<'a> {
    pub gpu: &'a Gpu,
    pub(super) spec: PassSpec<'a>,
    pub(super) draw_calls: Cell<u64>,
    pub(super) triangles: Cell<u64>,
}

impl Pass<'_> {
    pub fn view(&self) -> &View {
        self.spec.view.expect("the pass was given a view")
    }

    /// The viewport's size in pixels.
    pub fn size(&self) -> [u32; 2] {
        let [_, _, width, height] = self.spec.rectangle();
        [width.max(1) as u32, height.max(1) as u32]
    }
}

impl Gpu {
    pub fn pass(&self, spec: PassSpec, mut draw: impl FnMut(&Pass)) {
        self.run_pass(spec, &mut draw);
    }

    /// Not generic, so that it is compiled once and not for every pass.
    fn run_pass(&self, spec: PassSpec, draw: &mut dyn FnMut(&Pass)) {
        let spec = self.capture_pass(spec);
        self.record(spec.name, &spec.target.0.name, spec.level_size(), || {
            spec.begin(self.gl());
            let pass = Pass { gpu: self, spec, draw_calls: Cell::new(0), triangles: Cell::new(0) };
            draw(&pass);
            (pass.draw_calls.get(), pass.triangles.get())
        });
    }
}
