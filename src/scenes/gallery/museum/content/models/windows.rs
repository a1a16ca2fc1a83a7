//! Windows: the holes in a wall, their glazing bars and panes, and their curtains. The wall is z = 0 and faces +Z.

use std::f32::consts::{PI, TAU};

use super::architecture::{silk, silk_vertex};
use super::levels::Levels;
use super::material::MaterialId::*;
use super::material::paint;
use super::mouldings::{ProfilePoint, bar, block, sweep};
use super::surfaces::{circle, swept};
use crate::geometry::math::{Vec3, mix, rotation, smoothstep, vec2, vec3};
use crate::geometry::mesh::Mesh;
use crate::geometry::shapes;

pub const SILL_M: f32 = 1.1;
/// Where the arch begins.
pub const SPRING_M: f32 = 3.6;
pub const HALF_WIDTH_M: f32 = 1.0;
const PANE_Z_M: f32 = -0.3;
const BARS_Z_M: f32 = -0.24;
const ARC_SEGMENTS: [usize; 4] = [16, 8, 8, 8];

/// A point of an arch. `turn` runs from 0 on its right to 1 on its left.
pub fn on_arc(radius: f32, turn: f32, z: f32) -> Vec3 {
    vec3(radius * (PI * turn).cos(), SPRING_M + radius * (PI * turn).sin(), z)
}

/// Up the right side of an arched opening, over it, and down the left.
pub fn arch_outline(level: usize, radius: f32, z: f32) -> Vec<Vec3> {
    let segments = ARC_SEGMENTS[level];
    let arc = (0..=segments).map(|i| on_arc(radius, i as f32 / segments as f32, z));
    [vec3(radius, SILL_M, z)].into_iter().chain(arc).chain([vec3(-radius, SILL_M, z)]).collect()
}

/// Silk between `left` and `right`, round an opening at `x`. The edges of the hole lie under the window's surround.
pub fn pierced_silk([left, right]: [f32; 2], [bottom, top]: [f32; 2], x: f32, cell_m: f32) -> Mesh {
    const HOLE_M: f32 = HALF_WIDTH_M + 0.08;
    const SEGMENTS: usize = 8;
    // The pieces overlap by a hair, so that no crack opens between them.
    let pier = HOLE_M - 0.002;
    let spandrel = shapes::grid(SEGMENTS, 1, |column, row| {
        let on_arch = on_arc(HOLE_M, 1.0 - column as f32 / SEGMENTS as f32, 0.0);
        silk_vertex(vec2(x + on_arch.x, if row == 0 { on_arch.y } else { top }))
    });
    let piers = [[left, x - pier], [x + pier, right]].map(|span| silk(span, [bottom, top], cell_m));
    piers.into_iter().chain([spandrel.with(paint(Silk, 1.0))]).collect()
}

pub fn window() -> Levels {
    #[rustfmt::skip]
    const SURROUND: [ProfilePoint; 8] = [
        (1.2, 0.0, Plaster, 0.4), (1.2, 0.1, Plaster, 1.0), (1.12, 0.1, Gilt, 0.9), (1.05, 0.06, Plaster, 0.7),
        (HALF_WIDTH_M, 0.05, Plaster, 1.0), (HALF_WIDTH_M, -0.2, Plaster, 0.8), (0.93, -0.2, Plaster, 1.0),
        (0.93, PANE_Z_M, Plaster, 1.0),
    ];
    const SILL: [ProfilePoint; 3] = [(0.0, 1.03, White, 0.5), (0.03, 1.08, White, 1.0), (0.03, 1.125, White, 1.0)];
    let plain = [0, 1, 4, 7].map(|point| SURROUND[point]);
    let profile = |level: usize| if level <= 1 { &SURROUND[..] } else { &plain[..] };
    let surround = Levels::flat(|level| sweep(profile(level), |radius, z| arch_outline(level, radius, z)));
    let half_height = 0.5 * (SPRING_M + HALF_WIDTH_M - SILL_M);
    let center = vec3(0.0, SILL_M + half_height, PANE_Z_M);
    let pane = shapes::quad(center, Vec3::x() * HALF_WIDTH_M, Vec3::y() * half_height).with(paint(Pane, 1.0));
    let sill = block([1.2, 0.21], &SILL).moved(Vec3::z() * -0.1);
    [surround, Levels::rigid(pane), Levels::rigid(sill), glazing_bars()].into_iter().collect()
}

/// A mullion and a transom with thinner bars between them, under a fanlight.
fn glazing_bars() -> Levels {
    const ROWS: usize = 5;
    const THIN_M: f32 = 0.016;
    let half_height = 0.5 * (SPRING_M - SILL_M);
    // Further away a bar is only its front.
    let front = |bars: Mesh| bars.subset(|_, [a, b, c]| (b - a).cross(&(c - a)).normalize().z > 0.9);
    let thinned = |bars: Mesh| Levels::flat(|level| if level == 0 { bars.clone() } else { front(bars.clone()) });
    let upright =
        |x: f32, half: f32| bar(vec3(x, SILL_M + half_height, BARS_Z_M), vec3(half, half_height, 0.025), Sash);
    let across = |y: f32, half: f32| bar(vec3(0.0, y, BARS_Z_M), vec3(HALF_WIDTH_M, half, 0.022), Sash);
    let spoke = |i: usize| {
        let radial = bar(Vec3::x() * 0.68, vec3(0.3, THIN_M, 0.02), Sash);
        radial.transformed(&rotation(Vec3::z(), PI * i as f32 / 6.0)).moved(vec3(0.0, SPRING_M, BARS_Z_M))
    };
    let rails = (1..ROWS).map(|row| across(mix(SILL_M, SPRING_M, row as f32 / ROWS as f32), THIN_M));
    let thin = rails.chain([-0.48, 0.48].map(|x| upright(x, THIN_M))).chain((1..6).map(spoke)).collect();
    let hub = swept([12, 4], |t| on_arc(0.39, t, BARS_Z_M), |_| Vec3::z(), circle(0.024)).with(paint(Sash, 0.8));
    let stout = [upright(0.0, 0.045), across(SPRING_M, 0.055)].into_iter().collect();
    [thinned(stout), thinned(thin), hub.until(1, |p| vec3(p.x, p.y, PANE_Z_M - 0.01))].into_iter().collect()
}

/// A pair of curtains that are tied back, on a gilt pole.
pub fn curtains() -> Levels {
    const TOP_M: f32 = 4.82;
    const TIE_M: f32 = 1.55;
    const OUTER_M: f32 = 1.38;
    const PLEATS: f32 = 6.0;
    let curtain = |side: f32| {
        let point = |u: f32, v: f32| {
            let y = mix(0.01, TOP_M, v);
            let drawn = smoothstep(0.0, 1.0, (y - TIE_M).max(0.0).sqrt() / (TOP_M - TIE_M).sqrt());
            let width = 0.2 + 0.42 * drawn + 0.2 * smoothstep(TIE_M, 0.6, y);
            let inwards = if side > 0.0 { 1.0 - u } else { u };
            let pleat = (TAU * PLEATS * u + 1.3 * (2.0 * y + 9.0 * u).sin()).cos();
            let body = (PI * u).sin().max(0.0).powf(0.3);
            vec3(side * (OUTER_M - width * inwards), y, 0.1 + body * (0.12 + (0.02 + 0.08 * width) * pleat))
        };
        let shaded = |z: f32| 0.3 + 0.7 * smoothstep(0.14, 0.27, z);
        Levels::surface([48, 24], [6, 3], point).with(|vertex| paint(Own, shaded(vertex.position.z))(vertex))
    };
    let tie = |side: f32| {
        let cord = |t: f32| vec3(side * (OUTER_M - 0.1) + 0.105 * (PI * t).cos(), TIE_M, 0.1 + 0.155 * (PI * t).sin());
        swept([8, 6], cord, |_| Vec3::y(), circle(0.018)).with(paint(Gilt, 0.7)).until(1, |p| vec3(p.x, p.y, 0.1))
    };
    let pole = Levels::rigid(bar(vec3(0.0, TOP_M + 0.03, 0.17), vec3(OUTER_M + 0.06, 0.06, 0.15), Carving));
    [curtain(-1.0), curtain(1.0), tie(-1.0), tie(1.0), pole].into_iter().collect()
}
