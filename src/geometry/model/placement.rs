//! Scales, turns and moves a model of any size, position and orientation so that it stands on the floor.

use super::Model;
use super::orientation::Axis;
use super::roles::Role;
use crate::geometry::math::{Mat3, Mat4, Vec3, scaling, translation, vec3};

/// Brake lights mark the tail only if their middle is this share of the length away from the model's.
const TAIL_OFFSET: f32 = 0.2;

/// Which of the file's directions is the model's front.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Front {
    /// Whichever the file's names, lamps and shape suggest.
    Guessed,
    /// An end of its longer side: the one without brake lights.
    LongSide,
    /// Along the up axis, this is as `Guessed`.
    Given(Axis),
}

impl Model {
    /// The front that `choice` stands for.
    pub fn front(&self, up: Axis, choice: Front) -> Axis {
        match choice {
            Front::Given(axis) if axis.index() != up.index() => axis,
            Front::LongSide => self.long_side(up),
            _ => self.clues.front(&self.parts, up),
        }
    }

    fn long_side(&self, up: Axis) -> Axis {
        let whole = &self.clues.bounds;
        let usual = up.usual_front();
        let beside = up.third(usual);
        let right = beside.signed(usual.vector().cross(&up.vector()).dot(&beside.vector()));
        let nose = if right.extent(whole) > usual.extent(whole) { right } else { usual };

        let lamps = self.parts.iter().filter(|part| part.role == Role::BrakeLight).map(|part| part.mesh.bounds());
        let ahead = lamps.reduce(|a, b| a.union(&b)).map(|lamps| (lamps.center() - whole.center()).dot(&nose.vector()));
        if ahead.is_some_and(|ahead| ahead > TAIL_OFFSET * nose.extent(whole)) { -nose } else { nose }
    }

    /// The matrix that centres the model over the origin, on y = 0, with its long side along X. Its front faces +X, or
    /// +Z if it is wider than it is long. It is scaled evenly to the length `room_m.x`, or less where it would be
    /// higher than `room_m.y` or wider than `room_m.z`.
    pub fn standing(&self, up: Axis, front: Front, room_m: Vec3) -> Mat4 {
        let whole = &self.clues.bounds;
        let front = self.front(up, front);
        let is_wide = up.third(front).extent(whole) > front.extent(whole);
        let [front, up] = [front, up].map(Axis::vector);
        let rows = if is_wide { [up.cross(&front), up, front] } else { [front, up, front.cross(&up)] };
        let turn = Mat3::from_columns(&rows).transpose().to_homogeneous();

        let turned = whole.transformed(&turn);
        // Dividing size by room, not room by size, lets a side of zero drop out.
        let scale = 1.0 / turned.size().component_div(&room_m).max();
        let foot = vec3(turned.center().x, turned.min.y, turned.center().z);
        scaling(Vec3::repeat(scale)) * translation(-foot) * turn
    }
}
