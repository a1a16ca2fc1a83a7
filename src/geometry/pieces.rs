//! The connected pieces of a mesh, and which of them are round like a wheel.

use super::bounds::Aabb;
use super::math::Vec3;
use super::mesh::Mesh;

/// Vertices are one if they share a cell of a grid with this many cells along the mesh's longest side.
const WELD_CELLS: f32 = 50_000.0;
/// A disc's length and height differ by less than this share. An octagon on its side still counts.
const OUT_OF_ROUND: f32 = 0.1;
/// How far a tread may stand out of its circle.
const RADIUS_SLACK: f32 = 1.08;

pub struct Piece {
    pub vertices: Vec<u32>,
    pub bounds: Aabb,
}

impl Piece {
    /// Whether it is round when seen along the axis numbered `axle`, and narrower along that than it is across.
    pub fn is_disc(&self, mesh: &Mesh, axle: usize) -> bool {
        let size = self.bounds.size();
        let [length, height] = [1, 2].map(|step| size[(axle + step) % 3]);
        (length / height - 1.0).abs() < OUT_OF_ROUND
            && size[axle] < height
            && self.lies_within_circle(mesh, &self.bounds, axle)
    }

    /// Of `disc`, when both are seen along its axle.
    pub fn lies_within_circle(&self, mesh: &Mesh, disc: &Aabb, axle: usize) -> bool {
        let across = Vec3::repeat(1.0) - Vec3::ith(axle, 1.0);
        let radius = RADIUS_SLACK * 0.5 * disc.size().component_mul(&across).max();
        let from_hub = |&index: &u32| mesh.vertices[index as usize].position - disc.center();
        self.vertices.iter().all(|index| from_hub(index).component_mul(&across).norm() < radius)
    }
}

/// By union and find, over the triangles and over vertices that share a place.
pub fn connected_pieces(mesh: &Mesh) -> Vec<Piece> {
    let mut parents = welded(mesh);
    for triangle in &mesh.triangles {
        let roots = triangle.map(|index| root(&mut parents, index));
        let first = roots[0].min(roots[1]).min(roots[2]);
        roots.into_iter().for_each(|other| parents[other as usize] = first);
    }
    let mut members: Vec<(u32, u32)> =
        (0..parents.len() as u32).map(|index| (root(&mut parents, index), index)).collect();
    members.sort_unstable();
    let piece = |members: &[(u32, u32)]| Piece {
        vertices: members.iter().map(|&(_, index)| index).collect(),
        bounds: Aabb::of(members.iter().map(|&(_, index)| mesh.vertices[index as usize].position)),
    };
    members.chunk_by(|a, b| a.0 == b.0).map(piece).collect()
}

/// For each vertex, the first one in its cell.
fn welded(mesh: &Mesh) -> Vec<u32> {
    let bounds = mesh.bounds();
    let scale = WELD_CELLS / bounds.size().max();
    let cell = |position: Vec3| (position - bounds.min).iter().fold(0, |key, x| key << 20 | (x * scale).round() as u64);
    let mut cells: Vec<(u64, u32)> = mesh.vertices.iter().map(|vertex| cell(vertex.position)).zip(0..).collect();
    cells.sort_unstable();
    let mut firsts = vec![0; cells.len()];
    for same in cells.chunk_by(|a, b| a.0 == b.0) {
        same.iter().for_each(|&(_, index)| firsts[index as usize] = same[0].1);
    }
    firsts
}

fn root(parents: &mut [u32], mut index: u32) -> u32 {
    while parents[index as usize] != index {
        parents[index as usize] = parents[parents[index as usize] as usize];
        index = parents[index as usize];
    }
    index
}
