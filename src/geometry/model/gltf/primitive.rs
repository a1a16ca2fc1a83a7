//! A glTF primitive: a list, strip or fan of triangles with one material.

use anyhow::{Context, Result, bail, ensure};
use gltf::json::mesh::{self, Mode, Semantic};
use gltf::json::validation::Checked::Valid;

use super::accessor::{Accessor, Accessors, saturating};
use super::document::{Document, item};
use super::materials::Binding;
use crate::geometry::math::{Mat3, Mat4, Vec2};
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
    /// The elements that its triangles use. Many primitives may share one large accessor.
    used: Vec<usize>,
    /// Places in `used`.
    triangles: Vec<[u32; 3]>,
    material_slot: u32,
}

impl<'a> Primitive<'a> {
    /// `slots` is scratch space that maps an element to its place in `used`. It is all [`ABSENT`] between calls.
    pub fn read(
        source: &mesh::Primitive,
        binding: Binding,
        accessors: &mut Accessors<'a>,
        slots: &mut Vec<u32>,
    ) -> Result<Self> {
        let mut attribute = |semantic, widths: &[usize]| {
            source.attributes.get(&Valid(semantic)).map(|&index| accessors.open(index, widths)).transpose()
        };
        let positions = attribute(Semantic::Positions, &[3])?.context("it has no positions")?;
        let normals = attribute(Semantic::Normals, &[3])?;
        let uvs = attribute(Semantic::TexCoords(binding.uv_set), &[2])?;
        let second_uvs = binding.second_uv_set.map_or(Ok(None), |set| attribute(Semantic::TexCoords(set), &[2]))?;
        let colors = attribute(Semantic::Colors(0), &[3, 4])?;
        let indices = source.indices.map(|index| accessors.open(index, &[1])).transpose()?;
        ensure!(indices.as_ref().is_none_or(Accessor::holds_indices), "it is corrupt: its indices are not unsigned");

        let count = [&normals, &uvs, &second_uvs, &colors]
            .into_iter()
            .flatten()
            .fold(positions.count, |n, list| n.min(list.count));
        slots.resize(slots.len().max(count), ABSENT);
        let mode = if let Valid(mode) = source.mode { mode } else { Mode::Points };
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
        Ok(Self { positions, normals, uvs, second_uvs, colors, used, triangles, material_slot: binding.material_slot })
    }

    /// Adds a copy to `soup` for each of the matrices.
    pub fn place(&self, placements: &[Mat4], soup: &mut TriangleSoup) {
        let first_uv = self.uvs.as_ref().map(|uvs| {
            let first = soup.uvs.len() as u32;
            soup.uvs.extend(self.used.iter().map(|&index| uvs.vector(index).xy()));
            if let Some(second) = &self.second_uvs {
                soup.second_uvs.resize(first as usize, Vec2::zeros());
                soup.second_uvs.extend(self.used.iter().map(|&index| second.vector(index).xy()));
            }
            first
        });
        for world in placements {
            let (for_normals, is_mirrored) = normal_transform(world);
            let first_position = soup.positions.len() as u32;
            for &index in &self.used {
                if let Some(colors) = &self.colors {
                    soup.set_color(soup.positions.len(), colors.vector(index));
                }
                soup.positions.push((world * self.positions.vector(index)).xyz());
            }
            let first_normal = self.normals.as_ref().map(|normals| {
                let first = soup.normals.len() as u32;
                soup.normals.extend(self.used.iter().map(|&index| for_normals * normals.vector(index).xyz()));
                first
            });
            let corner = |place: u32| Corner {
                position: first_position + place,
                uv: first_uv.map_or(ABSENT, |first| first + place),
                normal: first_normal.map_or(ABSENT, |first| first + place),
            };
            soup.triangles.extend(self.triangles.iter().map(|&[a, b, c]| Triangle {
                corners: if is_mirrored { [a, c, b] } else { [a, b, c] }.map(corner),
                material_slot: self.material_slot,
            }));
        }
    }
}

/// The inverse transpose up to a positive factor, and whether `world` mirrors. Made of cofactors, it also serves for a
/// node that flattens its mesh and has no inverse.
fn normal_transform(world: &Mat4) -> (Mat3, bool) {
    let linear: Mat3 = world.fixed_view::<3, 3>(0, 0).into();
    let [x, y, z] = [0, 1, 2].map(|axis| linear.column(axis) / linear.amax());
    let cofactors = Mat3::from_columns(&[y.cross(&z), z.cross(&x), x.cross(&y)]);
    let is_mirrored = x.dot(&y.cross(&z)) < 0.0;
    (if is_mirrored { -cofactors } else { cofactors }, is_mirrored)
}
