//! What happens while nobody touches the scene. The camera track in `scenes/cloth.toml` keeps to the same times.

use super::params::Physics;
use super::show::Show;
use crate::geometry::math::{Vec3, mix, smoothstep, vec3};
use crate::scene::{TICK_S, TICKS_PER_S};

const WIND_RISES_S: [f32; 2] = [0.3, 1.8];
/// When each sphere is shot, and at which point of the sheet, as shares across and down.
const SHOTS: [(f32, [f32; 2]); 3] = [(20.0, [0.51, 0.43]), (20.6, [0.75, 0.3]), (21.2, [0.7, 0.6])];
/// From a sphere's target to where it starts.
const SHOT_OFFSET_M: Vec3 = vec3(0.5, 0.19, 1.5);
const SLOW_MOTION_S: [f32; 2] = [21.25, 23.0];
/// Long before the release, so that no sphere is caught in the falling sheet.
const GLUE_FAILS_S: f32 = 27.0;
/// A sheet that is let go while it hangs drops edge first, so a gust lifts it.
const GUST_S: f32 = 30.0;
const GUST: f32 = 0.7;
/// Chosen so that the sheet lands on the globe.
const RELEASE_S: f32 = 31.5;
const WIND_DIES_IN_S: f32 = 0.6;

/// Sets the wind and the pace for the tick that starts at `time_s` on the camera track, and plays its events.
pub fn perform(show: &mut Show, physics: &Physics, time_s: f32) {
    let tick_of = |seconds: f32| (seconds * TICKS_PER_S as f32).round();
    let now = |seconds: f32| tick_of(seconds) == tick_of(time_s);
    let rising = |from_s: f32, lasting_s: f32| smoothstep(from_s, from_s + lasting_s, time_s);
    show.throttle = smoothstep(WIND_RISES_S[0], WIND_RISES_S[1], time_s)
        * (1.0 + GUST * rising(GUST_S, 1.0))
        * (1.0 - rising(RELEASE_S, WIND_DIES_IN_S));
    show.pace = mix(1.0, physics.slow_motion, rising(SLOW_MOTION_S[0], 0.12) - rising(SLOW_MOTION_S[1], 0.6));
    for (_, share) in SHOTS.into_iter().filter(|shot| now(shot.0)) {
        let last = show.cloth.sheet().columns - 1;
        let target = show.cloth.position(share.map(|share| (share * last as f32).round() as usize));
        show.shoot(physics, target + SHOT_OFFSET_M, target);
    }
    if now(GLUE_FAILS_S) {
        show.cloth.balls.iter_mut().for_each(|ball| ball.glue_n = 0.0);
    }
    if now(RELEASE_S) {
        show.release();
    }
}

/// Once the viewer has taken over, time runs at its own pace and the wind goes to its parameter's speed.
pub fn stand_by(show: &mut Show) {
    let reach = TICK_S / (WIND_RISES_S[1] - WIND_RISES_S[0]);
    show.throttle += (1.0 - show.throttle).clamp(-reach, reach);
    show.pace = 1.0;
}
