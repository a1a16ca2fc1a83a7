//! The viewer's own land: a grid of heights, set into the endless land around the origin.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use super::dual::Dual;
use crate::geometry::grid::{Edge, Grid};
use crate::geometry::math::mix;

/// The endless land takes over across a belt this share of the map's width.
const BELT: f32 = 0.25;
/// A small survey of high ground would be a tower, so its belt is at least this many times its height.
const BELT_PER_HEIGHT: f32 = 3.0;
/// Ground at exactly the water's level would be neither land nor sea, so within this band it sinks by `SINK_M`.
const SEA_LEVEL_BAND_M: f32 = 0.5;
const SINK_M: f32 = 12.0;

pub struct HeightMap {
    /// In the file's own units. Row 0 is the image's top, which lies north.
    samples: Grid<f32>,
    pub min: f32,
    pub max: f32,
    /// The column and row of the highest sample.
    summit: [usize; 2],
    /// Tells the tile cache one content from another, whatever the file is called.
    digest: u64,
}

impl HeightMap {
    /// Every sample must be a finite number.
    pub fn new(samples: Grid<f32>) -> Self {
        let min = samples.cells.iter().copied().fold(f32::MAX, f32::min);
        let max = samples.cells.iter().copied().fold(f32::MIN, f32::max);
        let summit = samples.cells.iter().position(|&sample| sample == max).unwrap_or(0);
        let mut hasher = DefaultHasher::new();
        (samples.width, bytemuck::cast_slice::<f32, u8>(&samples.cells)).hash(&mut hasher);
        Self { summit: [summit % samples.width, summit / samples.width], samples, min, max, digest: hasher.finish() }
    }

    pub fn size(&self) -> [u32; 2] {
        self.samples.size()
    }

    /// From 0 at the lowest sample to 1 at the highest, with its derivatives per sample. Bicubic, so that the
    /// normals of a small map show no facets.
    fn interpolate(&self, column: f32, row: f32) -> Dual {
        let (across, down) = (catmull_rom(column.fract()), catmull_rom(row.fract()));
        let mut sum = Dual::default();
        for (j, (weight_z, slope_z)) in (-1..).zip(down) {
            for (i, (weight_x, slope_x)) in (-1..).zip(across) {
                let sample = self.samples.get(column as isize + i, row as isize + j, Edge::Clamp) - self.min;
                sum = sum + Dual::new(weight_x * weight_z, slope_x * weight_z, weight_x * slope_z) * sample;
            }
        }
        let share = sum * (1.0 / (self.max - self.min).max(f32::MIN_POSITIVE));
        Dual { value: share.value.clamp(0.0, 1.0), ..share }
    }
}

/// The weights of four samples in a row, and their derivatives, at `t` between the middle two.
fn catmull_rom(t: f32) -> [(f32, f32); 4] {
    const CUBICS: [[f32; 4]; 4] =
        [[0.0, -0.5, 1.0, -0.5], [1.0, 0.0, -2.5, 1.5], [0.0, 0.5, 2.0, -1.5], [0.0, 0.0, -0.5, 0.5]];
    CUBICS.map(|[a, b, c, d]| (a + t * (b + t * (c + t * d)), b + t * (2.0 * c + t * 3.0 * d)))
}

/// A height map with its place in the world.
#[derive(Clone)]
pub struct Inset {
    pub map: Arc<HeightMap>,
    pub width_m: f32,
    /// A cell's extent from north to south, over that from west to east.
    pub cell_aspect: f32,
    pub low_m: f32,
    pub high_m: f32,
    /// How much of the endless land's gullies and knolls is added to the map.
    pub relief: f32,
    /// Whether the file gave its cells and heights in metres.
    pub is_surveyed: bool,
}

impl Inset {
    /// Between columns, and between rows.
    fn spacing_m(&self) -> [f32; 2] {
        let east_m = self.width_m / (self.map.samples.width - 1).max(1) as f32;
        [east_m, east_m * self.cell_aspect]
    }

    pub fn half_size_m(&self) -> [f32; 2] {
        [0.5 * self.width_m, 0.5 * self.spacing_m()[1] * (self.map.samples.height - 1) as f32]
    }

    /// The X and Z of the highest sample.
    pub fn summit_m(&self) -> [f32; 2] {
        [0, 1].map(|axis| self.map.summit[axis] as f32 * self.spacing_m()[axis] - self.half_size_m()[axis])
    }

    fn belt_m(&self) -> f32 {
        let slope_m = if self.is_surveyed { BELT_PER_HEIGHT * self.high_m } else { 0.0 };
        slope_m.max(BELT * self.width_m)
    }

    /// Whether the map affects the land anywhere in a square.
    pub fn touches(&self, corner: [f64; 2], size_m: f64) -> bool {
        let reach = self.half_size_m().map(|half| f64::from(half + self.belt_m()));
        (0..2).all(|axis| corner[axis] <= reach[axis] && corner[axis] + size_m >= -reach[axis])
    }

    /// The map inside its rectangle and `around` beyond the belt; and how much relief belongs there.
    #[inline(never)]
    pub fn blend(&self, x: f64, z: f64, around: Dual) -> (Dual, f32) {
        if !self.touches([x, z], 0.0) {
            return (around, 1.0);
        }
        let (x, z) = (x as f32, z as f32);
        let [half_x, half_z] = self.half_size_m();
        let (inside_x, inside_z) = (x.clamp(-half_x, half_x), z.clamp(-half_z, half_z));
        let (out_x, out_z) = (x - inside_x, z - inside_z);
        let outside_m = out_x.hypot(out_z).max(1e-6);
        let weight = Dual::new(outside_m, out_x / outside_m, out_z / outside_m).smoothstep(self.belt_m(), 0.0);

        let [east_m, south_m] = self.spacing_m();
        let share = self.map.interpolate((inside_x + half_x) / east_m, (inside_z + half_z) / south_m);
        let inside = |slope: f32, out: f32| if out == 0.0 { slope } else { 0.0 };
        let share = Dual::new(share.value, inside(share.dx / east_m, out_x), inside(share.dz / south_m, out_z));
        let height = share * (self.high_m - self.low_m) + self.low_m;
        let height = height - height.soft_abs(1e-3).smoothstep(SEA_LEVEL_BAND_M, 0.0) * SINK_M;
        (around.mix(height, weight), mix(1.0, self.relief, weight.value))
    }
}

impl Hash for Inset {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let numbers = [self.width_m, self.cell_aspect, self.low_m, self.high_m, self.relief].map(f32::to_bits);
        (self.map.digest, numbers, self.is_surveyed).hash(state);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenes::terrain::content::land::Land;
    use crate::scenes::terrain::content::land::tests::LAND;

    fn land(width: usize, cells: &[f32], [width_m, low_m, high_m]: [f32; 3], cell_aspect: f32) -> Land {
        let map = Arc::new(HeightMap::new(Grid { width, height: cells.len() / width, cells: cells.to_vec() }));
        let inset = Inset { map, width_m, cell_aspect, low_m, high_m, relief: 0.0, is_surveyed: false };
        Land { inset: Some(inset), ..LAND }
    }

    #[test]
    fn samples_reach_the_land_and_leave_the_rest_of_it_alone() {
        let land = land(3, &[1000.0, 1001.0, 1002.0, 1003.0, 1004.0, 1010.0], [2000.0, 100.0, 200.0], 1.0);
        for (x, z, height_m) in [(-1000.0, -500.0, 100.0), (0.0, -500.0, 110.0), (1000.0, 500.0, 200.0)] {
            assert!((land.at(x, z).height_m - height_m).abs() < 0.01);
        }
        assert_eq!(land.at(1501.0, 0.0), LAND.at(1501.0, 0.0));
        assert!((land.at(1499.0, 0.0).height_m - LAND.at(1499.0, 0.0).height_m).abs() < 0.1);
    }

    #[test]
    fn one_sample_is_a_plateau() {
        let land = land(1, &[7.0], [500.0, 40.0, 90.0], 1.0);
        assert!((land.at(10.0, 0.0).height_m - 40.0).abs() < 0.01);
    }

    #[test]
    fn cells_need_not_be_square_nor_samples_whole() {
        let land = land(2, &[0.25, 0.25, 0.25, 0.5], [1000.0, 100.0, 200.0], 3.0);
        assert!((land.at(500.0, 1500.0).height_m - 200.0).abs() < 0.01);
        assert!((land.at(500.0, 0.0).height_m - 150.0).abs() < 0.01);
        assert_eq!(land.inset.unwrap().summit_m(), [500.0, 1500.0]);
    }
}
