//! The coved vault: its coffers, its clerestory and its skylight.

use std::f32::consts::FRAC_PI_2;

use super::levels::{Level, Levels};
use super::material::MaterialId::*;
use super::material::paint;
use super::mouldings::{ProfilePoint, bar, face, frame, sweep};
use super::ornament::rosette;
use crate::geometry::math::{Vec3, mix, rotation, unit_or, vec3};
use crate::geometry::mesh::{Mesh, Vertex};
use crate::geometry::shapes;
use crate::gl::shared_constants;
use crate::scenes::gallery::museum::content::plan::{HALF_WIDTH_M, SKYLIGHT_HEIGHT_M, SKYLIGHT_INSET_M};

shared_constants! { "gallery/constants.glsl" => BEAM_PITCH_M: f32, CORNICE_M: f32 }

/// One coffer between the corners of its cell. With no `relief` it is flat, and only its pattern shows the recess.
fn coffer(corners: [Vec3; 4], relief: f32) -> Mesh {
    const RINGS: [ProfilePoint; 4] =
        [(0.5, 0.0, Coffer, 1.0), (0.39, 0.0, Coffer, 1.0), (0.34, 0.13, Coffer, 1.0), (0.28, 0.17, Coffer, 1.0)];
    let [a, b, c, d] = corners;
    let inward = (c - a).cross(&(d - b)).normalize();
    let cell = [frame([0.0; 2], &RINGS), shapes::quad(Vec3::z() * 0.17, Vec3::x() * 0.28, Vec3::y() * 0.28)];
    let place = |vertex: &mut Vertex| {
        let uv = vertex.position.xy().add_scalar(0.5);
        vertex.position = mix(mix(a, b, uv.x), mix(d, c, uv.x), uv.y) - inward * vertex.position.z * relief;
        vertex.uv = uv;
        paint(Coffer, 1.0)(vertex);
    };
    let mut mesh = cell.into_iter().collect::<Mesh>().with(place);
    for quad in mesh.vertices.chunks_exact_mut(4) {
        let normal = (quad[3].position - quad[0].position).cross(&(quad[2].position - quad[1].position)).normalize();
        quad.iter_mut().for_each(|vertex| vertex.normal = normal);
    }
    mesh
}

/// A cell of the vault that is glazed, between narrow ribs.
fn clerestory_light(corners: [Vec3; 4]) -> Mesh {
    const RIB: [ProfilePoint; 3] = [(0.5, 0.0, Plaster, 1.0), (0.45, 0.0, Plaster, 1.0), (0.45, 0.08, Plaster, 1.0)];
    let [a, b, c, d] = corners;
    let inward = (c - a).cross(&(d - b)).normalize();
    let behind = RIB.map(|(outset, depth, material, ao)| (outset, -depth, material, ao));
    let pane = shapes::quad(Vec3::z() * -0.08, Vec3::x() * 0.45, Vec3::y() * 0.45).with(paint(Pane, 1.0));
    let mullion = bar(Vec3::z() * -0.04, vec3(0.015, 0.45, 0.02), Sash);
    let place = |vertex: &mut Vertex| {
        let uv = vertex.position.xy().add_scalar(0.5);
        vertex.position = mix(mix(a, b, uv.x), mix(d, c, uv.x), uv.y) + inward * vertex.position.z;
    };
    [frame([0.0; 2], &behind), pane, mullion].into_iter().collect::<Mesh>().with(place).faceted()
}

/// The rosette in the middle of a coffer. With no `relief` it lies hidden behind the coffer's ground.
fn coffer_rosette([a, b, c, d]: [Vec3; 4], relief: f32) -> Mesh {
    let inward = (c - a).cross(&(d - b)).normalize();
    let along = (b - a).normalize();
    let axes = [along, inward.cross(&along), inward * relief];
    let center = (a + b + c + d) / 4.0 - inward * mix(0.18, 0.165, relief);
    let radius = 0.24 * (b - a).norm().min((d - a).norm());
    rosette(radius).with(|vertex| {
        let placed = |v: Vec3| axes[0] * v.x + axes[1] * v.y + axes[2] * v.z;
        (vertex.position, vertex.normal) = (center + placed(vertex.position), unit_or(placed(vertex.normal), inward));
    })
}

/// One side of a coved vault, over a wall at z = -`distance` that is twice `half` long.
fn cove(half: f32, distance: f32, has_windows: bool) -> Levels {
    const ARC: f32 = 1.35;
    const ROWS: [f32; 5] = [0.0, 0.28, 0.54, 0.78, 1.0];
    const KERB: [ProfilePoint; 4] = [
        (3.05, 8.35, Plaster, 0.6),
        (3.05, 8.2, Gilt, 1.0),
        (SKYLIGHT_INSET_M, 8.2, Plaster, 1.0),
        (SKYLIGHT_INSET_M, SKYLIGHT_HEIGHT_M + 0.01, Plaster, 1.0),
    ];
    let columns = (half * 1.6).round() as usize;
    let point = |column: usize, row: usize| {
        let u = 2.0 * column as f32 / columns as f32 - 1.0;
        let angle = ARC * ROWS[row];
        let inset = 0.2 + (SKYLIGHT_INSET_M - 0.2) * (1.0 - angle.cos()) / (1.0 - ARC.cos());
        // Only the ends converge on the mitre, or the coffers would shear along a hall.
        let mitre = u.signum() * inset * (1.0 - (1.0 - u.abs()) * half / HALF_WIDTH_M).max(0.0);
        vec3(u * half - mitre, CORNICE_M + 2.5 * angle.sin() / ARC.sin(), inset - distance)
    };
    // Pairs of columns are glazed in their two lowest rows.
    let period = if half > HALF_WIDTH_M { 4 } else { 5 };
    let is_glazed = |(column, row): (usize, usize)| has_windows && row < 2 && matches!(column % period, 1 | 2);
    let cells_that = |glazed: bool| {
        let corners = |(c, r): (usize, usize)| [point(c, r), point(c + 1, r), point(c + 1, r + 1), point(c, r + 1)];
        let all = (0..columns).flat_map(|column| (0..4).map(move |row| (column, row)));
        all.filter(move |&cell| is_glazed(cell) == glazed).map(corners)
    };
    let cells = || cells_that(false);
    let painted = |corners: [Vec3; 4]| {
        let mut cell = face(corners, Coffer, [1.0; 2]);
        cell.vertices.iter_mut().enumerate().for_each(|(i, vertex)| vertex.uv.x = (i % 2) as f32);
        cell
    };
    let mut coffers = Levels::rigid(cells().map(painted).collect());
    let sunk = |relief: f32| cells().map(|corners| coffer(corners, relief)).collect::<Mesh>();
    coffers.0[0] = Level { mesh: sunk(1.0), morphed: sunk(1.0) };
    coffers.0[1] = Level { mesh: sunk(1.0), morphed: sunk(0.0) };
    let carved = |relief: f32| cells().map(|corners| coffer_rosette(corners, relief)).collect::<Mesh>();
    let mut rosettes = Levels::default();
    rosettes.0[0] = Level { mesh: carved(1.0), morphed: carved(0.0) };
    let pane = |corners: [Vec3; 4]| face(corners, Pane, [1.0; 2]);
    let light = |level: usize, corners: [Vec3; 4]| if level < 3 { clerestory_light(corners) } else { pane(corners) };
    let clerestory = Levels::flat(|level| cells_that(true).map(|corners| light(level, corners)).collect());
    let kerb =
        sweep(&KERB, |inset, y| [-1.0, 1.0].map(|side| vec3(side * (half - inset), y, inset - distance)).to_vec());
    [coffers, rosettes, clerestory, Levels::rigid(kerb)].into_iter().collect()
}

/// The side at -Z has the clerestory. The skylight's beams belong to the vault.
pub fn vault(half_length: f32) -> Levels {
    let side = |quarter: usize| {
        let cove = match quarter.is_multiple_of(2) {
            true => cove(half_length, HALF_WIDTH_M, quarter == 0),
            false => cove(HALF_WIDTH_M, half_length, false),
        };
        cove.transformed(&rotation(Vec3::y(), quarter as f32 * FRAC_PI_2))
    };
    let [x, z] = [half_length, HALF_WIDTH_M].map(|half| half - SKYLIGHT_INSET_M);
    let beam = |x: f32, half: Vec3| bar(vec3(x, SKYLIGHT_HEIGHT_M - 0.1, 0.0), half, Plaster);
    let reach = (x / BEAM_PITCH_M).round() as i32 - 1;
    let across = (-reach..=reach).map(|i| beam(i as f32 * BEAM_PITCH_M, vec3(0.19, 0.095, z)));
    let beams = Levels::rigid(across.chain([beam(0.0, vec3(x, 0.09, 0.19))]).collect());
    (0..4).map(side).chain([beams]).collect()
}

pub fn skylight(half_length: f32) -> Levels {
    let [x, z] = [half_length, HALF_WIDTH_M].map(|half| half - SKYLIGHT_INSET_M + 0.01);
    Levels::rigid(shapes::quad(Vec3::y() * SKYLIGHT_HEIGHT_M, Vec3::x() * x, Vec3::z() * z))
}
