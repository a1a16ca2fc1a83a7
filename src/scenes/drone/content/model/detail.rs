//! The two levels of detail of every mesh.

use crate::geometry::recipe::LevelOfDetail;

/// Both levels have the same patches in the same order, so one light map serves them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Fine,
    Coarse,
}

impl LevelOfDetail for Detail {
    fn is_finest(self) -> bool {
        self == Self::Fine
    }

    fn reduce(self, sides: usize) -> usize {
        self.pick(sides, sides.div_ceil(3).max(4))
    }
}
