//! The flames in the coupé's exhausts: at each tip, a row of glows from a blue root to an orange tongue.

use super::cue::Cue;
use crate::geometry::math::{Vec3, mix, smoothstep, transform_point, vec3};
use crate::geometry::noise::random;
use crate::render::sprites::Sprite;

/// The mouths on the right, as `assets/car/parts.toml` has them.
const TIPS_M: [Vec3; 2] = [vec3(-2.165, 0.41, 0.33), vec3(-2.153, 0.41, 0.455)];
const GLOWS: i32 = 7;
const LENGTH_M: [f32; 2] = [0.35, 0.8];
/// At the root and at the tongue.
const RADIUS_M: [f32; 2] = [0.026, 0.075];
const COLORS: [Vec3; 2] = [vec3(0.1, 0.5, 2.6), vec3(2.4, 0.62, 0.05)];
/// The share of its length over which a flame turns from the one colour to the other.
const ROOT_SHARE: f32 = 0.3;
const WANDER_M: f32 = 0.13;
const FLICKERS_PER_S: f32 = 40.0;

pub fn flames(cue: &Cue, time_s: f32) -> Vec<Sprite> {
    let strength = cue.tunnel.map_or(0.0, |tunnel| tunnel.backfire).sqrt();
    let flicker = (time_s * FLICKERS_PER_S) as i32;
    let glow = |index: i32| {
        let (tip, along) = (index / GLOWS, (index % GLOWS) as f32 / GLOWS as f32);
        let side = if tip < 2 { 1.0 } else { -1.0 };
        let mouth = TIPS_M[tip as usize % 2].component_mul(&vec3(1.0, 1.0, side));
        let length_m = strength * mix(LENGTH_M[0], LENGTH_M[1], random(tip, flicker, 31));
        let wander = vec3(0.0, random(index, flicker, 32) - 0.5, random(index, flicker, 33) - 0.5) * WANDER_M;
        Sprite {
            position: transform_point(&cue.pose.world_from_body, mouth + (wander - Vec3::x() * length_m) * along),
            radius_m: mix(RADIUS_M[0], RADIUS_M[1], along),
            streak: (wander - Vec3::x() * length_m) * 0.4,
            color: mix(COLORS[0], COLORS[1], smoothstep(0.0, ROOT_SHARE, along)) * (strength * (1.0 - along)),
        }
    };
    (0..if strength > 0.0 { 2 * TIPS_M.len() as i32 * GLOWS } else { 0 }).map(glow).collect()
}
