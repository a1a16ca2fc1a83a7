//! Drag and lift on every triangle of the sheet.

use super::fabric::Sheet;
use super::particles::MAX_COLUMNS;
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
    #[inline(always)]
    pub fn accelerations(&self, sheet: &Sheet, density: f32, hold_s: f32, flow: [&[Vec3]; 2], out: &mut [Vec3]) {
        self.accelerations_with_holes(sheet, density, hold_s, flow, &[], out);
    }

    /// The same for a torn sheet. `holes` marks, by their first corners, the cells that catch no air; it may be empty.
    #[inline(always)]
    pub fn accelerations_with_holes(
        &self,
        sheet: &Sheet,
        density: f32,
        hold_s: f32,
        [positions, winds]: [&[Vec3]; 2],
        holes: &[bool],
        out: &mut [Vec3],
    ) {
        let columns = sheet.columns;
        let cells = columns - 1;
        let scale = 0.5 * AIR_DENSITY / density;
        let max_rate = 1.0 / hold_s;
        out.fill(Vec3::zeros());
        let mut pushes = [[Vec3::zeros(); MAX_COLUMNS]; 2];
        for row in 1..sheet.rows {
            let [a, b, c, d] = [0, 1, columns, columns + 1].map(|corner| (row - 1) * columns + corner);
            // A row of like triangles at a time, in a loop that the compiler turns into vector code.
            for (corners, pushes) in [[a, b, d], [a, d, c]].into_iter().zip(&mut pushes) {
                let [p0, p1, p2] = runs(positions, corners, cells);
                let [w0, w1, w2] = runs(winds, corners, cells);
                for (i, push) in pushes[..cells].iter_mut().enumerate() {
                    let area = (p1[i] - p0[i]).cross(&(p2[i] - p0[i]));
                    *push = self.on_triangle(area, (w0[i] + w1[i] + w2[i]) * (1.0 / 3.0), scale, max_rate);
                }
                for (push, _) in pushes[..cells].iter_mut().zip(holes.iter().skip(a)).filter(|(_, is_hole)| **is_hole) {
                    *push = Vec3::zeros();
                }
            }
            for (i, (upper, lower)) in pushes[0][..cells].iter().zip(&pushes[1]).enumerate() {
                // Each corner of a cell takes the mean of what its two triangles feel, or all of its only one.
                let shared = (upper + lower) * 0.5;
                out[a + i] += shared;
                out[b + i] += upper;
                out[c + i] += lower;
                out[d + i] += shared;
            }
        }
        let share = |i: usize, count: usize| if i == 0 || i + 1 == count { 1.0 } else { 0.5 };
        for (row, line) in out.chunks_mut(columns).enumerate() {
            for (column, sum) in line.iter_mut().enumerate() {
                *sum *= share(column, columns) * share(row, sheet.rows);
            }
        }
    }

    #[inline(always)]
    fn on_triangle(&self, area: Vec3, wind: Vec3, scale: f32, max_rate: f32) -> Vec3 {
        let normal = area * (1.0 / (area.dot(&area) + 1e-24).sqrt());
        let across = wind.dot(&normal);
        let along = wind - normal * across;
        let pressure_rate = scale * (self.drag * across.abs() + self.lift * along.dot(&along).sqrt() + self.viscous);
        let skin_rate = scale * self.skin * wind.dot(&wind).sqrt();
        normal * (across * pressure_rate.min(max_rate)) + along * skin_rate.min(max_rate)
    }
}

#[inline(always)]
fn runs(values: &[Vec3], [a, b, c]: [usize; 3], count: usize) -> [&[Vec3]; 3] {
    [&values[a..][..count], &values[b..][..count], &values[c..][..count]]
}
