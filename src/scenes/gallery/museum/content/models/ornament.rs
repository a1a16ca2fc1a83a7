//! Carved and hung ornament: rosettes, pilasters and chandeliers.

use std::f32::consts::{PI, TAU};

use super::levels::Levels;
use super::material::MaterialId::*;
use super::material::paint;
use super::mouldings::{ProfilePoint, bar, block, simplified, sweep};
use super::surfaces::{ball, circle, swept, turned};
use crate::geometry::math::{Vec3, mix, rotation, scaling, vec2, vec3};
use crate::geometry::mesh::Mesh;
use crate::geometry::shapes;

/// From a pilaster's wall to its face.
pub const PILASTER_DEPTH_M: f32 = 0.13;

/// A gilt flower on z = 0: two whorls of eight cupped petals round a boss.
pub fn rosette(radius: f32) -> Mesh {
    const PETALS: usize = 8;
    /// From a petal's root to its tip: the reach, half the width and the height, as shares of its length.
    const PETAL: [[f32; 3]; 4] = [[0.15, 0.05, 0.02], [0.55, 0.22, 0.1], [0.84, 0.2, 0.24], [1.05, 0.02, 0.17]];
    /// Each whorl's length and height, as shares of the radius, and its turn in petals.
    const WHORLS: [[f32; 3]; 2] = [[1.0, 0.0, 0.0], [0.6, 0.2, 0.5]];
    const CUPPING: f32 = 0.55;
    let petal = shapes::surface(2, 3, |u, v| {
        let [reach, half_width, height] = PETAL[(3.0 * v).round() as usize];
        let across = (2.0 * u - 1.0) * half_width;
        vec3(across, reach, height + CUPPING * across.abs())
    });
    let petal = petal.with(|vertex| paint(Leaf, 0.25 + 0.45 * vertex.uv.y + 0.6 * (vertex.uv.x - 0.5).abs())(vertex));
    let whorl = |[length, height, turn]: [f32; 3]| -> Mesh {
        let placed = petal.clone().transformed(&scaling(Vec3::repeat(length))).moved(Vec3::z() * height);
        let round = |i: usize| rotation(Vec3::z(), TAU * (i as f32 + turn) / PETALS as f32);
        (0..PETALS).map(|i| placed.clone().transformed(&round(i))).collect()
    };
    let boss = shapes::surface(PETALS, 2, |u, v| {
        let (rise, reach) = (0.49 * PI * v).sin_cos();
        vec3((TAU * u).cos() * reach, (TAU * u).sin() * reach, 1.3 + rise) * 0.2
    });
    let flower: Mesh = WHORLS.map(whorl).into_iter().chain([boss.with(paint(Leaf, 1.0))]).collect();
    flower.transformed(&scaling(Vec3::repeat(radius)))
}

/// The leaves of a Corinthian capital: tiers of eight that rise along its bell, and curl over at their tips.
pub fn acanthus() -> Levels {
    const LEAVES: usize = 8;
    /// Each tier's foot and top, its radius at the curl, and its turn in leaves.
    const TIERS: [[f32; 4]; 3] = [[4.37, 4.57, 0.32, 0.0], [4.42, 4.73, 0.345, 0.5], [4.58, 4.865, 0.41, 0.0]];
    const BELL_RADIUS_M: f32 = 0.25;
    const CURL_M: f32 = 0.04;
    const HALF_WIDTH_M: f32 = 0.095;
    /// The share of a leaf that is straight.
    const STALK: f32 = 0.625;
    let tier = |[foot, top, radius, turn]: [f32; 4]| -> Levels {
        let midrib = |t: f32| {
            let rise = (t / STALK).min(1.0);
            let (sin, cos) = (1.1 * PI * (t - STALK).max(0.0) / (1.0 - STALK)).sin_cos();
            let reach = mix(BELL_RADIUS_M, radius, rise * rise) + CURL_M * (1.0 - cos);
            vec3(reach, mix(foot, top - CURL_M, rise) + CURL_M * sin, 0.0)
        };
        let section = |angle: f32, t: f32| {
            let lobes = 0.78 + 0.22 * (8.0 * TAU * t).cos();
            let half_width = HALF_WIDTH_M * (1.02 - t.powi(4)) * lobes;
            vec2(half_width * angle.cos(), 0.014 * angle.sin())
        };
        let leaf = swept([16, 8], midrib, |_| Vec3::z(), section)
            .with(|vertex| paint(Leaf, (0.3 + vertex.uv.y).min(1.0))(vertex));
        let round = |i: usize| rotation(Vec3::y(), TAU * (i as f32 + turn) / LEAVES as f32);
        (0..LEAVES).map(|i| leaf.clone().transformed(&round(i))).collect()
    };
    TIERS.map(tier).into_iter().collect::<Levels>().until(1, |p| vec3(0.5 * p.x, p.y, 0.5 * p.z))
}

/// A fluted pilaster on the wall z = 0, from the floor to the cornice.
pub fn pilaster() -> Levels {
    const HALF_M: [f32; 2] = [0.2, PILASTER_DEPTH_M];
    const SHAFT_M: [f32; 2] = [1.24, 4.5];
    const FLUTES: usize = 5;
    #[rustfmt::skip]
    const PEDESTAL: [ProfilePoint; 9] = [
        (0.07, 0.0, Verde, 0.5), (0.07, 0.21, Plaster, 0.9), (0.03, 0.26, Plaster, 0.75), (0.03, 0.92, Plaster, 0.6),
        (0.07, 0.98, Plaster, 1.0), (0.07, 1.04, Plaster, 1.0), (0.03, 1.06, Gilt, 0.7), (0.04, 1.16, Plaster, 0.9),
        (0.0, SHAFT_M[0], Plaster, 0.8),
    ];
    #[rustfmt::skip]
    const CAPITAL: [ProfilePoint; 7] = [
        (0.0, SHAFT_M[1], Gilt, 0.6), (0.03, 4.55, Gilt, 0.9), (0.0, 4.57, Carving, 0.6), (0.06, 4.82, Leaf, 0.8),
        (0.1, 4.86, Plaster, 0.6), (0.1, 4.93, Plaster, 1.0), (0.12, 5.0, Plaster, 1.0),
    ];
    let shaft = |flutes: usize, depth_m: f32| {
        let pitch = 2.0 * HALF_M[0] / (flutes as f32 + 0.4);
        let flute = |i: usize| {
            let x = (i as f32 - 0.5 * (flutes as f32 - 1.0)) * pitch;
            [(-0.38, 0.0), (-0.2, 1.0), (0.2, 1.0), (0.38, 0.0)]
                .map(|(dx, z)| (x + dx * pitch, HALF_M[1] - z * depth_m))
        };
        let [left, right] = [-HALF_M[0], HALF_M[0]].map(|x| [(x, 0.0), (x, HALF_M[1])]);
        let plan: Vec<_> = left.into_iter().chain((0..flutes).flat_map(flute)).chain(right.into_iter().rev()).collect();
        let profile = SHAFT_M.map(|y| (0.0, y, Plaster, 1.0));
        let in_flute = |z: f32| z > 0.0 && z < HALF_M[1] - 1e-3;
        sweep(&profile, |_, y| plan.iter().map(|&(x, z)| vec3(x, y, z)).collect())
            .with(|vertex| vertex.data.y = if in_flute(vertex.position.z) { 0.5 } else { 1.0 })
    };
    let mut fluted = Levels::flat(|level| shaft(if level <= 1 { FLUTES } else { 0 }, 0.028));
    fluted.0[1].morphed = shaft(FLUTES, 0.0);
    let volutes = [-0.21, 0.21].map(|x| rosette(0.085).moved(vec3(x, 4.78, HALF_M[1] + 0.06)));
    [
        fluted,
        simplified(&PEDESTAL, &[0, 1, 8], 1, |profile| block(HALF_M, profile)),
        simplified(&CAPITAL, &[0, 4, 6], 1, |profile| block(HALF_M, profile)),
        Levels::detail(volutes.into_iter().collect(), 0, |p| vec3(p.x * 0.6, p.y, HALF_M[1])),
    ]
    .into_iter()
    .collect()
}

/// Two tiers of candles over a basket of crystal drops. It hangs by a rod that ends at `ROD_M` above its origin.
pub fn chandelier() -> Levels {
    const ROD_M: f32 = 3.7;
    /// Each tier's arms, radius and height.
    const TIERS: [(usize, f32, f32); 2] = [(10, 0.78, 0.1), (5, 0.45, 0.52)];
    const STRINGS: usize = 20;
    const DROPS: usize = 14;
    #[rustfmt::skip]
    const STEM: [[f32; 2]; 9] = [
        [0.0, -0.42], [0.06, -0.34], [0.025, -0.24], [0.13, -0.06], [0.035, 0.12], [0.08, 0.42], [0.025, 0.7],
        [0.16, 1.2], [0.012, 1.3],
    ];
    let round = |i: usize, count: usize| rotation(Vec3::y(), TAU * (i as f32 + 0.5) / count as f32);
    let tier = |(arms, radius, height): (usize, f32, f32)| {
        let curve =
            |t: f32| vec3(radius * (0.5 * PI * t).sin(), height - 0.1 + 0.1 * t - 0.16 * (PI * t * t).sin(), 0.0);
        let tip = vec3(radius, height, 0.0);
        let arm = swept([12, 6], curve, |_| Vec3::z(), circle(0.014)).with(paint(Gold, 0.9));
        let candle = Levels::detail(bar(tip + Vec3::y() * 0.08, vec3(0.012, 0.08, 0.012), White), 1, |_| tip);
        let oval = |radii: Vec3| ball(1.0, 8).transformed(&scaling(radii));
        let pan = oval(vec3(0.06, 0.014, 0.06)).with(paint(Gold, 1.0)).moved(tip);
        let flame = oval(vec3(0.016, 0.036, 0.016)).with(paint(Bulb, 1.0)).moved(tip + Vec3::y() * 0.195);
        let branch: Levels = [arm, candle, pan.until(0, |_| tip), flame].into_iter().collect();
        (0..arms).map(move |i| branch.clone().transformed(&round(i, arms)))
    };
    // A string falls from the crown to a hoop, and from there sags to the foot of the stem.
    let drop = |i: usize| {
        let t = i as f32 / (DROPS - 1) as f32;
        let [radius, y] = match t < 0.6 {
            true => [mix(0.16, 0.58, (t / 0.6).powi(2)), mix(1.14, -0.1, t / 0.6)],
            false => [0.58 * (3.6 * (t - 0.6)).cos(), -0.1 - 0.46 * (3.6 * (t - 0.6)).sin()],
        };
        let crystal = shapes::lathe(&[[0.0, -0.045], [0.021, -0.012], [0.0, 0.04]], 3).faceted();
        crystal.transformed(&rotation(Vec3::y(), 2.4 * i as f32)).moved(vec3(radius, y, 0.0)).with(paint(Crystal, 1.0))
    };
    let string: Mesh = (0..DROPS).map(drop).collect();
    let strings =
        |odd: usize| (odd..STRINGS).step_by(2).map(|i| string.clone().transformed(&round(i, STRINGS))).collect();
    let drops = [0, 1].map(|odd| Levels::detail(strings(odd), odd, |p| Vec3::y() * p.y.clamp(-0.3, 1.2)));
    let ring = |t: f32| vec3((TAU * t).cos(), 0.0, (TAU * t).sin());
    let hoop = swept([32, 6], |t| ring(t) * 0.58 - Vec3::y() * 0.08, ring, circle(0.022)).with(paint(Gold, 1.0));
    let rod = Levels::rigid(bar(Vec3::y() * 0.5 * (1.25 + ROD_M), vec3(0.012, 0.5 * (ROD_M - 1.25), 0.012), Bronze));
    let stem = turned(&STEM, [12, 16], |_, _| 1.0).with(paint(Gold, 0.8));
    let [lower, upper] = TIERS.map(|arms| tier(arms).collect::<Levels>());
    [lower, upper.until(2, |p| Vec3::y() * p.y)].into_iter().chain(drops).chain([hoop, rod, stem]).collect()
}
