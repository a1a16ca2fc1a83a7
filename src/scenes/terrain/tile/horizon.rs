//! Shadows for the whole day in two numbers a texel, after horizon mapping (Max 1988).
//!
//! The sun and the moon follow one path, `S(a) = (cos a, TILT sin a, TILT sin a)`. A texel stores `sin a` at the
//! moment when that path clears the land in the east, and again in the west.

use std::f32::consts::FRAC_1_SQRT_2 as TILT;

use fearless_simd::{Level, dispatch};

use super::{TileKey, grid_from_fn, to_byte};
use crate::geometry::grid::Grid;
use crate::scenes::terrain::land::lattice::split_small;
use crate::scenes::terrain::land::{Land, Square};

const LANES: usize = 16;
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
    /// The four corners of each cell, so that one read fetches them all.
    cells: Grid<[f32; 4]>,
    /// Where the tile's corner lies, in cells.
    corner: [f32; 2],
    cells_per_metre: f32,
}

impl Lattice {
    fn around(land: &Land, key: TileKey, step_m: f64) -> Self {
        let margin = CELLS_PER_LATTICE + 1;
        let first = key.corner().map(|c| ((c / step_m).floor() - margin as f64) * step_m);
        let count = (key.size_m() / step_m).ceil() as usize + 2 * margin + 1;
        let samples = land.sample(&Square { corner: first, step_m, count });
        Self {
            cells: grid_from_fn(count - 1, |x, z| [0, 1, 2, 3].map(|i| samples[[x + (i & 1), z + (i >> 1)]].height_m)),
            corner: [0, 1].map(|axis| ((key.corner()[axis] - first[axis]) / step_m) as f32),
            cells_per_metre: 1.0 / step_m as f32,
        }
    }

    /// Bilinear, at metres from the tile's corner. Only the middle loop, which reads memory, is not SIMD.
    #[inline(always)]
    fn at_each(&self, x_m: &[f32; LANES], z_m: &[f32; LANES]) -> [f32; LANES] {
        let (mut cell, [mut u, mut v, mut heights]) = ([0; LANES], [[0.0; LANES]; 3]);
        for i in 0..LANES {
            let (column, across) = split_small(self.corner[0] + x_m[i] * self.cells_per_metre);
            let (row, down) = split_small(self.corner[1] + z_m[i] * self.cells_per_metre);
            (cell[i], u[i], v[i]) = (row * self.cells.width as i32 + column, across, down);
        }
        let mut corners = [[0.0; 4]; LANES];
        for i in 0..LANES {
            corners[i] = self.cells.cells[cell[i] as usize];
        }
        for (i, [a, b, c, d]) in corners.into_iter().enumerate() {
            let (near, far) = (a + (b - a) * u[i], c + (d - c) * u[i]);
            heights[i] = near + (far - near) * v[i];
        }
        heights
    }
}

/// The texels of a tile, looking out over the land around it.
struct Survey {
    lattices: Vec<Lattice>,
    /// Distances from near to far, each with the lattice to read there.
    steps: Vec<(f32, usize)>,
    texel_m: f32,
}

/// Some texels, in metres from the tile's corner. They are surveyed together, which lets the compiler use SIMD.
struct Stations {
    x_m: [f32; LANES],
    z_m: [f32; LANES],
    /// The ground or the water.
    y_m: [f32; LANES],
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
        Self { lattices, steps, texel_m }
    }

    /// The light map's texels from number `first` on. Square roots spend the eight bits on the low sun, whose
    /// shadows are the longest.
    #[inline(always)]
    fn texels(&self, first: usize, side: usize) -> [[u8; 4]; LANES] {
        let mut stations = Stations { x_m: [0.0; LANES], z_m: [0.0; LANES], y_m: [0.0; LANES] };
        for i in 0..LANES {
            let texel = (first + i).min(side * side - 1);
            stations.x_m[i] = (texel % side) as f32 * self.texel_m;
            stations.z_m[i] = (texel / side) as f32 * self.texel_m;
        }
        stations.y_m = self.lattices[0].at_each(&stations.x_m, &stations.z_m).map(|height_m| height_m.max(0.0));
        let (east, west, open) =
            (self.horizon(&stations, 1.0), self.horizon(&stations, -1.0), self.open_sky(&stations));
        std::array::from_fn(|i| [east[i].sqrt(), west[i].sqrt(), open[i], 1.0].map(to_byte))
    }

    /// Walks from far to near along the sun's present direction, and raises the sun whenever land is in the way.
    #[inline(always)]
    fn horizon(&self, Stations { x_m, z_m, y_m }: &Stations, east: f32) -> [f32; LANES] {
        let mut sines = [0.0_f32; LANES];
        for &(distance_m, lattice) in self.steps.iter().rev() {
            let (lattice, per_rise) = (&self.lattices[lattice], 1.0 / (TILT * distance_m));
            let (mut x, mut z) = (*x_m, *z_m);
            for i in 0..LANES {
                x[i] += east * distance_m * (1.0 - sines[i] * sines[i]).sqrt();
                z[i] += TILT * distance_m * sines[i];
            }
            let land_m = lattice.at_each(&x, &z);
            for i in 0..LANES {
                // A quarter of a texel keeps a slope from shadowing itself.
                let needed = (land_m[i] - y_m[i] - 0.25 * self.texel_m) * per_rise;
                sines[i] = needed.min(sines[i] + LARGEST_RISE).min(1.0).max(sines[i]);
            }
        }
        sines
    }

    /// The mean of one less the sine of the horizon.
    #[inline(always)]
    fn open_sky(&self, Stations { x_m, z_m, y_m }: &Stations) -> [f32; LANES] {
        let mut open = [0.0; LANES];
        for [along_x, along_z] in SKY_DIRECTIONS {
            let mut tangents = [0.0_f32; LANES];
            for &(distance_m, lattice) in self.steps.iter().step_by(SKY_STRIDE) {
                let (mut x, mut z) = (*x_m, *z_m);
                for i in 0..LANES {
                    (x[i], z[i]) = (x[i] + along_x * distance_m, z[i] + along_z * distance_m);
                }
                let land_m = self.lattices[lattice].at_each(&x, &z);
                for i in 0..LANES {
                    tangents[i] = tangents[i].max((land_m[i] - y_m[i]) / distance_m);
                }
            }
            for (open, tangent) in open.iter_mut().zip(tangents) {
                *open += (1.0 - tangent / (1.0 + tangent * tangent).sqrt()) / SKY_DIRECTIONS.len() as f32;
            }
        }
        open
    }
}

pub fn light_map(land: &Land, key: TileKey, most_texels: usize) -> Grid<[u8; 4]> {
    let texels = most_texels.min((key.size_m() / FINEST_TEXEL_M) as usize);
    let (survey, side) = (Survey::new(land, key, texels), texels + 1);
    let batch = |first| dispatch!(Level::new(), _simd => survey.texels(first, side));
    let cells = (0..side * side).step_by(LANES).flat_map(batch).take(side * side).collect();
    Grid { width: side, height: side, cells }
}
