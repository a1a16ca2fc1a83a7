//! `EXT_meshopt_compression` and its successor from Khronos: buffer views that are compressed one by one.

use anyhow::{Result, anyhow};
use gltf::json::{self, Index};
use meshoptimizer_rs::{Error, Workspace, codec};
use serde::Deserialize;

use super::document::extension;

pub const MESHOPT: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PackedView {
    pub buffer: Index<json::Buffer>,
    #[serde(default)]
    pub byte_offset: u64,
    pub byte_length: u64,
    byte_stride: usize,
    count: usize,
    mode: Mode,
    #[serde(default)]
    filter: Filter,
}

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Mode {
    Attributes,
    Triangles,
    Indices,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Filter {
    #[default]
    None,
    Octahedral,
    Quaternion,
    Exponential,
    Color,
}

impl PackedView {
    /// `None` if the view is not compressed.
    pub fn of(view: &json::buffer::View) -> Result<Option<Self>> {
        let extensions = view.extensions.as_ref().map(|all| &all.others);
        MESHOPT.iter().find_map(|name| extension(extensions, name).transpose()).transpose()
    }

    pub fn unpacked_bytes(&self) -> usize {
        self.count.saturating_mul(self.byte_stride)
    }

    pub fn unpack(&self, packed: &[u8]) -> Result<Vec<u8>> {
        self.decode(packed).map_err(|error| anyhow!("its meshopt data is corrupt: {error}"))
    }

    fn decode(&self, packed: &[u8]) -> Result<Vec<u8>, Error> {
        let Self { count, byte_stride, .. } = *self;
        let workspace = &mut Workspace::default();
        let mut bytes = match self.mode {
            Mode::Attributes => codec::decode_vertex_buffer(count, byte_stride, packed, workspace)?,
            Mode::Triangles => codec::decode_index_buffer(count, byte_stride, packed, workspace)?,
            Mode::Indices => codec::decode_index_sequence(count, byte_stride, packed, workspace)?,
        };
        match self.filter {
            Filter::None => {}
            Filter::Octahedral => codec::decode_filter_oct(&mut bytes, count, byte_stride, workspace)?,
            Filter::Quaternion => codec::decode_filter_quat(&mut bytes, count, byte_stride, workspace)?,
            Filter::Exponential => codec::decode_filter_exp(&mut bytes, count, byte_stride, workspace)?,
            Filter::Color => codec::decode_filter_color(&mut bytes, count, byte_stride, workspace)?,
        }
        Ok(bytes)
    }
}
