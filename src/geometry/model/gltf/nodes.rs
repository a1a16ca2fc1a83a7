//! The tree of a glTF's nodes: where each one is, and which meshes the default scene shows there.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use gltf::json::{self, Index};
use nalgebra::{Quaternion, UnitQuaternion};
use serde::Deserialize;

use super::accessor::{Accessors, saturating};
use super::document::{Document, extension, item};
use crate::geometry::math::{Mat4, Vec3, Vec4, scaling, translation};
use crate::geometry::model::names::{Name, Whereabouts};

pub const INSTANCING: &str = "EXT_mesh_gpu_instancing";
pub const VISIBILITY: &str = "KHR_node_visibility";

/// One node's use of a mesh.
pub struct Placement<'a> {
    world: Mat4,
    instancing: Option<Instancing>,
    /// How often the mesh appears there.
    pub copies: usize,
    pub skin: Option<Index<json::Skin>>,
    pub morph_weights: &'a [f32],
    pub whereabouts: Whereabouts,
}

#[derive(Deserialize)]
struct Instancing {
    attributes: BTreeMap<String, Index<json::Accessor>>,
}

#[derive(Deserialize)]
struct Visibility {
    visible: Option<bool>,
}

pub struct Nodes<'a> {
    /// By the mesh's index.
    pub placements: BTreeMap<usize, Vec<Placement<'a>>>,
    /// By the node's index.
    pub worlds: Vec<Option<Mat4>>,
}

impl<'a> Nodes<'a> {
    pub fn of(document: &'a Document) -> Result<Self> {
        let mut nodes = Self { placements: BTreeMap::new(), worlds: vec![None; document.nodes.len()] };
        if document.nodes.is_empty() && document.scenes.is_empty() {
            nodes.placements = document.meshes.iter().map(|mesh| vec![Placement::bare(mesh)]).enumerate().collect();
            return Ok(nodes);
        }
        let mut roots = parentless(document);
        if document.scenes.is_empty() {
            nodes.walk(document, &roots, true)?;
            return Ok(nodes);
        }
        let scene = item(&document.scenes, document.scene.unwrap_or(Index::new(0)), "scene")?;
        nodes.walk(document, &scene.nodes, true)?;
        // Some exporters leave the joints out of the scene.
        roots.retain(|root| nodes.worlds[root.value()].is_none());
        nodes.walk(document, &roots, false)?;
        Ok(nodes)
    }

    fn walk(&mut self, document: &'a Document, roots: &[Index<json::Node>], is_scene: bool) -> Result<()> {
        let mut pending: Vec<_> =
            roots.iter().rev().map(|&root| (root, Mat4::identity(), is_scene, Whereabouts::NONE)).collect();
        while let Some((index, parent, is_parent_shown, inherited)) = pending.pop() {
            if !is_scene && self.worlds.get(index.value()).is_none_or(Option::is_some) {
                continue;
            }
            let node = item(&document.nodes, index, "node")?;
            let world = parent * local_matrix(node);
            // Nodes form trees. A shared one could double the scene at every level.
            let is_repeat = self.worlds[index.value()].replace(world).is_some();
            ensure!(!is_repeat, "it is corrupt: node {index} is in a cycle or has two parents");

            let visibility: Option<Visibility> =
                extension(node.extensions.as_ref().map(|all| &all.others), VISIBILITY)?;
            let is_shown = is_parent_shown && visibility.and_then(|it| it.visible) != Some(false);
            let whereabouts = Name::new(node.name.as_deref().unwrap_or("")).whereabouts().or(inherited);
            if let Some(mesh) = node.mesh.filter(|_| is_shown) {
                let bare = Placement::bare(item(&document.meshes, mesh, "mesh")?);
                let placement = bare.at(node, world, whereabouts, document).with_context(|| format!("node {index}"))?;
                self.placements.entry(mesh.value()).or_default().push(placement);
            }
            pending.extend(node.children.iter().flatten().rev().map(|&child| (child, world, is_shown, whereabouts)));
        }
        Ok(())
    }
}

impl<'a> Placement<'a> {
    /// A mesh by itself, at the origin.
    fn bare(mesh: &'a json::Mesh) -> Self {
        Self {
            world: Mat4::identity(),
            instancing: None,
            copies: 1,
            skin: None,
            morph_weights: mesh.weights.as_deref().unwrap_or(&[]),
            whereabouts: Name::new(mesh.name.as_deref().unwrap_or("")).whereabouts(),
        }
    }

    /// This one, as `node` changes it.
    fn at(self, node: &'a json::Node, world: Mat4, whereabouts: Whereabouts, document: &Document) -> Result<Self> {
        let instancing: Option<Instancing> = extension(node.extensions.as_ref().map(|all| &all.others), INSTANCING)?;
        let counted = instancing.as_ref().and_then(|instancing| instancing.attributes.values().next());
        let counted = counted.map(|&index| item(&document.accessors, index, "accessor")).transpose()?;
        Ok(Self {
            world,
            copies: counted.map_or(1, |accessor| saturating(accessor.count.0)),
            instancing,
            skin: node.skin,
            morph_weights: node.weights.as_deref().unwrap_or(self.morph_weights),
            whereabouts: whereabouts.or(self.whereabouts),
        })
    }

    /// The matrix of each copy.
    pub fn worlds<'b>(&self, accessors: &mut Accessors<'b>) -> Result<impl Iterator<Item = Mat4> + use<'b>> {
        let mut open = |name: &str, width: usize| {
            let index = self.instancing.as_ref().and_then(|instancing| instancing.attributes.get(name));
            let accessor = index.map(|&index| accessors.open(index, &[width])).transpose()?;
            let is_whole = accessor.as_ref().is_none_or(|accessor| accessor.count >= self.copies);
            ensure!(is_whole, "it is corrupt: some instances have no {name}");
            Ok(accessor)
        };
        let attributes = [open("TRANSLATION", 3)?, open("ROTATION", 4)?, open("SCALE", 3)?];
        let world = self.world;
        Ok((0..self.copies).map(move |copy| {
            let [offset, turn, scale] = attributes.each_ref().map(|list| list.as_ref().map(|list| list.vector(copy)));
            world * composed(offset.map(|offset| offset.xyz()), turn, scale.map(|scale| scale.xyz()))
        }))
    }
}

fn parentless(document: &Document) -> Vec<Index<json::Node>> {
    let mut is_root = vec![true; document.nodes.len()];
    for child in document.nodes.iter().flat_map(|node| node.children.iter().flatten()) {
        if let Some(is_root) = is_root.get_mut(child.value()) {
            *is_root = false;
        }
    }
    (0..).zip(is_root).filter(|&(_, is_root)| is_root).map(|(index, _)| Index::new(index)).collect()
}

fn local_matrix(node: &json::Node) -> Mat4 {
    if let Some(columns) = node.matrix {
        return Mat4::from_column_slice(&columns);
    }
    composed(node.translation.map(Vec3::from), node.rotation.map(|xyzw| xyzw.0.into()), node.scale.map(Vec3::from))
}

/// Scales, turns by a quaternion, and moves.
fn composed(offset: Option<Vec3>, xyzw: Option<Vec4>, scale: Option<Vec3>) -> Mat4 {
    let rotation = xyzw.and_then(|xyzw| UnitQuaternion::try_new(Quaternion::from(xyzw), 0.0));
    translation(offset.unwrap_or_default())
        * rotation.unwrap_or_default().to_homogeneous()
        * scaling(scale.unwrap_or(Vec3::repeat(1.0)))
}
