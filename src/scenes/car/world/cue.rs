//! One frame's staging: which lamps are lit, how the car stands, and whether it is in the hall or in the tunnel.
//! It follows from the parameters, the track's channels and the drive's clock, and holds no state.

use crate::framework::{Frame, TICK_S};
use crate::geometry::math::{Mat4, Vec3, mix, smoothstep};
use crate::scenes::car::content::coupe::PARKED_STEERING_RAD;
use crate::scenes::car::content::material::Circuit;
use crate::scenes::car::params::CarParams;
use crate::scenes::car::sim::State;
use crate::scenes::car::sim::drive::{BLACKOUT_S, Drive};
use crate::scenes::car::sim::suspension::world_from_body;

/// The share of their light that the tail lamps give with the brake off.
const TAIL_LIGHT: f32 = 0.25;
/// On the drive's clock: when the light guides and then the headlamps ignite, and how long each takes.
const RUNNING_S: [f32; 2] = [0.8, 1.1];
const BEAM_S: [f32; 2] = [1.6, 1.72];
/// The tunnel's lights come on from the car outwards, from this time and at this speed.
const TUNNEL_LIGHTS_S: f32 = 3.1;
const TUNNEL_LIGHTS_M_PER_S: f32 = 55.0;

#[derive(Clone, Copy)]
pub struct Pose {
    pub world_from_body: Mat4,
    pub steering_rad: f32,
    pub rolled_m: f32,
    /// How far the car goes while the shutter is open.
    pub sweep_m: f32,
}

#[derive(Clone, Copy)]
pub struct TunnelCue {
    pub speed_m_per_s: f32,
    /// How far from the car its lights are on.
    pub lit_m: f32,
    /// How strongly fuel burns in the exhausts, 0 to 1.
    pub backfire: f32,
    /// The body one tick earlier.
    pub body_before: Mat4,
}

#[derive(Clone, Copy)]
pub struct Cue {
    /// The level of each `Circuit`.
    pub circuits: [f32; 6],
    /// Scales the key light and the rim light.
    pub spots: f32,
    pub pose: Pose,
    /// `None` in the hall.
    pub tunnel: Option<TunnelCue>,
}

impl Cue {
    /// In the hall with its lights on, and with the brake at 0 to 1.
    pub fn parked(brake: f32) -> Self {
        let pose =
            Pose { world_from_body: Mat4::identity(), steering_rad: PARKED_STEERING_RAD, rolled_m: 0.0, sweep_m: 0.0 };
        Self { circuits: [1.0, 1.0, 1.0, 0.0, mix(TAIL_LIGHT, 1.0, brake), brake], spots: 1.0, pose, tunnel: None }
    }

    pub fn new(frame: &Frame, params: &CarParams, state: &State, brake: f32) -> Self {
        let mut cue = Self::parked(brake);
        cue.spots = 1.0 - frame.channel("dimmed");
        cue.dim(&[Circuit::House], params.light.house * cue.spots);
        cue.circuits[Circuit::Beam as usize] = params.lamps.beam.max(frame.channel("beam"));
        let Some(drive) = &state.drive else { return cue.faded(state.lights_up) };
        let time_s = drive.time_s - (1.0 - frame.blend) * TICK_S;
        if drive.is_in_tunnel() {
            Self::driving(drive, time_s, frame.blend, params, brake)
        } else {
            cue.faded(smoothstep(BLACKOUT_S - TICK_S, 0.0, time_s))
        }
    }

    /// Squared, so that it looks even.
    fn faded(self, share: f32) -> Self {
        Self { circuits: self.circuits.map(|level| level * share * share), spots: self.spots * share * share, ..self }
    }

    fn driving(drive: &Drive, time_s: f32, blend: f32, params: &CarParams, brake: f32) -> Self {
        let speed_m_per_s = drive.drivetrain.speed_m_per_s;
        let pose = Pose {
            world_from_body: world_from_body(drive.body_offset_at(blend)),
            steering_rad: 0.0,
            rolled_m: drive.distance_at(blend),
            sweep_m: speed_m_per_s * 1e-3 * params.drive.shutter_ms,
        };
        let tunnel = TunnelCue {
            speed_m_per_s,
            lit_m: ((time_s - TUNNEL_LIGHTS_S) * TUNNEL_LIGHTS_M_PER_S).max(0.0),
            backfire: drive.backfire(),
            body_before: world_from_body(drive.body_offset_at(blend - 1.0)),
        };
        let mut cue = Self { spots: 0.0, pose, tunnel: Some(tunnel), ..Self::parked(brake) };
        cue.dim(&[Circuit::House, Circuit::Outdoors], 0.0);
        cue.dim(
            &[Circuit::Running, Circuit::TailLamps, Circuit::Brake],
            smoothstep(RUNNING_S[0], RUNNING_S[1], time_s),
        );
        cue.circuits[Circuit::Beam as usize] = smoothstep(BEAM_S[0], BEAM_S[1], time_s);
        cue
    }

    fn dim(&mut self, circuits: &[Circuit], share: f32) {
        circuits.iter().for_each(|&circuit| self.circuits[circuit as usize] *= share);
    }

    pub fn level(&self, circuit: Circuit) -> f32 {
        self.circuits[circuit as usize]
    }

    /// Where the headlamps point.
    pub fn heading(&self) -> Vec3 {
        self.pose.world_from_body.column(0).xyz()
    }

    /// All that the cube map shows of this cue. When it changes, no face can wait for its turn.
    pub fn surroundings(&self) -> [f32; 4] {
        let lit_m = self.tunnel.map_or(-1.0, |tunnel| tunnel.lit_m);
        [self.level(Circuit::House), self.level(Circuit::Outdoors), self.pose.rolled_m, lit_m]
    }
}
