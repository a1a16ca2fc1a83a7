//! The baked textures: those from the CPU, and those that are drawn once on the GPU.

use crate::geometry::math::{Mat4, Vec4};
use crate::gl::{
    Filter, Format, Gpu, PassSpec, Pipeline, Sampling, Shape, Target, TargetSpec, Texture, shared_constants,
};
use crate::render::planar_mirror::Reflection;
use crate::scenes::gallery::museum::content::bake::{Bakes, floor_shade, patterns};
use crate::scenes::gallery::museum::content::furnish::PAINTINGS;
use crate::scenes::gallery::museum::content::plan::Style;

const PAINT: Pipeline = Pipeline::screen("gallery/museum/painting.frag");

shared_constants! {
    "gallery/constants.glsl" =>
    LAKE: i32, SEASCAPE: i32, OPEN_COUNTRY: i32, PEAKS: i32, COURT: i32, TUNNEL: i32, FLOWERS: i32,
    FRUIT: i32, SILK: i32, RUIN: i32,
}

/// The wide pictures come first. Neighbours in the list hang near each other, so they differ.
#[rustfmt::skip]
const SUBJECTS: [i32; PAINTINGS as usize] = [
    LAKE, FRUIT, SEASCAPE, PEAKS, RUIN, COURT, SEASCAPE, SILK, OPEN_COUNTRY, TUNNEL, LAKE, FRUIT, PEAKS, SEASCAPE, RUIN,
    FLOWERS, PEAKS, FLOWERS, COURT, RUIN, SILK, FLOWERS, SEASCAPE, LAKE,
];
const PAINTING_SIZE: [u32; 2] = [400, 300];

pub struct Textures {
    pub patterns: Texture,
    pub relief: Texture,
    pub paintings: Target,
    pub floor_shade: Texture,
    pub probes: [Texture; 2],

    /// One black texel, for a floor that reflects nothing.
    pub no_mirror: Reflection,
}

impl Textures {
    pub fn new(gpu: &Gpu, bakes: &Bakes) -> Self {
        let styles = Style::all().count() as u32;
        let side = patterns::SIZE as u32;
        let [width, depth] = floor_shade::SIZE.map(|n| n as u32);
        let layers = bakes.patterns.colors.len() as u32 / (side * side);
        let tiling = Sampling::repeating(Filter::Trilinear);
        let patterns = Texture::new(gpu, "patterns", Shape::Array([side, side, layers]), Format::Rgba8, tiling);
        patterns.upload(&bakes.patterns.colors);
        let relief = Texture::new(gpu, "relief", patterns.shape(), Format::Rg8, tiling);
        relief.upload(&bakes.patterns.slopes);
        let shape = Shape::Array([width, depth, styles]);
        let floor_shade = Texture::new(gpu, "floor-shade", shape, Format::Rg8, Sampling::LINEAR);
        floor_shade.upload(&bakes.floor_shade);
        let probes =
            [("salon-light", &bakes.probes[0]), ("hall-light", &bakes.probes[1])].map(|(name, (size, texels))| {
                let volume = Texture::new(gpu, name, Shape::Volume(*size), Format::Rgba32F, Sampling::LINEAR);
                volume.upload(texels);
                volume
            });
        let no_mirror = Texture::new(gpu, "no-mirror", Shape::Flat([1, 1]), Format::Rgba16F, Sampling::LINEAR);
        no_mirror.upload(&[Vec4::zeros()]);
        let no_mirror = Reflection { texture: no_mirror, map_from_world: Mat4::identity() };
        Self { paintings: paint(gpu, &patterns), patterns, relief, floor_shade, probes, no_mirror }
    }

    pub fn set_trilinear(&self, trilinear: bool) {
        let filter = mip_filter(trilinear);
        self.patterns.set_sampling(Sampling::repeating(filter));
        self.paintings.color().set_sampling(Sampling::clamped(filter));
    }
}

pub fn mip_filter(trilinear: bool) -> Filter {
    if trilinear { Filter::Trilinear } else { Filter::NearestMip }
}

fn paint(gpu: &Gpu, noise: &Texture) -> Target {
    let shape = Shape::Array([PAINTING_SIZE[0], PAINTING_SIZE[1], PAINTINGS.into()]);
    let spec = TargetSpec::new(shape, Format::Rgba8).sampled(Sampling::clamped(Filter::Trilinear));
    let paintings = Target::new(gpu, "paintings", spec);
    for (painting, subject) in (0..PAINTINGS).zip(SUBJECTS) {
        gpu.pass(PassSpec::new("paintings", &paintings).layer(painting.into()), |pass| {
            pass.bind(&PAINT, &[("SUBJECT", subject)])
                .set("u_patterns", noise)
                .set("u_painting", i32::from(painting))
                .fill();
        });
    }
    paintings.color().build_mips();
    paintings
}
