//! The water that the tyres throw up. Each drop's flight is a closed form of the time, so there is no state.

use super::cue::Cue;
use crate::geometry::bounds::Aabb;
use crate::geometry::math::{Vec3, mix, smoothstep, vec3};
use crate::geometry::noise::random;
use crate::render::sprites::Sprite;
use crate::scenes::car::content::material::Circuit;

const DROPS: i32 = 1100;
/// Of the rear tyres' drops, one in so many is a puff of mist.
const DROPS_PER_PUFF: i32 = 10;
const LIFE_S: f32 = 0.3;
const GRAVITY_M_PER_S2: f32 = 9.81;
/// A drop leaves with the car, and the air takes that speed from it at this rate.
const DRAG_PER_S: f32 = 4.0;
const RISE_M_PER_S: [f32; 2] = [0.6, 4.2];
const SCATTER_M_PER_S: f32 = 1.6;
/// The speeds between which the spray sets in.
const ONSET_M_PER_S: [f32; 2] = [0.5, 24.0];
/// Where the tyres leave the road, in shares of the car's half length and half width.
const AXLE_SHARES: [f32; 3] = [0.5, -0.7, -0.7];
const TRACK_SHARE: f32 = 0.82;
const TUNNEL_LIGHT: Vec3 = vec3(0.28, 0.36, 0.46);
const TAIL_LIGHT: Vec3 = vec3(1.4, 0.02, 0.015);
const DROP_RADIUS_M: f32 = 0.0012;
const PUFF_RADIUS_M: [f32; 2] = [0.14, 0.45];
const PUFF_DENSITY: f32 = 0.11;

pub fn spray(cue: &Cue, car: &Aabb, wetness: f32, time_s: f32) -> Vec<Sprite> {
    let speed_m_per_s = cue.tunnel.map_or(0.0, |tunnel| tunnel.speed_m_per_s);
    let amount = wetness * smoothstep(ONSET_M_PER_S[0], ONSET_M_PER_S[1], speed_m_per_s);
    let drop = |index: i32| {
        let lives = time_s / LIFE_S + random(index, 0, 21);
        let (age, draw) = (lives.fract(), |seed: u32| random(index, lives as i32, seed));
        let age_s = age * LIFE_S;
        let side = if index % 2 == 0 { 1.0 } else { -1.0 };
        let start = vec3(AXLE_SHARES[index as usize % 3] * car.max.x, 0.03, side * TRACK_SHARE * car.max.z);
        let kept = (-DRAG_PER_S * age_s).exp();
        let rise = mix(RISE_M_PER_S[0], RISE_M_PER_S[1], draw(22).powi(2));
        let flown = vec3(
            -speed_m_per_s * (age_s - (1.0 - kept) / DRAG_PER_S),
            ((rise - 0.5 * GRAVITY_M_PER_S2 * age_s) * age_s).max(0.0),
            (2.0 * draw(23) - 1.0) * (0.12 + SCATTER_M_PER_S * age_s),
        );
        let position = start + flown;
        let behind_m = car.min.x - position.x;
        let red = cue.level(Circuit::TailLamps) * smoothstep(0.0, 0.3, behind_m) / (1.0 + behind_m * behind_m);
        let color = (TUNNEL_LIGHT + TAIL_LIGHT * red) * (amount * (1.0 - age) * smoothstep(0.0, 0.1, age));
        let streak = vec3(cue.pose.sweep_m * (1.0 - kept) + 0.02, -0.008 * rise * kept, 0.0);
        if index / 2 % DROPS_PER_PUFF == 0 && start.x < 0.0 {
            let radius_m = mix(PUFF_RADIUS_M[0], PUFF_RADIUS_M[1], age);
            Sprite { position: position + Vec3::y() * 0.5 * radius_m, radius_m, streak, color: color * PUFF_DENSITY }
        } else {
            Sprite { position, radius_m: DROP_RADIUS_M, streak, color: color * (0.3 + 3.0 * draw(24).powi(3)) }
        }
    };
    (0..if amount > 0.0 { DROPS } else { 0 }).map(drop).collect()
}
