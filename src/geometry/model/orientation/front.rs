//! Which way a model faces, once it is known which way is up.

use super::{Axis, Clues, Convention};
use crate::geometry::math::{DVec3, Vec3, area_vector};
use crate::geometry::mesh::Vertex;
use crate::geometry::model::roles::is_red;
use crate::geometry::model::{Part, Role};

/// How far from the middle, as a share of the length, named things and red lamps must be to mark an end.
const NAMED_OFFSET: f32 = 0.125;
const LAMP_OFFSET: f32 = 0.2;
/// Of the model's area. More red than this is its paint.
const LARGEST_RED_SHARE: f64 = 0.05;
/// By how much one end must be sleeker than the other: where the car lies across the usual front, where it lies along
/// it, and where it lies as its format specifies.
const SLEEKER: [f32; 3] = [0.02, 0.1, 0.25];
/// The bulk of a car is behind its middle, and that of a truck ahead. So this alone overrules no convention.
const MOST_BY_BULK: f32 = 0.1;
/// An open surface has a front if this share of its area faces one way.
const ONE_SIDED: f64 = 0.5;

impl Clues {
    pub fn front(&self, parts: &[Part], up: Axis) -> Axis {
        let length = self.vehicle_length(parts, up);
        let has_wheels = !self.wheels(up).is_empty();
        let by_names = self.named_front(up, length.filter(|_| has_wheels));
        let by_looks = || match length {
            Some(along) => {
                let tail = self.red_end(parts, along, has_wheels);
                tail.map(|tail| -tail).or_else(|| self.sleek_end(parts, up, along))
            }
            None => open_side(parts, up),
        };
        by_names.or_else(by_looks).unwrap_or(up.usual_front())
    }

    fn named_front(&self, up: Axis, along: Option<Axis>) -> Option<Axis> {
        let ahead = self.landmarks.ahead(self.bounds.center());
        let amount = |axis: Axis| ahead[axis.index()];
        let candidates = up.others().into_iter().filter(|&axis| along.is_none_or(|along| along == axis));
        let marked = candidates.filter(|&axis| amount(axis).abs() > NAMED_OFFSET * axis.extent(&self.bounds));
        marked.max_by(|&a, &b| amount(a).abs().total_cmp(&amount(b).abs())).map(|axis| axis.signed(amount(axis)))
    }

    /// Where the brake lights are, or else what glows red, or else, on wheels, the little that is red.
    fn red_end(&self, parts: &[Part], along: Axis, has_wheels: bool) -> Option<Axis> {
        // For each of the three: its area, and its moment about the middle.
        let mut sums = [(0.0, 0.0); 3];
        let mut total_area = 0.0;
        let middle = self.bounds.center()[along.index()];
        for Part { mesh, material, role } in parts {
            for triangle in &mesh.triangles {
                let corners: [&Vertex; 3] = triangle.map(|index| &mesh.vertices[index as usize]);
                let points = corners.map(|corner| corner.position);
                let area = area_vector(points).norm();
                let offset = points.iter().sum::<Vec3>()[along.index()] / 3.0 - middle;
                total_area += area;
                let kinds = [
                    *role == Role::BrakeLight,
                    material.emission.x > 0.0 && is_red(material.emission_at(corners)),
                    has_wheels && *role != Role::Paint && is_red(material.color_at(corners).xyz()),
                ];
                for (sum, _) in sums.iter_mut().zip(kinds).filter(|&(_, is_of_kind)| is_of_kind) {
                    *sum = (sum.0 + area, sum.1 + area * f64::from(offset));
                }
            }
        }
        let small = sums.into_iter().filter(|&(area, _)| area > 0.0 && area < LARGEST_RED_SHARE * total_area);
        let mut offsets = small.map(|(area, moment)| (moment / area) as f32);
        offsets
            .find(|offset| offset.abs() > LAMP_OFFSET * along.extent(&self.bounds))
            .map(|offset| along.signed(offset))
    }

    /// A bonnet and a windscreen part the air better than a boot, a tailgate or the back of a cab.
    fn sleek_end(&self, parts: &[Part], up: Axis, along: Axis) -> Option<Axis> {
        let is_usual = along.index() == up.usual_front().index();
        let is_specified = is_usual && up == Axis::Y && self.convention == Convention::SpecifiedY;
        let margin = SLEEKER[usize::from(is_usual) + usize::from(is_specified)];
        let relief = self.relief(parts, up, along);
        let [forwards, backwards] = relief.drags();
        let by_bulk = (-2.0 * relief.center_of_volume()).clamp(-MOST_BY_BULK, MOST_BY_BULK);
        let lead = (backwards - forwards) / forwards.max(backwards) + by_bulk;
        (lead.abs() > margin).then(|| along.signed(lead))
    }
}

/// Which way a picture, a sign or a relief faces. The area vectors of a closed surface add up to nothing.
fn open_side(parts: &[Part], up: Axis) -> Option<Axis> {
    let areas = parts.iter().flat_map(|part| part.mesh.corners()).map(area_vector);
    let (facing, total) =
        areas.fold((DVec3::zeros(), 0.0), |(facing, total), area| (facing + area, total + area.norm()));
    let side = up.others().into_iter().find(|side| facing[side.index()].abs() > ONE_SIDED * total)?;
    Some(side.signed(facing[side.index()].signum() as f32))
}
