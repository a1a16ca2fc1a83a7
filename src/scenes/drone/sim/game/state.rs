//! The state that the systems share, and the changes to it that several of them make.

use fastrand::Rng;
use hecs::{DynamicBundle, Entity, World};

use super::blasts::Loose;
use super::chase::Chase;
use super::drone::{Drone, FULL_HEALTH};
use super::hierarchy::{self, Node, ToyInstance, ToyModel};
use super::messages::{Effect, Emission, Hit};
use super::physics::{Body, Kind, Physics};
use crate::geometry::camera::Camera;
use crate::geometry::math::{Mat4, Vec3, vec3};

pub const POINTS_PER_HIT: u32 = 10;
pub const MAX_ENEMIES: usize = 5;
/// Each time the score passes a multiple of this, the drone regains one point of health.
const POINTS_PER_REPAIR: u32 = 50;
/// The score at which the game is half as hard as it gets.
const HALF_DIFFICULTY_POINTS: f32 = 2000.0;
pub(super) const START: Vec3 = vec3(-0.32, 0.62, 0.85);
const BEACH_BALL_START: Vec3 = vec3(0.55, 0.176, -0.85);
/// How long a hit is kept, for its "+10".
pub const HIT_SHOWN_S: f32 = 1.0;

pub struct Game {
    pub(super) world: World,
    pub(super) physics: Physics,
    pub(super) rng: Rng,
    pub(super) drone: Drone,
    pub(super) chase: Chase,
    /// For each enemy's slot, how long until it may be filled again.
    pub(super) respawn_s: [f32; MAX_ENEMIES],
    pub time_s: f32,
    pub score: u32,
    pub escaped_balls: u32,
    pub hits: Vec<Hit>,
    /// The explosions that still give light.
    pub blasts: Vec<Hit>,
    /// Of the last tick.
    pub emissions: Vec<Emission>,
    /// How many balls either side fired in the last tick.
    pub shots: u32,
}

impl Game {
    /// Each of `colliders` carries the cube from -1 to 1 onto a piece of the room.
    pub fn new(colliders: &[Mat4]) -> Self {
        let mut world = World::new();
        let mut physics = Physics::new(colliders);
        let drone = Drone::spawn(&mut world, &mut physics, START);
        let mut game = Self {
            chase: Chase::new(START, drone.yaw),
            world,
            physics,
            rng: Rng::with_seed(10),
            drone,
            respawn_s: [0.0; MAX_ENEMIES],
            time_s: 0.0,
            score: 0,
            escaped_balls: 0,
            hits: Vec::new(),
            blasts: Vec::new(),
            emissions: Vec::new(),
            shots: 0,
        };
        let node = Node::new(BEACH_BALL_START, Kind::BeachBall.radius_m());
        game.spawn(Kind::BeachBall, node, Vec3::zeros(), (ToyModel::BeachBall, Loose));
        game
    }

    pub fn health(&self) -> u32 {
        self.drone.health
    }

    pub fn is_over(&self) -> bool {
        self.drone.health == 0
    }

    pub fn since_hit_s(&self) -> f32 {
        self.drone.since_hit_s
    }

    pub fn drone_position(&self) -> Vec3 {
        self.physics.position(self.drone.body)
    }

    /// Where the next ball would go, and whether that is an enemy.
    pub fn aim(&self) -> (Vec3, bool) {
        (self.drone.aim, self.drone.locked_on)
    }

    pub fn entities(&self) -> u32 {
        self.world.len()
    }

    pub fn instances(&self, blend: f32) -> Vec<ToyInstance> {
        hierarchy::instances(&self.world, blend)
    }

    pub fn chase_camera(&self, blend: f32) -> Camera {
        self.chase.camera(blend)
    }

    /// From 0 at the start towards 1.
    pub(super) fn difficulty(&self) -> f32 {
        self.score as f32 / (self.score as f32 + HALF_DIFFICULTY_POINTS)
    }

    pub(super) fn award(&mut self, position: Vec3) {
        self.hits.push(Hit { position, age_s: 0.0 });
        if !self.is_over() {
            self.score += POINTS_PER_HIT;
            let repair = u32::from(self.score.is_multiple_of(POINTS_PER_REPAIR));
            self.drone.health = (self.drone.health + repair).min(FULL_HEALTH);
        }
    }

    pub(super) fn emit(&mut self, effect: Effect, position: Vec3, sweep: Vec3) {
        self.emissions.push(Emission { effect, position, sweep });
    }

    pub(super) fn spawn(&mut self, kind: Kind, node: Node, velocity: Vec3, components: impl DynamicBundle) -> Entity {
        let entity = self.world.spawn(components);
        let body = self.physics.add(entity, kind, &node.now, velocity);
        self.world.insert(entity, (node, body)).ok();
        entity
    }

    pub(super) fn despawn(&mut self, entity: Entity) {
        if let Ok(body) = self.world.remove_one::<Body>(entity) {
            self.physics.remove(body);
        }
        hierarchy::despawn_with_children(&mut self.world, entity);
    }
}
