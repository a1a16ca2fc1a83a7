//! Plays the game through the same controls as a person: first to the marks in `assets/drone/tour.toml`, then freely.

use anyhow::Result;
use serde::Deserialize;

use super::enemies;
use super::flight::{TOP_SPEED, TURN_RADIANS_PER_S};
use super::messages::{Controls, EnemyScript};
use super::state::Game;
use super::steering::{DT, angle_to, heading, yaw_of};
use crate::geometry::bounds::Ray;
use crate::geometry::math::{Vec3, vec3};
use crate::platform::resources;

/// In free play it waits this long after a hit, so that the explosion can be seen.
const PAUSE_AFTER_HIT_S: f32 = 1.6;
/// On its mark the drone rises and sinks a little.
const BOB_M: f32 = 0.015;
const BOB_RADIANS_PER_S: f32 = 2.1;

/// One stretch of the tour. What it leaves out stays as it was.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct ScriptStep {
    from_s: f32,
    drone: Option<[f32; 3]>,
    /// The velocity at which that mark moves on, in metres a second.
    #[serde(default)]
    drift: [f32; 3],
    face_deg: Option<f32>,
    /// With none, the enemies roam and the autopilot plays freely.
    stations: Option<Vec<[f32; 3]>>,
    /// The enemy that the drone shoots down.
    shoot: Option<usize>,
    /// The enemy that fires as the step begins.
    volley: Option<usize>,
    /// Scales how fast the enemies reload.
    fury: Option<f32>,
    /// A point that the drone fires at throughout the step.
    strafe: Option<[f32; 3]>,
    /// Keeps the enemies that are hit from blowing up, until a later step clears it.
    hold: Option<bool>,
}

impl ScriptStep {
    fn mark_at(&self, time_s: f32) -> Option<Vec3> {
        Some(Vec3::from(self.drone?) + Vec3::from(self.drift) * (time_s - self.from_s))
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Script {
    /// Between these two cuts of the track, the chase camera takes its place.
    chase_s: [f32; 2],
    steps: Vec<ScriptStep>,
}

#[derive(Debug, Deserialize)]
pub struct Autopilot {
    day: Script,
    dusk: Script,
    /// Which of the two it follows.
    #[serde(skip)]
    pub at_dusk: bool,
    #[serde(skip)]
    last_hit_s: f32,
}

impl Autopilot {
    pub fn new() -> Result<Self> {
        resources::toml("assets/drone/tour.toml")
    }

    pub fn reset(&mut self) {
        self.last_hit_s = 0.0;
    }

    fn script(&self) -> &Script {
        if self.at_dusk { &self.dusk } else { &self.day }
    }

    pub fn is_chased(&self, time_s: f32) -> bool {
        let [from_s, to_s] = self.script().chase_s;
        // The same margin as the track gives its cuts.
        (from_s..to_s).contains(&(time_s + 1e-4))
    }

    /// `time_s` is the tour's time, which goes on when a game is restarted.
    pub fn play(&mut self, game: &Game, time_s: f32) -> (Controls, EnemyScript<'_>) {
        if game.hits.iter().any(|hit| hit.age_s == 0.0) {
            self.last_hit_s = time_s - DT;
        }
        let so_far = || self.script().steps.iter().rev().filter(|step| step.from_s <= time_s);
        let stations = so_far().find_map(|step| step.stations.as_deref()).unwrap_or_default();
        let Some(step) = so_far().next().filter(|_| !stations.is_empty()) else {
            return (self.play_freely(game, time_s), EnemyScript::default());
        };
        let mark = so_far().find_map(|step| step.mark_at(time_s)).unwrap_or(game.drone_position());
        let yaw = so_far().find_map(|step| step.face_deg).map_or(game.drone.yaw, f32::to_radians);
        let marked = enemies::all(game).into_iter().find(|enemy| Some(enemy.slot) == step.shoot && !enemy.reels);
        let target = marked.filter(|_| self.last_hit_s < step.from_s).map(|enemy| enemy.position);
        let volley = step.volley.filter(|_| time_s - step.from_s < DT);
        let fury = so_far().find_map(|step| step.fury).unwrap_or_default();
        let holds_blasts = so_far().find_map(|step| step.hold).unwrap_or_default();
        let bobbing = mark + Vec3::y() * BOB_M * (BOB_RADIANS_PER_S * time_s).sin();
        let controls = steer(game, bobbing, yaw, target.or(step.strafe.map(Vec3::from)));
        (controls, EnemyScript { stations, volley, fury, holds_blasts })
    }

    /// Circles the middle of the room, and turns on the enemy that is most nearly ahead.
    fn play_freely(&self, game: &Game, time_s: f32) -> Controls {
        let position = game.drone_position();
        let yaw = game.drone.yaw;
        let mark =
            vec3(0.8 * (0.7 * time_s).sin(), 0.9 + 0.25 * (0.9 * time_s).sin(), 0.8 + 0.8 * (0.7 * time_s).cos());
        let off_course = |target: &Vec3| angle_to(yaw, yaw_of(target - position)).abs();
        let enemies = enemies::all(game).into_iter().map(|enemy| enemy.position);
        let enemy = enemies.min_by(|a, b| off_course(a).total_cmp(&off_course(b)));
        let target = enemy.filter(|enemy| off_course(enemy) < 0.25 && time_s - self.last_hit_s > PAUSE_AFTER_HIT_S);
        let wanted_yaw = enemy.filter(|_| game.hits.is_empty()).map_or(yaw, |enemy| yaw_of(enemy - position));
        steer(game, mark, wanted_yaw, target)
    }
}

/// The controls that bring the drone to `mark`, facing `yaw`, and shoot at `target`.
fn steer(game: &Game, mark: Vec3, yaw: f32, target: Option<Vec3>) -> Controls {
    let position = game.drone_position();
    let forward = heading(game.drone.yaw);
    let velocity = (mark - position) * 1.6;
    let local = vec3(velocity.dot(&forward.cross(&Vec3::y())), velocity.y, velocity.dot(&forward));
    Controls {
        thrust: local.component_div(&TOP_SPEED).cap_magnitude(0.7),
        turn: (angle_to(game.drone.yaw, yaw) * 3.0 / TURN_RADIANS_PER_S).clamp(-0.6, 0.6),
        sight: target.map(|target| Ray::new(position, target - position)),
        fire: target.is_some(),
    }
}
