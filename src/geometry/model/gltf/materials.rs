//! glTF's materials, with the extensions that `docs/models.md` lists. Only those in use are read.
//!
//! They are read from plain JSON, and a value that is missing or of the wrong kind takes the specification's default.

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;
use gltf::json::{self, Index};
use serde_json::Value;

use super::document::{Buffers, item};
use super::textures::{Textures, number, numbers, uv_set};
use crate::geometry::math::{Vec3, Vec4};
use crate::geometry::model::limits;
use crate::geometry::model::material::{Map, Material, Opacity};
use crate::geometry::model::sources::Sources;
use crate::geometry::model::text::excerpt;
use crate::geometry::model::texture::Texture;

/// What a primitive needs to know of its material.
#[derive(Clone, Copy)]
pub struct Binding {
    pub material_slot: u32,
    /// The `TEXCOORD_n` that are its first and its second texture coordinates.
    pub uv_set: u32,
    pub second_uv_set: Option<u32>,
}

pub struct Materials<'a> {
    definitions: &'a [Value],
    textures: Textures<'a>,
    sources: &'a mut Sources,
    bindings: HashMap<Option<usize>, Binding>,
    pub material_slots: Vec<Material>,
}

impl<'a> Materials<'a> {
    pub fn new(buffers: &'a Buffers<'a>, sources: &'a mut Sources) -> Self {
        let definitions = &buffers.document.materials;
        let textures = Textures::new(buffers);
        Self { definitions, textures, sources, bindings: HashMap::new(), material_slots: Vec::new() }
    }

    pub fn bind(&mut self, index: Option<Index<json::Material>>) -> Result<Binding> {
        let index = index.map(|index| index.value());
        if let Some(&binding) = self.bindings.get(&index) {
            return Ok(binding);
        }
        limits::check(self.material_slots.len() + 1, limits::MATERIALS, "materials")?;
        let mut reader = Reader {
            textures: &mut self.textures,
            sources: self.sources,
            material: Material::plain(""),
            uv_sets: Vec::new(),
        };
        if let Some(index) = index {
            reader.read(item(self.definitions, Index::new(index as u32), "material")?, index);
        }
        let binding = Binding {
            material_slot: self.material_slots.len() as u32,
            uv_set: reader.uv_sets.first().copied().unwrap_or(0),
            second_uv_set: reader.uv_sets.get(1).copied(),
        };
        self.material_slots.push(reader.material);
        self.bindings.insert(index, binding);
        Ok(binding)
    }
}

/// Fills one material in.
struct Reader<'a, 'b> {
    textures: &'b mut Textures<'a>,
    sources: &'b mut Sources,
    material: Material,
    /// The `TEXCOORD_n` that its maps read.
    uv_sets: Vec<u32>,
}

impl Reader<'_, '_> {
    fn read(&mut self, source: &Value, index: usize) {
        let name = source["name"].as_str().filter(|name| !name.is_empty());
        self.material.name = name.map_or_else(|| format!("material {index}"), str::to_owned);
        self.material.is_double_sided = source["doubleSided"] == true;
        self.material.opacity = match source["alphaMode"].as_str() {
            Some("BLEND") => Opacity::Blended,
            Some("MASK") => Opacity::Cutout(number(&source["alphaCutoff"], 0.5)),
            _ => Opacity::Opaque,
        };

        let extensions = &source["extensions"];
        let pbr = &source["pbrMetallicRoughness"];
        let older = &extensions["KHR_materials_pbrSpecularGlossiness"];
        if older.is_object() {
            self.base_color(&older["diffuseFactor"], &older["diffuseTexture"]);
        } else {
            self.base_color(&pbr["baseColorFactor"], &pbr["baseColorTexture"]);
        }
        self.material.is_unlit = extensions["KHR_materials_unlit"].is_object();
        if self.material.is_unlit {
            return;
        }
        self.emission(source);
        if older.is_object() {
            self.specular_glossiness(older);
        } else {
            self.metallic_roughness(pbr);
        }
        self.add(Map::Normal, &source["normalTexture"]);
        self.material.normal_scale = number(&source["normalTexture"]["scale"], 1.0);
        self.add(Map::Occlusion, &source["occlusionTexture"]);
        self.material.occlusion_strength = number(&source["occlusionTexture"]["strength"], 1.0);
        self.transmission(&extensions["KHR_materials_transmission"]);
        self.clear_coat(&extensions["KHR_materials_clearcoat"]);
        self.sheen(&extensions["KHR_materials_sheen"]);
        if !older.is_object() {
            self.specular(&extensions["KHR_materials_specular"], number(&extensions["KHR_materials_ior"]["ior"], 1.5));
        }
    }

    fn base_color(&mut self, factor: &Value, info: &Value) {
        let color = Vec4::from(numbers(factor, 1.0));
        self.material.base_color = color.xyz();
        self.material.alpha = if self.material.opacity == Opacity::Opaque { 1.0 } else { color.w };
        self.add(Map::Color, info);
    }

    fn emission(&mut self, source: &Value) {
        let strength = number(&source["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"], 1.0);
        let emission = Vec3::from(numbers(&source["emissiveFactor"], 0.0)) * strength;
        if emission != Vec3::zeros() && self.add(Map::Emission, &source["emissiveTexture"]) {
            self.material.emission = emission;
        }
    }

    /// Beside a map the factors are mostly 1, which alone is a rough metal and nearly black. So a material whose map is
    /// lost stays plain paint.
    fn metallic_roughness(&mut self, pbr: &Value) {
        if self.add(Map::MetallicRoughness, &pbr["metallicRoughnessTexture"]) {
            self.material.metallic = number(&pbr["metallicFactor"], 1.0);
            self.material.roughness = number(&pbr["roughnessFactor"], 1.0);
        }
    }

    fn specular_glossiness(&mut self, source: &Value) {
        if self.add(Map::SpecularGlossiness, &source["specularGlossinessTexture"]) {
            self.material.f0 = numbers(&source["specularFactor"], 1.0).into();
            self.material.roughness = 1.0 - number(&source["glossinessFactor"], 1.0);
        }
    }

    fn transmission(&mut self, source: &Value) {
        let transmission = number(&source["transmissionFactor"], 0.0);
        if transmission > 0.0 && self.add(Map::Transmission, &source["transmissionTexture"]) {
            self.material.transmission = transmission;
        }
    }

    fn clear_coat(&mut self, source: &Value) {
        self.material.coat = number(&source["clearcoatFactor"], 0.0);
        if self.material.coat > 0.0 {
            self.material.coat_roughness = number(&source["clearcoatRoughnessFactor"], 0.0);
            self.material.coat_normal_scale = number(&source["clearcoatNormalTexture"]["scale"], 1.0);
            self.add(Map::Coat, &source["clearcoatTexture"]);
            self.add(Map::CoatRoughness, &source["clearcoatRoughnessTexture"]);
            self.add(Map::CoatNormal, &source["clearcoatNormalTexture"]);
        }
    }

    fn sheen(&mut self, source: &Value) {
        self.material.sheen = numbers(&source["sheenColorFactor"], 0.0).into();
        if self.material.sheen != Vec3::zeros() {
            self.material.sheen_roughness = number(&source["sheenRoughnessFactor"], 0.0);
            self.add(Map::Sheen, &source["sheenColorTexture"]);
            self.add(Map::SheenRoughness, &source["sheenRoughnessTexture"]);
        }
    }

    fn specular(&mut self, source: &Value, ior: f32) {
        let f0 = ((ior - 1.0) / (ior + 1.0)).powi(2);
        self.material.f0 = Vec3::from(numbers(&source["specularColorFactor"], 1.0)) * f0;
        self.material.specular = number(&source["specularFactor"], 1.0);
        self.add(Map::Specular, &source["specularTexture"]);
        self.add(Map::SpecularColor, &source["specularColorTexture"]);
    }

    /// Adds the map that a texture `info` names, if it names one. Returns false if that is lost, after a warning.
    fn add(&mut self, map: Map, info: &Value) -> bool {
        if info.is_null() {
            return true;
        }
        let set = uv_set(info);
        let place = self.uv_sets.iter().position(|&known| known == set).unwrap_or(self.uv_sets.len());
        if let Some(excess) = excess(&self.material.maps, place) {
            let name = excerpt(&self.material.name);
            self.sources.warn(format!("a texture is left out: the material `{name}` has more than {excess}"));
            return false;
        }
        let Some(texture) = self.textures.read(info, self.sources) else { return false };
        if place == self.uv_sets.len() {
            self.uv_sets.push(set);
        }
        self.material.maps.insert(map, Texture { uses_second_uv: place == 1, ..texture });
        true
    }
}

/// The limit that one more map would pass, with the texture coordinates at `uv_place`.
fn excess(maps: &BTreeMap<Map, Texture>, uv_place: usize) -> Option<String> {
    if uv_place > 1 {
        return Some("two sets of texture coordinates".to_owned());
    }
    (maps.len() == limits::MAPS).then(|| format!("{} maps", limits::MAPS))
}
