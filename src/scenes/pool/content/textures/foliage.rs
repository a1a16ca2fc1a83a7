//! Recipes for leaves and flowers.

use std::f32::consts::{PI, TAU};

use super::{Grain, Texel, TexturePoint};
use crate::geometry::math::{Vec2, Vec3, mix, smoothstep, vec2, vec3};
use crate::geometry::noise::{random, voronoi};

const GREEN: Vec3 = vec3(0.055, 0.14, 0.03);
const MAGENTA: Vec3 = vec3(0.44, 0.075, 0.19);
const FADED: Vec3 = vec3(0.6, 0.27, 0.32);
const WITHERED: Vec3 = vec3(0.2, 0.11, 0.03);

fn cut_out(albedo: Vec3, coverage: f32) -> Texel {
    Texel { alpha: coverage, ..Texel::matte(albedo, 0.0) }
}

/// One leaf to each cell of a grid, inside a disc. Returns the leaf that covers `uv`, if one does.
fn scattered_leaf(uv: Vec2, cells: f32, width: f32, color: Vec3, seed: u32) -> Option<Texel> {
    let p = uv * cells;
    // Leaves sit on the grid's corners and reach less than a cell, so four of them can cover a point.
    (0..4).find_map(|corner| {
        let (i, j) = (p.x as i32 + corner % 2, p.y as i32 + corner / 2);
        let chance = |seed_offset: u32| random(i, j, seed + seed_offset);
        let center = vec2(i as f32 + 0.5 * chance(0) - 0.25, j as f32 + 0.5 * chance(1) - 0.25);
        if (center / cells).add_scalar(-0.5).norm() > 0.26 + 0.16 * chance(2) {
            return None;
        }
        let axis = vec2(chance(3) - 0.5, chance(4) - 0.5).try_normalize(1e-6)?;
        let (along, across) = ((p - center).dot(&axis) / 0.75, (p - center).perp(&axis) / 0.75);
        (across.abs() < width * (1.0 - along * along)).then(|| {
            let midrib = smoothstep(0.06, 0.0, across.abs());
            let folded = 0.5 * across.abs() + (chance(6) - 0.5) * along - 0.3 * along * along;
            let shade = 0.4 + 0.8 * chance(5) + 0.25 * along + 0.3 * midrib;
            Texel { alpha: 1.0, ..Texel::new(color * shade, 0.45 * folded / cells, 0.6) }
        })
    })
}

pub fn leaves(point: &TexturePoint) -> Texel {
    scattered_leaf(point.uv, 11.0, 0.42, GREEN, 100)
        .or_else(|| scattered_leaf(point.uv, 9.0, 0.42, GREEN * 0.6, 200))
        .unwrap_or(cut_out(GREEN * 0.6, 0.0))
}

pub fn blossom(point: &TexturePoint) -> Texel {
    let color = mix(MAGENTA, FADED, smoothstep(0.0, 0.9, point.grain.medium));
    scattered_leaf(point.uv, 17.0, 0.5, color, 300)
        .or_else(|| scattered_leaf(point.uv, 9.0, 0.42, GREEN, 400))
        .unwrap_or(cut_out(MAGENTA * 0.4, 0.0))
}

/// The leaflets of a palm frond, whose stem runs up the middle. They are fewer and broader than those of the fine
/// meshes: finer gaps would break up into crawling dots without multisampling.
pub fn frond(point: &TexturePoint) -> Texel {
    let out = (2.0 * point.uv.x - 1.0).abs();
    let root = point.uv.y - out * 0.2 * (0.5 + point.uv.y);
    let reach = (0.5 + 2.3 * root).sin() * f32::from((0.13..0.93).contains(&root));
    let blade = 1.0 - (out / reach.max(1e-3)).min(1.0).powi(2);
    let on_leaflet = ((root * 12.0).fract() - 0.5).abs() < 0.34 * blade;
    cut_out(Vec3::repeat(0.62), f32::from(on_leaflet || out < 0.025 && point.uv.y < 0.93))
}

/// A long leaf whose midrib runs up the middle, with side veins that sweep towards the tip.
pub fn blade(point: &TexturePoint) -> Texel {
    let Grain { broad, medium, fine, .. } = point.grain;
    let out = (2.0 * point.uv.x - 1.0).abs();
    let midrib = smoothstep(0.07, 0.02, out + 0.03 * point.uv.y);
    let along_veins = point.uv.y - 0.13 * out.powf(0.7) + 0.003 * medium;
    let pleat = (PI * 26.0 * along_veins).sin().abs();
    let vein = smoothstep(0.25, 0.0, pleat) + 0.25 * (TAU * 104.0 * along_veins).cos();
    let green = vec3(0.075, 0.19, 0.04) * (1.0 + 0.3 * broad + 0.1 * fine - 0.3 * vein);
    let dry = smoothstep(0.9, 1.0, out.max(point.uv.y) + 0.1 * medium);
    let albedo = mix(mix(green, vec3(0.26, 0.33, 0.1), midrib), WITHERED, dry);
    Texel::new(albedo, 0.0022 * pleat * out.sqrt() - 0.003 * midrib + 0.002 * medium, 0.75 - 0.6 * dry)
}

/// A lily pad, with veins that fork towards its rim, and beads of water.
pub fn pad(point: &TexturePoint) -> Texel {
    let Grain { broad, medium, fine, .. } = point.grain;
    let p = point.uv * 2.0 - vec2(1.0, 1.0);
    let radius = p.norm();
    let angle = p.y.atan2(p.x) + 0.035 * medium;
    let to_rib = (7.0 * angle).sin().abs() * radius / 7.0;
    let forked = (to_rib - 0.11 * smoothstep(0.45, 1.2, radius)).abs();
    let net = smoothstep(0.55, 0.8, voronoi(point.uv, 44, 5));
    let vein = smoothstep(0.016 - 0.008 * radius, 0.002, forked).max(smoothstep(0.07, 0.03, radius));
    let blade = mix(vec3(0.1, 0.21, 0.045), vec3(0.04, 0.13, 0.045), radius) * (1.0 + 0.35 * broad + 0.18 * net);
    let blemish = smoothstep(0.93, 1.0, radius + 0.05 * medium).max(smoothstep(0.85, 1.0, fine + 0.5 * broad));
    let albedo = mix(mix(blade, vec3(0.24, 0.34, 0.1), 0.8 * vein), WITHERED * 0.7, blemish);
    let quilted = 0.0022 * smoothstep(0.0, 0.09, forked) - 0.00012 * net + 0.001 * medium;
    let bead = super::rounded(voronoi(point.uv, 13, 6) / (0.16 * broad + 0.07).max(1e-3));
    Texel::new(albedo * (1.0 - 0.3 * bead), quilted + 0.003 * bead, 0.62 + 0.38 * bead.ceil())
}

/// Cream at its foot and rose at its tip and edges, with fine veins along it.
pub fn petal(point: &TexturePoint) -> Texel {
    let out = (2.0 * point.uv.x - 1.0).abs();
    let vein = smoothstep(0.4, 1.0, (TAU * (13.0 * point.uv.x + 0.12 * point.grain.broad)).cos());
    let blush = smoothstep(0.3, 1.3, point.uv.y + 0.3 * out * out + 0.17 * vein + 0.1 * point.grain.streak);
    let pale = mix(vec3(0.85, 0.74, 0.36), vec3(0.72, 0.72, 0.85), smoothstep(0.0, 0.3, point.uv.y));
    Texel::new(mix(pale, vec3(0.62, 0.13, 0.46), blush), -0.00016 * vein + 0.0004 * point.grain.streak, 0.4)
}
