//! Textures. A [`Texture`] is a cheap handle: clones share one GL object.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use bytemuck::Pod;
use glow::HasContext;

use super::device::Owned;
use super::driver;
use super::gpu::Gpu;
use crate::geometry::grid::Grid;
use crate::geometry::math::Vec4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    R8,
    Rg8,
    Rgba8,
    /// Stored as sRGB, and read by a shader as linear.
    Srgb8Alpha8,
    R16F,
    Rgba16F,
    R32F,
    Rgba32F,
    Depth24Stencil8,
    Depth32F,
}

impl Format {
    /// The internal format, the pixel layout and the number of channels.
    fn describe(self) -> (u32, u32, usize) {
        match self {
            Self::R8 => (glow::R8, glow::RED, 1),
            Self::Rg8 => (glow::RG8, glow::RG, 2),
            Self::Rgba8 => (glow::RGBA8, glow::RGBA, 4),
            Self::Srgb8Alpha8 => (glow::SRGB8_ALPHA8, glow::RGBA, 4),
            Self::R16F => (glow::R16F, glow::RED, 1),
            Self::Rgba16F => (glow::RGBA16F, glow::RGBA, 4),
            Self::R32F => (glow::R32F, glow::RED, 1),
            Self::Rgba32F => (glow::RGBA32F, glow::RGBA, 4),
            Self::Depth24Stencil8 => (glow::DEPTH24_STENCIL8, glow::DEPTH_STENCIL, 1),
            Self::Depth32F => (glow::DEPTH_COMPONENT32F, glow::DEPTH_COMPONENT, 1),
        }
    }

    /// The type of a channel as it is stored.
    pub(super) fn kind(self) -> u32 {
        match self {
            Self::R8 | Self::Rg8 | Self::Rgba8 | Self::Srgb8Alpha8 => glow::UNSIGNED_BYTE,
            Self::R16F | Self::Rgba16F => glow::HALF_FLOAT,
            Self::R32F | Self::Rgba32F | Self::Depth32F => glow::FLOAT,
            Self::Depth24Stencil8 => glow::UNSIGNED_INT_24_8,
        }
    }

    pub fn channels(self) -> usize {
        self.describe().2
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Flat([u32; 2]),
    /// Width, height and layers.
    Array([u32; 3]),
    Volume([u32; 3]),
    Cube(u32),
    /// Size and samples.
    Multisample([u32; 2], u32),
}

impl Shape {
    /// Width, height and the number of layers, slices or faces.
    pub fn extent(self) -> [u32; 3] {
        match self {
            Self::Flat([width, height]) | Self::Multisample([width, height], _) => [width, height, 1],
            Self::Array(extent) | Self::Volume(extent) => extent,
            Self::Cube(side) => [side, side, 6],
        }
        .map(|n| n.max(1))
    }

    pub(super) fn binding(self) -> u32 {
        match self {
            Self::Flat(_) => glow::TEXTURE_2D,
            Self::Array(_) => glow::TEXTURE_2D_ARRAY,
            Self::Volume(_) => glow::TEXTURE_3D,
            Self::Cube(_) => glow::TEXTURE_CUBE_MAP,
            Self::Multisample(..) => glow::TEXTURE_2D_MULTISAMPLE,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter {
    Nearest,
    /// Texels are sharp squares from close by, and mip levels blend from afar.
    Pixelated,
    Linear,
    /// Bilinear in the nearest mip level: half the cost of `Trilinear` on a software driver.
    NearestMip,
    Trilinear,
    /// Trilinear with up to this many taps along the slant, where the driver offers it.
    Anisotropic(u8),
    /// For `sampler2DShadow`: four depth comparisons, blended bilinearly.
    Shadow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrap {
    Clamp,
    Repeat,
    Mirror,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sampling {
    pub filter: Filter,
    /// Along u and along v. A volume's w goes as its u.
    pub wrap: [Wrap; 2],
}

impl Sampling {
    pub const NEAREST: Self = Self::clamped(Filter::Nearest);
    pub const LINEAR: Self = Self::clamped(Filter::Linear);

    pub const fn clamped(filter: Filter) -> Self {
        Self { filter, wrap: [Wrap::Clamp; 2] }
    }

    pub const fn repeating(filter: Filter) -> Self {
        Self { filter, wrap: [Wrap::Repeat; 2] }
    }

    fn has_mips(self) -> bool {
        matches!(self.filter, Filter::Pixelated | Filter::NearestMip | Filter::Trilinear | Filter::Anisotropic(_))
    }
}

pub(super) struct TextureObject {
    pub object: Owned<glow::Texture>,
    pub name: String,
    pub shape: Shape,
    pub format: Format,
    sampling: Cell<Sampling>,
    raw_sampler: OnceCell<Owned<glow::Sampler>>,
    pub used_in_frame: Cell<u64>,
}

#[derive(Clone)]
pub struct Texture(pub(super) Rc<TextureObject>);

impl Texture {
    /// A texture whose contents are undefined. The buffer viewer finds it by `name`.
    pub fn new(gpu: &Gpu, name: &str, shape: Shape, format: Format, sampling: Sampling) -> Self {
        let gl = gpu.gl();
        let can_filter = sampling.filter == Filter::Nearest || gpu.device.capabilities.filters_floats;
        let format = match format {
            Format::R32F if !can_filter => Format::R16F,
            Format::Rgba32F if !can_filter => Format::Rgba16F,
            format => format,
        };
        let texture = Self(Rc::new(TextureObject {
            object: Owned::new(&gpu.device, unsafe { gl.create_texture() }, glow::Context::delete_texture),
            name: name.to_owned(),
            shape,
            format,
            sampling: Cell::new(sampling),
            raw_sampler: OnceCell::new(),
            used_in_frame: Cell::new(0),
        }));
        gpu.textures.borrow_mut().insert(name.to_owned(), Rc::downgrade(&texture.0));
        texture.allocate();
        texture.set_sampling(sampling);
        texture
    }

    /// A flat texture with the contents of `grid`; see [`Self::upload`] for the cell types.
    pub fn from_grid<T: Pod>(gpu: &Gpu, name: &str, grid: &Grid<T>, format: Format, sampling: Sampling) -> Self {
        let texture = Self::new(gpu, name, Shape::Flat([grid.width as u32, grid.height as u32]), format, sampling);
        texture.upload(&grid.cells);
        texture
    }

    pub fn name(&self) -> &str {
        &self.0.name
    }

    pub fn shape(&self) -> Shape {
        self.0.shape
    }

    pub fn format(&self) -> Format {
        self.0.format
    }

    pub fn size(&self) -> [u32; 2] {
        let [width, height, _] = self.shape().extent();
        [width, height]
    }

    pub fn sampling(&self) -> Sampling {
        self.0.sampling.get()
    }

    /// Replaces every texel, bottom row first, and rebuilds the mip levels.
    /// Each channel of `texels` is a `u8` (0 to 255 for 0 to 1), an `f16` or an `f32`; GL converts to the format.
    pub fn upload<T: Pod>(&self, texels: &[T]) {
        self.upload_region([0; 3], self.shape().extent(), texels);
        self.build_mips();
    }

    /// Replaces a box of texels in level 0. The third coordinate is the layer, slice or cube face.
    pub fn upload_region<T: Pod>(&self, origin: [u32; 3], extent: [u32; 3], texels: &[T]) {
        let bytes: &[u8] = bytemuck::cast_slice(texels);
        let (_, layout, channels) = self.format().describe();
        let values = extent.iter().map(|&n| n as usize).product::<usize>() * channels;
        let kinds = [(1, glow::UNSIGNED_BYTE), (2, glow::HALF_FLOAT), (4, glow::FLOAT)];
        let Some((_, kind)) = kinds.into_iter().find(|(size, _)| values > 0 && size * values == bytes.len()) else {
            let message = format!("texture \"{}\": {} bytes do not fill {extent:?}", self.0.name, bytes.len());
            return self.0.object.device.fault(message);
        };
        let (bytes, kind) = driver::uploadable(bytes, kind, self.format());
        self.mark_used();
        let (gl, binding) = self.bind();
        let ([x, y, z], [width, height, depth]) = (origin.map(|n| n as i32), extent.map(|n| n as i32));
        let data = |bytes| glow::PixelUnpackData::Slice(Some(bytes));
        unsafe {
            gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, 1);
            if let Shape::Array(_) | Shape::Volume(_) = self.shape() {
                return gl.tex_sub_image_3d(binding, 0, x, y, z, width, height, depth, layout, kind, data(&bytes));
            }
            for (face, bytes) in (origin[2]..).zip(bytes.chunks(bytes.len() / extent[2] as usize)) {
                gl.tex_sub_image_2d(self.image(face), 0, x, y, width, height, layout, kind, data(bytes));
            }
        }
    }

    /// Remakes the smaller levels from level 0, if the filter uses them.
    pub fn build_mips(&self) {
        if self.sampling().has_mips() {
            let (gl, binding) = self.bind();
            unsafe { gl.generate_mipmap(binding) };
        }
    }

    pub fn set_sampling(&self, sampling: Sampling) {
        if let Shape::Multisample(..) = self.shape() {
            return;
        }
        let had_mips = self.0.sampling.replace(sampling).has_mips();
        let (min, anisotropy) = match sampling.filter {
            Filter::Nearest => (glow::NEAREST, 1),
            Filter::Pixelated => (glow::NEAREST_MIPMAP_LINEAR, 1),
            Filter::Linear | Filter::Shadow => (glow::LINEAR, 1),
            Filter::NearestMip => (glow::LINEAR_MIPMAP_NEAREST, 1),
            Filter::Trilinear => (glow::LINEAR_MIPMAP_LINEAR, 1),
            Filter::Anisotropic(taps) => (glow::LINEAR_MIPMAP_LINEAR, taps),
        };
        let is_sharp = matches!(sampling.filter, Filter::Nearest | Filter::Pixelated);
        let [wrap_u, wrap_v] = sampling.wrap.map(|wrap| match wrap {
            Wrap::Clamp => glow::CLAMP_TO_EDGE,
            Wrap::Repeat => glow::REPEAT,
            Wrap::Mirror => glow::MIRRORED_REPEAT,
        });
        let compare = if sampling.filter == Filter::Shadow { glow::COMPARE_REF_TO_TEXTURE } else { glow::NONE };
        let (gl, binding) = self.bind();
        for (parameter, value) in [
            (glow::TEXTURE_MIN_FILTER, min),
            (glow::TEXTURE_MAG_FILTER, if is_sharp { glow::NEAREST } else { glow::LINEAR }),
            (glow::TEXTURE_WRAP_S, wrap_u),
            (glow::TEXTURE_WRAP_T, wrap_v),
            (glow::TEXTURE_WRAP_R, wrap_u),
            (glow::TEXTURE_COMPARE_MODE, compare),
        ] {
            unsafe { gl.tex_parameter_i32(binding, parameter, value as i32) };
        }
        let limit = self.0.object.device.max_anisotropy;
        if limit > 1.0 {
            let taps = f32::from(anisotropy).clamp(1.0, limit);
            unsafe { gl.tex_parameter_f32(binding, glow::TEXTURE_MAX_ANISOTROPY, taps) };
        }
        if !had_mips {
            self.build_mips();
        }
    }

    /// Reads level 0 of one layer, slice or face back. Depth comes in x, and stencil in y.
    pub fn read(&self, layer: u32) -> Grid<Vec4> {
        let [width, height] = self.size().map(|n| n as usize);
        Grid { width, height, cells: driver::read(self, layer.min(self.shape().extent()[2] - 1)) }
    }

    /// Reads a flat colour texture back as bytes.
    pub fn read_bytes(&self) -> Grid<[u8; 4]> {
        let [width, height] = self.size().map(|n| n as usize);
        Grid { width, height, cells: driver::read_bytes(self) }
    }

    /// The same with GL's rows, which run upwards, turned the right way up.
    pub fn read_picture(&self) -> image::RgbImage {
        let ([width, height], texels) = (self.size(), self.read_bytes());
        image::RgbImage::from_fn(width, height, |x, y| {
            let [r, g, b, _] = texels[[x as usize, (height - 1 - y) as usize]];
            image::Rgb([r, g, b])
        })
    }

    /// A sampler object that overrides the texture's own state on one unit: the nearest texel, and no comparison.
    pub(super) fn raw_sampler(&self) -> Option<glow::Sampler> {
        let make = || {
            let gl = self.0.object.gl();
            let sampler =
                Owned::new(&self.0.object.device, unsafe { gl.create_sampler() }, glow::Context::delete_sampler);
            if let Some(name) = sampler.name {
                for (parameter, value) in [
                    (glow::TEXTURE_MIN_FILTER, glow::NEAREST),
                    (glow::TEXTURE_MAG_FILTER, glow::NEAREST),
                    (glow::TEXTURE_WRAP_S, glow::CLAMP_TO_EDGE),
                    (glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE),
                ] {
                    unsafe { gl.sampler_parameter_i32(name, parameter, value as i32) };
                }
            }
            sampler
        };
        self.0.raw_sampler.get_or_init(make).name
    }

    pub(super) fn mark_used(&self) {
        self.0.used_in_frame.set(self.0.object.device.frame.get());
    }

    /// Attaches one layer of one mip level to the framebuffer that is bound to `framebuffer`.
    pub(super) fn attach(&self, framebuffer: u32, point: u32, layer: u32, level: u32) {
        let (gl, name) = (self.0.object.gl(), self.0.object.name);
        if let Shape::Array(_) | Shape::Volume(_) = self.shape() {
            unsafe { gl.framebuffer_texture_layer(framebuffer, point, name, level as i32, layer as i32) };
        } else {
            unsafe { gl.framebuffer_texture_2d(framebuffer, point, self.image(layer), name, level as i32) };
        }
    }

    /// What GL calls one face of this texture.
    pub(super) fn image(&self, face: u32) -> u32 {
        if let Shape::Cube(_) = self.shape() {
            glow::TEXTURE_CUBE_MAP_POSITIVE_X + face
        } else {
            self.shape().binding()
        }
    }

    /// Binds to a unit that no program uses, so that an edit never disturbs a draw.
    pub(super) fn bind(&self) -> (&glow::Context, u32) {
        const EDITING_UNIT: u32 = 31;
        let (gl, binding) = (self.0.object.gl(), self.shape().binding());
        unsafe { gl.active_texture(glow::TEXTURE0 + EDITING_UNIT) };
        unsafe { gl.bind_texture(binding, self.0.object.name) };
        (gl, binding)
    }

    fn allocate(&self) {
        let (gl, binding) = self.bind();
        let (internal, layout, _) = self.format().describe();
        let internal = internal as i32;
        let kind = self.format().kind();
        let [width, height, depth] = self.shape().extent().map(|n| n as i32);
        let empty = || glow::PixelUnpackData::Slice(None);
        unsafe {
            match self.shape() {
                Shape::Multisample(_, samples) => {
                    gl.tex_image_2d_multisample(binding, samples as i32, internal, width, height, true);
                }
                Shape::Array(_) | Shape::Volume(_) => {
                    gl.tex_image_3d(binding, 0, internal, width, height, depth, 0, layout, kind, empty());
                }
                Shape::Flat(_) | Shape::Cube(_) => (0..depth as u32).for_each(|face| {
                    gl.tex_image_2d(self.image(face), 0, internal, width, height, 0, layout, kind, empty());
                }),
            }
        }
    }
}
