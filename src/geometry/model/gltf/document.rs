//! A glTF file's JSON, and the bytes that it refers to.
//!
//! The `gltf` crate supplies the schema only. Its importer opens whatever a URI names and rejects quantized meshes.

use std::borrow::Cow;
use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow, bail, ensure};
use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use gltf::json::{self, Index};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::GLB_MAGIC;
use super::draco::DRACO;
use super::meshopt::{MESHOPT, PackedView};
use super::nodes::{INSTANCING, VISIBILITY};
use crate::geometry::model::advice::CONVERT;
use crate::geometry::model::limits::Budget;
use crate::geometry::model::sources::Sources;
use crate::geometry::model::text::excerpt;
use crate::platform::text::decode;

/// A file may require an extension whose name starts with one of these. At worst, those of materials, textures and
/// lights cost some of its looks.
const KNOWN_EXTENSIONS: [&str; 14] = [
    DRACO,
    MESHOPT[0],
    MESHOPT[1],
    INSTANCING,
    VISIBILITY,
    "KHR_mesh_quantization",
    "KHR_materials_",
    "KHR_texture_",
    "EXT_texture_",
    "MSFT_texture_",
    "KHR_lights_",
    "EXT_lights_",
    "KHR_animation_",
    "KHR_xmp",
];

/// Read first, so that a file of another kind is not called corrupt.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Header {
    asset: Asset,
    #[serde(default)]
    extensions_required: Vec<String>,
}

#[derive(Default, Deserialize)]
pub struct Asset {
    version: Value,
    /// The program that wrote the file.
    #[serde(default)]
    pub generator: Value,
}

/// The parts that are drawn. A fault in an animation or a camera stops nothing.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Document {
    pub asset: Asset,
    pub scene: Option<Index<Scene>>,
    pub scenes: Vec<Scene>,
    pub nodes: Vec<json::Node>,
    pub meshes: Vec<json::Mesh>,
    pub skins: Vec<json::Skin>,
    pub accessors: Vec<json::Accessor>,
    pub buffer_views: Vec<json::buffer::View>,
    pub buffers: Vec<json::Buffer>,
    pub materials: Vec<Value>,
    pub textures: Vec<Value>,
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
        let mut json = serde_json::from_str(decode(bytes).trim_end_matches('\0')).map_err(|error| {
            let cause = if error.is_eof() { "cut off" } else { "corrupt or no glTF" };
            anyhow!("it is {cause}: in its JSON, {}", excerpt(&error.to_string()))
        })?;
        restore_integers(&mut json);
        let header: Header = typed(&json)?;
        ensure_version_2(&excerpt(header.asset.version.to_string().trim_matches('"')))?;
        let is_known = |name: &str| KNOWN_EXTENSIONS.iter().any(|start| name.starts_with(start));
        if let Some(name) = header.extensions_required.iter().find(|name| !is_known(name)) {
            bail!("it needs the unsupported extension {}: {CONVERT}", excerpt(name));
        }
        typed(&json)
    }
}

fn ensure_version_2(version: &str) -> Result<()> {
    ensure!(version.split('.').next() == Some("2"), "it is glTF version {version}: look for a download in glTF 2.0");
    Ok(())
}

/// JSON has one kind of number, so an index may be written as `12.0` or `1.2e1`. The parser limits the depth.
fn restore_integers(json: &mut Value) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(restore_integers),
        Value::Object(fields) => fields.values_mut().for_each(restore_integers),
        Value::Number(number) if number.is_f64() => {
            if let Some(whole) = number.as_f64().filter(|&value| value == f64::from(value as u32)) {
                *number = (whole as u32).into();
            }
        }
        _ => {}
    }
}

fn typed<T: DeserializeOwned>(json: &Value) -> Result<T> {
    serde_path_to_error::deserialize(json)
        .map_err(|error| anyhow!("it is corrupt or no glTF: in its JSON, {}", excerpt(&error.to_string())))
}

/// One of an object's extensions that the `gltf` crate has no type for.
pub fn extension<T: DeserializeOwned>(all: Option<&Map<String, Value>>, name: &str) -> Result<Option<T>> {
    all.and_then(|all| all.get(name)).map(|json| typed(json).with_context(|| name.to_owned())).transpose()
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
    ensure_version_2(&word(4)?.to_string())?;
    let length = word(8)?;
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
    /// For each view, if it is compressed.
    packed: Vec<Option<Packed>>,
}

/// It is unpacked when it is first needed.
struct Packed {
    view: PackedView,
    unpacked: OnceLock<Result<Vec<u8>>>,
}

impl<'a> Buffers<'a> {
    pub fn read(
        document: &'a Document,
        binary_chunk: Option<&'a [u8]>,
        sources: &mut Sources,
        unpacked_bytes: &mut Budget,
    ) -> Result<Self> {
        let mut packed = Vec::new();
        for view in document.buffer_views.iter().map(PackedView::of) {
            let view = view?;
            unpacked_bytes.spend(view.as_ref().map_or(0, PackedView::unpacked_bytes))?;
            packed.push(view.map(|view| Packed { view, unpacked: OnceLock::new() }));
        }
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
        Ok(Self { document, contents: document.buffers.iter().map(content).collect(), packed })
    }

    /// A view's bytes, and its stride if it states one.
    pub fn view(&self, index: Index<json::buffer::View>) -> Result<(&[u8], Option<usize>)> {
        let view = item(&self.document.buffer_views, index, "buffer view")?;
        let bytes = match &self.packed[index.value()] {
            None => self.range(view.buffer, view.byte_offset.map_or(0, |offset| offset.0), view.byte_length.0),
            Some(Packed { view, unpacked }) => unpacked
                .get_or_init(|| view.unpack(self.range(view.buffer, view.byte_offset, view.byte_length)?))
                .as_deref()
                .map_err(|error| anyhow!("{error:#}")),
        };
        let bytes = bytes.with_context(|| format!("buffer view {index}"))?;
        Ok((bytes, view.byte_stride.map(|stride| stride.0).filter(|&stride| stride > 0)))
    }

    fn range(&self, buffer: Index<json::Buffer>, offset: u64, length: u64) -> Result<&[u8]> {
        item(&self.document.buffers, buffer, "buffer")?;
        let bytes = self.contents[buffer.value()].as_ref().map_err(|error| anyhow!("buffer {buffer}: {error:#}"))?;
        slice(bytes, offset, length).context("it is corrupt: it is out of range of its buffer")
    }
}

pub fn slice(bytes: &[u8], offset: u64, length: u64) -> Option<&[u8]> {
    bytes.get(usize::try_from(offset).ok()?..)?.get(..usize::try_from(length).ok()?)
}
