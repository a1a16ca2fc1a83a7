//! A glTF primitive: a list, strip or fan of triangles with one material.

use anyhow::{Context, Result, bail, ensure};
use gltf::json::mesh::{self, Mode, Semantic};
use gltf::json::validation::Checked::Valid;

use super::accessor::{Accessor, Accessors, saturating};
use super::document::{Document, item};
use super::draco::DracoMesh;
use super::materials::Binding;
use super::nodes::Placement;
use super::pose::{Influences, Poser};
use crate::geometry::bounds::Aabb;
use crate::geometry::math::{Mat3, Mat4, Vec2};
use crate::geometry::model::limits::{self, Budget};
use crate::geometry::model::soup::{ABSENT, Corner, Triangle, TriangleSoup};

/// From the JSON alone.
pub fn triangle_count(primitive: &mesh::Primitive, document: &Document) -> Result<usize> {
    let Some(&positions) = primitive.attributes.get(&Valid(Semantic::Positions)) else { return Ok(0) };
    let Valid(mode) = primitive.mode else { bail!("it is corrupt: a primitive's mode is unknown") };
    let corners = item(&document.accessors, primitive.indices.unwrap_or(positions), "accessor")?.count.0;
    Ok(triangles_of(mode, saturating(corners)))
}

fn triangles_of(mode: Mode, corners: usize) -> usize {
    match mode {
        Mode::Triangles => corners / 3,
        Mode::TriangleStrip | Mode::TriangleFan => corners.saturating_sub(2),
        Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip => 0,
    }
}

/// The places of a triangle's corners in the list of indices.
fn corners_of(mode: Mode, triangle: usize) -> [usize; 3] {
    match mode {
        Mode::TriangleStrip => [triangle, triangle + 1 + triangle % 2, triangle + 2 - triangle % 2],
        Mode::TriangleFan => [triangle + 1, triangle + 2, 0],
        _ => [0, 1, 2].map(|corner| 3 * triangle + corner),
    }
}

pub struct Primitive<'a> {
    positions: Accessor<'a>,
    normals: Option<Accessor<'a>>,
    uvs: Option<Accessor<'a>>,
    second_uvs: Option<Accessor<'a>>,
    colors: Option<Accessor<'a>>,
    influences: Vec<Influences<'a>>,
    morph_targets: &'a [mesh::MorphTarget],
    /// How many elements all its attributes have.
    count: usize,
    /// The elements that its triangles use. Many primitives may share one large accessor.
    used: Vec<usize>,
    /// Places in `used`.
    triangles: Vec<[u32; 3]>,
    material_slot: u32,
}

impl<'a> Primitive<'a> {
    /// `slots` is scratch space that maps an element to its place in `used`. It is all [`ABSENT`] between calls.
    pub fn read(
        source: &'a mesh::Primitive,
        binding: Binding,
        accessors: &mut Accessors<'a>,
        unpacked_bytes: &mut Budget,
        slots: &mut Vec<u32>,
    ) -> Result<Self> {
        let draco = DracoMesh::decode(source, accessors.buffers, unpacked_bytes)?;
        let mut attribute = |semantic, widths: &[usize]| {
            let semantic = Valid(semantic);
            let Some(&index) = source.attributes.get(&semantic) else { return anyhow::Ok(None) };
            let plain = accessors.open(index, widths)?;
            let unpacked = draco.as_ref().map_or(Ok(None), |draco| draco.attribute(&semantic, &plain))?;
            Ok(Some(unpacked.unwrap_or(plain)))
        };
        let positions = attribute(Semantic::Positions, &[3])?.context("it has no positions")?;
        let normals = attribute(Semantic::Normals, &[3])?;
        let uvs = attribute(Semantic::TexCoords(binding.uv_set), &[2])?;
        let second_uvs = binding.second_uv_set.map_or(Ok(None), |set| attribute(Semantic::TexCoords(set), &[2]))?;
        let colors = attribute(Semantic::Colors(0), &[3, 4])?;
        let mut influences = Vec::new();
        for set in 0..limits::JOINT_SETS {
            let pair = attribute(Semantic::Joints(set), &[4])?.zip(attribute(Semantic::Weights(set), &[4])?);
            influences.extend(pair.map(|(joints, weights)| Influences { joints, weights }));
        }
        let (indices, mode) = match (&draco, source.mode) {
            (Some(draco), _) => (Some(draco.indices()), Mode::Triangles),
            (None, Valid(mode)) => (source.indices.map(|index| accessors.open(index, &[1])).transpose()?, mode),
            (None, _) => (None, Mode::Points),
        };
        ensure!(indices.as_ref().is_none_or(Accessor::holds_indices), "it is corrupt: its indices are not unsigned");

        let count = [&normals, &uvs, &second_uvs, &colors]
            .into_iter()
            .flatten()
            .fold(positions.count, |n, list| n.min(list.count));
        let count = influences.iter().fold(count, |n, set| n.min(set.joints.count).min(set.weights.count));
        slots.resize(slots.len().max(count), ABSENT);
        let mut triangles = vec![[0; 3]; triangles_of(mode, indices.as_ref().unwrap_or(&positions).count)];
        let mut used = Vec::new();
        for (number, triangle) in triangles.iter_mut().enumerate() {
            for (slot, corner) in triangle.iter_mut().zip(corners_of(mode, number)) {
                let index = indices.as_ref().map_or(corner, |indices| indices.index(corner));
                ensure!(index < count, "vertex index {index} is out of range: there are {count} vertices");
                if slots[index] == ABSENT {
                    slots[index] = used.len() as u32;
                    used.push(index);
                }
                *slot = slots[index];
            }
        }
        used.iter().for_each(|&index| slots[index] = ABSENT);
        let morph_targets = source.targets.as_deref().unwrap_or(&[]);
        let material_slot = binding.material_slot;
        Ok(Self {
            positions,
            normals,
            uvs,
            second_uvs,
            colors,
            influences,
            morph_targets,
            count,
            used,
            triangles,
            material_slot,
        })
    }

    /// Adds its copies to `soup`: morphed, and then moved by their node or by the joints of their skin.
    pub fn place(
        &self,
        placements: &[Placement],
        poser: &mut Poser,
        accessors: &mut Accessors<'a>,
        soup: &mut TriangleSoup,
    ) -> Result<()> {
        if self.triangles.is_empty() {
            return Ok(());
        }
        let first_uv = self.uvs.as_ref().map(|uvs| {
            let first = soup.uvs.len() as u32;
            soup.uvs.extend(self.used.iter().map(|&index| uvs.vector(index).xy()));
            if let Some(second) = &self.second_uvs {
                soup.second_uvs.resize(first as usize, Vec2::zeros());
                soup.second_uvs.extend(self.used.iter().map(|&index| second.vector(index).xy()));
            }
            first
        });
        let mut are_mirrored = Vec::new();
        for placement in placements {
            let morph = poser.morph(self.morph_targets, placement, self.count, self.used.len(), accessors)?;
            let skin = placement.skin.filter(|_| !self.influences.is_empty());
            let skeleton = skin.map(|skin| poser.skeleton(skin, accessors)).transpose()?;
            let start = soup.positions.len();
            for world in placement.worlds(accessors)? {
                // Only now is it known how many triangles a Draco stream has.
                limits::check(soup.triangles.len() + self.triangles.len(), limits::TRIANGLES, "triangles")?;
                let rigid = Transform::new(world);
                let first = Corner {
                    position: soup.positions.len() as u32,
                    uv: first_uv.unwrap_or(ABSENT),
                    normal: if self.normals.is_some() { soup.normals.len() as u32 } else { ABSENT },
                };
                are_mirrored.clear();
                for &index in &self.used {
                    let skinned = skeleton.map_or(Ok(None), |skeleton| skeleton.blend(&self.influences, index))?;
                    let transform = skinned.map_or(rigid, Transform::new);
                    if let Some(colors) = &self.colors {
                        soup.set_color(soup.positions.len(), colors.vector(index));
                    }
                    let position = self.positions.vector(index) + morph.position_offset(index).push(0.0);
                    soup.positions.push((transform.for_points * position).xyz());
                    if let Some(normals) = &self.normals {
                        let normal = normals.vector(index).xyz() + morph.normal_offset(index);
                        soup.normals.push(transform.for_normals * normal);
                    }
                    are_mirrored.push(transform.is_mirrored);
                }
                self.add_triangles(first, &are_mirrored, soup);
            }
            soup.landmarks.add(placement.whereabouts, || Aabb::of(soup.positions[start..].iter().copied()));
        }
        Ok(())
    }

    /// Of the copy whose vertices start at `first`.
    fn add_triangles(&self, first: Corner, are_mirrored: &[bool], soup: &mut TriangleSoup) {
        // `ABSENT` is the largest index, so it stays.
        let corner = |place: u32| Corner {
            position: first.position + place,
            uv: first.uv.saturating_add(place),
            normal: first.normal.saturating_add(place),
        };
        soup.triangles.extend(self.triangles.iter().map(|&[a, b, c]| Triangle {
            corners: if are_mirrored[a as usize] { [a, c, b] } else { [a, b, c] }.map(corner),
            material_slot: self.material_slot,
        }));
    }
}

#[derive(Clone, Copy)]
struct Transform {
    for_points: Mat4,
    /// The inverse transpose up to a positive factor. Made of cofactors, it also serves for a node that flattens its
    /// mesh and has no inverse.
    for_normals: Mat3,
    is_mirrored: bool,
}

impl Transform {
    fn new(world: Mat4) -> Self {
        let linear: Mat3 = world.fixed_view::<3, 3>(0, 0).into();
        let [x, y, z] = [0, 1, 2].map(|axis| linear.column(axis) / linear.amax());
        let cofactors = Mat3::from_columns(&[y.cross(&z), z.cross(&x), x.cross(&y)]);
        let is_mirrored = x.dot(&y.cross(&z)) < 0.0;
        Self { for_points: world, for_normals: if is_mirrored { -cofactors } else { cofactors }, is_mirrored }
    }
}
