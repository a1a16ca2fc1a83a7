//! The heavy sphere that `cloth.tearing` shoots through the sheet from the house, and the slow motion in which it does.

use super::Simulation;
use crate::framework::TICK_S;
use crate::geometry::math::{Vec3, mix, smoothstep, unit_or, vec3};
use crate::physics::cloth::Ball;
use crate::scenes::cloth::content::layout::ACTING_AREA;
use crate::scenes::cloth::params::Physics;

/// The script lets it fire from this time on.
pub const SCRIPTED_S: f32 = 4.4;
const RADIUS_M: f32 = 0.25;
const MASS_KG: f32 = 8.0;
/// A sphere alone grips the silk and punches out a plug. So a bead flies just ahead of it and pierces the sheet, and
/// the rips run outwards from that hole.
const BEAD_RADIUS_M: f32 = 0.024;
const BEAD_MASS_KG: f32 = 0.8;
const BEAD_LEAD_M: f32 = 0.06;
/// In m/s.
const SPEED: f32 = 11.0;
/// The point of the sheet that it is aimed at, as shares across and down, and the way from there to where it starts.
const AIM: [f32; 2] = [0.5, 0.46];
const MUZZLE_OFFSET_M: Vec3 = vec3(-0.5, -0.4, -3.9);
/// Until it has struck, the wind is held to this share, so that the sheet hangs square to the shot.
const LULL: f32 = 0.7;
/// In real seconds from the cue: time slows, the sphere is fired, time almost stops as it strikes, and then recovers.
const FIRE_S: f32 = 0.5;
const CRAWL_S: [f32; 2] = [2.65, 2.95];
const RECOVER_S: [f32; 2] = [7.6, 9.6];
const FULL_SPEED_S: [f32; 2] = [10.0, 12.5];

/// It fires once each time that tearing is switched on.
#[derive(Clone, Copy, Default)]
pub struct Cannon {
    ticks_since_cue: u32,
}

impl Cannon {
    /// Rises to 1 before the strike, and falls as time recovers.
    pub fn suspense(self) -> f32 {
        self.during([0.0, 2.0 * FIRE_S]) - self.during(FULL_SPEED_S)
    }

    fn during(self, [from_s, to_s]: [f32; 2]) -> f32 {
        smoothstep(from_s, to_s, self.ticks_since_cue as f32 * TICK_S)
    }

    fn time_scale(self, slow_motion: f32) -> f32 {
        let slow = slow_motion * slow_motion.sqrt();
        let crawl = slow * slow;
        let slowed = mix(slow, crawl, self.during(CRAWL_S) - self.during(RECOVER_S));
        mix(1.0, slowed, self.during([0.0, FIRE_S]) - self.during(FULL_SPEED_S))
    }
}

/// Call this after the tick's time scale and throttle have been set, which it lowers.
pub fn play(sim: &mut Simulation, physics: &Physics, is_cued: bool) {
    if !physics.tearing {
        sim.cannon = Cannon::default();
        return;
    }
    let cannon = sim.cannon;
    let lull = mix(LULL, 1.0, cannon.during(RECOVER_S));
    sim.throttle = sim.throttle.min(lull);
    if cannon.ticks_since_cue == 0 && !is_cued {
        return;
    }
    sim.cannon.ticks_since_cue = cannon.ticks_since_cue.saturating_add(1);
    sim.time_scale = sim.time_scale.min(cannon.time_scale(physics.slow_motion));
    if cannon.ticks_since_cue == (FIRE_S / TICK_S) as u32 {
        fire(sim, physics);
    }
}

/// On the arc that passes through the point aimed at.
fn fire(sim: &mut Simulation, physics: &Physics) {
    let target = sim.point_at(AIM);
    let room = ACTING_AREA.grown(-RADIUS_M);
    let from = (target + MUZZLE_OFFSET_M).sup(&room.min).inf(&room.max);
    let flight_s = ((target - from).norm() / SPEED).max(TICK_S);
    let velocity = (target - from) / flight_s + Vec3::y() * (0.5 * physics.gravity * flight_s);
    sim.launch(Ball::new(from, velocity, RADIUS_M, MASS_KG, 0.0));
    let at_strike = unit_or(velocity - Vec3::y() * (physics.gravity * flight_s), Vec3::z());
    let bead = from + at_strike * (RADIUS_M + BEAD_RADIUS_M + BEAD_LEAD_M);
    sim.launch(Ball::new(bead, velocity, BEAD_RADIUS_M, BEAD_MASS_KG, 0.0));
}
