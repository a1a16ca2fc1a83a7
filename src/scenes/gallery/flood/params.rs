//! What can be changed in the flood.

use crate::params::params;

params! {
    pub struct FloodParams {
        /// Pours gold balls through a skylight and down the enfilade. They take the collision hall's broad phase.
        enabled: bool = false => "flood.enabled", "Flood";
        /// How many there are at the flood's height. Each lasts ten seconds, and is then poured again.
        balls: u32 = 9000 => "flood.balls", "Balls", 100..=20_000;
        /// An artistic cheat: gravity leans down the enfilade by this much, so that the balls keep rolling.
        slope: f32 = 12.0 => "flood.slope", "Slope", 0.0..=30.0, "°";
        /// The share of its speed that a ball keeps as it rebounds.
        restitution: f32 = 0.66 => "flood.restitution", "Restitution", 0.0..=0.95;
    }
}
