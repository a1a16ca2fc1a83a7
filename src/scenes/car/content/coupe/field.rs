//! The body as an implicit surface: six height maps, joined by fillets.

use serde::Deserialize;

use super::chart::{Chart, END, SIDE, TOP};
use super::masks::Masks;
use super::{ARCH_HEIGHT_M, AXLE_M};
use crate::geometry::bounds::Ray;
use crate::geometry::math::{Vec3, Vec4, mix, saturate, smoothstep, unit_or};
use crate::geometry::spline::Spline;

const NOSE_FILLET_M: f32 = 0.16;
const TAIL_FILLET_M: f32 = 0.14;
const SHOULDER_FILLET_M: f32 = 0.08;
const ROOF_FILLET_M: f32 = 0.09;
/// The cabin starts at this height, and its fillet reaches at most this far below.
const CABIN_FLOOR_M: f32 = 0.7;
const WIDEST_JOINT_M: f32 = 0.115;
/// The front and rear axles, each with how far out its arch's lip stands.
const ARCH_LIPS_M: [(f32, f32); 2] = [(AXLE_M, 0.966), (-AXLE_M, 0.998)];
/// No point of the surface is farther than this from where its ray starts.
const LONGEST_RAY_M: f32 = 1.5;

#[derive(Deserialize)]
#[serde(from = "Vec<[f64; 2]>")]
struct Curve(Spline);

impl From<Vec<[f64; 2]>> for Curve {
    fn from(knots: Vec<[f64; 2]>) -> Self {
        Self(Spline::natural(&knots))
    }
}

impl Curve {
    fn at(&self, x: f32) -> f32 {
        self.0.at(f64::from(x)) as f32
    }
}

/// The profile curves of the body.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Curves {
    center_line: Curve,
    fender_line: Curve,
    half_width: Curve,
    shoulder: Curve,
    roof_line: Curve,
    cabin_half_width: Curve,
    side_section: Curve,
    nose_section: Curve,
    tail_section: Curve,
}

impl Curves {
    /// The height of bonnet, fenders and boot.
    fn deck(&self, x: f32, z: f32) -> f32 {
        let crown = self.center_line.at(x) - 0.13 * z * z;
        let roll_off = 1.1 * ramp(z - 0.76, 0.09).powi(2);
        let on_bonnet = smootherstep(2.3, 1.4, x) * smootherstep(0.2, 0.6, x);
        let bulge = 0.011 * smootherstep(0.04, -0.12, z - 0.36 + 0.11 * (x - 0.7)) * on_bonnet;
        mix(crown, self.fender_line.at(x), smootherstep(0.3, 0.9, z)) - roll_off + bulge
    }

    /// The half width of the flank, with its crease, scallop and flared arches.
    fn flank(&self, x: f32, y: f32) -> f32 {
        let shoulder = self.shoulder.at(x);
        let plain = self.half_width.at(x) + self.side_section.at(y) - 0.55 * ramp(y - shoulder, 0.012);
        ARCH_LIPS_M.iter().fold(plain - door_scallop(x, y, shoulder), |flank, &(axle, lip)| {
            let from_axle = ((x - axle).powi(2) + (y - ARCH_HEIGHT_M).powi(2)).sqrt();
            let flare = saturate(1.0 - ramp(from_axle - 0.409, 0.005) / 0.24).powi(3);
            mix(flank, lip - 0.05 * smoothstep(0.45, 0.05, y) - 0.02 * smoothstep(0.5, 0.8, y), flare)
        })
    }

    fn nose(&self, z: f32, y: f32) -> f32 {
        2.25 - 0.2 * z * z - 0.27 * z.powi(4) + self.nose_section.at(y)
    }

    fn tail(&self, z: f32, y: f32) -> f32 {
        -2.18 + 0.11 * z * z + 0.17 * z.powi(4) + self.tail_section.at(y)
    }

    /// The roof line slides towards the middle of the car as z grows, which wraps both screens round.
    fn roof(&self, x: f32, z: f32) -> f32 {
        let wrap = (0.1 + 0.42 * smoothstep(-0.5, 0.5, x)) * z * z * (2.0 * x + 1.0).tanh();
        self.roof_line.at(x + wrap) - 0.13 * z * z
    }

    fn cabin_side(&self, x: f32, y: f32) -> f32 {
        self.cabin_half_width.at(x) - 0.5 * (y - 0.85) - 0.45 * (y - 0.85).powi(2)
    }
}

/// A hollow in the door that deepens downwards from the shoulder and ends in a ledge that catches the light.
fn door_scallop(x: f32, y: f32, shoulder: f32) -> f32 {
    let top = shoulder - 0.02;
    let ledge = 0.3 + 0.21 * smoothstep(0.6, -1.3, x);
    let from_top = smoothstep(0.0, 1.25, (top - y) / (top - ledge));
    let from_ledge = ramp((y - ledge + 0.085) / 0.085, 0.08);
    let depth = (from_top - ramp(from_top - from_ledge, 0.06)).max(0.0);
    0.052 * depth * smootherstep(0.98, 0.76, x) * smootherstep(-1.5, 0.5, x)
}

/// A step whose curvature is continuous too (Perlin 2002). A plain smoothstep would kink every reflection at its ends.
fn smootherstep(from: f32, to: f32, x: f32) -> f32 {
    let t = saturate((x - from) / (to - from));
    t * t * t * (t * (6.0 * t - 15.0) + 10.0)
}

/// `max(t, 0)` with its corner rounded over about `k`.
fn ramp(t: f32, k: f32) -> f32 {
    0.5 * (t + (t * t + k * k).sqrt())
}

/// `max(a, b)` with a cubic fillet of width `k`, so that curvature, and with it every reflection, is continuous.
#[inline]
fn smooth_max(a: f32, b: f32, k: f32) -> f32 {
    let h = (k - (a - b).abs()).max(0.0) / k;
    a.max(b) + h * h * h * k * (1.0 / 6.0)
}

#[derive(Clone)]
pub struct Field {
    deck: Chart<f32>,
    flank: Chart<f32>,
    nose: Chart<f32>,
    tail: Chart<f32>,
    roof: Chart<f32>,
    cabin_side: Chart<f32>,
}

impl Field {
    pub fn new(curves: &Curves) -> Self {
        Self {
            deck: Chart::new(TOP, |x, z| curves.deck(x, z)),
            flank: Chart::new(SIDE, |x, y| curves.flank(x, y)),
            nose: Chart::new(END, |z, y| curves.nose(z, y)),
            tail: Chart::new(END, |z, y| curves.tail(z, y)),
            roof: Chart::new(TOP, |x, z| curves.roof(x, z)),
            cabin_side: Chart::new(SIDE, |x, y| curves.cabin_side(x, y)),
        }
    }

    /// The same body with a lip pressed in round every intake and vent, and round the tail panel.
    pub fn with_ducts(&self, masks: &Masks) -> Self {
        let dent = |depth: f32, width: f32, distance: f32| depth * smootherstep(width, -0.02, distance);
        let mut pressed = self.clone();
        let press = |map: &mut Chart<f32>, mask: &Chart<_>, by: &dyn Fn(&Vec4) -> f32| {
            map.grid.cells.iter_mut().zip(&mask.grid.cells).for_each(|(height, mask)| *height += by(mask));
        };
        press(&mut pressed.deck, &masks.top, &|mask| -dent(0.004, 0.03, mask.z));
        press(&mut pressed.flank, &masks.side, &|mask| -dent(0.008, 0.02, mask.z));
        press(&mut pressed.nose, &masks.front, &|mask| -dent(0.02, 0.035, mask.y));
        press(&mut pressed.tail, &masks.rear, &|mask| dent(0.014, 0.03, mask.y) + dent(0.014, 0.03, mask.w));
        pressed
    }

    /// Negative inside the body, and roughly a distance near it.
    #[inline]
    pub fn at(&self, p: Vec3) -> f32 {
        let (x, y, z) = (p.x, p.y, p.z.abs());
        let (end, fillet) =
            if x > 0.0 { (x - self.nose.at(z, y), NOSE_FILLET_M) } else { (self.tail.at(z, y) - x, TAIL_FILLET_M) };
        let plan = smooth_max(z - self.flank.at(x, y), end, fillet);
        let body = smooth_max(plan, y - self.deck.at(x, z), SHOULDER_FILLET_M);
        if y < CABIN_FLOOR_M - WIDEST_JOINT_M {
            return body;
        }
        let canopy = smooth_max(y - self.roof.at(x, z), 0.8 * (z - self.cabin_side.at(x, y)), ROOF_FILLET_M);
        let cabin = canopy.max(CABIN_FLOOR_M - y).max(end + 0.05);
        // The cabin meets the bonnet in a crease, and flows into the rear fenders.
        -smooth_max(-body, -cabin, mix(0.025, WIDEST_JOINT_M, saturate((-x - 0.7) / 0.7)))
    }

    pub fn normal(&self, p: Vec3) -> Vec3 {
        let slope = |step: Vec3| self.at(p + step) - self.at(p - step);
        unit_or(Vec3::from_fn(|axis, _| slope(Vec3::ith(axis, 0.005))), Vec3::y())
    }

    /// How far a ray from inside runs to the surface, by bisection.
    pub fn cast(&self, ray: &Ray) -> f32 {
        let (inside, outside) = (0..17).fold((0.0, LONGEST_RAY_M), |(inside, outside), _| {
            let middle = 0.5 * (inside + outside);
            if self.at(ray.at(middle)) < 0.0 { (middle, outside) } else { (inside, middle) }
        });
        0.5 * (inside + outside)
    }

    /// Like `cast`, in three evaluations when a neighbouring ray's length is a good `guess`: false position.
    pub fn cast_near(&self, ray: &Ray, guess: f32) -> f32 {
        let probe = |t: f32| (t, self.at(ray.at(t)));
        let root = |a: (f32, f32), b: (f32, f32)| mix(a.0, b.0, a.1 / (a.1 - b.1));
        let (inside, outside) = (probe(guess - 0.008), probe(guess + 0.008));
        if inside.1 >= 0.0 || outside.1 <= 0.0 {
            return self.cast(ray);
        }
        let between = probe(root(inside, outside));
        if between.1 < 0.0 { root(between, outside) } else { root(inside, between) }
    }
}
