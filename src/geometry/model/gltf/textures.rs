//! glTF's textures: an image, a sampler, and a transform of the texture coordinates.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, Result};
use gltf::json::texture::{MagFilter, MinFilter, WrappingMode};
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Index};
use serde_json::Value;

use super::document::{Buffers, Uri, item};
use crate::geometry::math::Mat3;
use crate::geometry::model::images::{Images, or_warn};
use crate::geometry::model::sources::Sources;
use crate::geometry::model::texture::{Image, Sampler, Texture, Wrap};

/// Where a texture may name its image, best first. The last two are tried only to learn why they cannot be read.
const IMAGE_POINTERS: [&str; 4] = [
    "/extensions/EXT_texture_webp/source",
    "/source",
    "/extensions/KHR_texture_basisu/source",
    "/extensions/EXT_texture_avif/source",
];
/// Beyond this, a float no longer tells one texel from the next.
const LARGEST_TRANSFORM: f32 = 1e9;

pub struct Textures<'a> {
    buffers: &'a Buffers<'a>,
    images: Images,
    images_by_index: HashMap<usize, Option<Arc<Image>>>,
}

impl<'a> Textures<'a> {
    pub fn new(buffers: &'a Buffers<'a>) -> Self {
        Self { buffers, images: Images::default(), images_by_index: HashMap::new() }
    }

    /// The texture that a material's texture `info` names, or else a warning.
    pub fn read(&mut self, info: &Value, sources: &mut Sources) -> Option<Texture> {
        let texture = self.texture(info, sources);
        or_warn(texture, sources).flatten()
    }

    fn texture(&mut self, info: &Value, sources: &mut Sources) -> Result<Option<Texture>> {
        let document = self.buffers.document;
        let which = index(&info["index"]).context("a material does not say which it is")?;
        let texture = item(&document.textures, which, "texture")?;
        let sampler = index(&texture["sampler"]).map(|index| item(&document.samplers, index, "sampler")).transpose()?;
        let sampler = sampler.map(read_sampler).unwrap_or_default();
        let source = IMAGE_POINTERS.iter().find_map(|pointer| index(texture.pointer(pointer)?));
        let source = source.with_context(|| format!("texture {which} has no image"))?;

        let number = source.value();
        if !self.images_by_index.contains_key(&number) {
            let image = self.image(item(&document.images, source, "image")?, &format!("image {number}"), sources);
            self.images_by_index.insert(number, or_warn(image, sources).flatten());
        }
        let image = self.images_by_index[&number].clone();
        Ok(image.map(|image| Texture { image, sampler, uses_second_uv: false, image_from_uv: transform(info) }))
    }

    fn image(&mut self, image: &json::Image, name: &str, sources: &mut Sources) -> Result<Option<Arc<Image>>> {
        if let Some(view) = image.buffer_view {
            return self.images.decode(self.buffers.view(view)?.0, name).map(Some);
        }
        let uri = image.uri.as_ref().with_context(|| format!("{name} has no data"))?;
        match Uri::parse(uri, sources).with_context(|| name.to_owned())? {
            Uri::Data(bytes) => self.images.decode(&bytes, name).map(Some),
            Uri::File(file) => Ok(self.images.named(&file, None, sources)),
        }
    }
}

fn read_sampler(sampler: &json::texture::Sampler) -> Sampler {
    let wrap = [sampler.wrap_s, sampler.wrap_t].map(|mode| match mode {
        Valid(WrappingMode::ClampToEdge) => Wrap::ClampToEdge,
        Valid(WrappingMode::MirroredRepeat) => Wrap::MirroredRepeat,
        _ => Wrap::Repeat,
    });
    let is_nearest = matches!(
        (sampler.mag_filter, sampler.min_filter),
        (Some(Valid(MagFilter::Nearest)), _) | (None, Some(Valid(MinFilter::Nearest)))
    );
    let has_mips = !matches!(sampler.min_filter, Some(Valid(MinFilter::Nearest | MinFilter::Linear)));
    Sampler { wrap, is_nearest, has_mips }
}

/// The `TEXCOORD_n` that a texture `info` goes by.
pub fn uv_set(info: &Value) -> u32 {
    number(&info["extensions"]["KHR_texture_transform"]["texCoord"], number(&info["texCoord"], 0.0)) as u32
}

fn transform(info: &Value) -> Mat3 {
    let transform = &info["extensions"]["KHR_texture_transform"];
    // Counter-clockwise as the image is seen, and v points down.
    let matrix = Mat3::new_translation(&numbers(&transform["offset"], 0.0).into())
        * Mat3::new_rotation(-number(&transform["rotation"], 0.0))
        * Mat3::new_nonuniform_scaling(&numbers(&transform["scale"], 1.0).into());
    if matrix.iter().all(|x| x.abs() < LARGEST_TRANSFORM) { matrix } else { Mat3::identity() }
}

fn index<T>(value: &Value) -> Option<Index<T>> {
    value.as_f64().filter(|&index| index >= 0.0).map(|index| Index::new(index as u32))
}

pub fn number(value: &Value, default: f32) -> f32 {
    value.as_f64().map_or(default, |x| x as f32)
}

pub fn numbers<const N: usize>(list: &Value, default: f32) -> [f32; N] {
    std::array::from_fn(|place| number(&list[place], default))
}
