//! A bound pipeline: set its uniforms, then draw.

use std::ops::Range;
use std::panic::Location;
use std::rc::Rc;

use glow::HasContext;

use super::buffer::Buffer;
use super::capture::{Binding, Replay};
use super::driver;
use super::mesh::{GpuMesh, Primitive};
use super::pass::Pass;
use super::pipeline::{Pipeline, switch};
use super::program::{Program, Wrappers};
use super::uniform::{Slot, Uniform, UniformStruct, Uniforms};
use crate::geometry::math::{Vec2, vec2};

/// Good until the pass binds another pipeline. A shader that does not compile draws nothing.
pub struct Bound<'a> {
    pass: &'a Pass<'a>,
    program: Option<Rc<Program>>,
    /// One bit for each of the program's uniforms that has no value yet.
    unset: u128,
    wired: bool,
    /// Only while the frame is captured.
    binding: Option<Box<Binding>>,
}

/// The arguments of one `glDraw`.
pub struct DrawCall {
    array: Option<glow::VertexArray>,
    pub primitive: Primitive,
    pub is_indexed: bool,
    pub elements: Range<usize>,
    pub instances: usize,
}

impl DrawCall {
    pub fn issue(&self, gl: &glow::Context) {
        let (mode, instances) = (self.primitive as u32, self.instances as i32);
        let (first, count) = (self.elements.start as i32, self.elements.len() as i32);
        unsafe {
            gl.bind_vertex_array(self.array);
            if self.is_indexed {
                gl.draw_elements_instanced(mode, count, glow::UNSIGNED_INT, 4 * first, instances);
            } else {
                gl.draw_arrays_instanced(mode, first, count, instances);
            }
        }
    }

    pub fn triangles(&self) -> u64 {
        let each = match self.primitive {
            Primitive::Points | Primitive::Lines => 0,
            Primitive::Triangles => self.elements.len() / 3,
            Primitive::TriangleStrip => self.elements.len().saturating_sub(2),
        };
        (each * self.instances) as u64
    }
}

impl Pass<'_> {
    /// Each of `defines` becomes a `#define NAME value`. A variant is compiled when it is first bound.
    pub fn bind(&self, pipeline: &Pipeline, defines: &[(&'static str, i32)]) -> Bound<'_> {
        let gpu = self.gpu;
        let solid = pipeline.depth_write && pipeline.color_write;
        let wired = gpu.wireframe.get() && solid && self.spec.target.0.name == "main";
        let program = gpu.program(
            pipeline,
            defines,
            Wrappers { wired, clipped: self.spec.has_clip_plane() && !driver::HAS_CLIP_DISTANCE },
        );
        pipeline.apply(gpu.gl());
        self.spec.target.draw_to(gpu.gl(), pipeline.outputs);
        unsafe { gpu.gl().use_program(program.as_ref().and_then(|program| program.object.name)) };
        let unset = program.as_ref().map_or(0, |program| program.all_uniforms());
        let remember = || Binding { pipeline: *pipeline, defines: defines.to_vec(), uniforms: Default::default() };
        let binding = gpu.is_capturing().then(|| Box::new(remember()));
        let mut bound = Bound { pass: self, program, unset, wired, binding };
        bound.set("u_viewport", Vec2::from(self.size().map(|n| n as f32))).set("u_wire", vec2(0.3, 0.0));
        if let Some(view) = self.spec.view {
            bound.set_all(view);
        }
        bound
    }
}

impl Bound<'_> {
    /// Sets a uniform or a sampler. A name that this variant does not use is ignored; one that it uses must be set.
    pub fn set(&mut self, name: &str, value: impl Uniform) -> &mut Self {
        self.upload(name, &value)
    }

    /// Sets a GLSL struct, such as a light.
    pub fn set_struct(&mut self, name: &str, value: &dyn UniformStruct) -> &mut Self {
        value.members(&mut |suffix, member| _ = self.upload(&[name, suffix].concat(), member));
        self
    }

    fn upload(&mut self, name: &str, value: &dyn Uniform) -> &mut Self {
        if let Some(uniform) = self.program.as_ref().and_then(|program| program.uniforms.get(name)) {
            value.upload(Slot { gl: self.pass.gpu.gl(), location: Some(&uniform.location), unit: uniform.unit });
            self.unset &= !uniform.bit;
            if let Some(binding) = &mut self.binding {
                binding.uniforms.insert(name.to_owned(), value.value());
            }
        }
        self
    }

    pub fn set_all(&mut self, bundle: &impl Uniforms) -> &mut Self {
        bundle.bind(self);
        self
    }

    #[track_caller]
    pub fn draw(&mut self, mesh: &GpuMesh) {
        self.draw_part(mesh, 0..mesh.elements(), 1);
    }

    #[track_caller]
    pub fn draw_instanced(&mut self, mesh: &GpuMesh, instances: usize) {
        self.draw_part(mesh, 0..mesh.elements(), instances);
    }

    /// Draws a range of the mesh's indices, or of its vertices if it has none.
    #[track_caller]
    pub fn draw_part(&mut self, mesh: &GpuMesh, elements: Range<usize>, instances: usize) {
        let elements = elements.start..elements.end.min(mesh.elements());
        let is_indexed = mesh.indices.is_some();
        self.submit(DrawCall { array: mesh.array.name, primitive: mesh.primitive, is_indexed, elements, instances });
    }

    /// Draws vertices that have no attributes: the shader makes them from `gl_VertexID` and `gl_InstanceID`.
    #[track_caller]
    pub fn generate(&mut self, primitive: Primitive, vertices: usize, instances: usize) {
        let array = self.pass.gpu.no_attributes.name;
        self.submit(DrawCall { array, primitive, is_indexed: false, elements: 0..vertices, instances });
    }

    /// Covers the viewport, for a [`Pipeline::screen`].
    #[track_caller]
    pub fn fill(&mut self) {
        self.generate(Primitive::Triangles, 3, 1);
    }

    /// Transform feedback: runs the vertex shader over `points` and writes its outputs to the start of `output`.
    #[track_caller]
    pub fn capture(&mut self, mesh: &GpuMesh, points: Range<usize>, output: &Buffer) {
        if self.program.is_none() || points.is_empty() {
            return;
        }
        let gl = self.pass.gpu.gl();
        switch(gl, glow::RASTERIZER_DISCARD, true);
        unsafe {
            // WebGL2 refuses to write to a buffer that is bound anywhere else.
            gl.bind_buffer(glow::ARRAY_BUFFER, None);
            gl.bind_buffer(glow::COPY_WRITE_BUFFER, None);
            gl.bind_buffer_base(glow::TRANSFORM_FEEDBACK_BUFFER, 0, output.name());
            gl.begin_transform_feedback(glow::POINTS);
            self.draw_part(mesh, points, 1);
            gl.end_transform_feedback();
            gl.bind_buffer_base(glow::TRANSFORM_FEEDBACK_BUFFER, 0, None);
        }
        switch(gl, glow::RASTERIZER_DISCARD, false);
    }

    #[track_caller]
    fn submit(&mut self, call: DrawCall) {
        let (pass, gl) = (self.pass, self.pass.gpu.gl());
        let Some(program) = self.program.as_ref().filter(|_| !call.elements.is_empty() && call.instances > 0) else {
            return;
        };
        if self.unset != 0 {
            pass.gpu.device.fault(program.describe_unset(self.unset));
        }
        let draw = || {
            call.issue(gl);
            if self.wired {
                self.draw_wires(program, &call);
            }
        };
        match &self.binding {
            Some(binding) => {
                let replay = Replay { gl, spec: &pass.spec, binding, program, call: &call, caller: Location::caller() };
                pass.gpu.capture_draw(&replay, &draw);
            }
            None => draw(),
        }
        pass.draw_calls.set(pass.draw_calls.get() + 1);
        pass.triangles.set(pass.triangles.get() + call.triangles());
    }

    /// Repeats a draw as bright lines over its dimmed surface; see `common/wire.glsl`.
    fn draw_wires(&self, program: &Program, call: &DrawCall) {
        let gl = self.pass.gpu.gl();
        let location = program.uniforms.get("u_wire").map(|uniform| &uniform.location);
        let tint = |tint: Vec2| tint.upload(Slot { gl, location, unit: 0 });
        tint(vec2(1.2, 0.12));
        unsafe {
            gl.enable(glow::POLYGON_OFFSET_LINE);
            gl.polygon_offset(-1.0, -2.0);
            driver::polygon_mode(&self.pass.gpu.device, glow::LINE);
            call.issue(gl);
            driver::polygon_mode(&self.pass.gpu.device, glow::FILL);
            gl.polygon_offset(0.0, 0.0);
        }
        tint(vec2(0.3, 0.0));
    }
}
