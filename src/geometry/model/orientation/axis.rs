//! The six directions along a file's axes.

use std::ops::Neg;

use crate::geometry::bounds::Aabb;
use crate::geometry::math::Vec3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    X,
    Y,
    Z,
    MinusX,
    MinusY,
    MinusZ,
}

impl Axis {
    pub const ALL: [Self; 6] = [Self::X, Self::Y, Self::Z, Self::MinusX, Self::MinusY, Self::MinusZ];

    /// Which of a vector's components it is.
    pub fn index(self) -> usize {
        self as usize % 3
    }

    pub fn vector(self) -> Vec3 {
        Vec3::ith(self.index(), if (self as usize) < 3 { 1.0 } else { -1.0 })
    }

    /// The two positive axes at right angles to it.
    pub fn others(self) -> [Self; 2] {
        [1, 2].map(|step| Self::ALL[(self.index() + step) % 3])
    }

    /// The positive axis at right angles to this one and to `other`.
    pub fn third(self, other: Self) -> Self {
        let [first, second] = self.others();
        if first.index() == other.index() { second } else { first }
    }

    /// The way that `amount` of it points.
    pub fn signed(self, amount: f32) -> Self {
        if amount < 0.0 { -self } else { self }
    }

    pub fn extent(self, bounds: &Aabb) -> f32 {
        bounds.size()[self.index()]
    }

    /// The height of a box's lowest side, if this is up.
    pub fn floor(self, bounds: &Aabb) -> f32 {
        self.vector().dot(&bounds.min).min(self.vector().dot(&bounds.max))
    }

    /// If this is up: +Z as in glTF, or -Y as in Blender and CAD programs.
    pub fn usual_front(self) -> Self {
        if self.index() == Self::Z.index() { Self::MinusY } else { Self::Z }
    }
}

impl Neg for Axis {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ALL[(self as usize + 3) % 6]
    }
}
