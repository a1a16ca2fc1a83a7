//! The heavy sphere that `cloth.tearing` shoots through the sheet from behind, and the slow motion in which it does so.

use super::Simulation;
use super::stagehands::tune;
use crate::framework::TICK_S;
use crate::geometry::math::{Vec3, mix, smoothstep, vec3};
use crate::physics::cloth::Ball;
use crate::scenes::cloth::params::Physics;

/// The script lets it fire from this time on, when the sheet has filled with wind.
pub const SCRIPTED_S: f32 = 5.0;
const RADIUS_M: f32 = 0.15;
const MASS_KG: f32 = 2.0;
const SPEED: f32 = 18.0;
/// The point of the sheet that it is aimed at, as shares across and down, and the way from there to where it starts.
const AIM: [f32; 2] = [0.5, 0.45];
const MUZZLE_OFFSET_M: Vec3 = vec3(-0.2, -0.1, -2.2);
/// In real seconds from the cue: time slows, the sphere is fired, time almost stops as it strikes, and then recovers.
const FIRE_S: f32 = 0.5;
const CRAWL_S: [f32; 2] = [1.3, 1.6];
const RECOVER_S: [f32; 2] = [6.0, 7.5];
const FULL_SPEED_S: [f32; 2] = [8.0, 10.5];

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
        let offset = vec3(tune("MX", MUZZLE_OFFSET_M.x), tune("MY", MUZZLE_OFFSET_M.y), tune("MZ", MUZZLE_OFFSET_M.z));
        let from = sim.point_at([tune("AU", AIM[0]), tune("AV", AIM[1])]) + offset;
        let speed = tune("SPEED", SPEED);
        sim.launch(Ball::new(from, -offset.normalize() * speed, tune("RADIUS", RADIUS_M), tune("MASS", MASS_KG), 0.0));
    }
}

fn time_scale(seconds: f32, slow_motion: f32) -> f32 {
    let during = |[from_s, to_s]: [f32; 2]| smoothstep(from_s, to_s, seconds);
    let slow = slow_motion * slow_motion;
    let crawl = slow * slow_motion * slow_motion.sqrt();
    let slowed = mix(slow, crawl, during(CRAWL_S) - during(RECOVER_S));
    mix(1.0, slowed, during([0.0, FIRE_S]) - during(FULL_SPEED_S))
}
