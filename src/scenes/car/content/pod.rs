//! The recipes' one custom shape: a rounded section of changing size, swept along a smooth path.

use serde::Deserialize;

use crate::geometry::math::{Vec3, unit_or};
use crate::geometry::mesh::Mesh;
use crate::geometry::recipe::LevelOfDetail;
use crate::geometry::shapes;
use crate::geometry::spline::Spline;

/// Each end is closed by rings, given as their size and as how far they stand out, in shares of the section's.
const CAP: [(f32, f32); 2] = [(0.75, 0.35), (0.0, 0.45)];

#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Pod {
    /// Two stations or more: x, y and z, and the section's half size along `across` and at right angles to that.
    pub path: Vec<[f64; 5]>,
    across: [f32; 3],
    /// 1 is an ellipse, and towards 0 a rectangle.
    roundness: f32,
    sides: usize,
    /// Keeps its path curved at the coarser levels of detail too.
    smooth: bool,
}

impl Default for Pod {
    fn default() -> Self {
        Self { path: Vec::new(), across: [0.0, 0.0, 1.0], roundness: 0.7, sides: 16, smooth: false }
    }
}

impl Pod {
    /// Its texture's seam runs along the side that `across` points to.
    pub fn mesh(&self, detail: impl LevelOfDetail) -> Mesh {
        let curves: [Spline; 5] = std::array::from_fn(|channel| {
            Spline::natural(&Vec::from_iter((0..).zip(&self.path).map(|(i, at)| [f64::from(i), at[channel]])))
        });
        let value = |channel: usize, station: f32| curves[channel].at(station.into()) as f32;
        let center = |station: f32| Vec3::from_fn(|axis, _| value(axis, station));
        let spans = self.path.len() - 1;
        let steps = if spans == 1 { 1 } else { spans * detail.pick(4, if self.smooth { 3 } else { 1 }) };
        let (start, end) = (0.0, spans as f32);
        let cap = &CAP[detail.pick(0, 1)..];
        let rings: Vec<(f32, f32, f32)> = (cap.iter().rev().map(|&(size, out)| (start, size, -out)))
            .chain((0..=steps).map(|step| (end * step as f32 / steps as f32, 1.0, 0.0)))
            .chain(cap.iter().map(|&(size, out)| (end, size, out)))
            .collect();
        let sides = detail.reduce(self.sides).next_multiple_of(2).max(4);
        shapes::surface(sides, rings.len() - 1, |turns, along| {
            let (station, size, out) = rings[(along * (rings.len() - 1) as f32).round() as usize];
            let heading = unit_or(center(station + 0.01) - center(station - 0.01), Vec3::y());
            let up = unit_or(heading.cross(&Vec3::from(self.across)), Vec3::x());
            let [wide, high] = [3, 4].map(|channel| value(channel, station).max(0.0));
            let round = shapes::superellipse(turns.fract(), self.roundness) * size;
            center(station)
                + heading * (out * wide.min(high))
                + up.cross(&heading) * (wide * round.x)
                + up * (high * round.y)
        })
    }
}
