//! Builders for toys: the drone's hull and blades, alphabet blocks, a spring and wooden rails.

use std::f32::consts::{PI, TAU};

use super::detail::Detail;
use crate::geometry::math::{Vec3, mix, vec2, vec3};
use crate::geometry::mesh::Mesh;
use crate::geometry::recipe::LevelOfDetail;
use crate::geometry::shapes::{BoxRounding, rounded_box, superellipse, surface, tube};
use crate::scenes::drone::content::patterns::prints::FACES_ACROSS;
use crate::scenes::drone::sim::game::physics::Kind;

/// A teardrop with a squarish section and its nose towards +Z. Its u runs from tail to nose, and its v from the keel.
pub fn hull(detail: Detail) -> Mesh {
    const TAIL_Z: f32 = -0.125;
    const NOSE_Z: f32 = 0.092;
    const HALF_WIDTH_M: f32 = 0.066;
    const HEIGHTS_M: [f32; 2] = [0.055, 0.04];
    let hull = surface(detail.pick(36, 12), detail.pick(48, 16), |u, v| {
        let along = 0.5 - 0.5 * (PI * u).cos();
        let girth = (PI * u).sin().max(0.0).powf(0.62) * mix(0.62, 1.12, along);
        let round = superellipse(v - 0.25, 0.8) * girth;
        let y = round.y * HEIGHTS_M[usize::from(round.y < 0.0)] + 0.012 * (1.0 - along).powi(2);
        vec3(round.x * HALF_WIDTH_M, y, mix(TAIL_Z, NOSE_Z, along))
    });
    hull.facing(|position| position).with(|vertex| vertex.uv.x = (vertex.position.z - TAIL_Z) / (NOSE_Z - TAIL_Z))
}

/// A propeller's blade along +X: swept back, and twisted flatter towards its tip. It has two sides.
pub fn blade(length_m: f32, detail: Detail) -> Vec<Mesh> {
    let top = surface(detail.pick(8, 3), detail.pick(3, 1), |u, v| {
        let chord = length_m * 0.3 * (PI * mix(0.14, 0.97, u)).sin().powf(0.7) * (0.5 - v);
        let (sin, cos) = mix(0.6, 0.2, u).sin_cos();
        vec3(u * length_m, chord * sin, chord * cos + 0.14 * length_m * u * u)
    });
    vec![top.clone().flipped().moved(Vec3::y() * -0.0006), top]
}

/// A cube whose faces show six of the printed faces, from `first` on.
pub fn letter_block(first: usize, detail: Detail) -> Vec<Mesh> {
    let rounding = BoxRounding { radius: 0.0045, arc_steps: detail.pick(1, 0), ..BoxRounding::default() };
    let faces = rounded_box(Vec3::repeat(2.0 * Kind::Block.radius_m()), rounding, "");
    let print = |(face, mesh): (usize, Mesh)| {
        let cell = vec2((face % FACES_ACROSS) as f32, (face / FACES_ACROSS % FACES_ACROSS) as f32);
        mesh.with(|vertex| vertex.uv = (cell + vertex.uv) / FACES_ACROSS as f32)
    };
    (first..).zip(faces).map(print).collect()
}

/// A coil about Y.
pub fn spring([radius_m, length_m, turns]: [f32; 3], detail: Detail) -> Mesh {
    let steps = turns as usize * detail.pick(12, 5) + 1;
    let point = |step: usize| {
        let along = step as f32 / steps as f32;
        let (sin, cos) = (TAU * turns * along).sin_cos();
        vec3(radius_m * cos, length_m * (along - 0.5), radius_m * sin)
    };
    tube(&Vec::from_iter((0..=steps).map(point)), detail.pick(5, 3), |_| 0.13 * radius_m)
}

/// A curved piece of wooden track with two grooves, round the origin from +Z towards +X.
pub fn rail([radius_m, arc_deg]: [f32; 2], detail: Detail) -> Mesh {
    /// The outer half of its section: distance from the middle, and height.
    const SECTION: [[f32; 2]; 7] =
        [[0.074, 0.0], [0.074, 0.013], [0.07, 0.016], [0.066, 0.016], [0.063, 0.009], [0.044, 0.009], [0.041, 0.016]];
    let last = 2 * SECTION.len() - 1;
    surface(detail.pick(6, 1), last, |u, v| {
        let row = (v * last as f32).round() as usize;
        let [out, height] = SECTION[row.min(last - row)];
        let radius_m = radius_m + if 2 * row < last { out } else { -out };
        let (sin, cos) = (u * arc_deg.to_radians()).sin_cos();
        vec3(radius_m * sin, height, radius_m * cos)
    })
}
