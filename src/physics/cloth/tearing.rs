//! Springs that break past a strain. No particle is added, removed or moved, so a tear conserves momentum.
//!
//! Only structural springs break of their own accord. Each takes with it the cells on both of its sides, with their
//! shear springs, and the flex springs that reach across it.

use super::fabric::{FAMILIES, Sheet};
use super::particles::{Line, MARGIN, Particles};
use crate::geometry::math::mix;
use crate::geometry::noise::random;

/// Threads differ: each breaks at between these shares of the stated strain. That makes a tear ragged.
const THREAD_STRENGTHS: [f32; 2] = [0.8, 1.2];
/// The stress at a crack's tip is concentrated in far less than a cell, so a spring beside a hole keeps only this
/// share of its strength. That makes a tear run.
const NOTCH_STRENGTH: f32 = 0.5;
/// The top hem is sewn double and taped, to carry the sheet: this many rows are this much stronger.
const HEM_ROWS: usize = 3;
const HEM_STRENGTH: f32 = 4.0;

/// What is left of a torn sheet. A cell is named by its first corner.
#[derive(Clone)]
pub struct Tears {
    sheet: Sheet,
    /// Per row and family: one where a spring leaves the particle, and zero where none does.
    pub(super) intact: Vec<[Line; 6]>,
    /// Per cell, stored as the particles are.
    pub(super) holes: Vec<bool>,
    broken: usize,
}

impl Tears {
    fn new(sheet: Sheet) -> Self {
        let mut intact = vec![[Line::ZERO; 6]; sheet.rows];
        for [column, row] in sheet.nodes() {
            for family in (0..FAMILIES.len()).filter(|&family| sheet.neighbor([column, row], family).is_some()) {
                intact[row][family].0[MARGIN + column] = 1.0;
            }
        }
        Self { sheet, intact, holes: vec![false; sheet.columns * sheet.rows], broken: 0 }
    }

    /// Of all three kinds.
    pub fn broken_springs(&self) -> usize {
        self.broken
    }

    pub fn is_intact(&self, [column, row]: [usize; 2], family: usize) -> bool {
        self.intact[row][family].0[MARGIN + column] > 0.0
    }

    /// False for a cell that lies off the sheet.
    pub fn is_hole(&self, [column, row]: [usize; 2]) -> bool {
        column < self.sheet.columns && row < self.sheet.rows && self.holes[row * self.sheet.columns + column]
    }

    /// Those of the two cells beside a structural spring that lie on the sheet.
    pub fn cells_beside(&self, node: [usize; 2], family: usize) -> impl Iterator<Item = [usize; 2]> + use<> {
        let sheet = self.sheet;
        let is_on_sheet = move |cell: &[usize; 2]| cell[0] < sheet.columns - 1 && cell[1] < sheet.rows - 1;
        [node, stepped_back(node, 1 - family)].into_iter().filter(is_on_sheet)
    }

    fn snap(&mut self, node: [usize; 2], family: usize) {
        self.remove(node, family);
        self.remove(node, 4 + family);
        self.remove(stepped_back(node, family), 4 + family);
        for [column, row] in self.cells_beside(node, family) {
            self.holes[row * self.sheet.columns + column] = true;
            self.remove([column, row], 2);
            self.remove([column + 1, row], 3);
        }
    }

    fn remove(&mut self, [column, row]: [usize; 2], family: usize) {
        if column < self.sheet.columns && row < self.sheet.rows && self.is_intact([column, row], family) {
            self.intact[row][family].0[MARGIN + column] = 0.0;
            self.broken += 1;
        }
    }
}

/// One particle back along `axis`. From the first, that wraps round to far off the sheet.
fn stepped_back(mut node: [usize; 2], axis: usize) -> [usize; 2] {
    node[axis] = node[axis].wrapping_sub(1);
    node
}

/// Breaks every structural spring that is stretched past its share of `tear_strain`.
pub(super) fn tear(particles: &mut Particles, tear_strain: f32) {
    let sheet = particles.sheet;
    for (family, rest_m) in sheet.spacing_m().into_iter().enumerate() {
        let safe_m = rest_m * (1.0 + tear_strain * THREAD_STRENGTHS[0] * NOTCH_STRENGTH);
        let (across, down) = (1 - family, family);
        for row in 0..sheet.rows - down {
            for column in 0..sheet.columns - across {
                let node = [column, row];
                let squared =
                    (particles.position([column + across, row + down]) - particles.position(node)).norm_squared();
                if squared > safe_m * safe_m
                    && particles.has_spring(node, family)
                    && squared.sqrt() > rest_m * (1.0 + tear_strain * strength(particles.tears.as_ref(), node, family))
                {
                    particles.tears.get_or_insert_with(|| Tears::new(sheet)).snap(node, family);
                }
            }
        }
    }
}

fn strength(tears: Option<&Tears>, node: [usize; 2], family: usize) -> f32 {
    let thread = mix(THREAD_STRENGTHS[0], THREAD_STRENGTHS[1], random(node[0] as i32, node[1] as i32, family as u32));
    let is_notched = tears.is_some_and(|tears| tears.cells_beside(node, family).any(|cell| tears.is_hole(cell)));
    thread * if is_notched { NOTCH_STRENGTH } else { 1.0 } * if node[1] < HEM_ROWS { HEM_STRENGTH } else { 1.0 }
}
