//! The drone's state, and the entities that it is made of.

use hecs::{Entity, World};

use super::hierarchy::{Node, Parent, Spin, ToyModel};
use super::physics::{Body, Kind, Physics};
use crate::geometry::math::{Vec3, vec3};

pub const FULL_HEALTH: u32 = 5;
const START_YAW_DEG: f32 = 125.0;
const ROTOR: Vec3 = vec3(0.118, 0.012, 0.108);

pub struct Drone {
    pub entity: Entity,
    pub body: Body,
    pub yaw: f32,
    pub health: u32,
    pub since_hit_s: f32,
    pub aim: Vec3,
    pub locked_on: bool,
    pub turn_rate: f32,
    pub pitch: f32,
    pub roll: f32,
    pub reload_s: f32,
}

/// Marks a propeller, with the direction in which it turns.
pub struct Rotor(pub f32);

impl Drone {
    pub fn spawn(world: &mut World, physics: &mut Physics, position: Vec3) -> Self {
        let node = Node::new(position, 1.0);
        let entity = world.spawn((ToyModel::Drone, node));
        let body = physics.add(entity, Kind::Drone, &node.now, Vec3::zeros());
        world.insert_one(entity, body).ok();
        for (x, z) in [(1.0, 1.0), (-1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)] {
            let node = Node::new(ROTOR.component_mul(&vec3(x, 1.0, z)), 1.0);
            // Neighbours turn against each other, as on a real quadcopter, so that their torques cancel.
            let spin = Spin { axis: Vec3::y(), radians_per_s: 0.0 };
            let rotor = Rotor(x * z);
            world.spawn((ToyModel::Propeller, node, Parent(entity), spin, rotor));
        }
        Self {
            entity,
            body,
            yaw: START_YAW_DEG.to_radians(),
            health: FULL_HEALTH,
            since_hit_s: f32::MAX,
            aim: position,
            locked_on: false,
            turn_rate: 0.0,
            pitch: 0.0,
            roll: 0.0,
            reload_s: 0.0,
        }
    }
}
