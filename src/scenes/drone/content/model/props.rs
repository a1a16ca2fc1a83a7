//! Builders for the things that are more than a box or a lathe: books, plants, the window and strings of flags.

use std::f32::consts::PI;

use fastrand::Rng;
use serde::Deserialize;

use super::detail::Detail;
use super::patch::PatchMesh;
use super::{aquascape, playthings, textiles};
use crate::geometry::math::{Vec2, Vec3, mix, saturate, scaling, translation, vec2, vec3};
use crate::geometry::mesh::{Mesh, Vertex};
use crate::geometry::recipe::{LevelOfDetail, euler_rotation};
use crate::geometry::shapes::{ellipsoid, grid, loft, polygon, quad, surface, tube};
use crate::scenes::drone::content::layout::{self, EAVES_M, HALF_WIDTH_M, RIDGE_M, SILL_M, SPRING_M, WINDOW_RADIUS_M};

const GOLDEN_ANGLE_DEG: f32 = 137.5;

/// The playroom's `custom` shapes. Lengths are in metres.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Prop {
    /// A box that stops things, but is not drawn.
    Barrier([f32; 3]),
    /// Width, height and thickness.
    Pillow([f32; 3]),
    /// A bulging picture tube: half width, half height and bulge.
    Screen([f32; 3]),
    /// One book with its spine towards +Z: width, height and depth.
    Book([f32; 3]),
    /// A row of books along +X, by its length.
    Books(f32),
    /// A pot plant's leaves: their number and length.
    Leaves(usize, f32),
    /// A tuft of water weed: its number of ribbons and their length.
    Weed(usize, f32),
    /// A bush of water plants: its number of stems and their length.
    Stems(usize, f32),
    /// A rock of radius one, by its seed.
    Rock(u32),
    /// A bough from the origin to this point.
    Driftwood([f32; 3]),
    /// An alphabet block, by the number of its first face.
    Block(usize),
    /// A propeller's blade, by its length.
    Blade(f32),
    /// Radius, length and turns.
    Spring([f32; 3]),
    /// A curve of wooden track: its radius, and its arc in degrees.
    Rail([f32; 2]),
    /// A string of pennants from the origin to this point.
    Bunting([f32; 3]),
    /// A profile of distance from the opening and depth, swept round the window.
    Moulding(Vec<[f32; 2]>),
    WindowWall,
    Curtain,
    Throw,
    PoufSegment,
    FairyWire,
    FairyBulbs,
    Spots,
    Gravel,
    Hull,
}

impl Prop {
    pub fn pieces(&self, color: Vec3, palette: &[[f32; 3]], rng: &mut Rng, detail: Detail) -> Vec<PatchMesh> {
        let many = |meshes: Vec<Mesh>| meshes.into_iter().map(PatchMesh::grid).collect();
        let one = |mesh: Mesh| vec![PatchMesh::grid(mesh)];
        match self {
            Self::Barrier(_) => Vec::new(),
            Self::Pillow(size) => many(textiles::pillow(*size, rng.u32(..1000), detail)),
            Self::Screen(size) => vec![PatchMesh::outline(screen(*size, detail.pick(16, 8)))],
            Self::Book(size) => book(*size, rng.u32(..4) as usize, detail),
            Self::Books(length_m) => books(*length_m, palette, rng, detail),
            Self::Leaves(count, length_m) => leaves(*count, *length_m, color, rng, detail),
            Self::Weed(count, length_m) => aquascape::ribbons(*count, *length_m, color, rng, detail),
            Self::Stems(count, length_m) => aquascape::stems(*count, *length_m, color, rng, detail),
            Self::Rock(seed) => one(aquascape::rock(*seed, detail)),
            Self::Driftwood(tip) => one(aquascape::driftwood((*tip).into(), rng.u32(..1000), detail)),
            Self::Block(first_face) => many(playthings::letter_block(*first_face, detail)),
            Self::Blade(length_m) => many(playthings::blade(*length_m, detail)),
            Self::Spring(size) => one(playthings::spring(*size, detail)),
            Self::Rail(curve) => one(playthings::rail(*curve, detail)),
            Self::Bunting(end) => bunting((*end).into(), palette, rng),
            Self::Moulding(profile) => one(moulding(profile, detail)),
            Self::WindowWall => vec![PatchMesh::outline(window_wall(detail))],
            Self::Curtain => one(textiles::curtain(detail)),
            Self::Throw => one(textiles::throw(detail)),
            Self::PoufSegment => one(textiles::pouf_segment(detail)),
            Self::FairyWire => {
                let path: Vec<Vec3> = layout::fairy_bulbs().map(|bulb| bulb + Vec3::y() * 0.02).collect();
                one(tube(&path, 3, |_| 0.003))
            }
            Self::FairyBulbs => {
                let bulb = ellipsoid(Vec3::repeat(0.017), [-90.0, 90.0], detail.pick(8, 4), detail.pick(4, 3));
                many(layout::fairy_bulbs().map(|center| bulb.clone().moved(center)).collect())
            }
            Self::Spots => many(spots(detail)),
            Self::Gravel => many(aquascape::gravel(detail)),
            Self::Hull => one(playthings::hull(detail)),
        }
    }
}

/// A square grid whose corners are pulled in to a superellipse, and whose middle bulges.
fn screen([half_width, half_height, bulge]: [f32; 3], cells: usize) -> Mesh {
    const NORM: f32 = 2.0 / 0.36;
    surface(cells, cells, |u, v| {
        let square = vec2(2.0 * u - 1.0, 2.0 * v - 1.0);
        let reach = square.abs().max();
        let round = square * reach / square.map(|x| x.abs().powf(NORM)).sum().powf(1.0 / NORM).max(1e-6);
        let dome = (1.0 - square.x * square.x) * (1.0 - square.y * square.y);
        vec3(round.x * half_width, round.y * half_height, bulge * dome)
    })
}

/// The window's outline from its lower left corner over the arch, as points with their outward directions.
fn opening(detail: Detail) -> Vec<(Vec2, Vec2)> {
    let steps = detail.pick(32, 16);
    let arch = (0..=steps).map(|i| {
        let (sin, cos) = (PI * i as f32 / steps as f32).sin_cos();
        (vec2(-cos, sin) * WINDOW_RADIUS_M + vec2(0.0, SPRING_M), vec2(-cos, sin))
    });
    let foot = |side: f32| (vec2(side * WINDOW_RADIUS_M, SILL_M), vec2(side, 0.0));
    [foot(-1.0)].into_iter().chain(arch).chain([foot(1.0)]).collect()
}

fn window_wall(detail: Detail) -> Mesh {
    let x = HALF_WIDTH_M;
    let r = WINDOW_RADIUS_M;
    let gable = [[r, 0.0], [x, 0.0], [x, EAVES_M], [0.0, RIDGE_M], [-x, EAVES_M], [-x, 0.0], [-r, 0.0]];
    let outline: Vec<[f32; 2]> = gable.into_iter().chain(opening(detail).iter().map(|point| point.0.into())).collect();
    [polygon(&outline), polygon(&[[-r, 0.0], [r, 0.0], [r, SILL_M], [-r, SILL_M]])].into_iter().collect()
}

fn moulding(profile: &[[f32; 2]], detail: Detail) -> Mesh {
    let path = opening(detail);
    let outline = |&[distance, depth]: &[f32; 2]| -> Vec<Vec3> {
        path.iter().map(|(point, outwards)| (point + outwards * distance).push(depth)).collect()
    };
    loft(&profile.iter().map(outline).collect::<Vec<_>>())
}

/// The spots on a toadstool whose cap is the unit hemisphere.
fn spots(detail: Detail) -> Vec<Mesh> {
    let spot = |i: usize| {
        let from_top_deg = ((i as f32 + 2.0) / 18.5).acos().to_degrees();
        let transform =
            euler_rotation(vec3(from_top_deg, i as f32 * GOLDEN_ANGLE_DEG, 0.0)) * translation(Vec3::y() * 0.97);
        ellipsoid(vec3(0.15, 0.05, 0.15), [0.0, 90.0], detail.pick(10, 5), 3).transformed(&transform)
    };
    (0..16).map(spot).collect()
}

/// The cover, wrapped round a curved spine at z = 0, and the top of the pages. `design` picks one of four spines.
fn book([width, height, depth]: [f32; 3], design: usize, detail: Detail) -> Vec<PatchMesh> {
    // Across the width, the depth, the normal's x, and the place on the spine's design.
    let section = [[-0.5, -depth, -1.0, 0.02], [-0.5, -0.008, -0.98, 0.04], [-0.3, 0.0, -0.3, 0.2]];
    let section = &section[..detail.pick(3, 2)];
    let last = 2 * section.len() - 1;
    let cover = grid(last, 1, |column, row| {
        let [x, z, normal_x, u] = section[column.min(last - column)];
        let (side, u) = if 2 * column < last { (1.0, u) } else { (-1.0, 1.0 - u) };
        let normal = vec3(normal_x * side, 0.0, (1.0 - normal_x * normal_x).sqrt());
        Vertex::new(vec3(x * side * width, row as f32 * height, z), normal, vec2((design as f32 + u) / 4.0, row as f32))
    });
    let half_depth = 0.5 * depth - 0.003;
    let pages = quad(vec3(0.0, height - 0.003, -0.5 * depth), Vec3::x() * 0.5 * width, -Vec3::z() * half_depth);
    vec![PatchMesh::grid(cover), PatchMesh { material: "pages", ..PatchMesh::grid(pages) }]
}

fn books(length_m: f32, palette: &[[f32; 3]], rng: &mut Rng, detail: Detail) -> Vec<PatchMesh> {
    let mut pieces = Vec::new();
    // Whole millimetres, so that every platform fits the same number of books.
    let mut x_mm = 0;
    let length_mm = (length_m * 1000.0).round() as u32;
    while x_mm + 30 <= length_mm {
        let width_mm = rng.u32(30..60).min(length_mm - x_mm);
        let size = [width_mm as f32 * 0.000_96, mix(0.2, 0.3, rng.f32()), 0.2];
        let color = Vec3::from(palette[rng.u32(..palette.len() as u32) as usize]) * mix(0.75, 1.0, rng.f32());
        let transform = translation(vec3((x_mm as f32 + 0.5 * width_mm as f32) / 1000.0, 0.0, -0.04 * rng.f32()));
        let parts = book(size, rng.u32(..4) as usize, detail).into_iter();
        pieces.extend(parts.map(|piece| piece.transformed(&transform).colored(color)));
        x_mm += width_mm;
    }
    pieces
}

/// Folded leaves in a spiral: the outer ones are shorter, and bend further.
fn leaves(count: usize, length_m: f32, green: Vec3, rng: &mut Rng, detail: Detail) -> Vec<PatchMesh> {
    let leaf = |i: usize| {
        let outer = i as f32 / count as f32;
        let blade = surface(2, detail.pick(7, 3), |u, v| {
            let half_width = 0.13 * (0.97 * (PI * v.powf(0.75)).sin() + 0.03);
            let across = (2.0 * u - 1.0) * half_width;
            vec3(across, v, (0.15 + 0.5 * outer) * v * v - 0.35 * across.abs())
        });
        let transform = euler_rotation(vec3(6.0 + 38.0 * outer, i as f32 * GOLDEN_ANGLE_DEG, 0.0))
            * scaling(Vec3::repeat(length_m * (1.0 - 0.35 * outer)));
        PatchMesh::grid(blade.flipped().transformed(&transform)).colored(green * mix(0.6, 1.3, rng.f32()))
    };
    (0..count).map(leaf).collect()
}

fn bunting(end: Vec3, palette: &[[f32; 3]], rng: &mut Rng) -> Vec<PatchMesh> {
    const PENNANTS: usize = 11;
    const SAG_M: f32 = 0.3;
    let string = |t: f32| end * t - Vec3::y() * (4.0 * SAG_M * saturate(t) * (1.0 - t));
    let pennant = |i: usize| {
        let [left, right] = [0.15, 0.85].map(|t| string((i as f32 + t) / PENNANTS as f32));
        let tip = (left + right) * 0.5 + vec3(0.03 * (rng.f32() - 0.5), -0.21, 0.06 * (rng.f32() - 0.5));
        let mesh = surface(1, 1, |u, v| mix(tip, mix(left, right, u), v.max(0.02)));
        PatchMesh::grid(mesh).colored(palette[i % 5].into())
    };
    let path: Vec<Vec3> = (0..=PENNANTS).map(|i| string(i as f32 / PENNANTS as f32)).collect();
    (0..PENNANTS).map(pennant).chain([PatchMesh::grid(tube(&path, 3, |_| 0.004))]).collect()
}
