//! Recipes for brass.

use std::f32::consts::{FRAC_PI_3, TAU};

use super::{Grain, Piece, Texel, TexturePoint, band, inside, rounded};
use crate::geometry::math::{Vec3, mix, smoothstep, vec2, vec3};
use crate::geometry::noise::voronoi;
use crate::scenes::pool::content::layout::{PIERCED_HALF_HEIGHT, PIERCED_REPEATS};

const VERDIGRIS: Vec3 = vec3(0.1, 0.32, 0.6);

/// Hammered, bright where hands have rubbed it, and green in patches. The tint gives the alloy.
pub fn brass(point: &TexturePoint) -> Texel {
    let Grain { broad, medium, fine, .. } = point.grain;
    let dent = voronoi(point.uv, 28, 9);
    let patina = smoothstep(0.4, 0.9, broad + 0.4 * fine);
    let albedo = mix(Vec3::repeat(0.66 + 0.16 * medium), VERDIGRIS * 0.5, 0.7 * patina);
    let polish = (0.5 + 0.25 * medium) * (1.0 - patina);
    Texel { metal: 1.0 - 0.7 * patina, ..Texel::new(albedo, 0.0008 * dent * dent, polish) }
}

/// The vine, raised from a ground that is punched and has blackened.
pub fn chased(point: &TexturePoint) -> Texel {
    let relief = point.vine.height(point.uv, 1.0);
    let raised = smoothstep(0.1, 0.4, relief);
    Texel { metal: 1.0, ..Texel::new(Vec3::repeat(mix(0.35, 0.8, raised)), 0.0007 * relief, 0.15 + 0.5 * raised) }
}

/// A lantern's shell, as its flame sees it: six arched panels of fretwork, and a ring of petals above and below.
/// Alpha is one in the holes, so the same texture is the lantern's glow and the pattern that it throws.
pub fn pierced(point: &TexturePoint) -> Texel {
    let up = (2.0 * point.uv.y - 1.0) * PIERCED_HALF_HEIGHT;
    let round = point.uv.x * TAU / PIERCED_REPEATS;
    let p = vec2(round.rem_euclid(FRAC_PI_3) - 0.5 * FRAC_PI_3, up);
    let to_panel = (vec2(p.x.abs() + 0.25, (p.y - 0.36).max(0.0)).norm() - 0.68).max(-0.92 - p.y);
    let fret = smoothstep(0.028, 0.046, point.star.distance(p, 0.56));
    let petal = vec2(Piece::at(point.uv, [8.0, 1.0]).offset.x / 0.3, (up.abs() - 1.52) / 0.24);
    let eyelet = vec2(Piece::at(point.uv, [16.0, 1.0]).offset.x / 0.3, (up.abs() - 1.14) / 0.04);
    let spandrel = vec2(p.x.abs() - 0.37, p.y - 0.89) / 0.055;
    let to_hole = (petal.x.abs() + petal.y * petal.y).min(eyelet.norm()).min(spandrel.norm());
    let open = (fret * inside(to_panel)).max(smoothstep(1.1, 0.8, to_hole));
    let beading = rounded((to_panel - 0.03) / 0.03) + rounded((up.abs() - 1.03) / 0.035);
    let sheet = brass(point);
    let chasing = point.vine.height(vec2(round, up), 0.5 * FRAC_PI_3);
    let height_m = sheet.height_m + 0.0008 * chasing + 0.002 * beading - 0.0015 * open;
    Texel { albedo: sheet.albedo * (1.0 - open), alpha: open, height_m, ..sheet }
}

/// The ball: polished metal with a belt of stars cut through it, and a flame inside.
pub fn orb(point: &TexturePoint) -> Texel {
    let p = vec2(5.0 * point.uv.x, 2.5 * (point.uv.y - 0.5));
    let open = (1.0 - point.star.strap(p, 1.0, 0.036)) * inside(p.y.abs() - 0.48);
    let slit = band(p.y.abs(), 0.55, 0.57);
    Texel { alpha: open + slit, metal: 1.0, ..Texel::new(Vec3::repeat(0.8), 0.0, 1.0) }
}
