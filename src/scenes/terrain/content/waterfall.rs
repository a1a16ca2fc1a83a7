//! A stream's water as a mesh: a sheet draped over the ground, and puffs of spray. `waterfall.vert` moves both.

use std::ops::Range;

use fastrand::Rng;

use super::land::Land;
use super::land::stream::{Stream, StreamPoint};
use crate::geometry::math::{DVec3, Vec3, mix, unit_or, vec2, vec3, vec4};
use crate::geometry::mesh::{Mesh, Vertex};
use crate::geometry::shapes;

const COLUMNS: usize = 6;
/// The steps of a stream that are drawn together, by the light of one tile.
const STEPS_PER_STRETCH: usize = 4;
/// How far the middle of the sheet stands off the ground, in rapids and in a fall.
const LIFT_M: [f32; 2] = [0.7, 6.0];
/// The water's speed in rapids and in a fall.
const SPEED_M_S: [f32; 2] = [6.0, 24.0];
/// A puff's radius in half widths of the stream: in a fall, and where a fall lands.
const PUFF_RADIUS: [f32; 2] = [0.55, 2.0];
/// At its mouth the foam runs on over the sea for this many steps, each this long and this many times as wide.
const POOL_STEPS: usize = 8;
const POOL_STEP_M: f64 = 5.0;
const POOL_SPREADING: f32 = 1.16;

pub struct Waterfall {
    /// The mesh counts from here.
    pub spring: DVec3,
    /// In the sheet, uv runs from -1 to 1 across and counts seconds of flow, and `data` is (0, falling, half width,
    /// how far its foam has dissolved).
    /// In a puff, uv is the corner, the normal is its drift, and `data` is (radius, falling, 0, phase).
    pub mesh: Mesh,
    /// Where each stretch lies, and its indices.
    pub stretches: Vec<(DVec3, Range<usize>)>,
}

impl Waterfall {
    pub fn along(stream: &Stream, land: &Land) -> Self {
        let spring = stream[0].position;
        let mouth = stream.len() - 1;
        let stream = &with_pool(stream);
        let rows = sheet_rows(stream, land, mouth);
        let mut rng = Rng::with_seed(1);
        let mut mesh = Mesh::default();
        let mut stretches = Vec::new();
        for first in (0..stream.len() - 1).step_by(STEPS_PER_STRETCH) {
            let start = 3 * mesh.triangles.len();
            let steps = STEPS_PER_STRETCH.min(stream.len() - 1 - first);
            mesh.append(&shapes::grid(COLUMNS, steps, |column, row| rows[first + row][column]));
            for step in (first..first + steps).step_by(2) {
                let plunges = step.abs_diff(mouth) < STEPS_PER_STRETCH;
                let above = if plunges { 1.0 } else { stream[step.saturating_sub(2 * STEPS_PER_STRETCH)].falling };
                let center = rows[step][rng.usize(2..COLUMNS - 1)].position;
                let flow = rows[step + 1][COLUMNS / 2].position - rows[step][COLUMNS / 2].position;
                mesh.append(&puff(&stream[step], above, center, flow, rng.f32()));
            }
            stretches.push((stream[first].position, start..3 * mesh.triangles.len()));
        }
        Self { spring, mesh, stretches }
    }
}

fn with_pool(stream: &Stream) -> Stream {
    let next = |point: &StreamPoint| StreamPoint {
        position: point.position + vec3(point.heading.x, 0.0, point.heading.y).cast() * POOL_STEP_M,
        falling: 0.0,
        half_width_m: point.half_width_m * POOL_SPREADING,
        ..*point
    };
    let pool = std::iter::successors(stream.last().map(next), |point| Some(next(point)));
    stream.iter().copied().chain(pool.take(POOL_STEPS)).collect()
}

/// A row of vertices across each point of the stream, which meets the sea at the point `mouth`.
fn sheet_rows(stream: &Stream, land: &Land, mouth: usize) -> Vec<Vec<Vertex>> {
    let spring = stream[0].position;
    let across = |column: usize| 2.0 * column as f32 / COLUMNS as f32 - 1.0;
    let mut flow_s = 0.0;
    let mut last = spring;
    let row = |(step, point): (usize, &StreamPoint)| {
        let dissolved = step.saturating_sub(mouth) as f32 / POOL_STEPS as f32;
        flow_s += (point.position - last).norm() as f32 / mix(SPEED_M_S[0], SPEED_M_S[1], point.falling);
        last = point.position;
        let side = vec2(-point.heading.y, point.heading.x) * point.half_width_m;
        let places = Vec::from_iter((0..=COLUMNS).map(|i| (last.xz() + (side * across(i)).cast()).into()));
        let outwards = vec3(point.heading.x, 1.2 - point.falling, point.heading.y).normalize();
        let ground = land.at_each(&places);
        let vertex = |column: usize| {
            let [x, z] = places[column];
            let on_ground = DVec3::new(x, ground[column].height_m.max(0.0).into(), z) - spring;
            let lift_m = mix(LIFT_M[0], LIFT_M[1], point.falling) * (1.0 - 0.6 * across(column).powi(2));
            let position = on_ground.cast() + outwards * lift_m;
            let data = vec4(0.0, point.falling, point.half_width_m, dissolved);
            Vertex { data, ..Vertex::new(position, outwards, vec2(across(column), flow_s)) }
        };
        (0..=COLUMNS).map(vertex).collect()
    };
    stream.iter().enumerate().map(row).collect()
}

/// Spray sinks with a fall, and billows up where the water that was falling `above` has landed.
fn puff(point: &StreamPoint, above: f32, center: Vec3, flow: Vec3, phase: f32) -> Mesh {
    let landing = (2.0 * (above - point.falling)).clamp(0.0, 1.0);
    let radius_m = point.half_width_m * mix(PUFF_RADIUS[0], PUFF_RADIUS[1], landing);
    let rising = vec3(point.heading.x, 0.8, point.heading.y) * 0.3;
    let drift = mix(unit_or(flow, -Vec3::y()), rising, landing);
    shapes::grid(1, 1, |column, row| Vertex {
        data: vec4(radius_m, point.falling.max(landing), 0.0, phase),
        ..Vertex::new(center, drift, vec2(column as f32, row as f32) * 2.0 - vec2(1.0, 1.0))
    })
}
