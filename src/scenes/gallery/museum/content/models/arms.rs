//! What stands clear of a figure's drapery: bare arms, hands and a wreath. Lengths are life-size.

use std::f32::consts::{PI, TAU};

use super::levels::Levels;
use super::material::MaterialId::{Leaf, Own};
use super::material::paint;
use super::surfaces::{circle, swept, through};
use crate::geometry::math::{Vec3, vec2, vec3};

/// A point on a limb's axis, and the radius there.
pub type Joint = (Vec3, f32);

/// The radius at which a tube closes.
const TIP_M: f32 = 0.002;
/// Fingers and leaves are left out of coarser levels.
const LAST_DETAILED_LEVEL: usize = 1;

/// A smooth tube through `joints`, whose thickness towards `flat` is the share `thickness` of its width.
fn tube(joints: &[Joint], cells: [usize; 2], flat: Vec3, thickness: f32) -> Levels {
    let xy: Vec<_> = joints.iter().map(|(point, _)| [point.x, point.y]).collect();
    let z_radius: Vec<_> = joints.iter().map(|(point, radius)| [point.z, *radius]).collect();
    let (xy, z_radius) = (through(&xy), through(&z_radius));
    let spans = (joints.len() - 1) as f32;
    let center = |t: f32| xy(t * spans).push(z_radius(t * spans).x);
    let section = |angle: f32, t: f32| vec2(thickness * angle.cos(), angle.sin()) * z_radius(t * spans).y;
    swept(cells, center, |_| flat, section).with(paint(Own, 1.0))
}

/// `aside` is any direction that the arm never runs along.
pub fn arm(joints: &[Joint], aside: Vec3) -> Levels {
    tube(joints, [32, 16], aside, 0.92)
}

pub struct Hand {
    pub wrist: Vec3,
    /// Towards the fingertips.
    pub along: Vec3,
    /// The way that the palm faces.
    pub palm: Vec3,
    /// 1 for a left hand, and -1 for a right one.
    pub side: f32,
    /// How far the fingertips bend, as a share of their length.
    pub curl: f32,
}

impl Hand {
    pub fn levels(&self) -> Levels {
        /// From the little finger to the index: the offset across the hand, and the length.
        const FINGERS_M: [[f32; 2]; 4] = [[-0.029, 0.068], [-0.01, 0.086], [0.01, 0.094], [0.029, 0.085]];
        const KNUCKLES_M: f32 = 0.08;
        const FINGER_RADIUS_M: f32 = 0.0102;
        const SPREAD: f32 = 0.3;
        /// Along the hand, and half its width there.
        const PALM_M: [[f32; 2]; 5] = [[-0.05, 0.028], [0.0, 0.027], [0.045, 0.04], [0.088, 0.04], [0.1, TIP_M]];
        /// Across the hand, along it and out of the palm, and the radius.
        const THUMB_M: [[f32; 4]; 4] = [
            [0.015, 0.01, 0.0, 0.017],
            [0.048, 0.055, 0.01, 0.013],
            [0.06, 0.1, 0.018, 0.009],
            [0.062, 0.11, 0.02, TIP_M],
        ];
        let along = self.along.normalize();
        let across = self.palm.cross(&along).normalize();
        let out = along.cross(&across);
        let at = |x: f32, y: f32, z: f32| self.wrist + across * x * self.side + along * y + out * z;
        let finger = |[x, length]: [f32; 2]| {
            let joint = |(t, girth): (f32, f32)| {
                let point = at(x * (1.0 + SPREAD * t), KNUCKLES_M + length * t, self.curl * length * t * t);
                (point, girth * FINGER_RADIUS_M)
            };
            tube(&[(0.0, 1.1), (0.45, 1.0), (0.92, 0.75), (1.0, 0.1)].map(joint), [12, 6], across, 1.0)
        };
        let thumb = tube(&THUMB_M.map(|[x, y, z, radius]| (at(x, y, z), radius)), [12, 6], out, 1.0);
        let digits: Levels = FINGERS_M.map(finger).into_iter().chain([thumb]).collect();
        let palm = tube(&PALM_M.map(|[y, half_width]| (at(0.0, y, 0.0), half_width)), [8, 12], out, 0.5);
        [palm, digits.until(LAST_DETAILED_LEVEL, |_| at(0.0, KNUCKLES_M, 0.0))].into_iter().collect()
    }
}

/// Gilt laurel round `center`, facing +Z.
pub fn wreath(center: Vec3) -> Levels {
    const RADIUS_M: f32 = 0.1;
    const LEAVES: usize = 26;
    const LEAF_M: [f32; 2] = [0.014, 0.075];
    /// How far a leaf leans off the ring, to either side in turn.
    const SPLAY: f32 = 0.5;
    let radial = |t: f32| vec3((TAU * t).cos(), (TAU * t).sin(), 0.0);
    let leaf = |i: usize| {
        let outward = radial(i as f32 / LEAVES as f32);
        let along = Vec3::z().cross(&outward) + outward * if i.is_multiple_of(2) { SPLAY } else { -2.0 * SPLAY };
        let midrib = |t: f32| center + outward * RADIUS_M + along.normalize() * LEAF_M[1] * t;
        let section = |angle: f32, t: f32| vec2(0.4 * angle.cos(), angle.sin()) * (LEAF_M[0] * (PI * t).sin() + TIP_M);
        swept([4, 4], midrib, |_| Vec3::z(), section).until(LAST_DETAILED_LEVEL, |_| midrib(0.0))
    };
    let ring = swept([24, 6], |t| center + radial(t) * RADIUS_M, radial, circle(0.009));
    (0..LEAVES).map(leaf).chain([ring]).collect::<Levels>().with(paint(Leaf, 1.0))
}
