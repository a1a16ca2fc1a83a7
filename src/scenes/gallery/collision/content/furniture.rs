//! What stands still in the hall: the sculptures' plinth at one end, and the fast ball's board at the other.
//! Each is built in a frame of its own, in which it faces +Z.

use std::f32::consts::FRAC_PI_2;

use super::sculptures::{PAIR_X_M, PLINTH_HEIGHT_M};
use crate::geometry::grid::Grid;
use crate::geometry::math::{Mat4, Vec3, rotation, translation, vec2, vec3};
use crate::geometry::mesh::{Mesh, Vertex};
use crate::geometry::shapes::{cuboid, lathe, sphere};
use crate::scenes::gallery::collision::sim::fast_ball::{self, LANE_Y_M};
use crate::scenes::gallery::museum::content::lettering::Typesetter;

const PLINTH_HALF: Vec3 = vec3(2.35, 0.5 * PLINTH_HEIGHT_M, 0.5);
const BOARD_HALF: Vec3 = vec3(2.65, 1.36, 0.04);
/// A cannon's (radius, length), from the breech to the muzzle.
#[rustfmt::skip]
const BARREL: [[f32; 2]; 15] = [
    [0.0, -0.6], [0.045, -0.58], [0.03, -0.53], [0.11, -0.48], [0.15, -0.42], [0.135, -0.38], [0.128, -0.22],
    [0.145, -0.2], [0.122, -0.18], [0.112, -0.07], [0.14, -0.03], [0.135, 0.0], [0.095, 0.0], [0.095, 0.0],
    [0.09, -0.2],
];

#[derive(Clone, Copy)]
pub struct Material {
    color: Vec3,
    metal: f32,
    roughness: f32,
    veins: f32,
}

pub const GOLD: Material = Material { color: vec3(1.0, 0.68, 0.27), metal: 1.0, roughness: 0.17, veins: 0.0 };
const GILT: Material = Material { color: vec3(0.9, 0.53, 0.15), metal: 0.8, roughness: 0.32, veins: 0.0 };
const VERDE: Material = Material { color: vec3(0.01, 0.035, 0.026), metal: 0.0, roughness: 0.14, veins: 0.1 };
const IVORY: Material = Material { color: vec3(0.8, 0.77, 0.7), metal: 0.0, roughness: 0.1, veins: -0.3 };
const VELVET: Material = Material { color: vec3(0.006, 0.012, 0.04), metal: 0.0, roughness: 1.0, veins: 0.0 };

/// Keeps `data.y`, in which a sculpture has its ambient occlusion.
pub fn paint(material: Material) -> impl Fn(&mut Vertex) {
    move |vertex| {
        vertex.color = material.color.push(material.veins);
        (vertex.data.x, vertex.data.z) = (material.metal, material.roughness);
    }
}

pub fn hall_from_plinth() -> Mat4 {
    translation(vec3(14.0, 0.0, 0.0)) * rotation(Vec3::y(), -FRAC_PI_2)
}

pub fn hall_from_board() -> Mat4 {
    translation(vec3(-16.2, 0.0, 0.0)) * rotation(Vec3::y(), FRAC_PI_2)
}

fn block(center: Vec3, half_size: Vec3, material: Material) -> Mesh {
    cuboid(half_size).moved(center).with(paint(material))
}

/// A die of green marble between a stepped foot and a stepped cap.
fn pedestal(half: Vec3) -> Mesh {
    let height = 2.0 * half.y;
    let course = |(low, high, outset, material): (f32, f32, f32, Material)| {
        block(Vec3::y() * (0.5 * (low + high)), vec3(half.x + outset, 0.5 * (high - low), half.z + outset), material)
    };
    let foot = [(0.0, 0.11, 0.09, IVORY), (0.11, 0.15, 0.05, GILT), (0.15, height - 0.1, 0.0, VERDE)];
    let cap = [(height - 0.1, height - 0.065, 0.035, GILT), (height - 0.065, height, 0.08, IVORY)];
    foot.into_iter().chain(cap).map(course).collect()
}

pub fn plinth() -> Mesh {
    pedestal(PLINTH_HALF).with(|vertex| vertex.data.y = 0.55 + 0.45 * vertex.position.y / PLINTH_HEIGHT_M)
}

pub fn board() -> Mesh {
    let center = Vec3::y() * LANE_Y_M[1];
    let rail = |y: f32, half: f32| block(center + Vec3::y() * y, vec3(BOARD_HALF.x, half, 0.045 + half), GILT);
    let post = |side: f32| {
        let top = center.y + BOARD_HALF.y + 0.08;
        let finial = sphere(0.1, 20).moved(vec3(side * BOARD_HALF.x, top + 0.09, 0.0)).with(paint(GOLD));
        [block(vec3(side * BOARD_HALF.x, 0.5 * top, 0.0), vec3(0.055, 0.5 * top, 0.1), GILT), finial]
    };
    let cannon = |lane: usize| {
        let aimed = rotation(Vec3::z(), -fast_ball::AIM.x.atan2(fast_ball::AIM.y));
        lathe(&BARREL, 24)
            .transformed(&(fast_ball::board_from_lane(lane) * translation(fast_ball::MUZZLE) * aimed))
            .with(paint(GOLD))
    };
    let between_lanes = 0.5 * (LANE_Y_M[0] - LANE_Y_M[1]);
    let parts = [
        pedestal(vec3(BOARD_HALF.x + 0.1, 0.5 * (center.y - BOARD_HALF.y), 0.3)),
        block(center, BOARD_HALF, VELVET),
        rail(BOARD_HALF.y, 0.05),
        rail(0.04 - BOARD_HALF.y, 0.04),
        rail(between_lanes, 0.013),
        rail(-between_lanes, 0.013),
    ];
    let all: Mesh = parts.into_iter().chain([-1.0, 1.0].into_iter().flat_map(post)).chain((0..3).map(cannon)).collect();
    all.with(|vertex| vertex.data.y = 1.0)
}

/// Lettering and where its centre goes.
pub type Label = (Grid<u8>, Vec3);

pub fn plinth_labels(typesetter: &mut Typesetter) -> Vec<Label> {
    let texts =
        [("Triangle by triangle", "Two hierarchies of boxes: exact"), ("A few rays", "Feelers from the spine: rough")];
    let label = |((title, note), x): ((&str, &str), f32)| {
        (typesetter.typeset(vec2(2.0, 0.44), title, &[note]), vec3(x, 0.5, PLINTH_HALF.z + 0.01))
    };
    texts.into_iter().zip(PAIR_X_M).map(label).collect()
}

pub fn board_labels(typesetter: &mut Typesetter) -> Vec<Label> {
    let texts =
        [("Discrete", "One test a tick"), ("Substeps", "Many tests a tick"), ("Time of impact", "Solved, not sampled")];
    let heading = typesetter.typeset(
        vec2(3.2, 0.4),
        "A fast ball and a thin wall",
        &["In slow motion. Each ring is where a tick ended"],
    );
    let label = |((title, note), y): ((&str, &str), f32)| {
        (typesetter.typeset(vec2(1.7, 0.36), title, &[note]), vec3(1.7, y + 0.22, BOARD_HALF.z + 0.01))
    };
    texts.into_iter().zip(LANE_Y_M).map(label).chain([(heading, vec3(0.0, 0.42, 0.31))]).collect()
}
