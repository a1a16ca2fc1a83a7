//! The particles, as a structure of arrays: in each row of the sheet, all x, then all y, and so on.

use super::fabric::Sheet;
use super::tearing::Tears;
use crate::geometry::math::{Vec3, vec3};

pub const MAX_COLUMNS: usize = 128;
/// Zeros on both sides of a line, so that a vector may be read a little off its ends. One cache line.
pub const MARGIN: usize = 16;
/// Flex springs reach two rows down, so two rows of zeros follow the sheet.
pub const GHOST_ROWS: usize = 2;

/// One number for each particle of a row. Its length is fixed, which lets the compiler drop the bounds checks.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Line(pub [f32; MARGIN + MAX_COLUMNS + MARGIN]);

impl Line {
    pub const ZERO: Self = Self([0.0; MARGIN + MAX_COLUMNS + MARGIN]);
}

/// Position x, y, z and velocity x, y, z.
pub type State = [Line; 6];
/// The acceleration by gravity and air x, y, z, and the inverse mass. All are zero for a pinned particle.
pub type Load = [Line; 4];

#[derive(Clone)]
pub struct Particles {
    pub sheet: Sheet,
    pub state: Vec<State>,
    pub load: Vec<Load>,
    /// `None` until a spring breaks.
    pub tears: Option<Tears>,
}

#[inline(always)]
fn read(lines: &[Line], column: usize) -> Vec3 {
    let i = MARGIN + column % MAX_COLUMNS;
    vec3(lines[0].0[i], lines[1].0[i], lines[2].0[i])
}

#[inline(always)]
fn write(lines: &mut [Line], column: usize, value: Vec3) {
    let i = MARGIN + column % MAX_COLUMNS;
    (lines[0].0[i], lines[1].0[i], lines[2].0[i]) = (value.x, value.y, value.z);
}

impl Particles {
    pub fn new(sheet: Sheet) -> Self {
        let state = vec![[Line::ZERO; 6]; sheet.rows + GHOST_ROWS];
        Self { sheet, state, load: vec![[Line::ZERO; 4]; sheet.rows], tears: None }
    }

    /// Whether a spring that lies on the sheet is still whole.
    pub fn has_spring(&self, node: [usize; 2], family: usize) -> bool {
        self.tears.as_ref().is_none_or(|tears| tears.is_intact(node, family))
    }

    #[inline(always)]
    pub fn position(&self, [column, row]: [usize; 2]) -> Vec3 {
        read(&self.state[row][..3], column)
    }

    #[inline(always)]
    pub fn velocity(&self, [column, row]: [usize; 2]) -> Vec3 {
        read(&self.state[row][3..], column)
    }

    #[inline(always)]
    pub fn acceleration(&self, [column, row]: [usize; 2]) -> Vec3 {
        read(&self.load[row], column)
    }

    #[inline(always)]
    pub fn inverse_mass(&self, [column, row]: [usize; 2]) -> f32 {
        self.load[row][3].0[MARGIN + column % MAX_COLUMNS]
    }

    #[inline(always)]
    pub fn set_position(&mut self, [column, row]: [usize; 2], position: Vec3) {
        write(&mut self.state[row][..3], column, position);
    }

    #[inline(always)]
    pub fn set_velocity(&mut self, [column, row]: [usize; 2], velocity: Vec3) {
        write(&mut self.state[row][3..], column, velocity);
    }

    #[inline(always)]
    pub fn set_acceleration(&mut self, [column, row]: [usize; 2], acceleration: Vec3) {
        write(&mut self.load[row], column, acceleration);
    }

    #[inline(always)]
    pub fn set_inverse_mass(&mut self, [column, row]: [usize; 2], inverse_mass: f32) {
        self.load[row][3].0[MARGIN + column % MAX_COLUMNS] = inverse_mass;
    }

    #[inline(always)]
    pub fn push(&mut self, node: [usize; 2], impulse: Vec3) {
        self.set_velocity(node, self.velocity(node) + impulse * self.inverse_mass(node));
    }
}
