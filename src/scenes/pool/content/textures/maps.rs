//! Single textures: the sky and the flashlight's slide.

use std::f32::consts::TAU;

use super::Star;
use crate::geometry::grid::Grid;
use crate::geometry::math::{Vec2, Vec3, Vec4, smoothstep, vec2, vec3, vec4};
use crate::geometry::noise;
use crate::scenes::pool::content::layout::TO_MOON;

const SLIDE_REPEATS: f32 = 10.0;
/// What white in a slide stands for.
pub const SLIDE_RANGE: f32 = 1.75;

fn gaussian(x: f32, width: f32) -> f32 {
    (-(x / width).powi(2)).exp()
}

/// The upper half of the sky in stereographic projection: a direction d lands at d.xz / (1 + d.y). It holds the
/// clouds' density, how much thinner they get towards the moon, and the heights of a near and a far range of hills.
pub fn sky() -> Grid<Vec4> {
    Grid::from_uv(640, 640, |uv| {
        let p = uv * 2.0 - vec2(1.0, 1.0);
        let d = vec3(2.0 * p.x, (1.0 - p.norm_squared()).max(0.0), 2.0 * p.y).normalize();
        let on_deck = |d: Vec3| vec2(d.x * 0.1, d.z * 0.17) / (d.y + 0.2);
        let density = |at: Vec2, octaves: u32| noise::fbm(at, [8, 8], octaves, 0.58, 14);
        let here = on_deck(d);
        let to_moon = (on_deck(TO_MOON) - here).cap_magnitude(0.008);
        let ridge = |seed: u32| noise::fbm(vec2(d.x.atan2(d.z) / TAU, 0.37), [9, 1], 5, 0.5, seed);
        let hills = if d.y < 0.25 { vec2(ridge(15), ridge(16)) } else { vec2(0.0, 0.0) };
        vec4(density(here, 6), density(here, 3) - density(here + to_moon, 3), hills.x, hills.y)
    })
}

/// The star in log-polar coordinates, with a hot core and a bright rim. The lens spreads blue a little further.
pub fn slide(star: &Star) -> Grid<Vec4> {
    Grid::from_uv(512, 512, |uv| {
        let p = uv * 2.0 - vec2(1.0, 1.0);
        let angle = p.y.atan2(p.x);
        let channel = |spread: f32| {
            let r = p.norm() * spread;
            let strap =
                star.strap(vec2(angle, (r + 1e-3).ln()), TAU / SLIDE_REPEATS, 0.022) * smoothstep(0.16, 0.18, r);
            let beam = (0.6 + 0.8 * gaussian(r, 0.35)) * (1.0 - 0.6 * strap);
            smoothstep(0.98, 0.9, r) * (beam + 0.5 * gaussian(r - 0.16, 0.012) + 0.7 * gaussian(r - 0.89, 0.025))
        };
        vec4(channel(1.007), channel(1.003), channel(1.0), 1.0) / SLIDE_RANGE
    })
}

/// The beam without a pattern.
pub fn plain_slide() -> Grid<Vec4> {
    Grid::from_uv(128, 128, |uv| {
        let r = (uv * 2.0 - vec2(1.0, 1.0)).norm();
        Vec4::repeat(smoothstep(0.96, 0.8, r) * (0.5 + 0.8 * gaussian(r, 0.35)) / SLIDE_RANGE)
    })
}
