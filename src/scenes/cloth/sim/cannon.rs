//! The heavy sphere that `cloth.tearing` shoots through the sheet from behind, and the slow motion in which it does so.

use super::Simulation;
use crate::framework::TICK_S;
use crate::geometry::math::{Vec3, mix, smoothstep, vec3};
use crate::physics::cloth::Ball;
use crate::scenes::cloth::params::Physics;

/// The script lets it fire from this time on, when the sheet has filled with wind.
pub const SCRIPTED_S: f32 = 5.0;
const RADIUS_M: f32 = 0.18;
const MASS_KG: f32 = 4.0;
/// In m/s. Any faster, and it would punch out a round plug before the sheet had time to rip.
const SPEED: f32 = 11.0;
/// The point of the sheet that it is aimed at, as shares across and down, and the way from there to where it starts.
const AIM: [f32; 2] = [0.5, 0.4];
const MUZZLE_OFFSET_M: Vec3 = vec3(-0.2, 0.1, -2.2);
/// In real seconds from the cue: time slows, the sphere is fired, time almost stops as it strikes, and then recovers.
const FIRE_S: f32 = 0.5;
const CRAWL_S: [f32; 2] = [1.5, 1.8];
const RECOVER_S: [f32; 2] = [6.5, 8.0];
const FULL_SPEED_S: [f32; 2] = [8.5, 10.5];

/// It fires once each time that tearing is switched on.
#[derive(Clone, Copy, Default)]
pub struct Cannon {
    ticks_since_cue: u32,
}

/// Call this after the tick's time scale has been set, which it lowers.
pub fn play(sim: &mut Simulation, physics: &Physics, is_cued: bool) {
    let ticks = sim.cannon.ticks_since_cue;
    if !physics.tearing || (ticks == 0 && !is_cued) {
        sim.cannon = Cannon::default();
        return;
    }
    sim.cannon.ticks_since_cue = ticks.saturating_add(1);
    sim.time_scale = sim.time_scale.min(time_scale(ticks as f32 * TICK_S, physics.slow_motion));
    if ticks == (FIRE_S / TICK_S) as u32 {
        let from = sim.point_at(AIM) + MUZZLE_OFFSET_M;
        sim.launch(Ball::new(from, -MUZZLE_OFFSET_M.normalize() * SPEED, RADIUS_M, MASS_KG, 0.0));
    }
}

fn time_scale(seconds: f32, slow_motion: f32) -> f32 {
    let during = |[from_s, to_s]: [f32; 2]| smoothstep(from_s, to_s, seconds);
    let slow = slow_motion * slow_motion.sqrt();
    let crawl = slow * slow;
    let slowed = mix(slow, crawl, during(CRAWL_S) - during(RECOVER_S));
    mix(1.0, slowed, during([0.0, FIRE_S]) - during(FULL_SPEED_S))
}
