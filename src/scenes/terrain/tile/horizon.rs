//! Shadows for the whole day in two numbers a texel, after horizon mapping (Max 1988).
//!
//! The sun and the moon follow one path, `S(a) = (cos a, TILT sin a, TILT sin a)`. A texel stores `sin a` at the
//! moment when that path clears the land in the east, and again in the west.

use std::f32::consts::FRAC_1_SQRT_2 as TILT;

use fearless_simd::{Level, dispatch};

use super::{TileKey, to_byte};
use crate::geometry::grid::Grid;
use crate::scenes::terrain::land::lattice::split_small;
use crate::scenes::terrain::land::{Land, Square};

/// Mountains further away than this cast no shadow.
const REACH_M: f32 = 9000.0;
const STEP_GROWTH: f32 = 1.13;
/// A lattice serves out to this many of its cells, and then one twice as coarse takes over.
const CELLS_PER_LATTICE: usize = 20;
/// Shadows are soft enough that finer texels would add nothing.
const FINEST_TEXEL_M: f64 = 4.0;
/// Raising the sun also swings it south, so one step may raise it only so far.
const LARGEST_RISE: f32 = 0.12;
const SKY_DIRECTIONS: [[f32; 2]; 6] =
    [[1.0, 0.0], [0.5, 0.866], [-0.5, 0.866], [-1.0, 0.0], [-0.5, -0.866], [0.5, -0.866]];
/// The open sky is measured at every so many steps.
const SKY_STRIDE: usize = 5;

/// Heights around a tile, on points that are fixed in the world so that neighbours agree.
struct Lattice {
    heights: Grid<f32>,
    /// Where the tile's corner lies, in cells.
    corner: [f32; 2],
    cells_per_metre: f32,
}

impl Lattice {
    fn around(land: &Land, key: TileKey, step_m: f64) -> Self {
        let margin = CELLS_PER_LATTICE + 1;
        let first = key.corner().map(|c| ((c / step_m).floor() - margin as f64) * step_m);
        let count = (key.size_m() / step_m).ceil() as usize + 2 * margin + 1;
        Self {
            heights: land.sample(&Square { corner: first, step_m, count }).map(|sample| sample.height_m),
            corner: [0, 1].map(|axis| ((key.corner()[axis] - first[axis]) / step_m) as f32),
            cells_per_metre: 1.0 / step_m as f32,
        }
    }

    /// Bilinear, at metres from the tile's corner.
    #[inline(always)]
    fn at(&self, x_m: f32, z_m: f32) -> f32 {
        let (i, u) = split_small(self.corner[0] + x_m * self.cells_per_metre);
        let (j, v) = split_small(self.corner[1] + z_m * self.cells_per_metre);
        let (cells, width) = (&self.heights.cells[..], self.heights.width as i32);
        let Some(last) = cells.len().checked_sub(1) else { return 0.0 };
        // Never out of range. Clamping instead of checking lets the loops around this vectorise.
        let at = |offset: i32| cells[((j * width + i + offset) as u32 as usize).min(last)];
        let (near, far) = (at(0) + (at(1) - at(0)) * u, at(width) + (at(width + 1) - at(width)) * u);
        near + (far - near) * v
    }
}

/// The texels of a tile, looking out over the land around it.
struct Survey {
    lattices: Vec<Lattice>,
    /// Distances from near to far, each with the lattice to read there.
    steps: Vec<(f32, usize)>,
    texel_m: f32,
    x_m: Vec<f32>,
    z_m: Vec<f32>,
    /// The ground or the water.
    y_m: Vec<f32>,
}

impl Survey {
    fn new(land: &Land, key: TileKey, texels: usize) -> Self {
        let texel_m = key.size_m() as f32 / texels as f32;
        let cell_m = |lattice: usize| texel_m * (1 << lattice) as f32;
        let (mut lattices, mut steps, mut distance_m) = (Vec::new(), Vec::new(), 1.5 * texel_m);
        while distance_m < REACH_M {
            if lattices.is_empty() || distance_m > CELLS_PER_LATTICE as f32 * cell_m(lattices.len() - 1) {
                lattices.push(Lattice::around(land, key, cell_m(lattices.len()).into()));
            }
            steps.push((distance_m, lattices.len() - 1));
            distance_m = (distance_m * STEP_GROWTH).max(distance_m + texel_m);
        }
        let side = texels + 1;
        let (x_m, z_m): (Vec<f32>, Vec<f32>) =
            (0..side * side).map(|i| ((i % side) as f32 * texel_m, (i / side) as f32 * texel_m)).unzip();
        let y_m = x_m.iter().zip(&z_m).map(|(&x, &z)| lattices[0].at(x, z).max(0.0)).collect();
        Self { lattices, steps, texel_m, x_m, z_m, y_m }
    }

    #[inline(always)]
    fn texels(&self) -> impl Iterator<Item = ((&f32, &f32), &f32)> {
        self.x_m.iter().zip(&self.z_m).zip(&self.y_m)
    }

    /// Walks from far to near along the sun's present direction, and raises the sun whenever land is in the way.
    #[inline(always)]
    fn horizon(&self, east: f32) -> Vec<f32> {
        let mut sines = vec![0.0_f32; self.y_m.len()];
        for &(distance_m, lattice) in self.steps.iter().rev() {
            let (lattice, per_rise) = (&self.lattices[lattice], 1.0 / (TILT * distance_m));
            for (sine, ((x, z), y)) in sines.iter_mut().zip(self.texels()) {
                let cosine = (1.0 - *sine * *sine).sqrt();
                let land_m = lattice.at(x + east * distance_m * cosine, z + TILT * distance_m * *sine);
                // A quarter of a texel keeps a slope from shadowing itself.
                let needed = (land_m - y - 0.25 * self.texel_m) * per_rise;
                *sine = needed.min(*sine + LARGEST_RISE).min(1.0).max(*sine);
            }
        }
        sines
    }

    /// The mean of one less the sine of the horizon.
    #[inline(always)]
    fn open_sky(&self) -> Vec<f32> {
        let mut open = vec![0.0; self.y_m.len()];
        for [along_x, along_z] in SKY_DIRECTIONS {
            let mut tangents = vec![0.0_f32; open.len()];
            for &(distance_m, lattice) in self.steps.iter().step_by(SKY_STRIDE) {
                let (lattice, per_run) = (&self.lattices[lattice], 1.0 / distance_m);
                for (tangent, ((x, z), y)) in tangents.iter_mut().zip(self.texels()) {
                    *tangent =
                        tangent.max((lattice.at(x + along_x * distance_m, z + along_z * distance_m) - y) * per_run);
                }
            }
            for (open, tangent) in open.iter_mut().zip(tangents) {
                *open += (1.0 - tangent / (1.0 + tangent * tangent).sqrt()) / SKY_DIRECTIONS.len() as f32;
            }
        }
        open
    }
}

/// Square roots spend the eight bits on the low sun, whose shadows are the longest.
pub fn light_map(land: &Land, key: TileKey, most_texels: usize) -> Grid<[u8; 4]> {
    let texels = most_texels.min((key.size_m() / FINEST_TEXEL_M) as usize);
    let survey = Survey::new(land, key, texels);
    let [east, west] = [1.0, -1.0].map(|side| dispatch!(Level::new(), _simd => survey.horizon(side)));
    let open = dispatch!(Level::new(), _simd => survey.open_sky());
    let texel = |i: usize| [east[i].sqrt(), west[i].sqrt(), open[i], 1.0].map(to_byte);
    Grid { width: texels + 1, height: texels + 1, cells: (0..open.len()).map(texel).collect() }
}
