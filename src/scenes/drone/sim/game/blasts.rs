//! What an explosion does: it throws whatever lies loose near it, and leaves wreckage that falls and fades.

use hecs::Entity;

use super::hierarchy::{Node, Rotation, ToyModel};
use super::messages::{Effect, Hit};
use super::physics::{Body, Kind};
use super::state::Game;
use super::steering::DT;
use crate::geometry::math::{Vec3, saturate, unit_or, vec3};
use crate::geometry::noise::random;

/// How long a blast gives light.
pub const BLAST_S: f32 = 1.0;
/// A thing at the centre is thrown at this speed, and one this far away not at all.
const THROW_SPEED: f32 = 2.9;
const REACH_M: f32 = 0.72;
/// The floor throws the blast back up, so things fly away from a point this far under it.
const REBOUND_DEPTH_M: f32 = 0.12;
const TUMBLE_RADIANS_PER_M: f32 = 9.0;
/// Each thing's throw strays by up to this share along each axis, or a wall would fly off as a lattice.
const STRAY: f32 = 0.3;

const WRECKAGE: [ToyModel; 7] =
    [ToyModel::Key, ToyModel::Cog, ToyModel::Shard, ToyModel::Cog, ToyModel::Shard, ToyModel::Spring, ToyModel::Shard];
const WRECKAGE_SPEED: f32 = 1.5;
const WRECKAGE_S: f32 = 2.6;
const FADING_S: f32 = 0.3;

/// Marks a body that tumbles, and that blasts throw.
pub struct Loose;

struct Wreckage {
    life_s: f32,
}

/// Each component is from -1 to 1. It takes nothing from the game's generator, so debris cannot change the fight.
fn scatter(index: i32, seed: u32) -> Vec3 {
    Vec3::from_fn(|axis, _| 2.0 * random(index, axis as i32, seed) - 1.0)
}

pub fn explode(game: &mut Game, center: Vec3) {
    game.emit(Effect::Explosion, center, Vec3::zeros());
    game.blasts.push(Hit { position: center, age_s: 0.0 });
    let seed = (game.time_s / DT) as u32;
    for (index, (_, &body)) in (0..).zip(game.world.query_mut::<(&Loose, &Body)>()) {
        let position = game.physics.position(body);
        let speed = THROW_SPEED * saturate(1.0 - (position - center).norm() / REACH_M);
        if speed > 0.0 {
            let away = unit_or(position - vec3(center.x, -REBOUND_DEPTH_M, center.z), Vec3::y());
            let throw = away + scatter(index, seed + 4) * STRAY;
            game.physics.kick(body, throw * speed, scatter(index, seed) * speed * TUMBLE_RADIANS_PER_M);
        }
    }
    for (index, model) in (0..).zip(WRECKAGE) {
        let away = unit_or(scatter(index, seed + 1) + Vec3::y() * 0.5, Vec3::y());
        let node = Node::turned(center + away * 0.09, Rotation::new(scatter(index, seed + 2) * 3.0), 1.0);
        let piece = game.spawn(Kind::Wreckage, node, Vec3::zeros(), (model, Loose, Wreckage { life_s: WRECKAGE_S }));
        if let Ok(body) = game.world.get::<&Body>(piece) {
            let spin = scatter(index, seed + 3) * WRECKAGE_SPEED * TUMBLE_RADIANS_PER_M;
            game.physics.kick(*body, away * WRECKAGE_SPEED, spin);
        }
    }
}

/// Ages the blasts and their wreckage.
pub fn update(game: &mut Game) {
    game.blasts.iter_mut().for_each(|blast| blast.age_s += DT);
    game.blasts.retain(|blast| blast.age_s < BLAST_S);
    let mut gone = Vec::new();
    for (entity, piece, node) in game.world.query_mut::<(Entity, &mut Wreckage, &mut Node)>() {
        piece.life_s -= DT;
        node.now.scale = saturate(piece.life_s / FADING_S).max(0.01);
        gone.extend((piece.life_s <= 0.0).then_some(entity));
    }
    gone.into_iter().for_each(|entity| game.despawn(entity));
}
