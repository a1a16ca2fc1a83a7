//! Which way a model stands and faces, as far as its file tells. `docs/models.md` lists the rules.

mod axis;
mod front;
mod landmarks;
mod relief;
mod up;

use std::ops::Range;

pub use self::axis::Axis;
pub use self::landmarks::Landmarks;
use self::relief::Relief;
use super::Part;
use super::names::Name;
use crate::geometry::bounds::Aabb;
use crate::geometry::pieces::connected_pieces;
use crate::platform::jobs;

/// A wheel's diameter over the model's longest side. A bus has 0.08.
const SMALLEST_WHEEL: f32 = 0.04;
/// How far above the floor a wheel may be, in diameters.
const ON_FLOOR: f32 = 0.1;
/// How far to one side the wheels may be together, as a share of the model's width.
const OFF_CENTER: f32 = 0.15;
/// A car's width and height over its length.
const CAR_WIDTHS: Range<f32> = 0.3..0.6;
const CAR_HEIGHTS: Range<f32> = 0.2..0.46;
/// How much its two sides differ, as a share of its height.
const CAR_LOPSIDEDNESS: f32 = 0.03;

/// What a file's format, or the program that wrote it, says of its up axis.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Convention {
    SpecifiedY,
    #[default]
    UsuallyY,
    UsuallyZ,
}

/// A round, flat piece. It may be a wheel.
#[derive(Clone, Debug, PartialEq)]
pub struct Disc {
    pub part: usize,
    pub vertex_count: usize,
    axle: Axis,
    bounds: Aabb,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Clues {
    pub bounds: Aabb,
    convention: Convention,
    landmarks: Landmarks,
    discs: Vec<Disc>,
}

impl Clues {
    /// `landmarks` has those of the nodes and groups.
    pub fn gather(parts: &[Part], convention: Convention, mut landmarks: Landmarks) -> Self {
        let mut bounds = Aabb::EMPTY;
        for part in parts {
            let own = part.mesh.bounds();
            landmarks.add(Name::new(&part.material.name).whereabouts(), || own);
            bounds = bounds.union(&own);
        }
        let discs = jobs::map_range(parts.len(), |part| {
            let mesh = &parts[part].mesh;
            let discs = connected_pieces(mesh).into_iter().filter_map(|piece| {
                let axle = Axis::ALL[piece.bounds.size().imin()];
                let is_large = piece.bounds.size().max() > SMALLEST_WHEEL * bounds.size().max();
                let disc = Disc { part, vertex_count: piece.vertices.len(), axle, bounds: piece.bounds };
                (is_large && piece.is_disc(mesh, axle.index())).then_some(disc)
            });
            discs.collect::<Vec<_>>()
        });
        Self { bounds, convention, landmarks, discs: discs.concat() }
    }

    /// The discs that the model would roll on: some behind others, and as far to its left as to its right.
    pub fn wheels(&self, up: Axis) -> Vec<&Disc> {
        let rolling = up.others().map(|axle| {
            let is_on_floor = |disc: &&Disc| {
                disc.axle == axle
                    && up.floor(&disc.bounds) - up.floor(&self.bounds) < ON_FLOOR * up.extent(&disc.bounds)
            };
            let wheels: Vec<&Disc> = self.discs.iter().filter(is_on_floor).collect();
            let all = wheels.iter().fold(Aabb::EMPTY, |all, wheel| all.union(&wheel.bounds));
            let has_wheelbase = up.third(axle).extent(&all) > 1.9 * up.extent(&all);
            let off_center = (all.center() - self.bounds.center())[axle.index()].abs();
            if has_wheelbase && off_center <= OFF_CENTER * axle.extent(&self.bounds) { wheels } else { Vec::new() }
        });
        rolling.into_iter().max_by_key(Vec::len).unwrap_or_default()
    }

    /// The axis that it would drive along, if it has wheels, or the proportions and the symmetry of a car.
    pub fn vehicle_length(&self, parts: &[Part], up: Axis) -> Option<Axis> {
        if let Some(wheel) = self.wheels(up).first() {
            return Some(up.third(wheel.axle));
        }
        self.car_from_above(parts, up).map(|(along, _)| along)
    }

    /// Its length and its relief, if it has the proportions and the symmetry of a car.
    fn car_from_above(&self, parts: &[Part], up: Axis) -> Option<(Axis, Relief)> {
        let height = up.extent(&self.bounds);
        let along = up.others().into_iter().find(|&along| {
            let length = along.extent(&self.bounds);
            CAR_WIDTHS.contains(&(up.third(along).extent(&self.bounds) / length))
                && CAR_HEIGHTS.contains(&(height / length))
        })?;
        let relief = self.relief(parts, up, along);
        (relief.lopsidedness() < CAR_LOPSIDEDNESS * height).then_some((along, relief))
    }

    fn relief(&self, parts: &[Part], up: Axis, along: Axis) -> Relief {
        Relief::new(parts.iter().enumerate(), &self.bounds, up, along)
    }

    /// Each part's share of what is seen from the six sides. Glass is looked through.
    pub fn shares_seen(&self, parts: &[Part]) -> Vec<f32> {
        if parts.len() == 1 {
            return vec![1.0];
        }
        let solid = || parts.iter().enumerate().filter(|(_, part)| !part.material.is_see_through());
        let reliefs = jobs::map(&Axis::ALL, |&side| Relief::new(solid(), &self.bounds, side, side.others()[0]));
        let mut areas = vec![0.0; parts.len()];
        reliefs.iter().flat_map(Relief::seen).for_each(|(part, area)| areas[part] += area);
        let total: f32 = areas.iter().sum();
        areas.iter().map(|area| area / total).collect()
    }
}
