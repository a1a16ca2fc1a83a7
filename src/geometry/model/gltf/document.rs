//! A glTF file's JSON, and the bytes that it refers to.
//!
//! The `gltf` crate supplies the schema only. Its importer opens whatever a URI names and rejects quantized meshes.

use std::borrow::Cow;

use anyhow::{Context, Result, anyhow, bail, ensure};
use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use gltf::json::{self, Index};
use serde::Deserialize;

use super::GLB_MAGIC;
use crate::geometry::model::sources::Sources;
use crate::geometry::model::text::{decode, excerpt};

const DRACO: &str = "KHR_draco_mesh_compression";

/// A file may require these. The second group only refines lighting, which the scene does in its own way.
const KNOWN_EXTENSIONS: [&str; 14] = [
    "KHR_mesh_quantization",
    "KHR_texture_transform",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_transmission",
    //
    "KHR_lights_punctual",
    "KHR_materials_clearcoat",
    "KHR_materials_ior",
    "KHR_materials_specular",
    "KHR_materials_unlit",
    "KHR_materials_sheen",
    "EXT_texture_webp",
    "EXT_texture_avif",
    "KHR_texture_basisu",
];

/// Read first, so that a file of another kind is not called corrupt.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Header {
    asset: Asset,
    #[serde(default)]
    extensions_required: Vec<String>,
}

#[derive(Deserialize)]
struct Asset {
    version: serde_json::Value,
}

/// The parts that are drawn. A fault in an animation or a camera stops nothing.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Document {
    pub extensions_used: Vec<String>,
    pub scene: Option<Index<Scene>>,
    pub scenes: Vec<Scene>,
    pub nodes: Vec<json::Node>,
    pub meshes: Vec<json::Mesh>,
    pub accessors: Vec<json::Accessor>,
    pub buffer_views: Vec<json::buffer::View>,
    pub buffers: Vec<json::Buffer>,
    pub materials: Vec<serde_json::Value>,
    pub textures: Vec<serde_json::Value>,
    pub samplers: Vec<json::texture::Sampler>,
    pub images: Vec<json::Image>,
}

/// Unlike the crate's, it may be empty.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Scene {
    pub nodes: Vec<Index<json::Node>>,
}

impl Document {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let text = decode(bytes);
        let text = text.trim_end_matches('\0');
        let header: Header = serde_json::from_str(text).map_err(json_error)?;
        let version = excerpt(header.asset.version.to_string().trim_matches('"'));
        ensure!(version.split('.').next() == Some("2"), "it is glTF version {version}: export it as glTF 2.0");
        if let Some(name) = header.extensions_required.iter().find(|name| !KNOWN_EXTENSIONS.contains(&name.as_str())) {
            return Err(unsupported(name));
        }
        let document: Self = serde_json::from_str(text).map_err(json_error)?;
        // Draco is optional only where the file has the same data uncompressed.
        let has_no_data = |accessor: &json::Accessor| accessor.buffer_view.is_none() && accessor.sparse.is_none();
        if document.uses(DRACO) && document.accessors.iter().any(has_no_data) {
            return Err(unsupported(DRACO));
        }
        Ok(document)
    }

    pub fn uses(&self, extension: &str) -> bool {
        self.extensions_used.iter().any(|name| name == extension)
    }
}

fn unsupported(extension: &str) -> anyhow::Error {
    let feature = if extension == DRACO { "Draco compression" } else { "it" };
    anyhow!("it needs the unsupported extension {}: export it again without {feature}", excerpt(extension))
}

fn json_error(error: serde_json::Error) -> anyhow::Error {
    let cause = if error.is_eof() { "cut off" } else { "corrupt or no glTF" };
    anyhow!("it is {cause}: in its JSON, {}", excerpt(&error.to_string()))
}

/// Every index in a file is looked up through this.
pub fn item<'a, T>(list: &'a [T], index: Index<T>, what: &str) -> Result<&'a T> {
    let index = index.value();
    let length = list.len();
    list.get(index).with_context(|| format!("{what} index {index} is out of range: the file has {length}"))
}

/// The JSON and the binary chunk of a GLB. Any other file is all JSON.
pub fn split_glb(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    if !bytes.starts_with(GLB_MAGIC) {
        return Ok((bytes, None));
    }
    let cut_off = || format!("it is cut off or corrupt: a chunk runs past its end at {} bytes", bytes.len());
    let word = |at: usize| {
        let four = bytes.get(at..).and_then(<[u8]>::first_chunk).with_context(cut_off)?;
        anyhow::Ok(u32::from_le_bytes(*four) as usize)
    };
    let version = word(4)?;
    let length = word(8)?;
    ensure!(version == 2, "it is glTF version {version}: export it as glTF 2.0");
    ensure!(length <= bytes.len(), "it is cut off: it has {} of its {length} bytes", bytes.len());

    // After the header, each chunk is a length, a kind and the data.
    let mut json = None;
    let mut binary = None;
    let mut at = 12;
    while at + 8 <= length && binary.is_none() {
        let size = word(at)?;
        let data = bytes[at + 8..].get(..size).with_context(cut_off)?;
        match &bytes[at + 4..at + 8] {
            b"JSON" => json = json.or(Some(data)),
            b"BIN\0" => binary = Some(data),
            _ => {}
        }
        at += 8 + size;
    }
    Ok((json.context("it is corrupt: it has no JSON chunk")?, binary))
}

/// What a URI of a buffer or an image stands for.
pub enum Uri {
    Data(Vec<u8>),
    File(String),
}

impl Uri {
    pub fn parse(uri: &str, sources: &mut Sources) -> Result<Self> {
        if uri.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:")) {
            let Some((_, encoded)) = uri.split_once(";base64,") else { bail!("its embedded data is not base64") };
            let bytes = STANDARD_PAD_INDIFFERENT.decode(encoded).context("its embedded data is cut off or corrupt")?;
            return Ok(Self::Data(bytes));
        }
        // Names should be percent-encoded, but many exporters write them as they are.
        let decoded = decode(&Cow::from(percent_encoding::percent_decode_str(uri))).into_owned();
        let is_literal = decoded != uri && sources.find(&decoded, None).is_err() && sources.find(uri, None).is_ok();
        Ok(Self::File(if is_literal { uri.to_owned() } else { decoded }))
    }
}

pub struct Buffers<'a> {
    pub document: &'a Document,
    /// A buffer that cannot be read is an error only for what needs it.
    contents: Vec<Result<Cow<'a, [u8]>>>,
}

impl<'a> Buffers<'a> {
    pub fn read(document: &'a Document, binary_chunk: Option<&'a [u8]>, sources: &mut Sources) -> Self {
        let content = |buffer: &json::Buffer| {
            let bytes = match buffer.uri.as_ref().map(|uri| Uri::parse(uri, sources)).transpose()? {
                None => Cow::Borrowed(binary_chunk.context("the file is cut off: it has no binary chunk")?),
                Some(Uri::Data(bytes)) => Cow::Owned(bytes),
                Some(Uri::File(name)) => Cow::Owned(sources.find(&name, None).and_then(|path| sources.read(&path))?),
            };
            let found = bytes.len() as u64;
            let stated = buffer.byte_length.0;
            let name = buffer.uri.as_deref().filter(|uri| !uri.starts_with("data:")).unwrap_or("its data");
            ensure!(found >= stated, "{} is cut off: it has {found} of its {stated} bytes", excerpt(name));
            Ok(bytes)
        };
        Self { document, contents: document.buffers.iter().map(content).collect() }
    }

    /// A view's bytes, and its stride if it states one.
    pub fn view(&self, index: Index<json::buffer::View>) -> Result<(&[u8], Option<usize>)> {
        let view = item(&self.document.buffer_views, index, "buffer view")?;
        item(&self.document.buffers, view.buffer, "buffer")?;
        let buffer = &self.contents[view.buffer.value()];
        let buffer = buffer.as_ref().map_err(|error| anyhow!("buffer {}: {error:#}", view.buffer))?;
        let bytes = slice(buffer, view.byte_offset.map_or(0, |offset| offset.0), view.byte_length.0)
            .with_context(|| format!("it is corrupt: buffer view {index} is out of range of its buffer"))?;
        Ok((bytes, view.byte_stride.map(|stride| stride.0).filter(|&stride| stride > 0)))
    }
}

pub fn slice(bytes: &[u8], offset: u64, length: u64) -> Option<&[u8]> {
    bytes.get(usize::try_from(offset).ok()?..)?.get(..usize::try_from(length).ok()?)
}
