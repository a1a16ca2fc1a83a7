//! The shell of a room: wall bays, floors, columns and arches.

use std::f32::consts::PI;

use super::levels::{LEVEL_COUNT, Levels};
use super::material::MaterialId::*;
use super::material::paint;
use super::mouldings::{ProfilePoint, bar, block, face, frame, simplified, strip, sweep};
use super::ornament::{acanthus, rosette};
use super::surfaces::turned;
use super::windows::{arch_outline, on_arc, pierced_silk, window};
use crate::geometry::math::{Vec2, Vec3, mix, smoothstep, vec2, vec3};
use crate::geometry::mesh::{Mesh, Vertex};
use crate::geometry::shapes;
use crate::gl::shared_constants;
use crate::scenes::gallery::museum::content::plan::{
    BAY_M, DOOR_HALF_WIDTH_M, DOOR_HEIGHT_M, HALF_WALL_M, HALF_WIDTH_M,
};

shared_constants! { "gallery/constants.glsl" => ARCH_X_M: f32, CORNICE_M: f32, SILK_TOP_M: f32 }
const DAMASK_REPEAT_M: Vec2 = vec2(0.52, 0.76);
const PANEL_M: f32 = 1.5;

#[rustfmt::skip]
const DADO: [ProfilePoint; 10] = [
    (0.07, 0.0, Verde, 0.5), (0.07, 0.2, Plaster, 0.9), (0.03, 0.25, Panel, 0.75), (0.03, 0.88, Gilt, 0.75),
    (0.06, 0.92, Plaster, 0.7), (0.09, 0.97, Plaster, 1.0), (0.09, 1.01, Plaster, 1.0), (0.02, 1.04, Gilt, 0.7),
    (0.025, 1.09, Gilt, 0.9), (-0.01, 1.1, Gilt, 0.7),
];
#[rustfmt::skip]
const ENTABLATURE: [ProfilePoint; 12] = [
    (-0.01, 4.93, Gilt, 0.5), (0.04, 5.0, Plaster, 0.7), (0.08, 5.11, Plaster, 1.0), (0.05, 5.13, Frieze, 0.8),
    (0.05, 5.36, Gilt, 0.6), (0.12, 5.43, Modillions, 0.7), (0.12, 5.58, Modillions, 0.35), (0.42, 5.58, Plaster, 0.8),
    (0.42, 5.67, Gilt, 1.0), (0.5, 5.76, Plaster, 1.0), (0.52, CORNICE_M, Plaster, 1.0), (0.15, 5.84, Plaster, 1.0),
];
/// It runs a hair past the middle of the wall, so that no crack opens between the two rooms' halves.
#[rustfmt::skip]
const ARCHITRAVE: [ProfilePoint; 9] = [
    (0.22, -0.01, Plaster, 0.3), (0.22, 0.1, Plaster, 0.9), (0.18, 0.1, Gilt, 1.0), (0.14, 0.07, Plaster, 0.5),
    (0.04, 0.06, Gilt, 1.0), (0.0, 0.03, White, 1.0), (0.0, -0.1, Leaf, 1.0), (0.0, -0.13, White, 0.8),
    (0.0, -HALF_WALL_M - 0.001, White, 1.0),
];
#[rustfmt::skip]
const DOOR_HOOD: [ProfilePoint; 4] = [
    (0.0, 0.22, Gilt, 0.5), (0.05, 0.28, Plaster, 0.3), (0.13, 0.29, Plaster, 0.9), (0.16, 0.36, Plaster, 1.0),
];
#[rustfmt::skip]
const IMPOST: [ProfilePoint; 12] = [
    (-0.2, 4.88, Plaster, 0.4), (0.08, 4.88, Plaster, 0.8), (0.08, 4.94, Gilt, 1.0), (0.0, 5.0, Plaster, 0.6),
    (0.0, 5.13, Frieze, 0.8), (0.0, 5.36, Gilt, 0.9), (0.07, 5.43, Modillions, 0.6), (0.08, 5.57, Plaster, 0.4),
    (0.24, 5.58, Plaster, 0.8), (0.24, 5.67, Gilt, 1.0), (0.31, 5.76, Plaster, 1.0), (0.33, 5.83, Plaster, 1.0),
];
const COLUMN_BASE: [[f32; 2]; 7] =
    [[0.33, 0.24], [0.37, 0.285], [0.33, 0.33], [0.3, 0.36], [0.33, 0.41], [0.29, 0.45], [0.26, 0.48]];
const COLUMN_SHAFT: [[f32; 2]; 5] = [[0.275, 0.45], [0.277, 1.4], [0.27, 2.4], [0.253, 3.4], [0.23, 4.4]];
#[rustfmt::skip]
const CAPITAL: [[f32; 2]; 13] = [
    [0.225, 4.3], [0.27, 4.34], [0.24, 4.38], [0.245, 4.47], [0.28, 4.54], [0.25, 4.56], [0.26, 4.64], [0.3, 4.71],
    [0.275, 4.73], [0.3, 4.79], [0.37, 4.84], [0.38, 4.88], [0.25, 4.89],
];

pub fn silk_vertex(p: Vec2) -> Vertex {
    Vertex::new(p.push(0.0), Vec3::z(), p.component_div(&DAMASK_REPEAT_M))
}

/// Damask on the plane z = 0, in cells small enough to carry light in their corners.
pub fn silk([left, right]: [f32; 2], [bottom, top]: [f32; 2], cell_m: f32) -> Mesh {
    let [columns, rows] = [right - left, top - bottom].map(|length| (length / cell_m).ceil() as usize);
    let vertex = |column: usize, row: usize| {
        silk_vertex(vec2(mix(left, right, column as f32 / columns as f32), mix(bottom, top, row as f32 / rows as f32)))
    };
    shapes::grid(columns, rows, vertex).with(paint(Silk, 1.0))
}

/// What is in the middle of a bay. A doorway that is walled up keeps its case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Doorway {
    Open,
    WalledUp,
    None,
}

/// One bay of wall on z = 0, facing +Z.
pub fn bay(doorway: Doorway, has_windows: bool) -> Levels {
    const SILK_CELL_M: [f32; 4] = [1.0, 1.4, 2.0, 4.5];
    const SILK_M: [f32; 2] = [1.05, SILK_TOP_M];
    let half = BAY_M / 2.0;
    let pieces = |span: [f32; 2], level: usize| ((span[1] - span[0]) / [2.25, 2.25, 12.0, 12.0][level]).ceil() as usize;
    // The dado stands further out than the architrave, and would show through it.
    let has_case = doorway != Doorway::None;
    let clear_of_the_door =
        |x: f32| if x.abs() == half { x } else { (DOOR_HALF_WIDTH_M + 0.21).copysign(x) * f32::from(has_case) };
    let entablature = Levels::flat(|level| {
        strip([-half, half], pieces([-half, half], level), &far_profile(&ENTABLATURE, &[0, 3, 4, 6, 7, 10, 11], level))
    });
    let mut parts = vec![entablature, modillions(), dentils()];
    parts.extend(has_case.then(|| [door_case(), pediment()]).into_iter().flatten());
    for span in [[-half, -DOOR_HALF_WIDTH_M], [DOOR_HALF_WIDTH_M, half]] {
        let dado = |level: usize| {
            strip(span.map(clear_of_the_door), pieces(span, level), &far_profile(&DADO, &[0, 1, 2, 3, 6, 9], level))
                .with(|vertex| {
                    if vertex.data.x == Panel as i32 as f32 {
                        vertex.uv.x /= PANEL_M;
                    }
                })
        };
        let window_x = ARCH_X_M.copysign(span[0]);
        let wall = |level: usize| match has_windows {
            true => pierced_silk(span, SILK_M, window_x, SILK_CELL_M[level]),
            false => silk(span, SILK_M, SILK_CELL_M[level]),
        };
        parts.extend([Levels::flat(dado), Levels::flat(wall), panel_frames(span)]);
        parts.extend(has_windows.then(|| window().moved(Vec3::x() * window_x)));
    }
    let middle = [if doorway == Doorway::Open { DOOR_HEIGHT_M } else { 0.0 }, SILK_TOP_M];
    parts.push(Levels::flat(|level| silk([-DOOR_HALF_WIDTH_M, DOOR_HALF_WIDTH_M], middle, SILK_CELL_M[level])));
    parts.into_iter().collect()
}

/// At the coarsest level a moulding has only the points numbered in `kept`.
fn far_profile(profile: &[ProfilePoint], kept: &[usize], level: usize) -> Vec<ProfilePoint> {
    if level < LEVEL_COUNT - 1 { profile.to_vec() } else { kept.iter().map(|&point| profile[point]).collect() }
}

/// The row of small teeth under the modillions.
fn dentils() -> Levels {
    const PITCH_M: f32 = 0.125;
    let tooth = |i: usize| {
        let x = PITCH_M * (i as f32 + 0.5) - HALF_WIDTH_M;
        let plan = [(-0.038, 0.06), (-0.038, 0.15), (0.038, 0.15), (0.038, 0.06)];
        let at = |y: f32| plan.map(|(dx, z)| vec3(x + dx, y, z));
        let [a, b, c, d] = at(5.355);
        let sides = sweep(&[(0.0, 5.355, Plaster, 0.9), (0.0, 5.44, Plaster, 0.6)], |_, y| at(y).to_vec());
        [sides, face([d, c, b, a], Plaster, [0.7; 2])]
    };
    let count = (2.0 * HALF_WIDTH_M / PITCH_M) as usize;
    Levels::detail((0..count).flat_map(tooth).collect(), 0, |p| vec3(p.x, p.y, 0.045))
}

/// A gable over the door, with a rosette in it.
fn pediment() -> Levels {
    const FOOT_M: f32 = DOOR_HEIGHT_M + 0.36;
    const HALF_M: f32 = DOOR_HALF_WIDTH_M - 0.12;
    const RISE_M: f32 = 0.42;
    #[rustfmt::skip]
    const RAKE: [ProfilePoint; 6] = [
        (0.15, 0.0, Plaster, 0.6), (0.15, 0.26, Plaster, 1.0), (0.1, 0.23, Plaster, 0.9), (0.09, 0.14, Gilt, 0.6),
        (0.02, 0.09, Plaster, 0.6), (0.0, 0.04, Plaster, 0.3),
    ];
    let gable = |outset: f32, z: f32| {
        let half = HALF_M * (1.0 + outset / RISE_M);
        vec![vec3(half, FOOT_M, z), vec3(0.0, FOOT_M + RISE_M + outset, z), vec3(-half, FOOT_M, z)]
    };
    let tympanum = shapes::polygon(&[[-HALF_M, FOOT_M], [HALF_M, FOOT_M], [0.0, FOOT_M + RISE_M]]);
    let rake = Levels::flat(|level| sweep(&far_profile(&RAKE, &[0, 1, 5], level), gable));
    let tympanum = tympanum.moved(Vec3::z() * 0.04).with(paint(Plaster, 0.55));
    let flowers = [(0.0, 0.2, 0.2), (-0.36, 0.13, 0.12), (0.36, 0.13, 0.12), (-0.6, 0.09, 0.08), (0.6, 0.09, 0.08)]
        .map(|(x, rise, radius)| rosette(radius).moved(vec3(x, FOOT_M + rise, 0.04)));
    let flowers = Levels::detail(flowers.into_iter().collect(), 0, |p| vec3(p.x, p.y, 0.03));
    [rake, Levels::rigid(tympanum), flowers].into_iter().collect()
}

/// The blocks under the cornice. Far away they rise into it, and leave their painted twins.
fn modillions() -> Levels {
    let one = |i: usize| {
        let x = 0.4 * i as f32 - 5.8;
        let corner = |dx: f32, z: f32| vec3(x + dx, 5.45, z);
        let underside = [corner(-0.07, 0.12), corner(0.07, 0.12), corner(0.07, 0.38), corner(-0.07, 0.38)];
        let sides = sweep(&[(0.0, 5.45, Plaster, 0.9), (0.0, 5.58, Plaster, 0.5)], |_, y| {
            underside.iter().cycle().skip(1).take(4).map(|p| vec3(2.0 * x - p.x, y, p.z)).collect()
        });
        [sides, face(underside, Plaster, [0.8, 1.0])]
    };
    Levels::detail((0..30).flat_map(one).collect(), 1, |p| vec3(p.x, 5.585, p.z))
}

fn panel_frames([left, right]: [f32; 2]) -> Levels {
    const BEAD: [ProfilePoint; 3] = [(0.05, 0.03, Plaster, 0.5), (0.03, 0.065, Leaf, 1.0), (0.0, 0.03, Leaf, 0.4)];
    let centers = (0..((right - left) / PANEL_M).round() as usize).map(|i| left + (i as f32 + 0.5) * PANEL_M);
    let frames = centers.map(|x| frame([0.58, 0.17], &BEAD).moved(vec3(x, 0.565, 0.0)));
    Levels::detail(frames.collect(), 1, |p| vec3(p.x, p.y, 0.028))
}

fn door_case() -> Levels {
    let architrave = sweep(&ARCHITRAVE, |outset, z| {
        let (x, y) = (DOOR_HALF_WIDTH_M + outset, DOOR_HEIGHT_M + outset);
        vec![vec3(x, 0.0, z), vec3(x, y, z), vec3(-x, y, z), vec3(-x, 0.0, z)]
    });
    let hood = block([DOOR_HALF_WIDTH_M + 0.22, 0.05], &DOOR_HOOD).moved(vec3(0.0, DOOR_HEIGHT_M, 0.05));
    let foot = |side: f32| bar(vec3(side * (DOOR_HALF_WIDTH_M + 0.125), 0.15, 0.04), vec3(0.12, 0.15, 0.1), Verde);
    let feet = Levels::detail([foot(-1.0), foot(1.0)].into_iter().collect(), 1, |p| vec3(p.x, 0.0, p.z));
    [Levels::rigid(architrave), Levels::rigid(hood).until(2, |p| vec3(p.x, p.y, 0.0)), feet].into_iter().collect()
}

/// It reaches the middle of the walls, and so of the doorways.
pub fn floor(half_length: f32) -> Levels {
    let half = vec2(half_length, HALF_WIDTH_M).add_scalar(HALF_WALL_M + 0.001);
    Levels::flat(|level| {
        let [columns, rows] = [half.x, half.y].map(|half| (2.0 * half / [1.0, 1.2, 2.0, 4.0][level]).round() as usize);
        let vertex = |column: usize, row: usize| {
            let uv = vec2(column as f32 / columns as f32, row as f32 / rows as f32);
            Vertex::new(vec3((2.0 * uv.x - 1.0) * half.x, 0.0, (1.0 - 2.0 * uv.y) * half.y), Vec3::y(), uv)
        };
        shapes::grid(columns, rows, vertex).with(paint(Plaster, 1.0))
    })
}

/// A column, with the cornice breaking forward over it from a wall at z = -0.62.
pub fn column() -> Levels {
    // Three tiers of eight leaves, each tier set between the leaves of the one below.
    let leaves = |angle: f32, y: f32| {
        let tier = smoothstep(4.545, 4.565, y) - smoothstep(4.715, 4.735, y);
        0.09 * ((8.0 * angle + PI * tier).cos() - 0.5) * smoothstep(4.38, 4.5, y)
    };
    let capital = turned(&CAPITAL, [48, 24], |angle, y| 1.0 + leaves(angle, y)).with(|vertex| {
        let leaf = leaves((-vertex.position.z).atan2(vertex.position.x), vertex.position.y);
        paint(Leaf, (0.55 + 3.0 * leaf).clamp(0.2, 1.0))(vertex);
    });
    let flute = |angle: f32| (10.0 * angle).sin().abs();
    let shaft = turned(&COLUMN_SHAFT, [80, 4], |angle, _| 1.0 - 0.06 * flute(angle))
        .with(|vertex| paint(Own, 1.0 - 0.35 * flute(2.0 * PI * vertex.uv.x))(vertex));
    let impost = simplified(&IMPOST, &[0, 1, 4, 5, 7, 8, 11], 1, |profile| block([0.3, 0.5], profile));
    [
        Levels::rigid(block([0.38; 2], &[(0.0, 0.0, Verde, 0.5), (0.0, 0.24, White, 1.0)])),
        turned(&COLUMN_BASE, [32, 12], |_, _| 1.0).with(paint(White, 0.8)),
        shaft,
        capital,
        acanthus(),
        impost.moved(Vec3::z() * -0.2),
    ]
    .into_iter()
    .collect()
}

/// A blind arch on the wall z = 0, with a gilt shell in its head.
pub fn arch() -> Levels {
    #[rustfmt::skip]
    const RINGS: [ProfilePoint; 7] = [
        (1.2, 0.0, Plaster, 0.4), (1.2, 0.1, Plaster, 1.0), (1.08, 0.1, Gilt, 0.9), (1.02, 0.06, Plaster, 0.7),
        (1.0, 0.01, Niche, 0.2), (0.6, 0.01, Niche, 0.75), (0.001, 0.01, Niche, 1.0),
    ];
    let surround = |level: usize| {
        sweep(&RINGS, |radius, z| arch_outline(level, radius, z)).with(|vertex| {
            if vertex.data.x == Niche as i32 as f32 {
                vertex.uv = vertex.position.xy().component_div(&DAMASK_REPEAT_M);
            }
        })
    };
    let ribs = |u: f32, v: f32| {
        let crest = (11.0 * PI * u).sin().abs();
        on_arc(mix(0.84 + 0.07 * crest, 0.02, v), u, 0.02 + crest * 0.07 * (1.0 - v))
    };
    let shell =
        Levels::surface([44, 2], [22, 1], ribs).with(|vertex| paint(Leaf, 0.45 + 6.0 * vertex.position.z)(vertex));
    [Levels::flat(surround), shell].into_iter().collect()
}
