//! Which of a file's axes points up.

use super::{Axis, Clues, Convention};
use crate::geometry::math::area_vector;
use crate::geometry::model::Part;

/// Shares of the model's height: how far above the floor its named wheels or feet may start, and where they must end.
const FEET_START: f32 = 0.03;
const FEET_END: f32 = 0.75;
/// From above, a car fills this share of its box, which a bottle or a figure does not from any side.
const CAR_COVERAGE: f32 = 0.75;
/// Its bonnet is lower than this share of its cabin's height, and its underside tapers less by this much.
const BONNET_HEIGHT: f32 = 0.75;
const FLATTER_BELOW: f32 = 0.1;
/// Shares of its height: how near to zero a floor at zero is, and how far below zero one that is not.
const AT_ZERO: f32 = 0.01;
const BELOW_ZERO: f32 = 0.1;
/// A picture or a plaque is thinner than this share of its longest side. It is not laid on its back.
const THINNEST: f32 = 0.15;
/// A base is flat within a share of the height, and covers a share of the footprint.
const BASE: Contact = Contact { flatness: 5e-3, share: 0.1 };
/// The feet of a table have this much.
const TOEHOLD: Contact = Contact { flatness: 1e-4, share: 1e-3 };

struct Contact {
    flatness: f32,
    share: f64,
}

impl Clues {
    pub fn up(&self, parts: &[Part]) -> Axis {
        let (usual, other) =
            if self.convention == Convention::UsuallyZ { (Axis::Z, Axis::Y) } else { (Axis::Y, Axis::Z) };
        let candidates = || [usual, other].into_iter().chain(Axis::ALL);
        // A drone's rotors touch opposite sides.
        let rolls = |&up: &Axis| !self.wheels(up).is_empty() && (up == usual || self.wheels(-up).is_empty());
        let by_floor = || {
            let is_thick = other.extent(&self.bounds) > THINNEST * self.bounds.size().max();
            let stands = self.convention != Convention::SpecifiedY && is_thick && self.prefers(parts, other, usual);
            stands.then_some(other)
        };
        let by_body = || candidates().find(|&up| self.has_bonnet_on_top(parts, up));
        let by_names = || candidates().find(|&up| self.has_feet_down(up));
        candidates().find(rolls).or_else(by_names).or_else(by_body).or_else(by_floor).unwrap_or(usual)
    }

    /// Whether the named wheels or feet are on the floor, and much nearer to it than to any one other side.
    fn has_feet_down(&self, up: Axis) -> bool {
        let Some(feet) = self.landmarks.on_floor else { return false };
        let gap = |side: Axis| (side.floor(&feet) - side.floor(&self.bounds)) / side.extent(&self.bounds);
        let imbalance = |side: Axis| gap(-side) - gap(side);
        gap(up) < FEET_START
            && gap(-up) > 1.0 - FEET_END
            && up.others().into_iter().all(|side| imbalance(side).abs() < 0.5 * imbalance(up))
    }

    /// For a car whose wheels are missing, or are one piece with its body.
    fn has_bonnet_on_top(&self, parts: &[Part], up: Axis) -> bool {
        self.car_from_above(parts, up).is_some_and(|(along, top)| {
            top.coverage() > CAR_COVERAGE
                && top.taper() < BONNET_HEIGHT
                && self.relief(parts, -up, along).taper() > top.taper() + FLATTER_BELOW
        })
    }

    /// Whether it was modelled on the plane where `up` is zero, or else has a flat base only that way round.
    fn prefers(&self, parts: &[Part], up: Axis, usual: Axis) -> bool {
        let depth = |axis: Axis| -axis.floor(&self.bounds) / axis.extent(&self.bounds);
        if depth(usual).abs() < AT_ZERO {
            return false;
        }
        (depth(up).abs() < AT_ZERO && depth(usual) > BELOW_ZERO)
            || (!self.touches_floor(parts, usual, TOEHOLD)
                && self.touches_floor(parts, up, BASE)
                && !self.touches_floor(parts, -up, BASE))
    }

    fn touches_floor(&self, parts: &[Part], up: Axis, contact: Contact) -> bool {
        let highest = up.floor(&self.bounds) + contact.flatness * up.extent(&self.bounds);
        let upwards = up.vector();
        let triangles = parts.iter().flat_map(|part| part.mesh.corners());
        let on_floor = triangles.filter(|corners| corners.iter().all(|corner| corner.dot(&upwards) <= highest));
        let area: f64 = on_floor.map(|corners| area_vector(corners)[up.index()].abs()).sum();
        let footprint: f64 = up.others().iter().map(|side| f64::from(side.extent(&self.bounds))).product();
        area > contact.share * footprint
    }
}
