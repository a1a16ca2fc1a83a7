//! The aircraft that the viewer flies: it banks to turn, and pulls up by itself where the ground rises ahead.

use crate::framework::TICK_S;
use crate::geometry::camera::Camera;
use crate::geometry::math::DVec3;
use crate::scenes::terrain::content::land::Land;
use crate::scenes::terrain::params::FlightParams;

const TICK: f64 = TICK_S as f64;
const STEEPEST_BANK_RAD: f64 = 0.85;
/// The rate of turn for a radian of bank. A real aircraft at this speed would turn a tenth as fast.
const TURN_PER_BANK: f64 = 0.8;
const PITCH_RAD_S: f64 = 0.6;
const STEEPEST_PITCH_RAD: f64 = 1.3;
/// Bank, speed and the pull-up each close this share of their gap in a second, as rates of an exponential.
const ROLL_RESPONSE: f64 = 3.0;
const SPEED_RESPONSE: f64 = 1.0;
const PULL_UP_RESPONSE: f64 = 7.0;
/// The ground is read at this many points ahead, over this many seconds of flight.
const PROBES: usize = 16;
const LOOK_AHEAD_S: f64 = 1.6;
/// The pull-up aims this far over land, which clears the trees, and over water.
const OVER_LAND_M: f64 = 34.0;
const OVER_WATER_M: f64 = 5.0;
/// Where the pull-up comes too late, the aircraft slides over the ground at this height.
const FLOOR_M: f64 = 2.5;
const CEILING_M: f64 = 5000.0;
/// Where a dive ends that does not follow the terrain.
const DEEPEST_M: f64 = -500.0;

/// From -1 to 1.
#[derive(Clone, Copy)]
pub struct Stick {
    pub right: f64,
    pub up: f64,
}

#[derive(Clone, Copy)]
pub struct Aircraft {
    pub position: DVec3,
    yaw_rad: f64,
    pitch_rad: f64,
    bank_rad: f64,
    pub speed_m_s: f64,
    fov_deg: f32,
}

impl Aircraft {
    /// Takes over from a camera without a jolt.
    pub fn at(camera: &Camera, speed_m_s: f64) -> Self {
        let [yaw_rad, pitch_rad] = camera.yaw_and_pitch();
        let bank_rad = camera.roll_deg.to_radians().into();
        Self { position: camera.eye, yaw_rad, pitch_rad, bank_rad, speed_m_s, fov_deg: camera.fov_deg }
    }

    /// One tick.
    pub fn fly(&mut self, stick: Stick, land: &Land, params: &FlightParams) {
        self.bank_rad += (STEEPEST_BANK_RAD * stick.right - self.bank_rad) * ROLL_RESPONSE * TICK;
        self.speed_m_s += (f64::from(params.speed_m_s) - self.speed_m_s) * SPEED_RESPONSE * TICK;
        self.yaw_rad += TURN_PER_BANK * self.bank_rad * TICK;
        let up = if self.position.y > CEILING_M && self.pitch_rad > 0.0 { -1.0 } else { stick.up };
        self.pitch_rad += PITCH_RAD_S * up * TICK;
        if params.terrain_following {
            self.pitch_rad += (self.safe_pitch_rad(land) - self.pitch_rad).max(0.0) * PULL_UP_RESPONSE * TICK;
        }
        self.pitch_rad = self.pitch_rad.clamp(-STEEPEST_PITCH_RAD, STEEPEST_PITCH_RAD);
        self.position += self.forward() * self.speed_m_s * TICK;
        self.position.y = self.position.y.max(DEEPEST_M);
    }

    /// The least pitch whose straight line clears all the ground ahead.
    fn safe_pitch_rad(&self, land: &Land) -> f64 {
        let heading = Camera::direction(self.yaw_rad, 0.0);
        let reach_m = LOOK_AHEAD_S * self.speed_m_s.max(OVER_LAND_M);
        let ahead_m = |probe: usize| reach_m * (probe + 2) as f64 / (PROBES + 1) as f64;
        let places = Vec::from_iter((0..PROBES).map(|probe| (self.position + heading * ahead_m(probe)).xz().into()));
        let pitches = land.at_each(&places).into_iter().enumerate().map(|(probe, ground)| {
            let safe_m = (f64::from(ground.height_m) + OVER_LAND_M).max(OVER_WATER_M);
            (safe_m - self.position.y).atan2(ahead_m(probe))
        });
        pitches.fold(f64::MIN, f64::max)
    }

    pub fn keep_above(&mut self, land: &Land) {
        let ground_m = land.at(self.position.x, self.position.z).height_m.max(0.0);
        self.position.y = self.position.y.max(f64::from(ground_m) + FLOOR_M);
    }

    fn forward(&self) -> DVec3 {
        Camera::direction(self.yaw_rad, self.pitch_rad)
    }

    /// The view from where a straight flight of `ahead_s` would take it.
    pub fn camera(&self, ahead_s: f64) -> Camera {
        const FOCUS_M: f64 = 1000.0;
        let eye = self.position + self.forward() * self.speed_m_s * ahead_s;
        let roll_deg = self.bank_rad.to_degrees() as f32;
        Camera { eye, target: eye + self.forward() * FOCUS_M, fov_deg: self.fov_deg, roll_deg }
    }

    /// The state between `before` (0) and this one (1).
    pub fn since(&self, before: &Self, share: f64) -> Self {
        let between = |from: f64, to: f64| from + (to - from) * share;
        Self {
            position: before.position.lerp(&self.position, share),
            yaw_rad: between(before.yaw_rad, self.yaw_rad),
            pitch_rad: between(before.pitch_rad, self.pitch_rad),
            bank_rad: between(before.bank_rad, self.bank_rad),
            ..*self
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenes::terrain::content::land::tests::LAND;

    /// With no `keep_above`, which would hide a pull-up that fails.
    #[test]
    fn the_pull_up_alone_takes_a_diving_pilot_over_a_mountain() {
        let least_clearance_m = |terrain_following: bool| {
            let params = FlightParams { enabled: true, speed_m_s: 180.0, terrain_following };
            let eye = DVec3::new(34_000.0, 60.0, -100.0);
            let camera = Camera { eye, target: eye + DVec3::x(), fov_deg: 60.0, roll_deg: 0.0 };
            let mut aircraft = Aircraft::at(&camera, params.speed_m_s.into());
            let clearances = (0..(40.0 / TICK) as usize).map(|_| {
                aircraft.fly(Stick { right: 0.0, up: -1.0 }, &LAND, &params);
                aircraft.position.y - f64::from(LAND.at(aircraft.position.x, aircraft.position.z).height_m)
            });
            clearances.fold(f64::MAX, f64::min)
        };
        assert!(least_clearance_m(true) > FLOOR_M);
        assert!(least_clearance_m(false) < 0.0);
    }
}
