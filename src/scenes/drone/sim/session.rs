//! Turns keys and the pointer into controls, starts games, and enters finished ones in the ranking.

use anyhow::Result;

use super::game::autopilot::Autopilot;
use super::game::blocks::{self, Stacks};
use super::game::{Controls, Effect, EnemyScript, Game};
use super::pace::Pace;
use super::ranking::{self, Ranking};
use crate::framework::{Audience, Key, TICK_S, Tick};
use crate::geometry::math::{Mat4, Vec2, saturate, vec3};
use crate::scenes::drone::params::DroneParams;

/// The mouse gives up the aim when it has rested this long, so that a nudge does not spoil a game on the keys.
const MOUSE_TIMEOUT_S: f32 = 4.0;
/// The autopilot starts again this long after it is shot down.
const RESTART_DELAY_S: f32 = 3.0;
/// How long the light takes to change when dusk is switched on or off.
const NIGHTFALL_S: f32 = 1.5;
/// Any of these takes the game over from the autopilot.
const GAME_KEYS: [Key; 12] = {
    use Key::{A, Click, D, Down, F, Left, R, Right, S, Space, Up, W};
    [W, S, A, D, Up, Down, Left, Right, Space, F, Click, R]
};

pub struct Session {
    pub game: Game,
    /// False once the viewer has taken over.
    pub on_autopilot: bool,
    /// Read only for a person: no picture made by a command depends on the user's file.
    ranking: Option<Ranking>,
    /// The place that the last game took in the ranking.
    pub entered_at: Option<usize>,
    pub autopilot: Autopilot,
    pub pace: Pace,
    /// From 0 by day to 1 at dusk.
    pub dusk: f32,
    /// By either side, in all games since the last reset.
    pub shots_fired: u32,
    pub blasts: u32,
    /// Switching dusk ends the scene's script, as any change to the simulation does. The autopilot plays on even so.
    plays_on: bool,
    stacks: Stacks,
    colliders: Vec<Mat4>,
    mouse_rest_s: f32,
    last_track_time: f32,
}

impl Session {
    pub fn new(colliders: Vec<Mat4>) -> Result<Self> {
        Ok(Self {
            game: Game::new(&colliders),
            on_autopilot: true,
            ranking: None,
            entered_at: None,
            autopilot: Autopilot::new()?,
            pace: Pace::START,
            dusk: 0.0,
            shots_fired: 0,
            blasts: 0,
            plays_on: false,
            stacks: Stacks::load()?,
            colliders,
            mouse_rest_s: MOUSE_TIMEOUT_S,
            last_track_time: 0.0,
        })
    }

    pub fn reset(&mut self, params: &DroneParams) {
        self.on_autopilot = params.autopilot;
        self.mouse_rest_s = MOUSE_TIMEOUT_S;
        self.last_track_time = 0.0;
        self.pace = Pace::START;
        self.autopilot.at_dusk = params.dusk;
        self.dusk = params.dusk.into();
        self.shots_fired = 0;
        self.blasts = 0;
        self.plays_on = false;
        self.new_game();
    }

    fn new_game(&mut self) {
        self.game = Game::new(&self.colliders);
        blocks::build(&mut self.game, self.stacks.of(self.autopilot.at_dusk));
        self.entered_at = None;
        self.autopilot.reset();
    }

    pub fn best_scores(&self) -> &[u32] {
        self.ranking.as_ref().map_or(&[], |ranking| &ranking.scores)
    }

    /// The place of this game's score, from 1.
    pub fn rank(&self) -> usize {
        let so_far = || self.ranking.as_ref().map_or(1, |ranking| ranking.place_of(self.game.score));
        self.entered_at.unwrap_or_else(so_far)
    }

    pub fn update(&mut self, tick: &Tick, params: &DroneParams) {
        self.plays_on |= self.on_autopilot && self.autopilot.at_dusk != params.dusk;
        self.plays_on &= !GAME_KEYS.into_iter().any(|key| tick.pressed(key));
        let is_left_alone = tick.scripted || self.plays_on;
        let was_on_autopilot = std::mem::replace(&mut self.on_autopilot, params.autopilot && is_left_alone);
        let track_wrapped = tick.track_time < std::mem::replace(&mut self.last_track_time, tick.track_time);
        let restart_due = self.game.is_over() && self.game.since_hit_s() > RESTART_DELAY_S;
        let taken_over = was_on_autopilot && !self.on_autopilot;
        if tick.pressed(Key::R)
            || self.on_autopilot && (track_wrapped || restart_due)
            || taken_over && self.game.is_over()
        {
            self.new_game();
        } else if taken_over {
            self.game.clear_score();
        }

        self.follow_dusk(params.dusk);
        if self.pace.tick(if self.on_autopilot { 1.0 - tick.channel("slow") } else { 1.0 }) {
            self.step_game(tick, params);
        }
    }

    /// The light changes gradually. The blocks are built up again, so that the new fight has something to scatter.
    fn follow_dusk(&mut self, is_on: bool) {
        if std::mem::replace(&mut self.autopilot.at_dusk, is_on) != is_on {
            blocks::build(&mut self.game, self.stacks.of(is_on));
        }
        self.dusk = saturate(self.dusk + if is_on { TICK_S } else { -TICK_S } / NIGHTFALL_S);
    }

    fn step_game(&mut self, tick: &Tick, params: &DroneParams) {
        let was_over = self.game.is_over();
        let (controls, script) = if self.on_autopilot {
            self.autopilot.play(&self.game, tick.track_time)
        } else {
            (self.controls(tick), EnemyScript::default())
        };
        self.game.step(&controls, script, &params.rules());
        self.shots_fired += self.game.shots;
        self.blasts +=
            self.game.emissions.iter().filter(|emission| emission.effect == Effect::Explosion).count() as u32;
        if tick.audience == Audience::Person {
            self.update_ranking(tick, self.game.is_over() && !was_over && !tick.scripted && !self.on_autopilot);
        }
    }

    fn controls(&mut self, tick: &Tick) -> Controls {
        let mouse_used = tick.pointer.motion != Vec2::zeros() || tick.held(Key::Click);
        self.mouse_rest_s = if mouse_used { 0.0 } else { self.mouse_rest_s + TICK_S };
        let axis = |more: Key, less: Key| f32::from(tick.held(more)) - f32::from(tick.held(less));
        Controls {
            thrust: vec3(axis(Key::Right, Key::Left), axis(Key::Up, Key::Down), axis(Key::W, Key::S)),
            turn: axis(Key::A, Key::D),
            sight: (self.mouse_rest_s < MOUSE_TIMEOUT_S).then_some(tick.pointer.ray),
            fire: [Key::Space, Key::F, Key::Click].into_iter().any(|key| tick.held(key)),
        }
    }

    fn update_ranking(&mut self, tick: &Tick, finished: bool) {
        let ranking = self.ranking.get_or_insert_with(|| Ranking::load(&ranking::usual_path()));
        if finished {
            self.entered_at = Some(ranking.enter(&ranking::usual_path(), self.game.score));
        }
        if let Some(warning) = ranking.warning.take() {
            tick.reporter.warn(warning);
        }
    }
}
