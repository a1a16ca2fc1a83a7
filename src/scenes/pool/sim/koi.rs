//! Where the koi swim. Each circles in a lane of its own, and turns aside from the eye. It has no state.

use std::f32::consts::{PI, TAU};

use super::clear_of;
use crate::geometry::math::{Mat4, Vec2, Vec3, rotation, scaling, translation, vec2, vec3};
use crate::scenes::pool::content::layout::Plan;

/// They circle this point, clear of the steps.
const SHOAL_CENTER: Vec2 = vec2(0.0, -0.9);
/// From the eye to a fish's middle: more than the longest one's tail reaches.
const CLEARANCE_M: f32 = 0.76;
/// A carp moves on by this share of its length with each beat of its tail.
const STRIDE: f32 = 0.5;
/// In radians over its length.
const TIGHTEST_TURN: f32 = 1.0;

#[derive(Clone, Copy)]
pub struct Koi {
    pub world_from_model: Mat4,
    pub tail_phase: f32,
    /// How far its heading turns to the left, in radians over its length.
    pub turn: f32,
}

pub fn shoal(plan: &Plan, count: u32, time: f32, eye: Vec3) -> Vec<Koi> {
    plan.koi.iter().take(count as usize).map(|&lane| swim(lane, time, eye)).collect()
}

fn swim([radius, depth_m, speed_m_s, start, length_m]: [f32; 5], time: f32, eye: Vec3) -> Koi {
    let at = |ahead_m: f32| {
        let angle = start + (speed_m_s * time + ahead_m * speed_m_s.signum()) / radius;
        let reach = radius * (1.0 + 0.08 * (3.0 * angle + start).sin());
        let y = 0.05 * (2.0 * angle).sin() - depth_m;
        clear_of(eye, vec3(SHOAL_CENTER.x + reach * angle.cos(), y, SHOAL_CENTER.y + reach * angle.sin()), CLEARANCE_M)
    };
    let [tail, middle, head] = [-0.4, 0.0, 0.4].map(|share| at(share * length_m));
    let yaw = |way: Vec3| (-way.z).atan2(way.x);
    let heading = head - tail;
    let bend = (yaw(head - middle) - yaw(middle - tail) + PI).rem_euclid(TAU) - PI;
    let turned = rotation(Vec3::y(), yaw(heading)) * rotation(Vec3::z(), (heading.y / length_m).atan());
    Koi {
        world_from_model: translation(middle) * turned * scaling(Vec3::repeat(length_m)),
        tail_phase: TAU * (start + speed_m_s.abs() * time / (STRIDE * length_m)).fract(),
        turn: (bend / 0.4).clamp(-TIGHTEST_TURN, TIGHTEST_TURN),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::math::transform_point;

    #[test]
    fn no_koi_touches_an_eye_that_waits_in_its_lane() {
        let plan = Plan::embedded().unwrap();
        for &lane in &plan.koi {
            let eye = swim(lane, 5.0, Vec3::y() * 9.0).world_from_model.column(3).xyz();
            for tick in 0..600 {
                let place = swim(lane, tick as f32 / 60.0, eye).world_from_model;
                for x in [-0.65, 0.0, 0.44] {
                    assert!((transform_point(&place, Vec3::x() * x) - eye).norm() > 0.25, "{lane:?} at tick {tick}");
                }
            }
        }
    }
}
