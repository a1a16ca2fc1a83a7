//! A patch is a piece of surface that unrolls flat. Each is one chart of the light map.

use super::recipe::{Material, ShadingModel};
use crate::geometry::math::{Mat4, Vec2, Vec3, vec2};
use crate::geometry::mesh::Mesh;
use crate::scenes::drone::content::patterns::Pattern;

/// What a shape builder makes, before it is placed.
pub struct PatchMesh {
    pub mesh: Mesh,
    /// True for a flat outline in the XY plane, and false for a grid.
    pub outline: bool,
    /// Replaces the part's colour.
    pub color: Option<Vec3>,
    /// Adds to the part's material.
    pub material: &'static str,
}

impl PatchMesh {
    pub fn grid(mesh: Mesh) -> Self {
        Self { mesh, outline: false, color: None, material: "" }
    }

    pub fn outline(mesh: Mesh) -> Self {
        Self { outline: true, ..Self::grid(mesh) }
    }

    pub fn colored(self, color: Vec3) -> Self {
        Self { color: Some(color), ..self }
    }

    pub fn transformed(self, m: &Mat4) -> Self {
        Self { mesh: self.mesh.transformed(m), ..self }
    }
}

pub struct Patch {
    /// `color.w` is roughness, or the length of fur. `data` is its coordinates in the chart, then whether it is metal
    /// and whether it glows.
    pub mesh: Mesh,
    pub material: Material,
    /// Its size in light-map texels.
    pub texels: [usize; 2],
}

impl Patch {
    pub fn new(piece: PatchMesh, world_from_model: &Mat4, material: Material, texels_per_m: f32) -> Self {
        let flat_m = piece.outline.then(|| unroll_outline(&piece.mesh));
        let mut mesh = piece.mesh.transformed(world_from_model);
        let flat_m = flat_m.unwrap_or_else(|| unroll_grid(&mesh));
        let size_m = flat_m.iter().fold(Vec2::repeat(1e-6), |size, p| size.sup(p));
        // Grain runs along a board, and no two boards show the same piece of it.
        let wooden = material.pattern == Pattern::Wood;
        let shift = if wooden { world_from_model.column(3).xy() * 3.7 } else { Vec2::zeros() };
        let pile_m = material.pile_m * world_from_model.column(0).norm();
        let finish = if material.shading == ShadingModel::Fur { pile_m } else { material.roughness };
        for (vertex, flat) in mesh.vertices.iter_mut().zip(flat_m) {
            let chart_uv = flat.component_div(&size_m);
            if material.tile_m > 0.0 {
                vertex.uv = (if wooden && size_m.y > size_m.x { flat.yx() } else { flat }) / material.tile_m + shift;
            } else if piece.outline {
                vertex.uv = chart_uv;
            }
            vertex.color = material.color.push(finish);
            vertex.data = chart_uv.push(f32::from(material.metal)).push(f32::from(material.glows));
        }
        let texels = [size_m.x, size_m.y].map(|length| ((length * texels_per_m).ceil() as usize + 1).max(3));
        Self { mesh, material, texels }
    }
}

fn unroll_outline(mesh: &Mesh) -> Vec<Vec2> {
    let corner = mesh.bounds().min.xy();
    mesh.vertices.iter().map(|vertex| vertex.position.xy() - corner).collect()
}

/// Lays a grid out by arc length: each column is as wide, and each row as tall, as its longest edge.
fn unroll_grid(mesh: &Mesh) -> Vec<Vec2> {
    let columns = mesh.vertices.iter().take_while(|vertex| vertex.uv.y == mesh.vertices[0].uv.y).count();
    let rows = mesh.vertices.len() / columns;
    let edge = |from: usize, to: usize| (mesh.vertices[to].position - mesh.vertices[from].position).norm();
    let width = |x: usize| (0..rows).map(|y| edge(y * columns + x - 1, y * columns + x)).fold(0.0, f32::max);
    let height = |y: usize| (0..columns).map(|x| edge((y - 1) * columns + x, y * columns + x)).fold(0.0, f32::max);
    let (xs, ys) = (running_sums((1..columns).map(width)), running_sums((1..rows).map(height)));
    ys.iter().flat_map(|&y| xs.iter().map(move |&x| vec2(x, y))).collect()
}

fn running_sums(lengths: impl Iterator<Item = f32>) -> Vec<f32> {
    lengths.fold(vec![0.0], |mut sums, length| {
        sums.push(sums[sums.len() - 1] + length);
        sums
    })
}
