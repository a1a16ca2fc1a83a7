//! A loaded model's material on the GPU: what `shaders/car/model_material.glsl` needs.

use std::collections::HashMap;
use std::sync::Arc;

use crate::geometry::math::{Mat3, Vec3};
use crate::geometry::model::{self, Image, Map, Material, Sampler};
use crate::gl::{Bound, Filter, Format, Gpu, Sampling, Shape, Texture, Wrap};

/// Each map's macro, sampler and transform.
const MAPS: [(Map, &str, &str, &str); 16] = [
    (Map::Color, "COLOR_MAP", "u_color_map", "u_color_transform"),
    (Map::Emission, "EMISSION_MAP", "u_emission_map", "u_emission_transform"),
    (Map::MetallicRoughness, "METALLIC_ROUGHNESS_MAP", "u_metallic_roughness_map", "u_metallic_roughness_transform"),
    (
        Map::SpecularGlossiness,
        "SPECULAR_GLOSSINESS_MAP",
        "u_specular_glossiness_map",
        "u_specular_glossiness_transform",
    ),
    (Map::Roughness, "ROUGHNESS_MAP", "u_roughness_map", "u_roughness_transform"),
    (Map::Metallic, "METALLIC_MAP", "u_metallic_map", "u_metallic_transform"),
    (Map::Normal, "NORMAL_MAP", "u_normal_map", "u_normal_transform"),
    (Map::Occlusion, "OCCLUSION_MAP", "u_occlusion_map", "u_occlusion_transform"),
    (Map::Transmission, "TRANSMISSION_MAP", "u_transmission_map", "u_transmission_transform"),
    (Map::Coat, "COAT_MAP", "u_coat_map", "u_coat_transform"),
    (Map::CoatRoughness, "COAT_ROUGHNESS_MAP", "u_coat_roughness_map", "u_coat_roughness_transform"),
    (Map::CoatNormal, "COAT_NORMAL_MAP", "u_coat_normal_map", "u_coat_normal_transform"),
    (Map::Sheen, "SHEEN_MAP", "u_sheen_map", "u_sheen_transform"),
    (Map::SheenRoughness, "SHEEN_ROUGHNESS_MAP", "u_sheen_roughness_map", "u_sheen_roughness_transform"),
    (Map::Specular, "SPECULAR_MAP", "u_specular_map", "u_specular_transform"),
    (Map::SpecularColor, "SPECULAR_COLOR_MAP", "u_specular_color_map", "u_specular_color_transform"),
];

pub struct ModelMaterial {
    /// A shader has only the maps and layers that the material has.
    pub defines: Vec<(&'static str, i32)>,
    maps: Vec<BoundMap>,
}

struct BoundMap {
    sampler_name: &'static str,
    transform_name: &'static str,
    texture: Texture,
    image_from_uv: Mat3,
}

/// One texture for each image, way of sampling it, and whether it is sRGB.
pub type Uploaded = HashMap<(*const Image, Sampler, bool), Texture>;

impl ModelMaterial {
    pub fn new(gpu: &Gpu, material: &Material, uploaded: &mut Uploaded) -> Self {
        let mut defines = vec![
            ("SECOND_UV", material.uses_second_uv().into()),
            ("TRANSMISSION", (material.transmission > 0.0).into()),
            ("COAT", (material.coat > 0.0).into()),
            ("SHEEN", (material.sheen != Vec3::zeros()).into()),
        ];
        let mut maps = Vec::new();
        for (map, macro_name, sampler_name, transform_name) in MAPS {
            let source = material.maps.get(&map);
            defines.push((macro_name, source.map_or(0, |source| 1 + i32::from(source.uses_second_uv))));
            let Some(source) = source else { continue };
            let key = (Arc::as_ptr(&source.image), source.sampler, map.is_srgb());
            let texture = uploaded.entry(key).or_insert_with(|| upload(gpu, source, map.is_srgb())).clone();
            maps.push(BoundMap { sampler_name, transform_name, texture, image_from_uv: source.image_from_uv });
        }
        Self { defines, maps }
    }

    /// Blending two mip levels doubles the cost of a map on a software driver.
    pub fn blend_mip_levels(&self, blends: bool) {
        let (from, to) =
            if blends { (Filter::NearestMip, Filter::Trilinear) } else { (Filter::Trilinear, Filter::NearestMip) };
        for map in self.maps.iter().filter(|map| map.texture.sampling().filter == from) {
            map.texture.set_sampling(Sampling { filter: to, ..map.texture.sampling() });
        }
    }

    /// `material` is the one that this was made from.
    pub fn bind(&self, material: &Material, shader: &mut Bound) {
        for map in &self.maps {
            shader.set(map.sampler_name, &map.texture).set(map.transform_name, map.image_from_uv);
        }
        shader
            .set("u_base_color", material.base_color.push(material.alpha))
            .set("u_emission", material.emission)
            .set("u_metallic", material.metallic)
            .set("u_roughness", material.roughness)
            .set("u_f0", material.f0)
            .set("u_specular", material.specular)
            .set("u_transmission", material.transmission)
            .set("u_coat", material.coat)
            .set("u_coat_roughness", material.coat_roughness)
            .set("u_sheen", material.sheen)
            .set("u_sheen_roughness", material.sheen_roughness)
            .set("u_normal_scale", material.normal_scale)
            .set("u_coat_normal_scale", material.coat_normal_scale)
            .set("u_occlusion_strength", material.occlusion_strength);
    }
}

fn upload(gpu: &Gpu, source: &model::Texture, is_srgb: bool) -> Texture {
    let wrap = source.sampler.wrap.map(|wrap| match wrap {
        model::Wrap::Repeat => Wrap::Repeat,
        model::Wrap::MirroredRepeat => Wrap::Mirror,
        model::Wrap::ClampToEdge => Wrap::Clamp,
    });
    let filter = match (source.sampler.is_nearest, source.sampler.has_mips) {
        (true, true) => Filter::Pixelated,
        (true, false) => Filter::Nearest,
        (false, true) => Filter::Trilinear,
        (false, false) => Filter::Linear,
    };
    let pixels = &source.image.pixels;
    let format = if is_srgb { Format::Srgb8Alpha8 } else { Format::Rgba8 };
    let texture =
        Texture::new(gpu, "model", Shape::Flat(pixels.dimensions().into()), format, Sampling { filter, wrap });
    texture.upload(pixels.as_raw());
    texture
}
