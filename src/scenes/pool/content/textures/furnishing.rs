//! Recipes for wood, cloth and wax.

use std::f32::consts::TAU;

use super::palette::{CEDAR, IVORY, OCHRE};
use super::{Piece, Texel, TexturePoint, band, inside, rounded};
use crate::geometry::math::{Vec3, mix, smoothstep, vec2, vec3};

const MADDER: Vec3 = vec3(0.26, 0.02, 0.018);
const INDIGO: Vec3 = vec3(0.012, 0.022, 0.07);
const STUD: Vec3 = vec3(0.8, 0.52, 0.2);

fn cedar(point: &TexturePoint) -> Vec3 {
    CEDAR * (1.0 + 0.6 * point.grain.streak + 0.25 * point.grain.broad + 0.1 * point.speck())
}

pub fn wood(point: &TexturePoint) -> Texel {
    let plank = Piece::at(point.uv, [6.0, 1.0]);
    let face = smoothstep(0.5, 0.44, plank.offset.x.abs());
    Texel::new(cedar(point) * (0.7 + 0.6 * plank.random(1)), 0.005 * face + 0.0012 * point.grain.streak, 0.35)
}

/// For doors and ceilings: moulded ribs that interlace, painted panels between them, and brass studs.
pub fn panelling(point: &TexturePoint) -> Texel {
    let to_rib = point.star.distance(point.uv, 1.0);
    let panel = mix(cedar(point), point.star.cell(point.uv, 1.0).glaze * 0.4, 0.3);
    let rib = rounded(to_rib / 0.024) - 0.25 * rounded(to_rib / 0.006);
    let stud = rounded(Piece::at(point.uv.add_scalar(0.25), [2.0; 2]).offset.norm() / 0.06);
    Texel::new(panel, 0.003 * point.vine.height(point.uv, 0.25), 0.3)
        .under(smoothstep(0.026, 0.022, to_rib), || Texel::new(cedar(point) * 1.7, 0.006 + 0.014 * rib, 0.5))
        .under(stud.ceil(), || Texel { metal: 1.0, ..Texel::new(STUD, 0.01 + 0.025 * stud, 0.7) })
}

/// Wood of the given relief, with the light of a room in its gaps.
fn lattice(point: &TexturePoint, relief: f32, depth_m: f32) -> Texel {
    let solid = smoothstep(0.0, 0.35, relief);
    Texel { alpha: 1.0 - solid, ..Texel::new(cedar(point) * solid, depth_m * relief, 0.45 * solid) }
}

/// Turned bobbins, pegged together on the diagonal.
pub fn mashrabiya(point: &TexturePoint) -> Texel {
    let p = Piece::at(vec2(point.uv.x + point.uv.y, point.uv.x - point.uv.y), [3.0; 2]).offset.abs();
    let spindle = 0.085 + 0.035 * (2.0 * TAU * p.max()).cos();
    lattice(point, rounded(p.norm() / 0.25).max(0.6 * rounded(p.min() / spindle)), 0.016)
}

/// The great lattice of the portal.
pub fn screen(point: &TexturePoint) -> Texel {
    let bars = rounded(point.star.distance(point.uv, 1.0) / 0.034);
    lattice(point, bars.max(0.6 * point.vine.height(point.uv, 0.5).powi(4)), 0.02)
}

/// Pale, so that the tint dyes it, with the vine in gold thread.
pub fn brocade(point: &TexturePoint) -> Texel {
    let thread = smoothstep(0.3, 0.6, point.vine.height(point.uv, 1.0));
    let albedo = mix(Vec3::repeat(0.5), vec3(1.0, 1.0, 0.7), thread) * (1.0 + 0.15 * point.speck());
    Texel::new(albedo, 0.001 * thread + 0.003 * point.grain.broad, 0.1 + 0.35 * thread)
}

/// A knotted rug: a medallion on a red field, inside three borders.
pub fn rug(point: &TexturePoint) -> Texel {
    let p = point.uv.add_scalar(-0.5).component_mul(&vec2(1.4, 2.0));
    let to_edge = (vec2(0.7, 1.0) - p.abs()).min();
    let figured = |ground: Vec3, figure: Vec3, period: f32| {
        mix(ground, figure, smoothstep(0.35, 0.6, point.vine.height(p, period)))
    };
    let medallion = p.x.abs() / 0.36 + p.y.abs() / 0.55 + 0.05 * (14.0 * p.y.atan2(p.x)).cos();
    let mut wool = figured(MADDER, OCHRE * 0.5, 0.45);
    wool = mix(wool, figured(INDIGO, IVORY * 0.6, 0.3), inside(medallion - 1.0));
    wool = mix(wool, IVORY * 0.6, band(medallion, 0.95, 1.02) + band(to_edge, 0.2, 0.22));
    wool = mix(wool, figured(INDIGO, MADDER * 1.5, 0.26), inside(to_edge - 0.2));
    wool = mix(wool, OCHRE * 0.6, band(to_edge, 0.03, 0.06));
    let pile = 1.0 + 0.25 * point.speck() + 0.2 * point.grain.broad;
    Texel::new(wool * pile, 0.0005 * point.speck() + 0.004 * point.grain.broad, 0.0)
}

/// Whatever is plain, and may glow evenly.
pub fn wax(point: &TexturePoint) -> Texel {
    Texel { alpha: 1.0, ..Texel::new(Vec3::repeat(0.75), 0.002 * point.grain.streak, 0.5) }
}
