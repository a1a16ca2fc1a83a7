//! Framebuffers with their textures. A [`Target`] is a cheap handle: clones share one GL object.

use std::cell::Cell;
use std::rc::Rc;

use glow::HasContext;

use super::device::Owned;
use super::gpu::Gpu;
use super::pass::PassSpec;
use super::texture::{Filter, Format, Sampling, Shape, Texture};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TargetSpec {
    pub shape: Shape,
    pub color: Option<Format>,
    /// Further colour attachments, each with its buffer's name. A fragment shader writes them from location 1 on.
    pub attachments: &'static [(&'static str, Format)],
    pub depth: Option<Format>,
    /// Of the colour texture, or of the depth texture where there is no colour.
    pub sampling: Sampling,
}

impl TargetSpec {
    pub const fn new(shape: Shape, format: Format) -> Self {
        Self { shape, color: Some(format), attachments: &[], depth: None, sampling: Sampling::LINEAR }
    }

    /// Linear light in RGBA16F.
    pub const fn hdr(size: [u32; 2]) -> Self {
        Self::new(Shape::Flat(size), Format::Rgba16F)
    }

    /// Depth alone, for a `sampler2DShadow`.
    pub const fn shadow(size: [u32; 2]) -> Self {
        let sampling = Sampling::clamped(Filter::Shadow);
        Self { shape: Shape::Flat(size), color: None, attachments: &[], depth: Some(Format::Depth32F), sampling }
    }

    /// Adds depth and stencil.
    pub const fn with_depth(self) -> Self {
        Self { depth: Some(Format::Depth24Stencil8), ..self }
    }

    pub const fn with_attachments(self, attachments: &'static [(&'static str, Format)]) -> Self {
        Self { attachments, ..self }
    }

    pub const fn sampled(self, sampling: Sampling) -> Self {
        Self { sampling, ..self }
    }

    /// Multisampled, as far as the driver goes.
    pub fn with_samples(self, gpu: &Gpu, samples: u32) -> Self {
        let [width, height, _] = self.shape.extent();
        let samples = samples.min(gpu.device.capabilities.max_samples);
        if samples > 1 { Self { shape: Shape::Multisample([width, height], samples), ..self } } else { self }
    }
}

pub(super) struct TargetObject {
    pub name: String,
    spec: TargetSpec,
    /// `None` for the window.
    framebuffer: Option<Owned<glow::Framebuffer>>,
    colors: Vec<Texture>,
    depth: Option<Texture>,
    /// The mip level that is attached.
    level: Cell<u32>,
}

#[derive(Clone)]
pub struct Target(pub(super) Rc<TargetObject>);

impl Target {
    /// A cleared target of the caller's own; [`Gpu::target`] keeps one by name instead.
    /// Its colour is the buffer `name`, and its depth is `name-depth`, or `name` where there is no colour.
    pub fn new(gpu: &Gpu, name: &str, spec: TargetSpec) -> Self {
        let named = spec.color.map(|format| (name, format)).into_iter().chain(spec.attachments.iter().copied());
        let colors: Vec<Texture> =
            named.map(|(name, format)| Texture::new(gpu, name, spec.shape, format, spec.sampling)).collect();
        let [width, height, layers] = spec.shape.extent();
        let depth = spec.depth.map(|format| {
            if colors.is_empty() {
                return Texture::new(gpu, name, spec.shape, format, spec.sampling);
            }
            // All layers and faces take turns with one depth buffer.
            let shape = if let Shape::Multisample(..) = spec.shape { spec.shape } else { Shape::Flat([width, height]) };
            Texture::new(gpu, &format!("{name}-depth"), shape, format, Sampling::NEAREST)
        });
        let gl = gpu.gl();
        let framebuffer =
            Owned::new(&gpu.device, unsafe { gl.create_framebuffer() }, glow::Context::delete_framebuffer);
        let target = Self(Rc::new(TargetObject {
            name: name.to_owned(),
            spec,
            framebuffer: Some(framebuffer),
            colors,
            depth,
            level: Cell::new(0),
        }));
        // Adding mip levels moves a texture's storage, and Mesa would go on drawing to the old one while it is bound.
        target.0.colors.iter().for_each(Texture::build_mips);
        target.bind(gl, 0, 0);
        target.attach(0);
        if spec.color.is_none() {
            unsafe { gl.draw_buffers(&[glow::NONE]) };
            unsafe { gl.read_buffer(glow::NONE) };
        }
        if unsafe { gl.check_framebuffer_status(glow::FRAMEBUFFER) } != glow::FRAMEBUFFER_COMPLETE {
            gpu.device.fault(format!("the driver cannot draw to target \"{name}\" ({spec:?})"));
        }
        for layer in 0..layers {
            PassSpec::new(name, &target).layer(layer).clear([0.0; 4]).begin(gl);
        }
        target.0.colors.iter().for_each(Texture::build_mips);
        target
    }

    /// The window's own framebuffer.
    pub fn window(size: [u32; 2]) -> Self {
        let spec = TargetSpec::new(Shape::Flat(size), Format::Rgba8);
        Self(Rc::new(TargetObject {
            name: "window".to_owned(),
            spec,
            framebuffer: None,
            colors: Vec::new(),
            depth: None,
            level: Cell::new(0),
        }))
    }

    pub fn is_window(&self) -> bool {
        self.0.framebuffer.is_none()
    }

    pub fn spec(&self) -> TargetSpec {
        self.0.spec
    }

    pub fn size(&self) -> [u32; 2] {
        let [width, height, _] = self.0.spec.shape.extent();
        [width, height]
    }

    /// The colour texture, or the depth texture of a target that has no colour.
    pub fn color(&self) -> &Texture {
        self.0.colors.first().unwrap_or_else(|| self.depth())
    }

    /// What a fragment shader's output at `location` is written to.
    pub fn attachment(&self, location: usize) -> &Texture {
        &self.0.colors[location]
    }

    pub fn depth(&self) -> &Texture {
        self.0.depth.as_ref().expect("the target was made with depth")
    }

    pub(super) fn bind(&self, gl: &glow::Context, layer: u32, level: u32) {
        unsafe { gl.bind_framebuffer(glow::FRAMEBUFFER, self.framebuffer()) };
        if self.0.level.replace(level) != level || self.0.spec.shape.extent()[2] > 1 {
            self.attach(layer);
        }
        self.0.colors.iter().chain(&self.0.depth).for_each(Texture::mark_used);
        self.draw_to(gl, 1);
    }

    /// Lets draws reach the first `outputs` attachments. GL would fill the others with undefined values.
    pub(super) fn draw_to(&self, gl: &glow::Context, outputs: usize) {
        if self.0.colors.len() > 1 {
            let points: Vec<u32> = (glow::COLOR_ATTACHMENT0..).take(outputs.min(self.0.colors.len())).collect();
            unsafe { gl.draw_buffers(&points) };
        }
    }

    pub(super) fn clear_attachments(&self, gl: &glow::Context) {
        self.draw_to(gl, usize::MAX);
        for location in 1..self.0.colors.len() as u32 {
            unsafe { gl.clear_buffer_f32_slice(glow::COLOR, location, &[0.0; 4]) };
        }
    }

    fn framebuffer(&self) -> Option<glow::Framebuffer> {
        self.0.framebuffer.as_ref().and_then(|framebuffer| framebuffer.name)
    }

    fn attach(&self, layer: u32) {
        for (location, texture) in (0..).zip(self.0.colors.iter().chain(&self.0.depth)) {
            let point = match texture.format() {
                Format::Depth24Stencil8 => glow::DEPTH_STENCIL_ATTACHMENT,
                Format::Depth32F => glow::DEPTH_ATTACHMENT,
                _ => glow::COLOR_ATTACHMENT0 + location,
            };
            texture.attach(glow::FRAMEBUFFER, point, layer, self.0.level.get());
        }
    }
}

impl Gpu {
    /// Copies colour between flat targets, booked as pass `name`.
    pub fn copy_color(&self, name: &str, from: &Target, to: &Target) {
        self.blit(name, from, to, glow::COLOR_BUFFER_BIT);
    }

    /// Copies depth and stencil between flat targets of one depth format. Of several samples, one is taken.
    pub fn copy_depth(&self, name: &str, from: &Target, to: &Target) {
        self.blit(name, from, to, glow::DEPTH_BUFFER_BIT | glow::STENCIL_BUFFER_BIT);
    }

    fn blit(&self, name: &str, from: &Target, to: &Target, mask: u32) {
        let gl = self.gl();
        let ([from_x, from_y], [to_x, to_y]) = (from.size().map(|n| n as i32), to.size().map(|n| n as i32));
        let smooth = mask == glow::COLOR_BUFFER_BIT && from.size() != to.size();
        self.record(name, &to.0.name, to.size(), || {
            from.bind(gl, 0, 0);
            PassSpec::new(name, to).begin(gl);
            let filter = if smooth { glow::LINEAR } else { glow::NEAREST };
            unsafe { gl.bind_framebuffer(glow::READ_FRAMEBUFFER, from.framebuffer()) };
            unsafe { gl.blit_framebuffer(0, 0, from_x, from_y, 0, 0, to_x, to_y, mask, filter) };
            (0, 0)
        });
    }
}
