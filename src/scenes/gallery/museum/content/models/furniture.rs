//! What stands in a room and hangs on its walls. Things for a wall stand on z = 0 and face +Z.

use std::f32::consts::{FRAC_PI_2, PI};

use super::architecture::silk;
use super::levels::Levels;
use super::material::MaterialId::*;
use super::material::paint;
use super::mouldings::{ProfilePoint, bar, block, face, frame, simplified};
use super::ornament::rosette;
use super::surfaces::{ball, circle, swept, turned};
use crate::geometry::math::{Vec3, rotation, scaling, vec3};
use crate::geometry::mesh::Mesh;
use crate::geometry::shapes;

pub const PLINTH_HALF_M: f32 = 0.27;
pub const TABLE_TOP_M: f32 = 0.91;
pub const CABINET_HALF_WIDTH_M: f32 = 0.9;
pub const CABINET_SHELVES_M: [f32; 5] = [0.72, 1.05, 1.38, 1.71, 2.04];
pub const CASE_HALF_M: [f32; 2] = [0.85, 0.36];
pub const CASE_TOP_M: f32 = 0.86;
pub const CASE_RISER_M: f32 = 0.13;
pub const SCREEN_HALF_M: [f32; 2] = [1.35, 0.08];
pub const SCREEN_HEIGHT_M: f32 = 3.0;
/// The height of a case's glass.
const HOOD_M: f32 = 0.46;
const INLAY: [ProfilePoint; 3] = [(0.03, 0.0, Gilt, 0.6), (0.015, 0.015, Gilt, 1.0), (0.0, 0.0, Gilt, 0.6)];

/// One metre tall.
pub fn plinth() -> Levels {
    #[rustfmt::skip]
    const PROFILE: [ProfilePoint; 14] = [
        (0.07, 0.0, Black, 0.5), (0.07, 0.09, Black, 0.9), (0.062, 0.1, White, 0.8), (0.05, 0.1, White, 0.7),
        (0.05, 0.125, White, 1.0), (0.02, 0.15, Leaf, 0.7), (0.0, 0.175, Own, 0.6), (0.0, 0.7, Own, 1.0),
        (0.0, 0.87, Gilt, 0.5), (0.02, 0.9, White, 0.6), (0.03, 0.93, White, 0.6), (0.06, 0.955, White, 1.0),
        (0.06, 0.992, White, 1.0), (0.052, 1.0, White, 1.0),
    ];
    simplified(&PROFILE, &[0, 1, 6, 8, 13], 1, |profile| block([PLINTH_HALF_M; 2], profile))
}

/// A stump of a fluted column, one metre tall.
pub fn pedestal() -> Levels {
    const FOOT: [[f32; 2]; 5] = [[0.34, 0.07], [0.355, 0.11], [0.31, 0.15], [0.31, 0.18], [0.26, 0.21]];
    const CAP: [[f32; 2]; 5] = [[0.255, 0.86], [0.3, 0.92], [0.335, 0.95], [0.33, 0.998], [0.0, 1.0]];
    let flutes = |angle: f32, _| 1.0 - 0.06 * (10.0 * angle).sin().abs();
    let ring = |profile: &[[f32; 2]]| turned(profile, [48, 16], |_, _| 1.0).with(paint(White, 0.85));
    let step = block([0.36; 2], &[(0.0, 0.0, Black, 0.5), (0.0, 0.065, Black, 1.0), (-0.008, 0.075, Black, 1.0)]);
    let drum = turned(&[[0.275, 0.19], [0.27, 0.88]], [80, 1], flutes).with(paint(Own, 0.9));
    [Levels::rigid(step), ring(&FOOT), drum, ring(&CAP)].into_iter().collect()
}

/// Larger pictures get heavier frames.
pub fn frame_scale(half_size: [f32; 2]) -> f32 {
    0.6 + 0.32 * half_size[0].max(half_size[1])
}

pub fn picture_frame(half_size: [f32; 2]) -> Levels {
    #[rustfmt::skip]
    const PROFILE: [ProfilePoint; 8] = [
        (0.2, 0.0, Leaf, 0.3), (0.2, 0.1, Gilt, 0.8), (0.175, 0.135, Leaf, 1.0), (0.16, 0.125, Carving, 1.0),
        (0.06, 0.06, Leaf, 0.45), (0.045, 0.05, Gilt, 0.7), (0.015, 0.07, Leaf, 1.0), (-0.005, 0.03, Leaf, 0.4),
    ];
    let k = frame_scale(half_size);
    let profile = PROFILE.map(|(outset, z, material, ao)| (outset * k, z * k, material, ao));
    let [x, y] = half_size.map(|half| half + 0.12 * k);
    let bosses = [(-x, -y), (x, -y), (-x, y), (x, y), (0.0, y + 0.04 * k), (0.0, -y)]
        .map(|(x, y)| rosette(0.125 * k).moved(vec3(x, y, 0.115 * k)));
    let bosses = Levels::detail(bosses.into_iter().collect(), 0, |p| vec3(p.x, p.y, 0.0));
    [simplified(&profile, &[0, 2, 7], 2, |profile| frame(half_size, profile)), bosses].into_iter().collect()
}

/// A square of half size one: a canvas, or the shadow or glow on a wall.
pub fn sheet() -> Levels {
    Levels::rigid(shapes::quad(Vec3::zeros(), Vec3::x(), Vec3::y()).with(paint(Plaster, 1.0)))
}

fn on_legs(top: Mesh, leg: &[[f32; 2]], [x, z]: [f32; 2]) -> Levels {
    let spans = leg.len() - 1;
    let leg = turned(leg, [12, 2 * spans], |_, _| 1.0).with(paint(Gold, 0.6));
    let legs = [(-x, -z), (x, -z), (-x, z), (x, z)].map(|(x, z)| leg.clone().moved(vec3(x, 0.0, z)));
    legs.into_iter().chain([Levels::rigid(top)]).collect()
}

pub fn bench() -> Levels {
    #[rustfmt::skip]
    const SEAT: [ProfilePoint; 7] = [
        (-0.26, 0.3, Wood, 0.3), (0.0, 0.3, Wood, 0.5), (0.0, 0.36, Gilt, 1.0), (0.01, 0.38, Velvet, 0.6),
        (0.035, 0.43, Velvet, 1.0), (0.01, 0.48, Velvet, 1.0), (-0.08, 0.5, Velvet, 1.0),
    ];
    on_legs(block([0.85, 0.27], &SEAT), &[[0.02, 0.0], [0.05, 0.24], [0.035, 0.31]], [0.77, 0.2])
}

pub fn table() -> Levels {
    #[rustfmt::skip]
    const TOP: [ProfilePoint; 5] = [
        (-0.21, 0.74, Wood, 0.3), (0.0, 0.74, Gilt, 0.6), (0.0, 0.86, Verde, 0.8), (0.04, 0.87, Verde, 1.0),
        (0.04, TABLE_TOP_M, Verde, 1.0),
    ];
    on_legs(block([0.95, 0.22], &TOP), &[[0.018, 0.0], [0.058, 0.63], [0.035, 0.75]], [0.88, 0.16])
}

/// A square of red rope on four posts.
pub fn ropes() -> Levels {
    const HALF_M: f32 = 1.45;
    #[rustfmt::skip]
    const POST: [[f32; 2]; 9] = [
        [0.15, 0.0], [0.14, 0.025], [0.02, 0.06], [0.016, 0.4], [0.016, 0.79], [0.035, 0.83], [0.018, 0.86],
        [0.04, 0.9], [0.0, 0.94],
    ];
    let post = turned(&POST, [24, 16], |_, _| 1.0).with(paint(Gold, 0.9)).moved(vec3(HALF_M, 0.0, HALF_M));
    let sag = |t: f32| vec3(HALF_M * (2.0 * t - 1.0), 0.5 + 0.31 * (2.0 * t - 1.0).powi(2), HALF_M);
    let rope = swept([24, 8], sag, |_| Vec3::z(), circle(0.02)).with(paint(Velvet, 1.0));
    let side: Levels = [post, rope].into_iter().collect();
    (0..4).map(|quarter| side.clone().transformed(&rotation(Vec3::y(), quarter as f32 * FRAC_PI_2))).collect()
}

pub fn sconce() -> Levels {
    let stretched = |factors: Vec3| ball(1.0, 16).transformed(&scaling(factors));
    let plate = stretched(vec3(0.06, 0.22, 0.05)).with(paint(Gold, 0.8)).moved(vec3(0.0, -0.25, 0.02));
    let branch = |tip: Vec3| {
        let curve = |t: f32| {
            let reach = (FRAC_PI_2 * t).sin();
            vec3(tip.x * reach, -0.25 + (tip.y + 0.25) * t * t - 0.13 * (PI * t).sin(), tip.z * reach)
        };
        let arm = swept([12, 6], curve, |_| vec3(tip.z, 0.0, -tip.x), circle(0.012)).with(paint(Gold, 0.9));
        let candle = Levels::detail(bar(tip + Vec3::y() * 0.05, vec3(0.013, 0.06, 0.013), White), 1, |_| tip);
        [arm, candle, stretched(vec3(0.022, 0.048, 0.022)).with(paint(Bulb, 1.0)).moved(tip + Vec3::y() * 0.15)]
    };
    let tips = [vec3(-0.15, 0.0, 0.2), vec3(0.0, 0.1, 0.26), vec3(0.15, 0.0, 0.2)];
    tips.into_iter().flat_map(branch).chain([plate]).collect()
}

/// A wall cabinet whose shelves are lit from within.
pub fn cabinet() -> Levels {
    #[rustfmt::skip]
    const BASE: [ProfilePoint; 6] = [
        (0.07, 0.0, Black, 0.5), (0.07, 0.1, Gilt, 0.9), (0.04, 0.15, Wood, 0.7), (0.04, 0.64, Gilt, 0.8),
        (0.07, 0.69, Wood, 1.0), (0.07, CABINET_SHELVES_M[0], Wood, 1.0),
    ];
    #[rustfmt::skip]
    const CROWN: [ProfilePoint; 5] = [
        (-0.15, 2.37, Wood, 0.6), (0.04, 2.37, Wood, 0.7), (0.04, 2.45, Gilt, 0.9), (0.1, 2.53, Wood, 1.0),
        (0.1, 2.56, Wood, 1.0),
    ];
    let x = CABINET_HALF_WIDTH_M;
    let middle = Vec3::z() * 0.26;
    let back = |y: f32| {
        let corner = |x: f32, rise: f32| vec3(x, y + rise, 0.11);
        face([corner(-x, 0.0), corner(x, 0.0), corner(x, 0.33), corner(-x, 0.33)], Lining, [0.35, 1.0])
    };
    let side = |sign: f32| bar(middle + vec3(sign * (x + 0.01), 1.55, 0.0), vec3(0.025, 0.84, 0.19), Wood);
    let shelves =
        CABINET_SHELVES_M[1..].iter().map(|y| bar(middle + Vec3::y() * (y - 0.011), vec3(x, 0.011, 0.15), Gilt));
    let carcass =
        [block([x, 0.16], &BASE).moved(middle), block([x, 0.16], &CROWN).moved(middle), side(-1.0), side(1.0)];
    let inlays = [-0.45, 0.45].map(|x| frame([0.33, 0.14], &INLAY).moved(vec3(x, 0.4, 0.46)));
    [
        Levels::rigid(carcass.into_iter().chain(shelves).chain(CABINET_SHELVES_M.map(back)).collect()),
        Levels::detail(inlays.into_iter().collect(), 1, |p| vec3(p.x, p.y, 0.455)),
    ]
    .into_iter()
    .collect()
}

/// A free-standing case with a velvet riser, under a brass frame.
pub fn case() -> Levels {
    #[rustfmt::skip]
    const BASE: [ProfilePoint; 7] = [
        (0.04, 0.0, Black, 0.5), (0.04, 0.1, Gilt, 0.9), (0.0, 0.15, Wood, 0.7), (0.0, 0.76, Gilt, 0.7),
        (0.04, 0.82, Wood, 1.0), (0.04, CASE_TOP_M, Wood, 1.0), (0.0, CASE_TOP_M, Velvet, 1.0),
    ];
    const ROD_M: f32 = 0.008;
    let [x, z] = CASE_HALF_M;
    let riser = [(0.0, CASE_TOP_M, Velvet, 0.6), (0.0, CASE_TOP_M + CASE_RISER_M, Velvet, 1.0)];
    let top = CASE_TOP_M + HOOD_M;
    let rods = [-1.0, 1.0].into_iter().flat_map(|side: f32| {
        let upright = |x: f32| bar(vec3(x, top - HOOD_M / 2.0, side * z), vec3(ROD_M, HOOD_M / 2.0, ROD_M), Gold);
        let along = bar(vec3(0.0, top, side * z), vec3(x + ROD_M, ROD_M, ROD_M), Gold);
        [upright(-x), upright(x), along, bar(vec3(side * x, top, 0.0), vec3(ROD_M, ROD_M, z), Gold)]
    });
    let solid = [block(CASE_HALF_M, &BASE), block([x - 0.03, 0.11], &riser)];
    let hood = Levels::detail(rods.collect(), 1, |p| vec3(p.x, CASE_TOP_M - 0.01, p.z));
    let panel = |half_width: f32, at: Vec3, yaw: f32| {
        frame([half_width, 0.19], &INLAY).moved(at + Vec3::y() * 0.455).transformed(&rotation(Vec3::y(), yaw))
    };
    let long = [0.0, PI].map(|yaw| [-0.54, 0.0, 0.54].map(|along| panel(0.19, vec3(along, 0.0, z), yaw)));
    let ends = [-FRAC_PI_2, FRAC_PI_2].map(|yaw| panel(0.24, Vec3::z() * x, yaw));
    let panels =
        Levels::detail(long.into_iter().flatten().chain(ends).collect(), 1, |p| vec3(0.9 * p.x, p.y, 0.9 * p.z));
    [Levels::rigid(solid.into_iter().collect()), hood, panels].into_iter().collect()
}

pub fn case_glass() -> Levels {
    let [x, z] = CASE_HALF_M;
    let hood = bar(Vec3::y() * (CASE_TOP_M + HOOD_M / 2.0), vec3(x, HOOD_M / 2.0, z), Plaster);
    Levels::rigid(hood.subset(|_, [a, b, c]| (b - a).cross(&(c - a)).normalize().y > -0.5))
}

/// A free-standing wall for pictures, hung with the room's silk on both sides.
pub fn screen() -> Levels {
    #[rustfmt::skip]
    const FOOT: [ProfilePoint; 5] = [
        (0.09, 0.0, Verde, 0.5), (0.09, 0.2, Gilt, 0.9), (0.03, 0.26, Plaster, 0.7), (0.03, 0.5, Gilt, 0.9),
        (0.0, 0.56, Gilt, 0.8),
    ];
    #[rustfmt::skip]
    const CAP: [ProfilePoint; 5] = [
        (0.0, SCREEN_HEIGHT_M - 0.07, Gilt, 0.6), (0.04, SCREEN_HEIGHT_M, Plaster, 0.5), (0.1, 3.03, Plaster, 0.9),
        (0.1, 3.07, Gilt, 1.0), (0.14, 3.13, Plaster, 1.0),
    ];
    let [x, z] = SCREEN_HALF_M;
    let side = |yaw: f32| {
        let end = bar(vec3(x - 0.02, 1.75, 0.0), vec3(0.045, 1.25, z + 0.02), Plaster);
        let silk = silk([-x, x], [0.5, SCREEN_HEIGHT_M], 1.0).moved(Vec3::z() * z);
        [silk, end].map(|mesh| mesh.transformed(&rotation(Vec3::y(), yaw)))
    };
    let trim = [block(SCREEN_HALF_M, &FOOT), block(SCREEN_HALF_M, &CAP)];
    Levels::rigid([0.0, PI].into_iter().flat_map(side).chain(trim).collect())
}
