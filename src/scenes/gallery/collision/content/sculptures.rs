//! The two meshes that collide, a golden knot and a crystal flame, with their hierarchies and feeler rays.

use crate::geometry::math::{Vec3, scaling};
use crate::geometry::mesh::Mesh;
use crate::physics::collision::narrow::Feeler;
use crate::scenes::gallery::museum::content::models::levels::LEVEL_COUNT;
use crate::scenes::gallery::museum::content::models::sculptures::Sculpture;
use crate::trace::bvh::Bvh;

/// The level of detail that is tested: its triangles can be told apart when lit.
pub const TESTED_LEVEL: usize = 2;
const KNOT_SCALE: f32 = 1.65;
const FLAME_SCALE: f32 = 1.6;
pub const PLINTH_HEIGHT_M: f32 = 0.95;
/// From the plinth's middle: the exact pair on the left, the approximate one on the right.
pub const PAIR_X_M: [f32; 2] = [-1.3, 1.3];

pub struct SculpturePair {
    pub knots: [Mesh; LEVEL_COUNT],
    pub flames: [Mesh; LEVEL_COUNT],
    pub knot_tree: Bvh,
    pub flame_tree: Bvh,
    /// One for each vertex of the flame.
    feelers: Vec<Feeler>,
}

impl SculpturePair {
    pub fn new() -> Self {
        let meshes = |piece: Sculpture, scale: f32| {
            let levels = piece.levels().transformed(&scaling(Vec3::repeat(scale)));
            levels.0.map(|level| level.mesh)
        };
        let knots = meshes(Sculpture::Trefoil, KNOT_SCALE);
        let flames = meshes(Sculpture::Flame, FLAME_SCALE).map(without_foot);
        let rings = flames[TESTED_LEVEL].vertices.chunk_by(|a, b| a.uv.y == b.uv.y);
        let feelers = rings.flat_map(|ring| {
            let root = ring.iter().map(|vertex| vertex.position).sum::<Vec3>() / ring.len() as f32;
            ring.iter().map(move |vertex| Feeler { root, tip: vertex.position })
        });
        let knot_tree = Bvh::new(knots[TESTED_LEVEL].corners());
        let flame_tree = Bvh::new(flames[TESTED_LEVEL].corners());
        Self { feelers: feelers.collect(), knots, flames, knot_tree, flame_tree }
    }

    /// `count` of the feelers, spread evenly along the flame and scattered round it.
    pub fn feelers(&self, count: u32) -> impl Iterator<Item = &Feeler> {
        let stride = self.feelers.len() as f32 / count as f32;
        let scatter = |index: u32| (index as f32 * 0.618_034).fract();
        (0..count).filter_map(move |index| self.feelers.get(((index as f32 + scatter(index)) * stride) as usize))
    }
}

/// The flame about its own middle, without its foot: the only part that has a material of its own.
fn without_foot(mut flame: Mesh) -> Mesh {
    let body = flame.vertices.iter().take_while(|vertex| vertex.data.x < 0.0).count();
    flame.vertices.truncate(body);
    flame.triangles.retain(|triangle| triangle.iter().all(|&index| (index as usize) < body));
    flame.moved(Vec3::y() * (-0.65 * FLAME_SCALE))
}
