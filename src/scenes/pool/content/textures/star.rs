//! An eight-pointed star, by the method of polygons in contact (Hankin 1925).
//!
//! From the middle of every edge of the octagon-and-square tiling, two lines run inward at a fixed angle.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, FRAC_PI_8, PI, TAU};

use super::palette::{COBALT, INK, IVORY, OCHRE, TEAL};
use crate::geometry::grid::{Edge, Grid};
use crate::geometry::math::{Vec2, Vec3, smoothstep, vec2};

const SIZE: usize = 256;
const CONTACT_ANGLE: f32 = 3.0 * FRAC_PI_8;
/// In the octagon the lines cross their neighbours and run on, which draws the inner star.
const OCTAGON_OVERSHOOT: f32 = 1.62;
/// Cells take their glaze by their mean distance from the tile's centre.
const GLAZES: [(f32, Vec3); 6] =
    [(0.17, OCHRE), (0.235, INK), (0.33, COBALT), (0.47, TEAL), (0.6, INK), (f32::MAX, OCHRE)];

pub struct Star {
    distance: Grid<f32>,
    cells: Grid<Cell>,
}

/// One of the shapes between the lines.
#[derive(Clone, Copy)]
pub struct Cell {
    pub glaze: Vec3,
    /// Differs from that of every other cell of the tile.
    pub number: u32,
}

impl Star {
    pub fn new() -> Self {
        let distance = Grid::from_uv(SIZE, SIZE, |uv| {
            let from_center = uv.add_scalar(-0.5);
            let from_corner = from_center.map(|x| x - 0.5_f32.copysign(x));
            let octagon = distance_to_lines(from_center, 8, 0.5, 0.0, OCTAGON_OVERSHOOT);
            octagon.min(distance_to_lines(from_corner, 4, 0.5 * FRAC_PI_8.tan(), FRAC_PI_4, 1.0))
        });
        Self { cells: glaze_cells(&distance), distance }
    }

    /// The distance to the nearest line, in periods, of a pattern with a star at the origin.
    pub fn distance(&self, p: Vec2, period: f32) -> f32 {
        // The tile is symmetric about its edges, so clamping equals wrapping.
        self.distance.sample(within_tile(p, period), Edge::Clamp)
    }

    pub fn cell(&self, p: Vec2, period: f32) -> Cell {
        let texel = within_tile(p, period) * SIZE as f32;
        self.cells.get(texel.x as isize, texel.y as isize, Edge::Clamp)
    }

    /// One on the lines and zero between them.
    pub fn strap(&self, p: Vec2, period: f32, half_width: f32) -> f32 {
        smoothstep(half_width + 0.009, half_width - 0.009, self.distance(p, period))
    }
}

fn within_tile(p: Vec2, period: f32) -> Vec2 {
    p.map(|x| x / period + 0.5).map(|x| x - x.floor())
}

/// The distance to the lines that leave the edges of a regular polygon about the origin.
fn distance_to_lines(p: Vec2, edges: usize, apothem: f32, turn: f32, overshoot: f32) -> f32 {
    let half_angle = PI / edges as f32;
    let length = overshoot * apothem * half_angle.sin() / (FRAC_PI_2 + CONTACT_ANGLE - half_angle).sin();
    let line = vec2(-CONTACT_ANGLE.sin(), CONTACT_ANGLE.cos());
    let to_edge = |edge: usize| {
        let (sin, cos) = (turn + TAU * edge as f32 / edges as f32).sin_cos();
        let q = vec2(p.x * cos + p.y * sin - apothem, (p.y * cos - p.x * sin).abs());
        (q - line * q.dot(&line).clamp(0.0, length)).norm()
    };
    (0..edges).map(to_edge).fold(f32::MAX, f32::min)
}

/// Flood-fills the cells between the lines.
fn glaze_cells(distance: &Grid<f32>) -> Grid<Cell> {
    let mut open = distance.map(|d| d > 0.005);
    let mut cells = Grid::filled(SIZE, SIZE, Cell { glaze: IVORY, number: 0 });
    for seed in (0..SIZE * SIZE).map(|i| [i % SIZE, i / SIZE]) {
        let mut cell = Vec::new();
        let mut frontier = vec![seed];
        while let Some([x, y]) = frontier.pop() {
            if x < SIZE && y < SIZE && std::mem::take(&mut open[[x, y]]) {
                cell.push([x, y]);
                frontier.extend([[x + 1, y], [x.wrapping_sub(1), y], [x, y + 1], [x, y.wrapping_sub(1)]]);
            }
        }
        let radius =
            |&[x, y]: &[usize; 2]| (vec2(x as f32 + 0.5, y as f32 + 0.5) / SIZE as f32).add_scalar(-0.5).norm();
        let mean = cell.iter().map(radius).sum::<f32>() / cell.len().max(1) as f32;
        let glaze = GLAZES.iter().find(|(limit, _)| mean < *limit).map_or(OCHRE, |glaze| glaze.1);
        let number = (seed[1] * SIZE + seed[0]) as u32;
        cell.into_iter().for_each(|texel| cells[texel] = Cell { glaze, number });
    }
    cells
}
