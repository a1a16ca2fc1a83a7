//! The buffer viewer: any named texture of the last frame as a picture, and the numbers in it.

use super::Stage;
use crate::framework::Show;
use crate::geometry::grid::Grid;
use crate::geometry::math::{Vec2, Vec4, vec2, vec4};
use crate::gl::{Filter, Format, Gpu, PassSpec, Pipeline, Sampling, Shape, Target, TargetSpec, Texture};

const INSPECT: Pipeline = Pipeline::screen("stage/inspect.frag");
/// The size of the small copy from which a depth buffer's range is taken.
const SURVEY_SIZE: [u32; 2] = [96, 96];

/// In the order in which `inspect.frag` lays them out.
const FACES: [&str; 6] = ["-Z", "+X", "+Z", "-X", "+Y", "-Y"];

/// One texel of a buffer.
#[derive(Debug, PartialEq)]
pub struct Texel {
    /// From the upper left of its layer.
    pub place: [u32; 2],
    /// Such as "face +X", if the buffer has several layers, slices or faces.
    pub layer: Option<String>,
    pub channels: Vec<(&'static str, f32)>,
}

/// One buffer of the last frame.
pub struct Subject {
    /// `None` if its pass was idle.
    pub texture: Option<Texture>,
    show: Show,
}

impl Subject {
    pub fn find(stage: &Stage, name: &str) -> Self {
        let show =
            stage.def().all_buffers().iter().find(|def| def.name == name).map_or(Show::Light(1.0), |def| def.show);
        let gpu = &stage.gpu;
        let picture = stage.rendered.as_ref().map(|rendered| &rendered.image.target);
        let main_depth = || match picture.filter(|picture| picture.spec().depth.is_some()) {
            Some(picture) => Some(picture.depth().clone()),
            None => gpu.active_texture("resolved-depth").or_else(|| gpu.active_texture("main-depth")),
        };
        let texture = match name {
            "hdr" => picture.map(|picture| picture.color().clone()),
            "depth" => main_depth(),
            "history" => stage.rendered.as_ref().and_then(|rendered| rendered.history.clone()),
            "motion" => stage.rendered.as_ref().and_then(|rendered| Some(rendered.motion.as_ref()?.vectors.clone())),
            // GL 3.3 cannot sample stencil values, so they take a way through the CPU.
            _ if show == Show::Stencil => main_depth().map(|depth| {
                Texture::from_grid(
                    gpu,
                    "stencil-copy",
                    &depth.read(0).map(|texel| texel.y),
                    Format::R16F,
                    Sampling::NEAREST,
                )
            }),
            _ => gpu.active_texture(name),
        };
        Self { texture, show }
    }

    pub fn of(texture: &Texture, show: Show) -> Self {
        Self { texture: Some(texture.clone()), show }
    }

    /// Columns and rows of the sheet on which layers, slices or faces are laid.
    fn sheet(&self) -> [u32; 2] {
        let layers = self.texture.as_ref().map_or(1, |texture| texture.shape().extent()[2]);
        let columns = f64::from(layers).sqrt().ceil() as u32;
        [columns, layers.div_ceil(columns)]
    }

    /// Where [`Self::draw`] puts the sheet in an output of `size`: x, y, width and height in pixels.
    pub fn placement(&self, size: [u32; 2]) -> [i32; 4] {
        let [width, height] = self.texture.as_ref().map_or(size, Texture::size);
        let sheet = vec2((width * self.sheet()[0]) as f32, (height * self.sheet()[1]) as f32);
        let room = Vec2::from(size.map(|pixels| pixels as f32));
        let shown = (sheet * room.component_div(&sheet).min()).map(|pixels| pixels.round().max(1.0));
        let corner = (room - shown) * 0.5;
        [corner.x, corner.y, shown.x, shown.y].map(|pixels| pixels as i32)
    }

    /// Shows the buffer as large as fits, on black.
    pub fn draw(&self, gpu: &Gpu, output: &Target) {
        let (mode, range) = match self.show {
            Show::Light(exposure) => (1, vec2(0.0, 1.0 / exposure)),
            Show::Range(black, white) => (2, vec2(black, white)),
            Show::Depth => (3, self.depth_range(gpu)),
            Show::Stencil => (4, vec2(0.0, 1.0)),
        };
        let spec = PassSpec::new("inspect", output).viewport(self.placement(output.size()));
        self.copy(gpu, spec.clear([0.0, 0.0, 0.0, 1.0]), vec4(0.0, 0.0, 1.0, 1.0), mode, range);
    }

    /// Its size and format, in words.
    pub fn describe(&self) -> Option<String> {
        let texture = self.texture.as_ref()?;
        let shape = match texture.shape() {
            Shape::Flat([width, height]) => format!("{width} × {height}"),
            Shape::Array([width, height, layers]) => format!("{layers} layers of {width} × {height}"),
            Shape::Volume([width, height, slices]) => format!("{slices} slices of {width} × {height}"),
            Shape::Cube(side) => format!("6 faces of {side} × {side}"),
            Shape::Multisample([width, height], samples) => format!("{width} × {height} with {samples} samples"),
        };
        let format = match texture.format() {
            _ if self.show == Show::Stencil => "8-bit stencil",
            Format::R8 => "one 8-bit channel",
            Format::Rg8 => "two 8-bit channels",
            Format::Rgba8 => "8-bit RGBA",
            Format::Srgb8Alpha8 => "8-bit sRGB with alpha",
            Format::R16F => "one 16-bit float",
            Format::Rgba16F => "RGBA in 16-bit floats",
            Format::R32F => "one 32-bit float",
            Format::Rgba32F => "RGBA in 32-bit floats",
            Format::Depth24Stencil8 => "24-bit depth",
            Format::Depth32F => "depth in 32-bit floats",
        };
        Some(format!("{shape}, {format}"))
    }

    /// The texel at `uv` of the sheet, from its lower left. `None` beside the sheet, or in an empty cell of it.
    pub fn texel_at(&self, gpu: &Gpu, uv: Vec2) -> Option<Texel> {
        let texture = self.texture.as_ref().filter(|_| uv.min() >= 0.0 && uv.max() <= 1.0)?;
        let ([width, height, layers], [columns, rows]) = (texture.shape().extent(), self.sheet());
        let sheet = [columns * width, rows * height];
        let [x, y] =
            [(uv.x, sheet[0]), (1.0 - uv.y, sheet[1])].map(|(at, side)| ((at * side as f32) as u32).min(side - 1));
        let layer = Some(y / height * columns + x / width).filter(|layer| *layer < layers)?;
        let center = vec4((x as f32 + 0.5) / sheet[0] as f32, 1.0 - (y as f32 + 0.5) / sheet[1] as f32, 0.0, 0.0);
        let values = self.numbers(gpu, [1, 1], center).cells[0];
        let names = match (self.show, texture.format()) {
            (Show::Stencil, _) => &["stencil"],
            (_, Format::Depth24Stencil8 | Format::Depth32F) => &["depth"],
            (_, format) => &["R", "G", "B", "A"][..format.channels()],
        };
        let layer = match texture.shape() {
            Shape::Cube(_) => Some(format!("face {}", FACES[layer as usize])),
            Shape::Array(_) => Some(format!("layer {layer}")),
            Shape::Volume(_) => Some(format!("slice {layer}")),
            Shape::Flat(_) | Shape::Multisample(..) => None,
        };
        let channels = names.iter().copied().zip(values.iter().copied()).collect();
        Some(Texel { place: [x % width, y % height], layer, channels })
    }

    /// The nearest and the farthest depth that something was drawn at.
    fn depth_range(&self, gpu: &Gpu) -> Vec2 {
        let survey = self.numbers(gpu, SURVEY_SIZE, vec4(0.0, 0.0, 1.0, 1.0));
        let drawn = survey.cells.iter().map(|texel| texel.x).filter(|depth| *depth < 1.0);
        drawn.fold(vec2(1.0, 0.0), |range, depth| vec2(range.x.min(depth), range.y.max(depth)))
    }

    fn numbers(&self, gpu: &Gpu, size: [u32; 2], window: Vec4) -> Grid<Vec4> {
        let target = Target::new(gpu, "inspected-numbers", TargetSpec::new(Shape::Flat(size), Format::Rgba32F));
        self.copy(gpu, PassSpec::new("inspect", &target), window, 0, vec2(0.0, 1.0));
        target.color().read(0)
    }

    /// `window` is the corner and the size of the part of the sheet that is copied.
    fn copy(&self, gpu: &Gpu, spec: PassSpec, window: Vec4, mode: i32, range: Vec2) {
        gpu.pass(spec, |pass| {
            let Some(texture) = &self.texture else { return };
            let shape = match texture.shape() {
                Shape::Flat(_) => 0,
                Shape::Array(_) => 1,
                Shape::Volume(_) => 2,
                Shape::Cube(_) => 3,
                Shape::Multisample(..) => 4,
            };
            // A sampler that compares would give 0 or 1 in the place of the depth.
            let sampling = texture.sampling();
            if sampling.filter == Filter::Shadow {
                texture.set_sampling(Sampling::NEAREST);
            }
            let [width, height, layers] = texture.shape().extent().map(|n| n as f32);
            pass.bind(&INSPECT, &[("SHAPE", shape)])
                .set("u_buffer", texture)
                .set("u_extent", vec4(width, height, layers, texture.format().channels() as f32))
                .set("u_sheet", Vec2::from(self.sheet().map(|n| n as f32)))
                .set("u_window", window)
                .set("u_mode", mode)
                .set("u_range", range)
                .fill();
            texture.set_sampling(sampling);
        });
    }
}
