//! The tiling detail textures, baked at load. Noise channels have mean 0.5.

use super::plants;
use crate::geometry::grid::{Edge, Grid};
use crate::geometry::math::{Vec2, Vec3, Vec4, saturate, vec2, vec3};
use crate::geometry::noise::{fbm, gradient, random, voronoi};

pub const BILLOW_SIDE: usize = 64;
const SIDE: usize = 512;
const NOISE_DEVIATION: f32 = 0.15;
const SLOPE_DEVIATION: f32 = 0.17;
const CROWNS_PER_SIDE: i32 = 56;

pub struct DetailImages {
    /// Billows, wisps, how the two change towards the east, and round puffs.
    pub cloud: Grid<Vec4>,
    /// The canopy's two slopes and height, and a grain.
    pub ground: Grid<Vec4>,
    /// A cube of round billows, with its slices under each other.
    pub billows: Grid<f32>,
    /// Two slopes, and where the wind ruffles the water.
    pub wave: Grid<Vec4>,
    pub spruce: Grid<Vec4>,
    pub tufts: Grid<Vec4>,
}

impl DetailImages {
    pub fn bake() -> Self {
        Self {
            cloud: cloud(),
            ground: ground(),
            billows: billows(),
            wave: wave(),
            spruce: plants::spruces(),
            tufts: plants::tufts(),
        }
    }
}

fn field(side: usize, value: impl Fn(Vec2) -> f32 + Sync) -> Grid<f32> {
    normalized(&Grid::from_uv(side, side, value), NOISE_DEVIATION)
}

fn normalized(grid: &Grid<f32>, deviation: f32) -> Grid<f32> {
    let count = grid.cells.len() as f64;
    let mean = (grid.cells.iter().map(|&v| f64::from(v)).sum::<f64>() / count) as f32;
    let spread = (grid.cells.iter().map(|&v| f64::from(v - mean).powi(2)).sum::<f64>() / count).sqrt() as f32;
    grid.map(|value| 0.5 + (value - mean) * deviation / spread)
}

fn difference(grid: &Grid<f32>, [dx, dy]: [isize; 2], deviation: f32) -> Grid<f32> {
    let at = |x: usize, y: usize, side: isize| grid.get(x as isize + side * dx, y as isize + side * dy, Edge::Repeat);
    normalized(&Grid::from_fn(grid.width, grid.height, |x, y| at(x, y, 1) - at(x, y, -1)), deviation)
}

fn pack(channels: [&Grid<f32>; 4]) -> Grid<Vec4> {
    Grid::from_fn(channels[0].width, channels[0].height, |x, y| channels.map(|channel| channel[[x, y]]).into())
}

fn with_slopes(height: &Grid<f32>, third: &Grid<f32>, fourth: &Grid<f32>) -> Grid<Vec4> {
    let [along_x, along_y] = [[1, 0], [0, 1]].map(|step| difference(height, step, SLOPE_DEVIATION));
    pack([&along_x, &along_y, third, fourth])
}

pub fn cloud() -> Grid<Vec4> {
    let warp = |uv: Vec2| uv + vec2(gradient(uv, [6, 6], 20), gradient(uv, [6, 6], 21)) * 0.025;
    let billows = field(SIDE, |uv| fbm(warp(uv), [5, 5], 6, 0.56, 1));
    let wisps = field(SIDE, |uv| fbm(uv, [12, 12], 5, 0.65, 30));
    let both = Grid::from_fn(SIDE, SIDE, |x, y| billows[[x, y]] + 0.25 * wisps[[x, y]]);
    let dome = |uv: Vec2, cells: i32| -voronoi(uv, cells, cells as u32).powi(2);
    let puffs = field(SIDE, |uv| dome(uv, 9) + 0.5 * dome(uv, 21) + 0.25 * dome(uv, 47));
    pack([&billows, &wisps, &difference(&both, [2, 0], NOISE_DEVIATION), &puffs])
}

fn ground() -> Grid<Vec4> {
    let canopy = Grid::from_uv(SIDE, SIDE, |uv| {
        let p = uv * CROWNS_PER_SIDE as f32;
        let cone = |neighbor: i32| {
            let (i, j) = (p.x as i32 + neighbor % 3 - 1, p.y as i32 + neighbor / 3 - 1);
            let draw = |seed| random(i.rem_euclid(CROWNS_PER_SIDE), j.rem_euclid(CROWNS_PER_SIDE), seed);
            (0.5 + 0.5 * draw(3)) * (1.0 - (vec2(i as f32 + draw(1), j as f32 + draw(2)) - p).norm() / 0.85)
        };
        (0..9).map(cone).fold(0.0, f32::max)
    });
    with_slopes(&canopy, &canopy, &field(SIDE, |uv| fbm(uv, [6, 6], 6, 0.75, 40)))
}

/// Three octaves of domes about random points (Worley 1996), which meet in creases as a cloud's billows do.
pub fn billows() -> Grid<f32> {
    const OCTAVES: [(i32, f32); 3] = [(4, 1.0), (9, 0.5), (17, 0.24)];
    let octaves = OCTAVES.map(|(cells, weight)| (Domes::new(cells), weight));
    let sum = Grid::from_fn(BILLOW_SIDE, BILLOW_SIDE * BILLOW_SIDE, |x, row| {
        let place = vec3(x as f32, (row % BILLOW_SIDE) as f32, (row / BILLOW_SIDE) as f32) / BILLOW_SIDE as f32;
        octaves.iter().map(|(domes, weight)| -weight * domes.distance(place)).sum()
    });
    normalized(&sum, NOISE_DEVIATION).map(saturate)
}

/// One random point in each cell of a cube that tiles. The table has one more cell all round.
struct Domes {
    cells: i32,
    points: Vec<Vec3>,
}

impl Domes {
    fn new(cells: i32) -> Self {
        let side = cells + 2;
        let point = |index: i32| {
            let cell = [index % side, index / side % side, index / (side * side)].map(|i| i - 1);
            let [i, j, k] = cell.map(|i| i.rem_euclid(cells));
            Vec3::from_fn(|axis, _| cell[axis] as f32 + random(i, j + cells * k, cells as u32 + axis as u32))
        };
        Self { cells, points: (0..side.pow(3)).map(point).collect() }
    }

    /// To the nearest point, in cells.
    fn distance(&self, place: Vec3) -> f32 {
        let p = place * self.cells as f32;
        let side = self.cells as usize + 2;
        let first = p.x as usize + side * (p.y as usize + side * p.z as usize);
        let neighbors = (0..9).flat_map(|row| &self.points[first + side * (row % 3 + side * (row / 3))..][..3]);
        neighbors.map(|point| (point - p).norm_squared()).fold(f32::MAX, f32::min).sqrt()
    }
}

fn wave() -> Grid<Vec4> {
    let wind = field(SIDE / 2, |uv| fbm(uv, [4, 4], 5, 0.55, 90));
    with_slopes(&field(SIDE / 2, |uv| fbm(uv, [8, 8], 4, 0.45, 80)), &wind, &wind)
}
