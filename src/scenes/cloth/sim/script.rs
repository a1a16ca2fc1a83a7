//! What happens while nobody touches the scene. The camera track in `scenes/cloth.toml` keeps to the same times.

use super::Simulation;
use super::stagehands::Cue;
use crate::framework::{TICK_S, TICKS_PER_S};
use crate::geometry::math::{Vec3, mix, smoothstep, vec3};
use crate::scenes::cloth::content::layout::RodPose;
use crate::scenes::cloth::params::Physics;

const WIND_RISES_S: [f32; 2] = [0.3, 1.8];
/// The wind drops to this share for the spheres, or the hem would fly up and hide them.
const LULL: f32 = 0.68;
const LULL_S: [f32; 2] = [18.5, 25.0];
/// When each sphere is shot, and at which point of the sheet, as shares across and down.
const SHOTS: [(f32, [f32; 2]); 3] = [(20.0, [0.42, 0.42]), (20.6, [0.68, 0.3]), (21.06, [0.68, 0.56])];
/// From a sphere's target to where it starts.
const SHOT_OFFSET_M: Vec3 = vec3(0.5, 0.19, 1.5);
const SLOW_MOTION_S: [f32; 2] = [21.2, 23.0];
/// Long before the release, so that no sphere is caught in the falling sheet.
const GLUE_FAILS_S: f32 = 26.5;
/// A sheet that is let go while it hangs drops edge first. So the rod comes down into the jet and turns square to it,
/// and a gust lifts the sheet until it streams over the globe.
pub const FLY_IN_S: f32 = 28.0;
const FLOWN_IN: RodPose = RodPose { offset: vec3(0.3, -0.5, 0.4), yaw_rad: 0.9 };
const GUST_S: f32 = 29.5;
const GUST: f32 = 0.25;
/// The rings let go one after another, from the propeller's side.
const RELEASE_S: [f32; 2] = [30.8, 31.3];
pub const LANDING_S: f32 = 34.8;
/// What is left of the wind, to stir the draped sheet.
const FINAL_THROTTLE: f32 = 0.25;

/// Sets the wind and the time scale for the tick that starts at `time_s` on the camera track, and plays its events.
pub fn play(sim: &mut Simulation, physics: &Physics, time_s: f32) {
    let tick_of = |seconds: f32| (seconds * TICKS_PER_S as f32).round();
    let now = |seconds: f32| tick_of(seconds) == tick_of(time_s);
    let rising = |from_s: f32, lasting_s: f32| smoothstep(from_s, from_s + lasting_s, time_s);

    let gust = if physics.guided { GUST * rising(GUST_S, 1.0) } else { 0.0 };
    sim.throttle = smoothstep(WIND_RISES_S[0], WIND_RISES_S[1], time_s)
        * mix(1.0, LULL, rising(LULL_S[0], 1.0) - rising(LULL_S[1], 2.0))
        * mix(1.0 + gust, FINAL_THROTTLE, rising(RELEASE_S[1], 2.0));
    sim.time_scale = mix(1.0, physics.slow_motion, rising(SLOW_MOTION_S[0], 0.12) - rising(SLOW_MOTION_S[1], 0.6))
        * mix(1.0, physics.slow_motion.sqrt(), rising(RELEASE_S[0], 0.5) - rising(LANDING_S + 0.5, 1.5));
    let flown_in = rising(FLY_IN_S, 2.5) - rising(RELEASE_S[1], 3.0);
    sim.cue = Cue {
        rod: physics
            .guided
            .then(|| RodPose { offset: FLOWN_IN.offset * flown_in, yaw_rad: FLOWN_IN.yaw_rad * flown_in }),
        wheel_globe: physics.guided && (RELEASE_S[0]..LANDING_S).contains(&time_s),
    };

    let last = sim.cloth.sheet().columns - 1;
    for (_, share) in SHOTS.into_iter().filter(|shot| now(shot.0)) {
        let target = sim.point_at(share);
        sim.shoot(physics, target + SHOT_OFFSET_M, target);
    }
    if now(GLUE_FAILS_S) {
        sim.cloth.balls.iter_mut().for_each(|ball| ball.glue_n = 0.0);
    }
    for column in (0..=last).filter(|&column| now(mix(RELEASE_S[0], RELEASE_S[1], column as f32 / last as f32))) {
        sim.cloth.unpin([column, 0]);
    }
}

/// Once the viewer has taken over, time runs at full speed and the wind goes to its parameter's speed.
pub fn hand_over(sim: &mut Simulation) {
    let reach = TICK_S / (WIND_RISES_S[1] - WIND_RISES_S[0]);
    sim.throttle += (1.0 - sim.throttle).clamp(-reach, reach);
    sim.time_scale = 1.0;
    sim.cue = Cue::default();
}
