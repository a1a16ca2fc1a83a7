//! The tick, and the angles and easing by which things turn and follow.

use std::f32::consts::{PI, TAU};

use crate::framework::TICK_S;
use crate::geometry::math::{Vec3, mix, vec3};

pub const DT: f32 = TICK_S;

/// The share of a gap that closes in one tick, if it closes at `rate` per second.
pub fn smoothing(rate: f32) -> f32 {
    1.0 - (-rate * DT).exp()
}

pub fn ease(value: &mut f32, wanted: f32, rate: f32) {
    *value = mix(*value, wanted, smoothing(rate));
}

/// The shorter way round from one angle to another.
pub fn angle_to(from: f32, to: f32) -> f32 {
    (to - from + PI).rem_euclid(TAU) - PI
}

pub fn yaw_of(direction: Vec3) -> f32 {
    direction.x.atan2(direction.z)
}

pub fn heading(yaw: f32) -> Vec3 {
    vec3(yaw.sin(), 0.0, yaw.cos())
}
