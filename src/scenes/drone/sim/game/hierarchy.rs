//! The transform hierarchy: each entity has a pose relative to its parent, and may have a model.

use hecs::{Entity, World};
use nalgebra::UnitQuaternion;

use crate::geometry::math::{Mat4, Vec3, mix, translation};

pub type Rotation = UnitQuaternion<f32>;

/// The models that an entity can have, in the order of [`ToyModel::MODELS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToyModel {
    Drone,
    Propeller,
    PurpleTop,
    RedTop,
    GreenTop,
    Cone,
    Cannons,
    Key,
    DroneBall,
    EnemyBall,
    BeachBall,
    BlockA,
    BlockB,
    BlockC,
    Cog,
    Shard,
    Spring,
}

impl ToyModel {
    /// Each one's recipe in `assets/drone/models/actors.toml`, and its material.
    pub const MODELS: [(&str, &str); 17] = [
        ("drone", ""),
        ("propeller", ""),
        ("enemy", "purple"),
        ("enemy", "red"),
        ("enemy", "jade"),
        ("enemy_cone", ""),
        ("enemy_cannons", ""),
        ("enemy_key", ""),
        ("pellet", "glow plasma"),
        ("pellet", "glow flame"),
        ("beach_ball", ""),
        ("block_a", ""),
        ("block_b", ""),
        ("block_c", ""),
        ("cog", ""),
        ("shard", ""),
        ("spring", ""),
    ];

    pub fn is_shot(self) -> bool {
        matches!(self, Self::DroneBall | Self::EnemyBall)
    }

    pub fn is_block(self) -> bool {
        matches!(self, Self::BlockA | Self::BlockB | Self::BlockC)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Pose {
    pub position: Vec3,
    pub rotation: Rotation,
    pub scale: f32,
}

/// A pose in the parent's space, at this tick and the one before, so that a frame can fall between them.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub now: Pose,
    before: Pose,
}

pub struct Parent(pub Entity);

/// Turns a node steadily about an axis of its parent.
pub struct Spin {
    pub axis: Vec3,
    pub radians_per_s: f32,
}

impl Node {
    pub fn new(position: Vec3, scale: f32) -> Self {
        Self::turned(position, Rotation::identity(), scale)
    }

    pub fn turned(position: Vec3, rotation: Rotation, scale: f32) -> Self {
        let pose = Pose { position, rotation, scale };
        Self { now: pose, before: pose }
    }

    /// `blend` runs from the tick before, at 0, to this one.
    fn matrix(&self, blend: f32) -> Mat4 {
        let Self { before, now } = self;
        let rotation = before.rotation.try_slerp(&now.rotation, blend, 1e-6).unwrap_or(now.rotation);
        let scale = Mat4::new_scaling(mix(before.scale, now.scale, blend));
        translation(mix(before.position, now.position, blend)) * rotation.to_homogeneous() * scale
    }
}

/// A model with its world matrix, ready to draw.
#[derive(Clone, Copy, Debug)]
pub struct ToyInstance {
    pub model: ToyModel,
    pub world_from_model: Mat4,
    /// Where the top of its hierarchy is, so that all the parts of one toy are lit alike.
    pub root: Vec3,
    /// In radians a second.
    pub spin: f32,
}

impl ToyInstance {
    pub fn position(&self) -> Vec3 {
        self.world_from_model.column(3).xyz()
    }

    pub fn scale(&self) -> f32 {
        self.world_from_model.column(0).norm()
    }
}

/// A child's world matrix is its parent's world matrix times its own.
pub fn instances(world: &World, blend: f32) -> Vec<ToyInstance> {
    let local = |entity: Entity| world.get::<&Node>(entity).map_or(Mat4::identity(), |node| node.matrix(blend));
    let parent = |entity: &Entity| world.get::<&Parent>(*entity).ok().map(|parent| parent.0);
    let place = |(entity, &model, spin): (Entity, &ToyModel, Option<&Spin>)| {
        let spin = spin.map_or(0.0, |spin| spin.radians_per_s);
        let identity = ToyInstance { model, world_from_model: Mat4::identity(), root: Vec3::zeros(), spin };
        std::iter::successors(Some(entity), parent).map(local).fold(identity, |inner, outer| ToyInstance {
            world_from_model: outer * inner.world_from_model,
            root: outer.column(3).xyz(),
            ..inner
        })
    };
    world.query::<(Entity, &ToyModel, Option<&Spin>)>().iter().map(place).collect()
}

pub fn begin_tick(world: &mut World, dt: f32) {
    for (node, spin) in world.query_mut::<(&mut Node, Option<&Spin>)>() {
        node.before = node.now;
        if let Some(spin) = spin {
            node.now.rotation = Rotation::new(spin.axis * spin.radians_per_s * dt) * node.now.rotation;
            node.now.rotation.renormalize_fast();
        }
    }
}

pub fn despawn_with_children(world: &mut World, entity: Entity) {
    let family = world.query_mut::<(Entity, &Parent)>().into_iter().filter(|(_, parent)| parent.0 == entity);
    for child in family.map(|(child, _)| child).collect::<Vec<_>>() {
        despawn_with_children(world, child);
    }
    world.despawn(entity).ok();
}

/// Yaw about Y, then pitch (nose down) about X, then roll (right side down) about Z, for a thing that faces +Z.
pub fn attitude(yaw: f32, pitch: f32, roll: f32) -> Rotation {
    Rotation::new(Vec3::y() * yaw) * Rotation::new(Vec3::x() * pitch) * Rotation::new(Vec3::z() * roll)
}
