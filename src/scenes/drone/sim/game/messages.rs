//! What a tick of the game is told, and what it reports.

use crate::geometry::bounds::Ray;
use crate::geometry::math::Vec3;

/// What the player, or the autopilot, does in one tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Controls {
    /// To the right, up and forwards, each from -1 to 1.
    pub thrust: Vec3,
    /// To the left, from -1 to 1.
    pub turn: f32,
    /// The line of sight through the pointer. Without it the drone aims where it faces.
    pub sight: Option<Ray>,
    pub fire: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub ball_speed: f32,
    pub continuous_collision: bool,
    pub camera_collision: bool,
    /// Scales how often the enemies shoot.
    pub aggression: f32,
    pub aim_assist: bool,
    pub bank_deg: f32,
    pub propeller_turns_per_s: f32,
    /// In metres a second squared.
    pub block_gravity: f32,
}

/// What the tour's script asks of the enemies: where each hovers, and which one shoots now.
#[derive(Clone, Copy, Debug, Default)]
pub struct EnemyScript<'a> {
    pub stations: &'a [[f32; 3]],
    pub volley: Option<usize>,
    /// Scales how fast those at their stations reload.
    pub fury: f32,
    /// While this holds, one that is hit only reels. Then all that reel blow up together.
    pub holds_blasts: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Explosion,
    Sparks,
    Stars,
    Plasma,
    Smoke,
}

/// Something for the particles to show. A trail is spread back along `sweep`.
#[derive(Clone, Copy, Debug)]
pub struct Emission {
    pub effect: Effect,
    pub position: Vec3,
    pub sweep: Vec3,
}

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub position: Vec3,
    pub age_s: f32,
}
