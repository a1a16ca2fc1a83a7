//! Smooth parametric surfaces at four levels of detail: turned, swept and round.

use std::f32::consts::{PI, TAU};

use super::levels::Levels;
use crate::geometry::math::{Vec2, Vec3, unit_or, vec2, vec3};
use crate::geometry::spline::Spline;

/// A curve through `points` that overshoots none of them, as a function of a point's index.
pub fn through(points: &[[f32; 2]]) -> impl Fn(f32) -> Vec2 + use<> {
    let spline = |axis: usize| {
        let knots: Vec<_> = points.iter().enumerate().map(|(i, p)| [i as f64, f64::from(p[axis])]).collect();
        Spline::monotone(&knots)
    };
    let (x, y) = (spline(0), spline(1));
    move |index| vec2(x.at(index.into()) as f32, y.at(index.into()) as f32)
}

pub fn about_y(radius: f32, height: f32, angle: f32) -> Vec3 {
    vec3(radius * angle.cos(), height, -radius * angle.sin())
}

/// A smooth solid of revolution whose radius is scaled by `carving(angle, height)`.
pub fn turned(profile: &[[f32; 2]], cells: [usize; 2], carving: impl Fn(f32, f32) -> f32) -> Levels {
    let curve = through(profile);
    let spans = profile.len() - 1;
    Levels::surface(cells, [6, spans.div_ceil(2)], |u, v| {
        let p = curve(v * spans as f32);
        about_y(p.x * carving(TAU * u, p.y), p.y, TAU * u)
    })
}

/// A tube round `center(t)`. Its cross-section is `section(angle, t)`, with x towards `outward(t)`.
pub fn swept(
    cells: [usize; 2],
    center: impl Fn(f32) -> Vec3,
    outward: impl Fn(f32) -> Vec3,
    section: impl Fn(f32, f32) -> Vec2,
) -> Levels {
    // The level goes by the size of the whole piece, and a tube is far thinner and more tightly bent than that. So it
    // keeps a quarter of its sides and of its length, or it would show its facets.
    Levels::surface([cells[1], cells[0]], [(cells[1] / 4).clamp(3, 6), (cells[0] / 4).max(3)], |u, t| {
        let forward = unit_or(center(t + 1e-3) - center(t - 1e-3), Vec3::y());
        let y = unit_or(forward.cross(&outward(t)), Vec3::x());
        let offset = section(TAU * u, t);
        center(t) + y.cross(&forward) * offset.x + y * offset.y
    })
}

pub fn circle(radius: f32) -> impl Fn(f32, f32) -> Vec2 {
    move |angle, _| vec2(angle.cos(), angle.sin()) * radius
}

pub fn ball(radius: f32, sides: usize) -> Levels {
    let point = |u: f32, v: f32| about_y((PI * v).sin(), -(PI * v).cos(), TAU * u) * radius;
    Levels::surface([sides, sides / 2], [4, 2], point)
}
