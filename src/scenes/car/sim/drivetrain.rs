//! Engine, gearbox, brakes and drag: from the pedals to the car's speed.

use std::f32::consts::TAU;

use super::suspension::MASS_KG;
use crate::geometry::math::mix;
use crate::scenes::car::content::coupe::wheel::HUB_HEIGHT_M;

/// Turns of the engine for one of the wheels.
const RATIOS: [f32; 7] = [15.2, 10.0, 7.2, 5.55, 4.45, 3.6, 3.05];
const IDLE_RPM: f32 = 950.0;
/// What full throttle holds while the clutch is open or slips.
const LAUNCH_RPM: f32 = 4800.0;
const SHIFT_UP_RPM: f32 = 7900.0;
const SHIFT_DOWN_RPM: f32 = 4300.0;
/// A change of gear cuts the torque for this long.
const SHIFT_S: f32 = 0.13;
/// The torque is a parabola over the engine's speed: its peak, where that is, and how far from there it is zero.
const PEAK_TORQUE_N_M: f32 = 640.0;
const PEAK_RPM: f32 = 5600.0;
const TORQUE_SPAN_RPM: f32 = 6500.0;
/// How fast the engine follows what its throttle asks, and what a closed clutch does.
const FREE_RESPONSE_PER_S: f32 = 7.0;
const CLUTCHED_RESPONSE_PER_S: f32 = 22.0;
const GRIP_M_PER_S2: f32 = 9.5;
const DRAG_N_S2_PER_M2: f32 = 0.42;
const ROLLING_N: f32 = 220.0;

#[derive(Clone, Copy, Default)]
pub struct Controls {
    pub ignition: bool,
    pub in_gear: bool,
    /// Both 0 to 1.
    pub throttle: f32,
    pub brake: f32,
}

#[derive(Clone, Copy, Default)]
pub struct Drivetrain {
    pub speed_m_per_s: f32,
    pub acceleration_m_per_s2: f32,
    pub engine_rpm: f32,
    /// From 0.
    pub gear: usize,
    shifting_s: f32,
}

impl Drivetrain {
    pub fn advance(&mut self, dt_s: f32, controls: Controls) {
        let clutched_rpm = self.speed_m_per_s / HUB_HEIGHT_M * RATIOS[self.gear] * 60.0 / TAU;
        self.shift(dt_s, clutched_rpm);
        let free_rpm = if controls.ignition { mix(IDLE_RPM, LAUNCH_RPM, controls.throttle) } else { 0.0 };
        let response = if clutched_rpm > free_rpm { CLUTCHED_RESPONSE_PER_S } else { FREE_RESPONSE_PER_S };
        self.engine_rpm = mix(self.engine_rpm, clutched_rpm.max(free_rpm), (response * dt_s).min(1.0));

        let torque_n_m = PEAK_TORQUE_N_M * (1.0 - ((self.engine_rpm - PEAK_RPM) / TORQUE_SPAN_RPM).powi(2));
        // In top gear the limiter cuts the torque where any other would change up.
        let pulls = controls.in_gear && self.shifting_s == 0.0 && clutched_rpm <= SHIFT_UP_RPM;
        let thrust_n = if pulls { controls.throttle * torque_n_m * RATIOS[self.gear] / HUB_HEIGHT_M } else { 0.0 };
        let at_tyres = (thrust_n / MASS_KG).min(GRIP_M_PER_S2) - controls.brake * GRIP_M_PER_S2;
        let resistance_n = ROLLING_N + DRAG_N_S2_PER_M2 * self.speed_m_per_s.powi(2);
        let speed_m_per_s = (self.speed_m_per_s + (at_tyres - resistance_n / MASS_KG) * dt_s).max(0.0);
        self.acceleration_m_per_s2 = (speed_m_per_s - self.speed_m_per_s) / dt_s;
        self.speed_m_per_s = speed_m_per_s;
    }

    /// 1 as a change of gear begins, and 0 from its end.
    pub fn shifting(&self) -> f32 {
        self.shifting_s / SHIFT_S
    }

    fn shift(&mut self, dt_s: f32, clutched_rpm: f32) {
        self.shifting_s = (self.shifting_s - dt_s).max(0.0);
        if clutched_rpm > SHIFT_UP_RPM && self.gear + 1 < RATIOS.len() {
            self.gear += 1;
            self.shifting_s = SHIFT_S;
        } else if clutched_rpm < SHIFT_DOWN_RPM && self.gear > 0 {
            self.gear -= 1;
            self.shifting_s = SHIFT_S;
        }
    }
}

#[cfg(test)]
#[test]
fn at_full_throttle_the_gears_only_rise_and_the_engine_stays_under_its_limit() {
    let mut car = Drivetrain::default();
    for _ in 0..60 * 60 {
        let gear = car.gear;
        car.advance(1.0 / 60.0, Controls { ignition: true, in_gear: true, throttle: 1.0, brake: 0.0 });
        assert!(car.gear >= gear && car.engine_rpm < SHIFT_UP_RPM + 100.0);
    }
    assert_eq!(car.gear, RATIOS.len() - 1);
}
