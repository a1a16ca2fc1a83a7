//! Recipes for the paving, marble and the town's walls. Lengths are metres.

use std::f32::consts::FRAC_1_SQRT_2;

use super::palette::{CEDAR, COBALT, LIME, TEAL};
use super::{Grain, Piece, Texel, TexturePoint, band, inside};
use crate::geometry::math::{mix, saturate, smoothstep, vec2, vec3};
use crate::scenes::pool::content::layout::PAVING_TILE_M;

const SLABS: f32 = 6.0;
const SLAB_M: f32 = PAVING_TILE_M / SLABS;
const INSET_M: f32 = 0.062;

/// Riven limestone slabs, worn round at their edges, with a glazed diamond at each corner.
pub fn paving(point: &TexturePoint) -> Texel {
    let slab = Piece::at(point.uv, [SLABS; 2]);
    let Grain { broad, medium, fine, .. } = point.grain_at(point.uv * 2.0 + vec2(slab.random(1), slab.random(2)));
    let p = slab.offset.abs() * SLAB_M;
    let to_diamond = (SLAB_M - INSET_M - p.x - p.y) * FRAC_1_SQRT_2;
    let to_joint = if to_diamond < 0.0 { -to_diamond } else { to_diamond.min(0.5 * SLAB_M - p.max()) };
    let chipped = to_joint + 0.002 * fine - 0.012 * smoothstep(0.45, 0.9, medium + 0.3 * fine);
    let face = smoothstep(0.001, 0.005, chipped);
    let pillow = 0.003 * smoothstep(0.0, 0.012, chipped) + 0.0018 * smoothstep(0.0, 0.07, to_joint);

    let top = if to_diamond < 0.0 {
        let inset = Piece::at(point.uv.add_scalar(0.5 / SLABS), [SLABS; 2]);
        let glaze = if inset.random(1) < 0.5 { TEAL } else { COBALT };
        Texel::new(glaze * (0.5 + 0.3 * fine), pillow + 0.04 * inset.tilt(), 1.0)
    } else {
        let vein = smoothstep(0.07, 0.0, (broad + 0.15 * fine).abs());
        let crack = smoothstep(0.018, 0.004, (broad - 0.2).abs()) * f32::from(slab.random(3) < 0.2);
        let pit = smoothstep(0.6, 0.9, fine + 0.25 * point.speck());
        let stone = mix(vec3(0.25, 0.24, 0.235), vec3(0.46, 0.4, 0.33), slab.random(12));
        let shade = 1.0 + 0.25 * medium + 0.12 * fine + 0.08 * point.speck() - 0.2 * vein - 0.6 * crack - 0.3 * pit;
        let riven = 0.0016 * medium + 0.0007 * smoothstep(0.0, 0.12, broad + 0.3 * medium) + 0.00035 * fine;
        let dished = 0.0022 * point.grain.broad;
        let height_m = pillow + 0.022 * slab.tilt() + dished + riven - 0.0015 * crack - 0.0006 * pit;
        Texel::new(stone * shade, height_m, saturate(0.55 + 0.4 * medium + 0.35 * slab.random(13) - pit))
    };
    Texel::new(vec3(0.05, 0.052, 0.035), 0.0, 0.0).under(face, || top)
}

pub fn marble(point: &TexturePoint) -> Texel {
    let Grain { broad, medium, fine, streak } = point.grain;
    let vein = smoothstep(0.1, 0.0, (broad + 0.25 * medium).abs()) + 0.5 * smoothstep(0.05, 0.0, (medium - 0.3).abs());
    let pit = smoothstep(0.7, 0.95, fine + 0.2 * point.speck() + 0.2 * broad);
    let stone = mix(vec3(0.68, 0.63, 0.55), vec3(0.33, 0.3, 0.28), saturate(0.4 * vein + 0.5 * pit));
    let albedo = stone * (1.0 + 0.14 * medium + 0.1 * streak + 0.04 * point.speck());
    Texel::new(albedo, 0.0004 * fine + 0.0015 * medium - 0.0012 * pit, saturate(0.62 + 0.2 * medium - pit))
}

/// Four storeys of four rooms. Some have an arched window, and some of those a lamp.
pub fn facade(point: &TexturePoint) -> Texel {
    let Grain { broad, medium, streak, .. } = point.grain;
    let room = Piece::at(point.uv, [4.0; 2]);
    let mut p = room.offset * 3.0 - vec2(room.random(1) - 0.5, 0.0);
    if room.random(5) < 0.4 {
        p.x = p.x.abs() - 0.4;
    }
    let to_window = (vec2(p.x, (p.y - 0.25).max(0.0)).norm() - 0.28).max(-0.5 - p.y) + f32::from(room.random(2) < 0.25);
    let wall = LIME * (0.9 + 0.2 * broad + 0.1 * medium + 0.25 * streak);
    let lamp = smoothstep(0.25, 1.0, room.random(3)) * (0.7 - 0.5 * p.y);
    let bars = inside(p.x.abs().min((p.y - 0.15).abs()) - 0.025);
    Texel::matte(wall, 0.02 * medium + 0.06 * band(room.offset.y, 0.42, 0.47))
        .under(inside(to_window - 0.09), || Texel::matte(wall * 1.15, 0.05))
        .under(inside(to_window), || Texel { alpha: lamp * (1.0 - bars), ..Texel::new(CEDAR * 0.3, -0.08, 0.4) })
}
