//! glTF 2.0, as JSON or as GLB: walks the scene and places each mesh wherever a node uses it.

mod accessor;
mod document;
mod materials;
mod primitive;
mod textures;

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use gltf::json::{self, Index};
use nalgebra::{Quaternion, UnitQuaternion};

use self::accessor::Accessors;
use self::document::{Buffers, Document, item, split_glb};
use self::materials::Materials;
use self::primitive::{Primitive, triangle_count};
use super::limits;
use super::soup::TriangleSoup;
use super::sources::Sources;
use crate::geometry::math::{Mat4, Vec3, scaling, translation};

pub const GLB_MAGIC: &[u8] = b"glTF";

pub fn read(bytes: &[u8], sources: &mut Sources) -> Result<TriangleSoup> {
    let (json, binary_chunk) = split_glb(bytes)?;
    let document = Document::parse(json)?;
    let instances = instances(&document, sources)?;

    // Counted before any buffer is read: a small file can place a large mesh many times.
    let mut drawn = Vec::new();
    let mut total = 0_usize;
    for (&mesh, placements) in &instances {
        for primitive in &document.meshes[mesh].primitives {
            let count = triangle_count(primitive, &document).with_context(|| format!("mesh {mesh}"))?;
            total = total.saturating_add(count.saturating_mul(placements.len()));
            drawn.extend((count > 0).then_some((mesh, primitive, placements)));
        }
    }
    limits::check(total, limits::TRIANGLES, "triangles")?;

    let buffers = Buffers::read(&document, binary_chunk, sources);
    let mut accessors = Accessors::new(&buffers);
    let mut materials = Materials::new(&buffers, sources);
    let mut soup = TriangleSoup { triangles: Vec::with_capacity(total), ..TriangleSoup::default() };
    let mut slots = Vec::new();
    for (mesh, primitive, placements) in drawn {
        let binding = materials.bind(primitive.material)?;
        Primitive::read(primitive, binding, &mut accessors, &mut slots)
            .with_context(|| format!("mesh {mesh}"))?
            .place(placements, &mut soup);
    }
    Ok(TriangleSoup { material_slots: materials.material_slots, ..soup })
}

/// For each mesh in the default scene, the matrices of the nodes that use it.
fn instances(document: &Document, sources: &mut Sources) -> Result<BTreeMap<usize, Vec<Mat4>>> {
    let mut instances: BTreeMap<usize, Vec<Mat4>> = BTreeMap::new();
    if document.nodes.is_empty() && document.scenes.is_empty() {
        return Ok((0..document.meshes.len()).map(|mesh| (mesh, vec![Mat4::identity()])).collect());
    }
    if document.uses("EXT_mesh_gpu_instancing") {
        sources.warn("EXT_mesh_gpu_instancing is not supported: each of its meshes appears once".to_owned());
    }
    let mut visited = vec![false; document.nodes.len()];
    let mut pending: Vec<_> = roots(document)?.into_iter().rev().map(|root| (root, Mat4::identity())).collect();
    while let Some((index, parent)) = pending.pop() {
        let node = item(&document.nodes, index, "node")?;
        // Nodes form trees. A shared one could double the scene at every level.
        let is_repeat = std::mem::replace(&mut visited[index.value()], true);
        ensure!(!is_repeat, "it is corrupt: node {index} is in a cycle or has two parents");
        let world = parent * local_matrix(node);
        if let Some(mesh) = node.mesh {
            item(&document.meshes, mesh, "mesh")?;
            instances.entry(mesh.value()).or_default().push(world);
        }
        if node.skin.is_some() {
            sources.warn("skins are not posed: their meshes appear as they were modelled".to_owned());
        }
        pending.extend(node.children.iter().flatten().rev().map(|&child| (child, world)));
    }
    Ok(instances)
}

/// Those of the default scene, or of the first; without scenes, every node that has no parent.
fn roots(document: &Document) -> Result<Vec<Index<json::Node>>> {
    if !document.scenes.is_empty() {
        return Ok(item(&document.scenes, document.scene.unwrap_or(Index::new(0)), "scene")?.nodes.clone());
    }
    let mut is_root = vec![true; document.nodes.len()];
    for &child in document.nodes.iter().flat_map(|node| node.children.iter().flatten()) {
        item(&document.nodes, child, "node")?;
        is_root[child.value()] = false;
    }
    Ok((0..).zip(is_root).filter(|&(_, is_root)| is_root).map(|(index, _)| Index::new(index)).collect())
}

fn local_matrix(node: &json::Node) -> Mat4 {
    if let Some(columns) = node.matrix {
        return Mat4::from_column_slice(&columns);
    }
    let rotation = node.rotation.and_then(|xyzw| UnitQuaternion::try_new(Quaternion::from(xyzw.0), 0.0));
    translation(node.translation.map_or(Vec3::zeros(), Vec3::from))
        * rotation.unwrap_or_default().to_homogeneous()
        * scaling(node.scale.map_or(Vec3::repeat(1.0), Vec3::from))
}
