//! The bouncing balls, with the broad phase that finds their pairs.

use crate::framework::TICK_S;
use crate::geometry::bounds::Aabb;
use crate::geometry::math::{Vec3, saturate, vec3};
use crate::physics::collision::balls::{Ball, Balls};
use crate::physics::collision::broad::{BroadPhase, Search};
use crate::scenes::gallery::collision::params::HallParams;

/// Where the balls fly: between the columns, and under the vault.
pub const BOUNDS: Aabb = Aabb { min: vec3(-10.0, 0.0, -3.8), max: vec3(10.0, 6.6, 3.8) };
pub const SEED: u64 = 3;
/// A collision counts as hard from this speed on.
pub const HARD_IMPACT_M_S: f32 = 2.0;
const COOLING_S: f32 = 0.22;

#[derive(Clone, Debug)]
pub struct BallSim {
    pub balls: Balls,
    pub phase: BroadPhase,
    /// Of the last tick.
    pub search: Search,
}

impl BallSim {
    pub fn new(params: &HallParams) -> Self {
        Self::of(Balls::new(params.bodies as usize, BOUNDS, SEED), params)
    }

    /// Takes over `balls` as they are, with the broad phase that `params` ask for.
    pub fn of(balls: Balls, params: &HallParams) -> Self {
        let mut phase = balls.broad_phase(params.broad_phase.method(), params.bucket_size);
        let search = phase.search(&balls.boxes(), params.coherence);
        Self { balls, phase, search }
    }

    /// Returns how many balls were struck hard by another.
    pub fn tick(&mut self, params: &HallParams) -> u64 {
        let before: Vec<Vec3> = self.balls.all.iter().map(|ball| ball.velocity).collect();
        self.search = self.balls.step(params.gravity, TICK_S, |boxes| self.phase.search(boxes, params.coherence));
        let struck = self.balls.all.iter().zip(before).filter(|(ball, _)| ball.struck_s == 0.0);
        struck.filter(|(ball, before)| (ball.velocity - before).norm() > HARD_IMPACT_M_S).count() as u64
    }

    /// 1 as a ball is struck. Small balls collide more often and cool faster, so a crowd is no brighter than a few.
    pub fn heat(&self, ball: &Ball) -> f32 {
        saturate(1.15 * (-ball.struck_s / (COOLING_S * self.balls.scale)).exp() - 0.15)
    }
}
