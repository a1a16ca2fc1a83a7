//! The shared renderer's techniques against their truths, apart from any scene of the tour.

mod air;
mod contact;
mod normal_map;
mod surface;
mod temporal;

use crate::framework::check::Check;

pub fn all() -> Vec<Check> {
    [surface::CHECKS, normal_map::CHECKS, contact::CHECKS, air::CHECKS, temporal::CHECKS].concat()
}
