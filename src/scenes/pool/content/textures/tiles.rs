//! Recipes for fired clay: cut tile, mosaic, roofs and pots.

use std::f32::consts::{PI, TAU};

use super::palette::{CLAY, COBALT, INK, IVORY, OCHRE, TEAL};
use super::{Grain, Piece, Texel, TexturePoint, band, inside};
use crate::geometry::math::{Vec3, mix, smoothstep, vec2, vec3};
use crate::geometry::noise::{random, voronoi};

const GROUT: Vec3 = vec3(0.25, 0.22, 0.18);
const BOTTLE_GREEN: Vec3 = vec3(0.015, 0.13, 0.075);

/// A piece of glazed tile. Its glaze is thicker or thinner by `chance`, and has chipped off in places.
fn glazed(point: &TexturePoint, glaze: Vec3, chance: f32, to_joint_m: f32, tilt_m: f32) -> Texel {
    let Grain { medium, fine, broad, .. } = point.grain;
    let face = smoothstep(0.0005, 0.002, to_joint_m);
    let chip = smoothstep(0.62, 0.7, fine + 0.35 * broad - 40.0 * to_joint_m);
    let pillow = 0.0012 * smoothstep(0.0, 0.007, to_joint_m);
    let color = mix(glaze * (0.6 + 0.8 * chance) * (1.0 + 0.2 * fine), CLAY, chip);
    let height_m = pillow + face * tilt_m + 0.0005 * medium - 0.0008 * chip;
    Texel::new(mix(GROUT, color, face), height_m, 0.88 * face * (1.0 - chip))
}

/// Stars of cut tile between ivory straps.
pub fn zellige(point: &TexturePoint) -> Texel {
    const PERIOD: f32 = 0.5;
    const STRAP: f32 = 0.018;
    let to_line = point.star.distance(point.uv, PERIOD);
    let to_joint_m = (to_line - STRAP).abs() * PERIOD * 0.9;
    if to_line < STRAP {
        return glazed(point, IVORY, 0.4 + 0.2 * point.grain.medium, to_joint_m, 0.0);
    }
    let cell = point.star.cell(point.uv, PERIOD);
    let repeat = Piece::at(point.uv.add_scalar(0.5 * PERIOD), [2.0; 2]);
    let chance = |salt: u32| random(cell.number as i32, repeat.index[0] + 2 * repeat.index[1], salt);
    let warp = point.grain_at(point.uv * 0.5 + vec2(chance(2), chance(3))).broad;
    glazed(point, cell.glaze, chance(1), to_joint_m, 0.0016 * warp)
}

/// Small squares on their points, in bands of colour.
pub fn checker(point: &TexturePoint) -> Texel {
    const ACROSS: f32 = 10.0;
    let p = vec2(point.uv.x + point.uv.y, point.uv.x - point.uv.y + 1.0) * ACROSS;
    let [i, j] = [p.x as i32, p.y as i32];
    let index = [(i + j).rem_euclid(2 * ACROSS as i32), (i - j).rem_euclid(2 * ACROSS as i32)];
    let piece = Piece { index, offset: p.map(|x| x.fract() - 0.5) };
    let glaze = [BOTTLE_GREEN, IVORY, TEAL, IVORY, INK, OCHRE, INK, IVORY, COBALT, IVORY][index[1] as usize % 10];
    glazed(point, glaze, piece.random(1), piece.to_joint_m(vec2(0.064, 0.064)), 0.003 * piece.tilt())
}

/// Stepped merlons, dark and light in turn, between two fillets.
pub fn border(point: &TexturePoint) -> Texel {
    let piece = Piece::at(point.uv, [32.0, 8.0]);
    let [column, row] = piece.index;
    let glaze = match row {
        0 | 7 => BOTTLE_GREEN,
        _ if row - 1 <= (column % 8 - 4).abs() => INK,
        _ => IVORY,
    };
    glazed(point, glaze, piece.random(1), piece.to_joint_m(vec2(0.03, 0.03)), 0.001 * piece.tilt())
}

/// The basin's bottom: a great star in tesserae, dulled by silt.
pub fn mosaic(point: &TexturePoint) -> Texel {
    const TESSERAE: f32 = 64.0;
    let piece = Piece::at(point.uv, [TESSERAE; 2]);
    let center = point.uv - piece.offset / TESSERAE;
    let aqua = mix(vec3(0.08, 0.3, 0.36), vec3(0.24, 0.5, 0.5), piece.random(20));
    let on_strap = point.star.distance(center, 1.0) < 0.013;
    let color = if on_strap { IVORY } else { mix(aqua, point.star.cell(center, 1.0).glaze, 0.65) };
    let face = smoothstep(0.5, 0.36, piece.offset.abs().max());
    let albedo = mix(GROUT * 0.5, color * (0.7 + 0.6 * piece.random(21)), face);
    let silt = 0.6 * smoothstep(0.1, 0.8, point.grain.broad + 0.3 * point.grain.fine);
    Texel::new(mix(albedo, vec3(0.1, 0.13, 0.07), silt), 0.002 * face + 0.005 * piece.tilt(), 0.6)
}

pub fn dome(point: &TexturePoint) -> Texel {
    let to_lattice = (Piece::at(point.uv, [4.0, 4.0]).offset.abs().sum() - 0.5).abs();
    let glaze = mix(vec3(0.03, 0.33, 0.38), COBALT, smoothstep(0.3, 0.32, to_lattice));
    let tile = Piece::bonded(point.uv, [32.0, 32.0]);
    let albedo = mix(glaze, IVORY, smoothstep(0.05, 0.035, to_lattice)) * (0.65 + 0.6 * tile.random(1));
    Texel::new(albedo, 0.012 * tile.tilt(), 0.75)
}

/// Green barrel tiles, of which some have lost their glaze.
pub fn roof(point: &TexturePoint) -> Texel {
    let tile = Piece::at(point.uv, [10.0, 8.0]);
    let bare = smoothstep(0.75, 0.95, tile.random(31) + 0.3 * point.grain.fine);
    let albedo = mix(mix(vec3(0.02, 0.09, 0.07), vec3(0.07, 0.2, 0.13), tile.random(30)), CLAY * 0.6, bare);
    let barrel = (PI * tile.offset.x).cos();
    let under_the_next = smoothstep(0.25, 0.45, tile.offset.y);
    let height_m = 0.07 * barrel - 0.025 * tile.offset.y + 0.07 * tile.tilt();
    let gloss = mix(0.3, 0.6, tile.random(32)) * (1.0 - 0.7 * bare) * (1.0 - under_the_next);
    Texel::new(albedo * (0.3 + 0.7 * barrel) * (1.0 - 0.7 * under_the_next), height_m, gloss)
}

/// A painted jar, from its bare foot at v = 0 to its lip. The glaze has run, and is crazed all over.
pub fn pottery(point: &TexturePoint) -> Texel {
    let Grain { broad, medium, fine, streak } = point.grain;
    let v = point.uv.y;
    let scrolls = smoothstep(0.1, 0.45, point.vine.height(vec2(point.uv.x, (v - 0.52) * 1.45), 0.5));
    let petal = Piece::at(point.uv, [12.0, 1.0]).offset.x;
    let gadroon = inside(vec2(petal * 0.11, (v - 0.26).max(0.0)).norm() - 0.042) * inside(0.13 - v);
    let zigzag = band(v - 0.06 * petal.abs(), 0.745, 0.765);
    let mut glaze = mix(vec3(0.015, 0.2, 0.25), vec3(0.008, 0.07, 0.16), smoothstep(-0.5, 0.6, streak + 0.5 * broad));
    glaze = mix(glaze, mix(IVORY, COBALT * (1.0 + 0.6 * medium), scrolls), band(v, 0.35, 0.69));
    glaze = mix(glaze, OCHRE, band(v, 0.33, 0.35) + band(v, 0.69, 0.71));
    glaze = mix(mix(glaze, COBALT, gadroon), IVORY, zigzag);
    let crazing = smoothstep(0.62, 0.75, voronoi(point.uv, 56, 3));
    let thrown = 0.00018 * (TAU * 38.0 * v).sin() + 0.0012 * medium + 0.0015 * gadroon;
    let worn = smoothstep(0.0, 0.01, 0.08 + 0.05 * streak - v).max(smoothstep(0.8, 0.86, fine + 0.45 * broad));
    Texel::new(glaze * (1.0 - 0.2 * crazing), thrown + 0.0006 * scrolls * band(v, 0.35, 0.69), 0.88)
        .under(worn, || Texel::matte(CLAY * (0.8 + 0.3 * fine), thrown - 0.001))
}

/// Bare clay, with the marks of the wheel and a bloom of salt.
pub fn terracotta(point: &TexturePoint) -> Texel {
    let Grain { broad, medium, fine, .. } = point.grain;
    let albedo = mix(CLAY * (1.0 + 0.25 * medium), IVORY * 0.6, 0.6 * smoothstep(0.1, 0.8, broad + 0.4 * fine));
    Texel::new(albedo, 0.0005 * (TAU * 24.0 * point.uv.y).sin() + 0.0006 * fine, 0.25)
}
