//! How a part looks, in the terms of glTF's materials.

use std::collections::BTreeMap;

use super::texture::Texture;
use crate::geometry::math::{Vec3, Vec4, saturate};
use crate::geometry::mesh::{Mesh, Vertex};

/// Half-float targets overflow at 65504, and bloom adds many pixels up.
const BRIGHTEST_EMISSION: f32 = 100.0;
const LARGEST_NORMAL_SCALE: f32 = 100.0;
/// What paint and plastic reflect at normal incidence: an index of refraction of 1.5.
const DIELECTRIC_F0: f32 = 0.04;
/// A blended surface is solid from this alpha on. Lossy images leave 1 a little short.
pub const SOLID_ALPHA: f32 = 0.99;

/// Each number is a factor on its map, if it has one. The vertex colour is one more on the base colour and the alpha.
/// Colours are linear.
#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    /// Unique in its model, never empty and free of commas, so that a list of names can be typed.
    pub name: String,
    pub base_color: Vec3,
    pub alpha: f32,
    pub opacity: Opacity,
    /// If not, only the side that winds counter-clockwise is seen.
    pub is_double_sided: bool,
    /// Shows its base colour, whatever the light.
    pub is_unlit: bool,
    pub metallic: f32,
    pub roughness: f32,
    /// What the share that is no metal reflects at normal incidence.
    pub f0: Vec3,
    /// Scales that reflection at all angles.
    pub specular: f32,
    /// The share of the diffuse light that passes through instead, as through thin glass.
    pub transmission: f32,
    pub emission: Vec3,
    pub coat: f32,
    pub coat_roughness: f32,
    pub sheen: Vec3,
    pub sheen_roughness: f32,
    /// These scale the slopes of the two normal maps.
    pub normal_scale: f32,
    pub coat_normal_scale: f32,
    pub occlusion_strength: f32,
    pub maps: BTreeMap<Map, Texture>,
}

/// What alpha means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Opacity {
    Opaque,
    /// A hole wherever alpha is below this.
    Cutout(f32),
    /// The share of a pixel that is covered.
    Blended,
}

/// What a texture is for, with its channels. The ones that show most come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Map {
    /// With the alpha.
    Color,
    Emission,
    /// Roughness in green, metal in blue.
    MetallicRoughness,
    /// `f0`, and one minus the roughness in alpha.
    SpecularGlossiness,
    /// Grey.
    Roughness,
    /// Grey.
    Metallic,
    /// Red leans to the image's right, and green to its top.
    Normal,
    /// Red.
    Occlusion,
    /// Red.
    Transmission,
    /// Red.
    Coat,
    /// Green.
    CoatRoughness,
    CoatNormal,
    Sheen,
    /// Alpha.
    SheenRoughness,
    /// Alpha.
    Specular,
    /// `f0`.
    SpecularColor,
}

impl Map {
    /// The others hold plain numbers.
    pub fn is_srgb(self) -> bool {
        matches!(self, Self::Color | Self::Emission | Self::SpecularGlossiness | Self::Sheen | Self::SpecularColor)
    }
}

impl Material {
    /// For faces that the file gives no material. White, so that vertex colours show as they are.
    pub(super) fn plain(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            base_color: Vec3::repeat(1.0),
            alpha: 1.0,
            opacity: Opacity::Opaque,
            is_double_sided: true,
            is_unlit: false,
            metallic: 0.0,
            roughness: 0.5,
            f0: Vec3::repeat(DIELECTRIC_F0),
            specular: 1.0,
            transmission: 0.0,
            emission: Vec3::zeros(),
            coat: 0.0,
            coat_roughness: 0.0,
            sheen: Vec3::zeros(),
            sheen_roughness: 0.0,
            normal_scale: 1.0,
            coat_normal_scale: 1.0,
            occlusion_strength: 1.0,
            maps: BTreeMap::new(),
        }
    }

    /// Whether what lies behind may show through it.
    pub fn is_see_through(&self) -> bool {
        self.opacity == Opacity::Blended || self.transmission > 0.0
    }

    /// Whether some of it may hide what lies behind.
    pub fn may_be_solid(&self) -> bool {
        let most_alpha = self.alpha * self.maps.get(&Map::Color).map_or(1.0, |texture| texture.image.most_alpha);
        let coverage = if self.opacity == Opacity::Blended { most_alpha } else { 1.0 };
        let least_transmission = if self.maps.contains_key(&Map::Transmission) { 0.0 } else { self.transmission };
        coverage * (1.0 - least_transmission) >= SOLID_ALPHA
    }

    /// Whether the middle of a triangle hides what lies behind. A cutout's holes are left out of account.
    pub fn is_solid_at(&self, corners: [&Vertex; 3]) -> bool {
        let coverage = if self.opacity == Opacity::Blended { self.color_at(corners).w } else { 1.0 };
        coverage * (1.0 - self.transmission * self.texel(Map::Transmission, corners).x) >= SOLID_ALPHA
    }

    pub fn uses_second_uv(&self) -> bool {
        self.maps.values().any(|texture| texture.uses_second_uv)
    }

    /// The base colour and the alpha in the middle of a triangle.
    pub fn color_at(&self, corners: [&Vertex; 3]) -> Vec4 {
        let painted = corners.iter().map(|corner| corner.color).sum::<Vec4>() / 3.0;
        self.base_color.push(self.alpha).component_mul(&painted).component_mul(&self.texel(Map::Color, corners))
    }

    /// The emission in the middle of a triangle.
    pub fn emission_at(&self, corners: [&Vertex; 3]) -> Vec3 {
        self.emission.component_mul(&self.texel(Map::Emission, corners).xyz())
    }

    fn texel(&self, map: Map, corners: [&Vertex; 3]) -> Vec4 {
        self.maps.get(&map).map_or(Vec4::repeat(1.0), |texture| texture.texel_at(corners, map.is_srgb()))
    }

    /// With every number in the range that a shader expects, and opaque if nothing of `mesh` would blend: converters
    /// often mark every material as blended.
    pub(super) fn fitted_to(self, mesh: &Mesh) -> Self {
        let within = |x: f32, least: f32, most: f32| if x.is_nan() { 0.0 } else { x.clamp(least, most) };
        let slope = |scale: f32| within(scale, -LARGEST_NORMAL_SCALE, LARGEST_NORMAL_SCALE);
        let alpha = clamp_factor(self.alpha);
        let least_alpha = alpha * self.maps.get(&Map::Color).map_or(1.0, |texture| texture.image.least_alpha);
        let is_solid = || mesh.vertices.iter().all(|vertex| vertex.color.w * least_alpha >= SOLID_ALPHA);
        Self {
            base_color: self.base_color.map(clamp_factor),
            alpha,
            opacity: match self.opacity {
                Opacity::Cutout(threshold) => Opacity::Cutout(within(threshold, 0.0, f32::MAX)),
                Opacity::Blended if is_solid() => Opacity::Opaque,
                other => other,
            },
            metallic: clamp_factor(self.metallic),
            roughness: clamp_factor(self.roughness),
            f0: self.f0.map(clamp_factor),
            specular: clamp_factor(self.specular),
            transmission: clamp_factor(self.transmission),
            emission: self.emission.map(|x| within(x, 0.0, BRIGHTEST_EMISSION)),
            coat: clamp_factor(self.coat),
            coat_roughness: clamp_factor(self.coat_roughness),
            sheen: self.sheen.map(clamp_factor),
            sheen_roughness: clamp_factor(self.sheen_roughness),
            normal_scale: slope(self.normal_scale),
            coat_normal_scale: slope(self.coat_normal_scale),
            occlusion_strength: clamp_factor(self.occlusion_strength),
            ..self
        }
    }
}

/// `x` between 0 and 1. What is no number becomes 1, which changes nothing as a factor.
pub(super) fn clamp_factor(x: f32) -> f32 {
    if x.is_nan() { 1.0 } else { saturate(x) }
}
