//! The drive: a driver who starts the car and sets off, and the road under it. Its clock starts with its switch.

use std::ops::Range;

use super::drivetrain::{Controls, Drivetrain};
use super::suspension::{CORNERS_M, Loads, Springs, Suspension};
use crate::framework::TICK_S;
use crate::geometry::math::{Vec3, mix};
use crate::gl::shared_constants;
use crate::physics::wind::portable_sin;

shared_constants! { "car/constants.glsl" => TUNNEL_PERIOD_M: f64 }

/// The hall is dark by then, and the tunnel takes its place.
pub const BLACKOUT_S: f32 = 0.7;
const IGNITION_S: f32 = 1.7;
/// The throttle is opened as the engine catches, once more, and then held against the brake.
const REVS_S: [Range<f32>; 3] = [1.85..2.1, 3.3..3.6, 4.3..LAUNCH_S];
pub const LAUNCH_S: f32 = 5.0;
/// After the launch the driver repeats a lap of this length, with one stretch on the brakes.
const LAP_S: f32 = 22.0;
const BRAKING_S: Range<f32> = 15.0..19.0;
/// The exhausts flame for this long after the launch.
const LAUNCH_FLAME_S: f32 = 0.45;
const DOWNFORCE_N_S2_PER_M2: f32 = 0.3;
/// The torque that rocks the body for each rpm that the engine gains in a second.
const REACTION_N_M_S: f32 = 0.06;
/// The road's swell: each wave's height, and how many of it fit in the tunnel's period.
const SWELL: [(f32, f64); 3] = [(0.005, 41.0), (0.003, 97.0), (0.0015, 211.0)];

#[derive(Clone, Default)]
pub struct Drive {
    pub time_s: f32,
    pub drivetrain: Drivetrain,
    /// 0 to 1.
    pub brake: f32,
    suspension: Suspension,
    offset_before: Vec3,
    distance_m: f64,
}

impl Drive {
    /// `pedal` is the viewer's brake, which overrules the driver.
    pub fn advance(&mut self, springs: Springs, pedal: f32) {
        self.time_s += TICK_S;
        let wanted = driver(self.time_s);
        self.brake = wanted.brake.max(pedal);
        let rpm_before = self.drivetrain.engine_rpm;
        let controls = Controls { throttle: wanted.throttle * (1.0 - pedal), brake: self.brake, ..wanted };
        self.drivetrain.advance(TICK_S, controls);
        let Drivetrain { speed_m_per_s, acceleration_m_per_s2, engine_rpm, .. } = self.drivetrain;
        self.distance_m = (self.distance_m + f64::from(speed_m_per_s * TICK_S)) % TUNNEL_PERIOD_M;
        let under = |x: f32, z: f32| road_height_m(self.distance_m + f64::from(x), z) - road_height_m(x.into(), z);
        let loads = Loads {
            acceleration_m_per_s2,
            downforce_n: DOWNFORCE_N_S2_PER_M2 * speed_m_per_s.powi(2),
            roll_torque_n_m: REACTION_N_M_S * (engine_rpm - rpm_before) / TICK_S,
            road_m: CORNERS_M.map(|corner| under(corner.x, corner.y)),
        };
        self.offset_before = self.suspension.offset;
        self.suspension.advance(TICK_S, springs, &loads);
    }

    /// Fuel that the engine has not burnt lights in the exhausts: at the launch, and while a shift cuts the ignition.
    pub fn backfire(&self) -> f32 {
        let launch = if self.time_s < LAUNCH_S { 0.0 } else { 1.0 - (self.time_s - LAUNCH_S) / LAUNCH_FLAME_S };
        launch.max(self.drivetrain.shifting())
    }

    pub fn is_in_tunnel(&self) -> bool {
        self.time_s >= BLACKOUT_S
    }

    /// How far the car has come within the tunnel's period, between the last two ticks.
    pub fn distance_at(&self, blend: f32) -> f32 {
        self.distance_m as f32 - (1.0 - blend) * self.drivetrain.speed_m_per_s * TICK_S
    }

    pub fn body_offset_at(&self, blend: f32) -> Vec3 {
        mix(self.offset_before, self.suspension.offset, blend)
    }
}

fn driver(time_s: f32) -> Controls {
    let in_gear = time_s >= LAUNCH_S;
    let brakes = !in_gear || BRAKING_S.contains(&((time_s - LAUNCH_S) % LAP_S));
    let revs = REVS_S.iter().any(|span| span.contains(&time_s));
    Controls { ignition: time_s >= IGNITION_S, in_gear, throttle: (revs || !brakes).into(), brake: brakes.into() }
}

/// Too slight to be seen, and so only the springs know of it.
fn road_height_m(along_m: f64, across_m: f32) -> f32 {
    let wave = |&(height_m, count): &(f32, f64)| {
        let turns = (along_m / TUNNEL_PERIOD_M * count).rem_euclid(1.0) as f32;
        height_m * portable_sin(std::f32::consts::TAU * turns + 0.5 * across_m)
    };
    SWELL.iter().map(wave).sum()
}
