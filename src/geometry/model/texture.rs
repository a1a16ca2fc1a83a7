//! An image, and how it lies on a mesh.

use std::sync::Arc;

use image::RgbaImage;

use crate::geometry::math::{Mat3, Vec2, Vec4, srgb_decode, vec4};
use crate::geometry::mesh::Vertex;

#[derive(Clone, Debug, PartialEq)]
pub struct Texture {
    /// Materials share images.
    pub image: Arc<Image>,
    pub sampler: Sampler,
    /// Whether it goes by the second texture coordinates, which are in a vertex's `data.xy`.
    pub uses_second_uv: bool,
    pub image_from_uv: Mat3,
}

#[derive(Debug, PartialEq)]
pub struct Image {
    /// With straight alpha. The top row is at v = 0, so it goes to GL as it is.
    pub pixels: RgbaImage,
    pub least_alpha: f32,
    pub most_alpha: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sampler {
    /// Along u and v.
    pub wrap: [Wrap; 2],
    /// Shows its texels as squares.
    pub is_nearest: bool,
    pub has_mips: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wrap {
    Repeat,
    MirroredRepeat,
    ClampToEdge,
}

impl Default for Sampler {
    fn default() -> Self {
        Self { wrap: [Wrap::Repeat; 2], is_nearest: false, has_mips: true }
    }
}

impl Image {
    pub(super) fn new(pixels: RgbaImage) -> Self {
        let alphas = || pixels.pixels().map(|pixel| pixel[3]);
        let [least_alpha, most_alpha] = [alphas().min(), alphas().max()].map(|it| f32::from(it.unwrap_or(0)) / 255.0);
        Self { pixels, least_alpha, most_alpha }
    }
}

impl Texture {
    /// For the formats whose v runs up the image. Their coordinates are scaled, and then moved.
    pub(super) fn bottom_up(image: Arc<Image>, scale: Vec2, offset: Vec2) -> Self {
        let image_from_uv = Mat3::new(scale.x, 0.0, offset.x, 0.0, -scale.y, 1.0 - offset.y, 0.0, 0.0, 1.0);
        Self { image, sampler: Sampler::default(), uses_second_uv: false, image_from_uv }
    }

    /// The texel in the middle of a triangle, as a shader reads it.
    pub(super) fn texel_at(&self, corners: [&Vertex; 3], is_srgb: bool) -> Vec4 {
        let uvs = corners.map(|corner| if self.uses_second_uv { corner.data.xy() } else { corner.uv });
        let at = self.image_from_uv * (uvs.iter().sum::<Vec2>() / 3.0).push(1.0);
        let pixels = &self.image.pixels;
        let [along_u, along_v] = self.sampler.wrap;
        let texel = pixels.get_pixel(along_u.texel(at.x, pixels.width()), along_v.texel(at.y, pixels.height()));
        let [r, g, b, a] = texel.0.map(|byte| f32::from(byte) / 255.0);
        if is_srgb { vec4(srgb_decode(r), srgb_decode(g), srgb_decode(b), a) } else { vec4(r, g, b, a) }
    }
}

impl Wrap {
    fn texel(self, coordinate: f32, side: u32) -> u32 {
        let share = match self {
            Self::Repeat => coordinate.rem_euclid(1.0),
            Self::MirroredRepeat => 1.0 - (coordinate.rem_euclid(2.0) - 1.0).abs(),
            Self::ClampToEdge => coordinate,
        };
        ((share * side as f32) as u32).min(side - 1)
    }
}
