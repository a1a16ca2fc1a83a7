//! A crystal flame drifts through a golden knot, twice side by side: tested by triangles, and by rays.

use std::f32::consts::TAU;

use super::marks::{COOL, Marks, WARM};
use super::params::{HallParams, Outline};
use crate::geometry::math::{Mat4, Vec3, rotation, scaling, transform_point, translation, vec3};
use crate::geometry::mesh::Mesh;
use crate::physics::collision::narrow::{self, Contacts, Feeler, Pose};
use crate::render::sprites::Sprite;
use crate::scenes::gallery::sculptures::Sculpture;
use crate::trace::bvh::Bvh;

/// The levels of detail that are drawn. The first is the one tested: its triangles can be told apart when lit.
const LEVELS: [usize; 3] = [1, 2, 3];
const KNOT_SCALE: f32 = 1.65;
const FLAME_SCALE: f32 = 1.6;
pub const PLINTH_HEIGHT_M: f32 = 0.95;
/// From the plinth's middle: the exact pair on the left, the approximate one on the right.
pub const PAIR_X_M: [f32; 2] = [-1.3, 1.3];
const KNOT_LIGHT: Vec3 = vec3(2.4, 0.03, 0.03);
const FLAME_LIGHT: Vec3 = vec3(0.02, 0.55, 1.3);

pub struct Embrace {
    pub knots: [Mesh; 3],
    pub flames: [Mesh; 3],
    pub knot_tree: Bvh,
    pub flame_tree: Bvh,
    /// One for each vertex of the flame.
    feelers: Vec<Feeler>,
}

/// What the two methods made of one moment.
#[derive(Clone, Debug, Default)]
pub struct Verdict {
    pub contacts: Contacts,
    pub feelers_touching: usize,
}

/// The knot of one pair on the plinth. It turns a little to and fro.
pub fn plinth_from_knot(pair: usize, time: f32) -> Mat4 {
    translation(vec3(PAIR_X_M[pair], PLINTH_HEIGHT_M, 0.0)) * rotation(Vec3::y(), 0.35 * (0.31 * time).sin())
}

/// The flame in the knot's frame: it spins, leans and sways, with periods that never fall into step.
pub fn flame_pose(time: f32) -> Pose {
    let lean = rotation(Vec3::z(), -0.55 + 0.3 * (0.37 * time).sin()) * rotation(Vec3::x(), 0.2 * (0.23 * time).cos());
    let turned = lean * rotation(Vec3::y(), (0.4 * time) % TAU);
    let offset = vec3(0.22 * (0.43 * time).sin(), 1.02, 0.24 + 0.16 * (0.29 * time).sin());
    Pose { rotation: turned.fixed_view::<3, 3>(0, 0).into(), offset }
}

impl Embrace {
    pub fn new() -> Self {
        let meshes = |piece: Sculpture, scale: f32| {
            let levels = piece.levels().transformed(&scaling(Vec3::repeat(scale)));
            LEVELS.map(|level| levels.0[level].mesh.clone())
        };
        let (knots, flames) =
            (meshes(Sculpture::Trefoil, KNOT_SCALE), meshes(Sculpture::Flame, FLAME_SCALE).map(afloat));
        let rings = flames[0].vertices.chunk_by(|a, b| a.uv.y == b.uv.y);
        let feelers = rings.flat_map(|ring| {
            let root = ring.iter().map(|vertex| vertex.position).sum::<Vec3>() / ring.len() as f32;
            ring.iter().map(move |vertex| Feeler { root, tip: vertex.position })
        });
        let (knot_tree, flame_tree) = (Bvh::new(knots[0].corners()), Bvh::new(flames[0].corners()));
        Self { feelers: feelers.collect(), knots, flames, knot_tree, flame_tree }
    }

    /// `count` of the feelers, spread evenly along the flame and scattered round it.
    pub fn feelers(&self, count: u32) -> impl Iterator<Item = &Feeler> {
        let stride = self.feelers.len() as f32 / count as f32;
        let scatter = |index: u32| (index as f32 * 0.618_034).fract();
        (0..count).filter_map(move |index| self.feelers.get(((index as f32 + scatter(index)) * stride) as usize))
    }

    /// Runs both methods. Nothing depends on their result, so that is done for a frame that shows it, not each tick.
    pub fn mark(&self, params: &HallParams, time: f32, hall_from_plinth: &Mat4, marks: &mut Marks) -> Verdict {
        let pose = flame_pose(time);
        let [exact, rough] = [0, 1].map(|pair| hall_from_plinth * plinth_from_knot(pair, time));
        let contacts = match (params.contacts, params.hierarchy) {
            (false, _) => Contacts::default(),
            (true, true) => narrow::by_hierarchies(&self.knot_tree, &self.flame_tree, &pose),
            (true, false) => narrow::by_every_triangle(&self.knot_tree, &self.flame_tree, &pose),
        };
        let sides = [(&self.knots[0], exact, KNOT_LIGHT), (&self.flames[0], exact * pose.matrix(), FLAME_LIGHT)];
        for (side, (mesh, placed, color)) in sides.iter().enumerate() {
            let mut touching: Vec<usize> = contacts.triangles.iter().map(|pair| pair[side] as usize).collect();
            touching.sort_unstable();
            touching.dedup();
            touching.into_iter().for_each(|triangle| marks.triangle(corners(mesh, triangle, placed), *color));
            if params.outline == Outline::All {
                contacts.leaves.iter().for_each(|leaf| marks.wire_box(&leaf[side], placed, COOL * 0.1, 0.001));
            }
        }
        let touching =
            self.feelers(params.feelers).filter(|feeler| self.mark_feeler(&feeler.posed(&pose), &rough, marks));
        Verdict { feelers_touching: touching.count(), contacts }
    }

    fn mark_feeler(&self, feeler: &Feeler, placed: &Mat4, marks: &mut Marks) -> bool {
        let touch = feeler.touches(&self.knot_tree);
        let (end, color) = touch.map_or((feeler.tip, COOL), |(_, point)| (point, WARM * 2.0));
        let [root, end] = [feeler.root, end].map(|point| transform_point(placed, point));
        marks.gradient((root, color * 0.35), (end, color * 1.4), 0.004);
        let radius_m = if touch.is_some() { 0.035 } else { 0.012 };
        marks.halos.push(Sprite { position: end, radius_m, streak: Vec3::zeros(), color: color * 2.0 });
        touch.inspect(|(triangle, _)| marks.triangle(corners(&self.knots[0], *triangle, placed), KNOT_LIGHT)).is_some()
    }
}

fn corners(mesh: &Mesh, triangle: usize, placed: &Mat4) -> [Vec3; 3] {
    mesh.triangles[triangle].map(|index| transform_point(placed, mesh.vertices[index as usize].position))
}

/// The flame about its own middle, without its foot: the only part that has a material of its own.
fn afloat(mut flame: Mesh) -> Mesh {
    let body = flame.vertices.iter().take_while(|vertex| vertex.data.x < 0.0).count();
    flame.vertices.truncate(body);
    flame.triangles.retain(|triangle| triangle.iter().all(|&index| (index as usize) < body));
    flame.moved(Vec3::y() * (-0.65 * FLAME_SCALE))
}
