//! A coarse depth buffer of a model, as it is seen from one side.

use super::Axis;
use crate::geometry::bounds::Aabb;
use crate::geometry::grid::Grid;
use crate::geometry::math::{Vec3, vec2};
use crate::geometry::model::Part;
use crate::geometry::raster::fill_triangle;

const SIDE: usize = 48;

#[derive(Clone, Copy)]
struct Cell {
    /// Above the far side of the model's box.
    height: f32,
    part: Option<usize>,
}

pub struct Relief {
    cells: Grid<Cell>,
    /// The size of a cell, along its row and its column.
    step: [f32; 2],
}

impl Relief {
    /// Seen from where `up` points, with rows that run `along` another axis. `parts` come with their indices.
    pub fn new<'a>(parts: impl Iterator<Item = (usize, &'a Part)>, bounds: &Aabb, up: Axis, along: Axis) -> Self {
        let axes = [along, up.third(along)];
        let step = axes.map(|axis| axis.extent(bounds) / SIDE as f32);
        let mut cells = Grid::filled(SIDE, SIDE, Cell { height: 0.0, part: None });
        if step.contains(&0.0) {
            return Self { cells, step };
        }
        let [x, y] = axes.map(Axis::index);
        let pixel = |point: Vec3| vec2((point[x] - bounds.min[x]) / step[0], (point[y] - bounds.min[y]) / step[1]);
        let floor = up.floor(bounds);
        let upwards = up.vector();
        for (index, part) in parts {
            for corners in part.mesh.corners() {
                fill_triangle(corners.map(pixel), [SIDE; 2], |at, weights| {
                    let height = weights.dot(&Vec3::from(corners.map(|corner| corner.dot(&upwards) - floor)));
                    if cells[at].part.is_none() || height > cells[at].height {
                        cells[at] = Cell { height, part: Some(index) };
                    }
                });
            }
        }
        Self { cells, step }
    }

    /// The part that is seen in each cell that is not empty, and the cell's area.
    pub fn seen(&self) -> impl Iterator<Item = (usize, f32)> {
        self.cells.cells.iter().filter_map(|cell| Some((cell.part?, self.step[0] * self.step[1])))
    }

    /// The mean difference in height between a cell and its mirror image in the middle row.
    pub fn lopsidedness(&self) -> f32 {
        let pairs = self.rows().zip(self.rows().rev()).flat_map(|(row, mirrored)| row.iter().zip(mirrored));
        pairs.map(|(a, b)| (a.height - b.height).abs()).sum::<f32>() / (SIDE * SIDE) as f32
    }

    /// The share of the cells that are not empty.
    pub fn coverage(&self) -> f32 {
        self.seen().count() as f32 / (SIDE * SIDE) as f32
    }

    /// The mean height of the lower end of the rows, over that of their middle.
    pub fn taper(&self) -> f32 {
        let mean = |sixth: usize, sixths: usize| {
            let cells = self.rows().flat_map(|row| &row[sixth * SIDE / 6..(sixth + sixths) * SIDE / 6]);
            let heights: Vec<f32> = cells.filter(|cell| cell.part.is_some()).map(|cell| cell.height).collect();
            heights.iter().sum::<f32>() / heights.len() as f32
        };
        mean(0, 1).min(mean(5, 1)) / mean(2, 2)
    }

    /// Where along the rows the centre of the volume is, from -0.5 at their starts to 0.5 at their ends.
    pub fn center_of_volume(&self) -> f32 {
        let cells = || self.rows().flat_map(|row| row.iter().enumerate());
        let moment: f32 = cells().map(|(column, cell)| cell.height * (column as f32 + 0.5)).sum();
        moment / cells().map(|(_, cell)| cell.height).sum::<f32>() / SIDE as f32 - 0.5
    }

    /// In a wind that meets the rows' ends, and in one that meets their starts. By Newton's law of resistance, each
    /// face that the wind reaches counts with its frontal area and the squared sine of its slope.
    pub fn drags(&self) -> [f32; 2] {
        let drag = |cells: &mut dyn Iterator<Item = &Cell>| {
            let mut sheltered = 0.0_f32;
            let faces = cells.map(|cell| {
                let rise = (cell.height - sheltered).max(0.0);
                sheltered += rise;
                rise * rise.atan2(self.step[0]).sin().powi(2)
            });
            faces.sum::<f32>()
        };
        [self.rows().map(|row| drag(&mut row.iter().rev())).sum(), self.rows().map(|row| drag(&mut row.iter())).sum()]
    }

    fn rows(&self) -> impl DoubleEndedIterator<Item = &[Cell]> {
        self.cells.cells.chunks(SIDE)
    }
}
