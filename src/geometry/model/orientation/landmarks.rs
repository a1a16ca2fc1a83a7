//! Where the things are whose names say that they are in front, at the rear or on the floor.

use crate::geometry::bounds::Aabb;
use crate::geometry::math::{DVec3, Vec3};
use crate::geometry::model::names::{End, Whereabouts};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Landmarks {
    /// The sum of their centres, and their number.
    front: (DVec3, f64),
    rear: (DVec3, f64),
    /// Round all wheels and feet.
    pub on_floor: Option<Aabb>,
}

impl Landmarks {
    pub fn add(&mut self, whereabouts: Whereabouts, bounds: impl FnOnce() -> Aabb) {
        let Some(bounds) = (whereabouts != Whereabouts::NONE).then(bounds).filter(|&bounds| bounds != Aabb::EMPTY)
        else {
            return;
        };
        if let Some(end) = whereabouts.end {
            let (sum, count) = if end == End::Front { &mut self.front } else { &mut self.rear };
            *sum += bounds.center().cast();
            *count += 1.0;
        }
        if whereabouts.is_on_floor {
            self.on_floor = Some(bounds.union(&self.on_floor.unwrap_or(Aabb::EMPTY)));
        }
    }

    /// The mean of the ways from `center` to the things in front, and from the things at the rear to `center`.
    pub fn ahead(&self, center: Vec3) -> Vec3 {
        let offsets = |(sum, count): (DVec3, f64)| sum - center.cast() * count;
        ((offsets(self.front) - offsets(self.rear)) / (self.front.1 + self.rear.1).max(1.0)).cast()
    }
}
