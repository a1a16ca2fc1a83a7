//! What is drawn of a banner that has exploded. It is decoration: the simulation's numbers mean nothing by then.

use std::f32::consts::TAU;

use super::banner::SHEET;
use crate::geometry::grid::Grid;
use crate::geometry::math::{Vec2, Vec3, rotation, translation, vec2, vec3};
use crate::geometry::mesh::{Mesh, Vertex};
use crate::geometry::{noise, shapes};

/// How far the burst throws a shred at most, and the time in which the air takes most of that speed away.
const THROW_M: Vec3 = vec3(0.75, 0.7, 1.3);
const BRAKING_S: f32 = 0.16;
const FALL_M_S: [f32; 2] = [0.55, 1.0];
const TUMBLE_RAD_S: [f32; 2] = [4.0, 11.0];
/// Half the width and half the length, and how far the ends curl up.
const SHRED_M: [f32; 2] = [0.035, 0.075];
const CURL_M: f32 = 0.03;
const LYING_HEIGHT_M: [f32; 2] = [0.006, 0.03];

/// A shred for each of `points`, `age_s` after the burst.
pub fn mesh(points: &Grid<Vec3>, age_s: f32, seed: usize) -> Mesh {
    let shred = |(index, node): (usize, [usize; 2])| {
        let random =
            |which: i32, [from, to]: [f32; 2]| from + (to - from) * noise::random(index as i32, which, seed as u32);
        let throw =
            Vec3::from_fn(|axis, _| random(axis as i32, [-1.0, 1.0])).cap_magnitude(1.0).component_mul(&THROW_M);
        let (fall_m_s, floor_m) = (random(3, FALL_M_S), random(4, LYING_HEIGHT_M));
        let landing_s = ((points[node].y + throw.y - floor_m) / fall_m_s).max(BRAKING_S);
        let flown_s = age_s.min(landing_s);
        let mut center = points[node] + throw * (1.0 - (-flown_s / BRAKING_S).exp()) - Vec3::y() * fall_m_s * flown_s;
        center.y = if age_s < landing_s { center.y.max(floor_m) } else { floor_m };
        // The tumble runs out as it lands, so it lies flat.
        let tumble = rotation(vec3(1.0, 0.0, 0.6).normalize(), random(5, TUMBLE_RAD_S) * (landing_s - flown_s));
        let placed = translation(center) * rotation(Vec3::y(), random(6, [0.0, TAU])) * tumble;
        let place_on_sheet = vec2(node[0] as f32, node[1] as f32).component_mul(&Vec2::from(SHEET.spacing_m()));
        let size = random(7, [0.6, 1.3]);
        shapes::grid(1, 2, |column, row| {
            let along = row as f32 - 1.0;
            let across = (1.0 - 2.0 * column as f32) * (1.0 - 0.4 * along) + along * random(8, [-0.8, 0.8]);
            let position = vec3(across * SHRED_M[0], along * along * CURL_M, along * SHRED_M[1]) * size;
            let normal = vec3(0.0, 1.0, -2.0 * along * CURL_M / SHRED_M[1]).normalize();
            let threads = placed.transform_vector(&Vec3::z()).push(1.0);
            Vertex { color: threads, ..Vertex::new(position, normal, place_on_sheet) }
        })
        .transformed(&placed)
    };
    SHEET.nodes().enumerate().map(shred).collect::<Mesh>().wound_to_normals()
}
