//! Drag and lift on every triangle of the sheet.

use super::fabric::Sheet;
use crate::geometry::math::Vec3;

/// kg/m³.
pub const AIR_DENSITY: f32 = 1.2;

/// The coefficients of the pressure ½ρ (wn (drag |wn| + lift |wt| + viscous) n + skin |w| wt), where the wind w
/// that a triangle feels is split into wn along its normal n and the rest, wt.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Air {
    pub drag: f32,
    pub lift: f32,
    /// In m/s: what lets a sheet come to rest in still air.
    pub viscous: f32,
    pub skin: f32,
}

impl Air {
    pub const STILL: Self = Self { drag: 1.2, lift: 0.5, viscous: 0.1, skin: 0.05 };
    pub const VACUUM: Self = Self { drag: 0.0, lift: 0.0, viscous: 0.0, skin: 0.0 };

    /// Fills `out` with each particle's acceleration: the mean over its triangles, for fabric of `density` kg/m².
    /// The result is held for `hold_s`, so it is capped at what would match the wind's speed in that time.
    pub fn accelerations(&self, sheet: &Sheet, density: f32, hold_s: f32, flow: [&[Vec3]; 2], out: &mut [Vec3]) {
        let ([positions, winds], columns) = (flow, sheet.columns);
        let (scale, max_rate) = (0.5 * AIR_DENSITY / density, 1.0 / hold_s);
        let on_triangle = |[a, b, c]: [usize; 3]| {
            let area = (positions[b] - positions[a]).cross(&(positions[c] - positions[a]));
            let normal = area * (1.0 / (area.norm_squared() + 1e-24).sqrt());
            let wind = (winds[a] + winds[b] + winds[c]) * (1.0 / 3.0);
            let across = wind.dot(&normal);
            let along = wind - normal * across;
            let press = scale * (self.drag * across.abs() + self.lift * along.norm() + self.viscous);
            normal * (across * press.min(max_rate)) + along * (scale * self.skin * wind.norm()).min(max_rate)
        };
        out.fill(Vec3::zeros());
        for row in 1..sheet.rows {
            for d in row * columns + 1..(row + 1) * columns {
                let (a, b, c) = (d - columns - 1, d - columns, d - 1);
                let (upper, lower) = (on_triangle([a, b, d]), on_triangle([a, d, c]));
                // Each corner of a cell takes half of what its two triangles feel together, or all of its only one.
                let shared = (upper + lower) * 0.5;
                out[a] += shared;
                out[b] += upper;
                out[c] += lower;
                out[d] += shared;
            }
        }
        let share = |i: usize, count: usize| if i == 0 || i + 1 == count { 1.0 } else { 0.5 };
        for (row, line) in out.chunks_mut(columns).enumerate() {
            for (column, sum) in line.iter_mut().enumerate() {
                *sum *= share(column, columns) * share(row, sheet.rows);
            }
        }
    }
}
