//! Where things stand on the stage, in metres. The simulation and the meshes both read it.

use crate::geometry::bounds::Aabb;
use crate::geometry::math::{Mat4, Vec3, rotation, translation, vec2, vec3};
use crate::gl::shared_constants;
use crate::physics::cloth::Sheet;
use crate::physics::wind::{portable_cos, portable_sin, sin_turns};

shared_constants! { "cloth/constants.glsl" => pub SHEET_SIZE_M: f32 }

/// The clear middle of the stage, between the wings and behind the footlights. Nothing simulated leaves it.
pub const ACTING_AREA: Aabb = Aabb { min: vec3(-4.4, 0.0, -4.3), max: vec3(4.4, 8.0, 5.6) };

pub const ROD_HEIGHT_M: f32 = 2.62;
pub const ROD_HALF_LENGTH_M: f32 = 1.05;
/// The sheet's top edge, under the rings.
const PIN_HEIGHT_M: f32 = 2.56;
const RINGS: usize = 10;
/// The rings span this share of the sheet's width, which gathers it into folds.
const GATHER: f32 = 0.66;

pub const GLOBE_CENTER: Vec3 = vec3(1.5, 0.39, 1.05);
pub const GLOBE_RADIUS_M: f32 = 0.36;

/// The propeller stands on a circle about this point, and blows at it.
pub const PROPELLER_AIM: Vec3 = vec3(0.0, HUB_HEIGHT_M, 0.0);
const PROPELLER_ORBIT_M: f32 = 1.79;
pub const HUB_HEIGHT_M: f32 = 1.05;
pub const JET_RADIUS_M: f32 = 0.36;
pub const GUARD_RADIUS_M: f32 = 0.45;
/// The pole meets the motor this far behind the hub.
pub const POLE_OFFSET_M: f32 = 0.2;

/// At 0 degrees the propeller is straight behind the sheet, and at -90 to its left.
pub fn hub(angle_deg: f32) -> Vec3 {
    let angle = angle_deg.to_radians();
    vec3(PROPELLER_ORBIT_M * portable_sin(angle), HUB_HEIGHT_M, -PROPELLER_ORBIT_M * portable_cos(angle))
}

pub fn distance_to_wall(point: Vec3) -> f32 {
    (point - ACTING_AREA.min).xz().inf(&(ACTING_AREA.max - point).xz()).min()
}

/// How far the rod has been flown from its place, and turned about the vertical.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct RodPose {
    pub offset: Vec3,
    pub yaw_rad: f32,
}

impl RodPose {
    pub fn matrix(self) -> Mat4 {
        translation(self.offset) * rotation(Vec3::y(), self.yaw_rad)
    }

    /// Where the rod has taken what hung at `point`.
    pub fn carried(self, point: Vec3) -> Vec3 {
        turned(point, self.yaw_rad) + self.offset
    }

    /// The inverse of [`Self::carried`].
    pub fn at_home(self, point: Vec3) -> Vec3 {
        turned(point - self.offset, -self.yaw_rad)
    }

    /// A little thicker than it is drawn, so that it cannot slip between two particles.
    pub fn distance(self, point: Vec3) -> f32 {
        let point = self.at_home(point);
        let nearest = vec3(point.x.clamp(-ROD_HALF_LENGTH_M, ROD_HALF_LENGTH_M), ROD_HEIGHT_M, 0.0);
        (point - nearest).norm() - 0.022
    }
}

fn turned(point: Vec3, yaw_rad: f32) -> Vec3 {
    let (sin, cos) = (portable_sin(yaw_rad), portable_cos(yaw_rad));
    // The portable pair is not exactly of unit length, and a pin is carried there and back in every tick.
    let length = (sin * sin + cos * cos).sqrt();
    vec3((point.x * cos + point.z * sin) / length, point.y, (point.z * cos - point.x * sin) / length)
}

/// The guard as a rounded disc, with the motor and the pole as capsules.
pub fn distance_to_propeller(point: Vec3, hub: Vec3, axis: Vec3) -> f32 {
    let along = (point - hub).dot(&axis);
    let out = (point - hub - axis * along).norm();
    let guard = vec2((out - GUARD_RADIUS_M + 0.06).max(0.0), along + 0.02).norm() - 0.1;
    let motor = vec2(out, along - along.clamp(-0.35, 0.03)).norm() - 0.1;
    let from_top = point - (hub - axis * POLE_OFFSET_M);
    let pole = vec3(from_top.x, from_top.y.max(0.0), from_top.z).norm() - 0.04;
    guard.min(motor).min(pole)
}

/// How a sheet hangs from the rings before the wind rises.
pub struct RingLayout {
    sheet: Sheet,
    /// The column that each ring holds, and the ring's x.
    pub pins: [(usize, f32); RINGS],
}

impl RingLayout {
    pub fn new(sheet: Sheet) -> Self {
        let column = |ring: usize| (2 * ring * (sheet.columns - 1) + RINGS - 1) / (2 * (RINGS - 1));
        let mut rings = [(0, 0.0); RINGS];
        for ring in 1..RINGS {
            // Uneven gaps, because even folds look machine-made.
            let unevenness = 1.0 + 0.22 * portable_sin(2.4 * (ring - 1) as f32 + 0.5);
            rings[ring] = (column(ring), rings[ring - 1].1 + (column(ring) - column(ring - 1)) as f32 * unevenness);
        }
        let span = rings[RINGS - 1].1;
        Self { sheet, pins: rings.map(|(column, x)| (column, (x / span - 0.5) * GATHER * sheet.width_m)) }
    }

    /// Each bay between two rings bows towards the viewer by about the fabric it has to spare.
    pub fn place(&self, [column, row]: [usize; 2]) -> Vec3 {
        let bay = self.pins[1..RINGS - 1].partition_point(|ring| ring.0 <= column);
        let (first, left) = self.pins[bay];
        let (last, right) = self.pins[bay + 1];
        let [dx, dy] = self.sheet.spacing_m();
        let u = (column - first) as f32 / (last - first) as f32;
        let fabric = (last - first) as f32 * dx;
        let gap = right - left;
        let bow = 0.55 * (fabric * fabric - gap * gap).max(0.0).sqrt();
        vec3(left + gap * u, PIN_HEIGHT_M - row as f32 * dy, bow * sin_turns(0.5 * u))
    }
}
