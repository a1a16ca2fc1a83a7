//! Recipes for plaster, masonry and carved stucco. Each is painted in layers, from the deepest up.

use std::f32::consts::{PI, TAU};

use super::palette::{CLAY, COBALT, LIME};
use super::{Grain, Piece, Texel, TexturePoint, band, inside, rounded};
use crate::geometry::math::{Vec3, mix, smoothstep, vec2, vec3};

/// What is left of the paint in the hollows of a carving.
const OLD_RED: Vec3 = vec3(0.24, 0.13, 0.085);

fn lime(point: &TexturePoint) -> Vec3 {
    LIME * (1.0 + 0.13 * point.grain.broad + 0.06 * point.grain.fine + 0.04 * point.speck())
}

/// The vine, `depth_m` high over a ground that has kept some of its `paint`.
fn carving(point: &TexturePoint, relief: f32, depth_m: f32, paint: Vec3) -> Texel {
    let ground = mix(lime(point) * 0.45, paint, smoothstep(-0.5, 0.2, point.grain.medium));
    let height_m = depth_m * relief + 0.0004 * point.grain.fine;
    Texel::matte(mix(ground, lime(point), smoothstep(0.05, 0.4, relief)), height_m)
}

/// A factor on the albedo of whole walls: blotches of damp, and the streaks that rain leaves.
pub fn stains(point: &TexturePoint) -> Texel {
    let Grain { broad, medium, streak, .. } = point.grain;
    let dirt = smoothstep(-0.3, 0.9, 0.7 * broad + 0.9 * streak + 0.3 * medium);
    Texel::matte(mix(Vec3::repeat(1.0), vec3(0.46, 0.43, 0.38), dirt), 0.0)
}

/// Trowelled lime, cracked, and here and there fallen from the bricks.
pub fn plaster(point: &TexturePoint) -> Texel {
    let Grain { broad, medium, fine, streak } = point.grain;
    let crack = smoothstep(0.02, 0.0, (broad + 0.12 * fine - 0.1).abs()) * smoothstep(0.1, 0.5, medium);
    let coat = lime(point) * (1.0 + 0.1 * streak + 0.08 * medium - 0.5 * crack);
    let fallen = smoothstep(0.72, 0.76, broad + 0.25 * medium + 0.08 * fine);
    Texel::new(coat, 0.006 * medium + 0.0012 * fine - 0.002 * crack, 0.25).under(fallen, || {
        let brick = Piece::bonded(point.uv, [10.0, 32.0]);
        let face = smoothstep(0.004, 0.012, brick.to_joint_m(vec2(0.24, 0.075)));
        Texel::matte(mix(LIME * 0.55, CLAY * (0.7 + 0.6 * brick.random(1)), face), 0.005 * face - 0.012)
    })
}

/// Sandstone blocks of 0.6 by 0.3, with worn edges.
pub fn ashlar(point: &TexturePoint) -> Texel {
    let block = Piece::bonded(point.uv, [4.0, 8.0]);
    let Grain { medium, fine, .. } = point.grain_at(point.uv + vec2(block.random(1), block.random(2)));
    let face = smoothstep(0.0, 0.018, block.to_joint_m(vec2(0.6, 0.3)) + 0.008 * fine);
    let stone = mix(vec3(0.46, 0.37, 0.27), vec3(0.62, 0.55, 0.44), block.random(5));
    let albedo = stone * (1.0 + 0.2 * medium + 0.12 * fine + 0.08 * point.speck()) * (0.5 + 0.5 * face);
    Texel::matte(albedo, 0.01 * face + 0.012 * block.tilt() + 0.004 * medium + 0.002 * fine)
}

pub fn arabesque(point: &TexturePoint) -> Texel {
    carving(point, point.vine.height(point.uv, 1.0), 0.012, OLD_RED)
}

/// A net of lobed lozenges, each with a sprig of the vine.
pub fn sebka(point: &TexturePoint) -> Texel {
    let q = Piece::at(point.uv, [3.0, 2.0]).offset.abs() * 2.0;
    let to_rib = q.x + q.y - 1.0 + 0.1 * (TAU * (q.x - q.y)).sin();
    let rib = rounded(to_rib / 0.17) - 0.3 * rounded(to_rib / 0.045);
    let sprig = point.vine.height(point.uv.component_mul(&vec2(3.0, 2.0)), 1.0);
    let paint = if to_rib < 0.0 { mix(COBALT, LIME, 0.1) } else { OLD_RED };
    carving(point, sprig, 0.011, paint)
        .under(smoothstep(0.17, 0.14, to_rib.abs()), || Texel::matte(lime(point) * 1.08, 0.014 + 0.02 * rib))
}

/// A frieze of shafts and loops on a blue ground, after the manner of Kufic lettering. It spells nothing.
pub fn script(point: &TexturePoint) -> Texel {
    let letter = Piece::at(point.uv, [18.0, 1.0]);
    let p = vec2(letter.offset.x / 4.5, point.uv.y);
    let top = if letter.random(1) < 0.55 { 0.8 } else { 0.36 + 0.2 * letter.random(2) };
    let serif = 0.035 * smoothstep(top - 0.14, top, p.y);
    let shaft = ((p.x + 0.05 - serif).abs() - 0.028 - serif).max(p.y - top).max(0.2 - p.y);
    let ring = ((p - vec2(0.02, 0.34)).norm() - 0.062).abs() - 0.022 + f32::from(letter.random(3) < 0.5);
    let line = (p.y - 0.23).abs() - 0.03 + f32::from(letter.random(4) < 0.2);
    let stroke = smoothstep(0.008, -0.012, shaft.min(ring).min(line));
    let fillet = rounded(((p.y - 0.5).abs() - 0.44) / 0.06);
    carving(point, 0.4 * point.vine.height(vec2(4.0 * point.uv.x, p.y), 1.0), 0.012, COBALT)
        .under(stroke, || Texel::matte(lime(point) * 1.1, 0.014))
        .under(fillet.ceil(), || Texel::matte(lime(point), 0.008 + 0.012 * fillet))
}

/// The band round an arch: flutes across it, and a row of beads along its outer edge, at v = 1.
pub fn fluted(point: &TexturePoint) -> Texel {
    let flute = (PI * 5.0 * point.uv.x).sin().abs();
    let bead = rounded(vec2(Piece::at(point.uv, [10.0, 1.0]).offset.x * 2.1, (point.uv.y - 0.8) / 0.08).norm());
    carving(point, flute.sqrt(), 0.016, OLD_RED)
        .under(inside(0.62 - point.uv.y), || Texel::matte(lime(point), 0.02))
        .under(band(point.uv.y, 0.71, 0.89), || carving(point, bead, 0.016, OLD_RED))
}
