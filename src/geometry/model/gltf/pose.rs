//! The pose in which a glTF is saved: morph targets at their default weights, and skins where their joints stand.

use anyhow::{Context, Result, ensure};
use gltf::json::mesh::MorphTarget;
use gltf::json::{self, Index};

use super::accessor::{Accessor, Accessors};
use super::document::item;
use super::nodes::Placement;
use crate::geometry::math::{Mat4, Vec3};
use crate::geometry::model::limits::{self, Budget};

pub struct Poser<'a> {
    node_worlds: &'a [Option<Mat4>],
    /// By the skin's index, once it is in use.
    skeletons: Vec<Option<Skeleton>>,
    morphed_vertices: Budget,
}

impl<'a> Poser<'a> {
    pub fn new(node_worlds: &'a [Option<Mat4>], skin_count: usize) -> Self {
        let morphed_vertices = Budget::new(limits::MORPHED_VERTICES, "morphed vertices");
        Self { node_worlds, skeletons: vec![None; skin_count], morphed_vertices }
    }

    /// For a primitive that uses `used` of its `count` vertices.
    pub fn morph<'b>(
        &mut self,
        targets: &[MorphTarget],
        placement: &Placement,
        count: usize,
        used: usize,
        accessors: &mut Accessors<'b>,
    ) -> Result<Morph<'b>> {
        let mut morph = Morph::default();
        for (target, &weight) in targets.iter().zip(placement.morph_weights) {
            if weight == 0.0 {
                self.morphed_vertices.spend(1)?;
                continue;
            }
            self.morphed_vertices.spend(used.saturating_mul(placement.copies).max(1))?;
            for (index, list) in [(target.positions, &mut morph.positions), (target.normals, &mut morph.normals)] {
                let Some(index) = index else { continue };
                let offsets = accessors.open(index, &[3])?;
                ensure!(offsets.count >= count, "it is corrupt: a morph target has fewer vertices than its mesh");
                list.push((weight, offsets));
            }
        }
        Ok(morph)
    }

    pub fn skeleton(&mut self, index: Index<json::Skin>, accessors: &mut Accessors) -> Result<&Skeleton> {
        let skin = item(&accessors.buffers.document.skins, index, "skin")?;
        Ok(match &mut self.skeletons[index.value()] {
            Some(known) => known,
            unknown => {
                let skeleton = Skeleton::new(skin, self.node_worlds, accessors);
                unknown.insert(skeleton.with_context(|| format!("skin {index}"))?)
            }
        })
    }
}

/// Offsets from a primitive's vertices, each list with its weight.
#[derive(Default)]
pub struct Morph<'a> {
    positions: Vec<(f32, Accessor<'a>)>,
    normals: Vec<(f32, Accessor<'a>)>,
}

impl Morph<'_> {
    pub fn position_offset(&self, vertex: usize) -> Vec3 {
        weighted_sum(&self.positions, vertex)
    }

    pub fn normal_offset(&self, vertex: usize) -> Vec3 {
        weighted_sum(&self.normals, vertex)
    }
}

fn weighted_sum(targets: &[(f32, Accessor)], vertex: usize) -> Vec3 {
    targets.iter().map(|(weight, offsets)| offsets.vector(vertex).xyz() * *weight).sum()
}

/// Four of the joints that move each vertex, and their shares.
pub struct Influences<'a> {
    pub joints: Accessor<'a>,
    pub weights: Accessor<'a>,
}

/// For each joint of a skin, the matrix from the mesh to the world. The mesh's own node plays no part.
#[derive(Clone)]
pub struct Skeleton(Vec<Mat4>);

impl Skeleton {
    fn new(skin: &json::Skin, node_worlds: &[Option<Mat4>], accessors: &mut Accessors) -> Result<Self> {
        let inverse_binds = skin.inverse_bind_matrices.map(|index| accessors.open(index, &[16])).transpose()?;
        let is_whole = inverse_binds.as_ref().is_none_or(|matrices| matrices.count >= skin.joints.len());
        ensure!(is_whole, "it is corrupt: it has fewer inverse bind matrices than joints");
        let matrices = skin.joints.iter().enumerate().map(|(joint, node)| {
            let world = node_worlds.get(node.value()).copied().flatten();
            let world = world.with_context(|| format!("node index {node} is out of range, or in a cycle"))?;
            Ok(inverse_binds.as_ref().map_or(world, |matrices| world * matrices.matrix(joint)))
        });
        matrices.collect::<Result<_>>().map(Self)
    }

    /// Linear blend skinning. `None` for a vertex that no joint moves.
    pub fn blend(&self, influences: &[Influences], vertex: usize) -> Result<Option<Mat4>> {
        let mut sum = Mat4::zeros();
        let mut total_weight = 0.0;
        for Influences { joints, weights } in influences {
            for (&joint, &weight) in joints.vector(vertex).iter().zip(&weights.vector(vertex)) {
                if weight > 0.0 {
                    let matrix = self.0.get(joint as usize);
                    sum += matrix.with_context(|| format!("joint index {joint} is out of range"))? * weight;
                    total_weight += weight;
                }
            }
        }
        // Quantized weights do not add up to one.
        Ok((total_weight > 0.0).then(|| sum / total_weight))
    }
}
