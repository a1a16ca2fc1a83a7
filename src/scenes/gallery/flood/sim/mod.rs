//! Gold balls that are poured through a skylight, and bounce, jostle and roll from room to room.

pub mod course;

use fastrand::Rng;

use self::course::{CELLS, Course};
use super::params::FloodParams;
use crate::framework::TICK_S;
use crate::geometry::bounds::Aabb;
use crate::geometry::math::{Vec3, mix, saturate, unit_or, vec3};
use crate::physics::collision::broad::{BroadPhase, Search};
use crate::scenes::gallery::collision::{HARD_IMPACT_M_S, HallParams};
use crate::scenes::gallery::museum::content::plan::center_of;

const SEED: u64 = 7;
const RADIUS_M: [f32; 2] = [0.07, 0.15];
const LIFE_S: f32 = 10.0;
/// A ball shrinks away over the end of its life.
const SHRINK_S: f32 = 0.5;
/// Where the balls start, from the middle of the first room's floor, and how fast.
const SPOUT: Aabb = Aabb { min: vec3(0.6, 7.7, -1.0), max: vec3(2.3, 8.3, 1.0) };
const SPOUT_VELOCITY: Vec3 = vec3(-6.0, -3.0, 0.0);
const SPOUT_SCATTER_M_S: f32 = 0.25;
/// At this speed a ball moves less in a tick than half the thinnest obstacle's width.
const MAX_SPEED_M_S: f32 = 11.0;
/// A slower contact does not rebound, so that a heap comes to rest.
const RESTING_M_S: f32 = 0.3;
/// The share of an overlap between two balls that a tick undoes.
const SEPARATION: f32 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ball {
    pub position: Vec3,
    /// A tick earlier.
    pub before: Vec3,
    pub velocity: Vec3,
    full_radius_m: f32,
    life_s: f32,
}

impl Ball {
    fn poured(rng: &mut Rng) -> Self {
        let position = center_of(CELLS[CELLS.len() - 1]) + SPOUT.min + SPOUT.size().map(|length| length * rng.f32());
        let velocity = SPOUT_VELOCITY.map(|speed| speed + SPOUT_SCATTER_M_S * (2.0 * rng.f32() - 1.0));
        let full_radius_m = mix(RADIUS_M[0], RADIUS_M[1], rng.f32().powi(4));
        Self { position, before: position, velocity, full_radius_m, life_s: LIFE_S }
    }

    pub fn radius(&self) -> f32 {
        self.full_radius_m * saturate(self.life_s / SHRINK_S)
    }

    pub fn bounds(&self) -> Aabb {
        Aabb::around(self.position, Vec3::repeat(self.radius()))
    }

    /// Moves it `depth_m` out of something fixed, along `normal`. Returns the speed at which it struck.
    fn rebound(&mut self, normal: Vec3, depth_m: f32, restitution: f32) -> f32 {
        let closing = (-self.velocity.dot(&normal)).max(0.0);
        self.position += normal * depth_m;
        self.velocity += normal * closing * rebound_factor(closing, restitution);
        closing
    }

    /// The way out of a box, and how far that is, if the ball touches it.
    fn contact(&self, obstacle: &Aabb) -> Option<(Vec3, f32)> {
        let away = self.position - self.position.sup(&obstacle.min).inf(&obstacle.max);
        if away.norm_squared() >= self.radius().powi(2) {
            return None;
        }
        if let Some(normal) = away.try_normalize(1e-6) {
            return Some((normal, self.radius() - away.norm()));
        }
        // Its centre is inside, and leaves by the nearest face.
        let from_middle = self.position - obstacle.center();
        let (axis, depth_m) = (obstacle.size() / 2.0 - from_middle.abs()).argmin();
        Some((Vec3::ith(axis, from_middle[axis].signum()), depth_m + self.radius()))
    }

    /// Returns the greatest speed at which it struck anything.
    fn keep_on_course(&mut self, course: &Course, bounds: &Aabb, restitution: f32) -> f32 {
        let mut hardest: f32 = 0.0;
        for obstacle in &course.obstacles[Course::room_at(self.position)] {
            if let Some((normal, depth_m)) = self.contact(obstacle) {
                hardest = hardest.max(self.rebound(normal, depth_m, restitution));
            }
        }
        let room = bounds.grown(-self.radius());
        for axis in 0..3 {
            let inwards = self.position[axis].clamp(room.min[axis], room.max[axis]) - self.position[axis];
            if inwards != 0.0 {
                hardest = hardest.max(self.rebound(Vec3::ith(axis, inwards.signum()), inwards.abs(), restitution));
            }
        }
        hardest
    }
}

/// The change of the closing speed, as a multiple of it.
fn rebound_factor(closing_m_s: f32, restitution: f32) -> f32 {
    if closing_m_s > RESTING_M_S { 1.0 + restitution } else { 1.0 }
}

/// Parts two balls that overlap, and exchanges momentum along the line between them. Mass goes with volume. Returns
/// the speed at which they met.
fn collide(a: &mut Ball, b: &mut Ball, restitution: f32) -> f32 {
    let between = b.position - a.position;
    let overlap_m = a.radius() + b.radius() - between.norm();
    if overlap_m <= 0.0 {
        return 0.0;
    }
    let normal = unit_or(between, Vec3::y());
    let [mass_a, mass_b] = [a.full_radius_m.powi(3), b.full_radius_m.powi(3)];
    let closing = (a.velocity - b.velocity).dot(&normal).max(0.0);
    let impulse = normal * closing * rebound_factor(closing, restitution);
    for (ball, share) in [(a, -mass_b / (mass_a + mass_b)), (b, mass_a / (mass_a + mass_b))] {
        ball.position += normal * overlap_m * SEPARATION * share;
        ball.velocity += impulse * share;
    }
    closing
}

pub fn broad_phase(hall: &HallParams) -> BroadPhase {
    BroadPhase::new(hall.broad_phase.method(), Course::bounds().grown(0.01), 2.0 * RADIUS_M[1] * hall.bucket_size)
}

#[derive(Clone, Debug)]
pub struct FloodSim {
    pub balls: Vec<Ball>,
    /// Of the last tick.
    pub search: Search,
    /// How many hard collisions the last tick had.
    pub impacts: u64,
    rng: Rng,
    /// The part of a ball that is still to be poured.
    owed: f32,
}

impl Default for FloodSim {
    fn default() -> Self {
        Self { balls: Vec::new(), search: Search::default(), impacts: 0, rng: Rng::with_seed(SEED), owed: 0.0 }
    }
}

impl FloodSim {
    /// One tick, in which `search` finds the boxes that overlap.
    pub fn tick(
        &mut self,
        course: &Course,
        params: &FloodParams,
        gravity: f32,
        search: impl FnOnce(&[Aabb]) -> Search,
    ) {
        self.pour(params);
        let (sin, cos) = params.slope.to_radians().sin_cos();
        for ball in &mut self.balls {
            ball.velocity = (ball.velocity - vec3(sin, cos, 0.0) * gravity * TICK_S).cap_magnitude(MAX_SPEED_M_S);
            ball.before = ball.position;
            ball.position += ball.velocity * TICK_S;
        }
        self.search = search(&self.balls.iter().map(Ball::bounds).collect::<Vec<_>>());
        self.impacts = 0;
        for pair in &self.search.pairs {
            if let Ok([a, b]) = self.balls.get_disjoint_mut(pair.map(|index| index as usize)) {
                self.impacts += u64::from(collide(a, b, params.restitution) > HARD_IMPACT_M_S);
            }
        }
        let bounds = Course::bounds();
        for ball in &mut self.balls {
            self.impacts += u64::from(ball.keep_on_course(course, &bounds, params.restitution) > HARD_IMPACT_M_S);
        }
    }

    /// Ages the balls and pours new ones. With the flood off, all that are left shrink away.
    fn pour(&mut self, params: &FloodParams) {
        let longest_s = if params.enabled { LIFE_S } else { SHRINK_S };
        self.owed += if params.enabled { params.balls as f32 * TICK_S / LIFE_S } else { 0.0 };
        for (index, ball) in self.balls.iter_mut().enumerate() {
            ball.life_s = ball.life_s.min(longest_s) - TICK_S;
            // A spent ball is poured again in its own place in the list, so the broad phase keeps its structure.
            if ball.life_s <= 0.0 && params.enabled && index < params.balls as usize {
                *ball = Ball::poured(&mut self.rng);
            }
        }
        self.balls.retain(|ball| ball.life_s > 0.0);
        let missing = (params.balls as usize).saturating_sub(self.balls.len());
        self.balls.extend((0..missing.min(self.owed as usize)).map(|_| Ball::poured(&mut self.rng)));
        self.owed = self.owed.fract();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_collision_keeps_momentum_and_gains_no_energy() {
        let poured = Ball::poured(&mut Rng::with_seed(1));
        let mut a = Ball { position: Vec3::zeros(), velocity: vec3(2.0, 0.5, 0.0), full_radius_m: 0.1, ..poured };
        let mut b = Ball { position: vec3(0.15, 0.1, 0.05), velocity: -Vec3::x(), full_radius_m: 0.15, ..poured };
        let totals = |balls: [Ball; 2]| {
            let each = balls.map(|ball| ball.velocity.push(ball.velocity.norm_squared()) * ball.radius().powi(3));
            each[0] + each[1]
        };
        let before = totals([a, b]);
        assert!(collide(&mut a, &mut b, 0.66) > 0.0);
        let after = totals([a, b]);
        assert!((after - before).xyz().norm() < 1e-8 && after.w < before.w);
    }

    #[test]
    fn the_flood_fills_up_to_its_count_and_drains_when_it_is_switched_off() {
        let course = Course { obstacles: Default::default() };
        let mut sim = FloodSim::default();
        for (enabled, seconds, left) in [(true, 2.0 * LIFE_S, 100), (false, 2.0 * SHRINK_S, 0)] {
            let params = FloodParams { enabled, balls: 100, ..FloodParams::default() };
            (0..(seconds / TICK_S) as usize).for_each(|_| sim.tick(&course, &params, 4.0, |_| Search::default()));
            assert_eq!(sim.balls.len(), left);
        }
    }
}
