//! `KHR_draco_mesh_compression`: a primitive's triangles and attributes in one compressed stream.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow};
use draco_core::{DecodeLimits, DecoderBuffer, ErrorKind, Mesh, MeshDecoder};
use gltf::json::mesh::{Primitive, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{self, Index};
use serde::Deserialize;

use super::accessor::Accessor;
use super::document::{Buffers, extension};
use crate::geometry::model::limits::{self, Budget};
use crate::geometry::model::text::excerpt;

pub const DRACO: &str = "KHR_draco_mesh_compression";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Extension {
    buffer_view: Index<json::buffer::View>,
    /// Their numbers in the stream.
    attributes: BTreeMap<Checked<Semantic>, u32>,
}

pub struct DracoMesh {
    mesh: Mesh,
    attributes: BTreeMap<Checked<Semantic>, u32>,
}

impl DracoMesh {
    /// `None` if the primitive is not compressed. The decoder checks the stream's counts against what is left of
    /// `unpacked_bytes` before it takes memory for them.
    pub fn decode(primitive: &Primitive, buffers: &Buffers, unpacked_bytes: &mut Budget) -> Result<Option<Self>> {
        let extensions = primitive.extensions.as_ref().map(|all| &all.others);
        let Some(Extension { buffer_view, attributes }) = extension(extensions, DRACO)? else { return Ok(None) };
        let limits = DecodeLimits::default()
            .with_max_faces(limits::TRIANGLES as u64)
            .with_max_decoded_bytes(unpacked_bytes.left() as u64);
        let mut stream = DecoderBuffer::new(buffers.view(buffer_view)?.0).with_limits(limits);
        let mut mesh = Mesh::new();
        MeshDecoder::new().decode(&mut stream, &mut mesh).map_err(|error| {
            let cause = if error.kind() == ErrorKind::LimitExceeded { "past the limit" } else { "corrupt" };
            anyhow!("its Draco data is {cause}: {}", excerpt(&error.to_string()))
        })?;
        limits::check(mesh.num_points(), limits::VERTICES, "vertices")?;
        for attribute in (0..mesh.num_attributes()).map(|number| mesh.attribute(number)) {
            unpacked_bytes.spend(mesh.num_points().saturating_mul(4 * usize::from(attribute.num_components())))?;
        }
        Ok(Some(Self { mesh, attributes }))
    }

    pub fn indices(&self) -> Accessor<'static> {
        Accessor::of_indices(self.mesh.faces().iter().flatten().map(|point| point.0))
    }

    /// The stream has the numbers, and `described` says what they mean. `None` if it lies outside the stream.
    pub fn attribute(&self, semantic: &Checked<Semantic>, described: &Accessor) -> Result<Option<Accessor<'static>>> {
        let Some(&number) = self.attributes.get(semantic) else { return Ok(None) };
        let attribute = self.mesh.attribute_by_unique_id(number);
        let attribute =
            attribute.with_context(|| format!("it is corrupt: its Draco data has no attribute {number}"))?;
        let values = attribute.read_f32s(self.mesh.num_points(), described.width);
        Ok(Some(described.with_values(&values, attribute.data_type().is_integral())))
    }
}
