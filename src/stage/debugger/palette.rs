//! Colours for small whole numbers, and how much of a picture has each.

use crate::geometry::math::Vec3;
use crate::gl::{Format, Gpu, PassSpec, Pipeline, Shape, TargetSpec, Texture};

const COPY: Pipeline = Pipeline::screen("common/copy.frag");
/// The shares are those of so many evenly spread pixels.
const SURVEY_SIZE: [u32; 2] = [256, 144];

/// In sRGB, from zero on. The last also stands for all that is greater.
pub type Palette = [[u8; 3]; 9];

/// It grows lighter at every step, so that its order can be read without telling hues apart.
pub const LAYERS: Palette = [
    [6, 7, 12],
    [30, 44, 104],
    [92, 52, 150],
    [158, 58, 144],
    [214, 76, 106],
    [244, 120, 64],
    [252, 172, 52],
    [250, 222, 98],
    [255, 253, 235],
];
pub const STENCIL: Palette = [
    [20, 20, 20],
    [51, 166, 242],
    [242, 204, 64],
    [102, 217, 128],
    [242, 115, 51],
    [178, 128, 242],
    [242, 128, 178],
    [96, 222, 222],
    [235, 235, 235],
];

pub struct Legend {
    pub colors: &'static Palette,
    /// Of the pixels, for each colour.
    pub shares: [f32; 9],
    pub mean: f32,
}

impl Legend {
    /// `values` must be sampled without a filter.
    pub(super) fn new(gpu: &Gpu, values: &Texture, colors: &'static Palette) -> Self {
        let survey = gpu.target("survey", TargetSpec::new(Shape::Flat(SURVEY_SIZE), Format::R16F));
        gpu.pass(PassSpec::new("survey", &survey), |pass| pass.bind(&COPY, &[]).set("u_source", values).fill());
        let texels = survey.color().read(0).cells;
        let mut counts = [0; 9];
        texels.iter().for_each(|texel| counts[(texel.x as usize).min(colors.len() - 1)] += 1);
        let total = texels.len() as f32;
        let mean = texels.iter().map(|texel| texel.x).sum::<f32>() / total;
        Self { colors, shares: counts.map(|count: u32| count as f32 / total), mean }
    }

    pub(super) fn uniform(&self) -> [Vec3; 9] {
        self.colors.map(|color| Vec3::from(color.map(f32::from)) / 255.0)
    }
}
