//! The alphabet blocks. They stand in the stacks of `assets/drone/blocks.toml` until something knocks them over.

use std::f32::consts::FRAC_PI_2;

use anyhow::Result;
use hecs::Entity;
use serde::Deserialize;

use super::blasts::Loose;
use super::hierarchy::{Node, ToyModel, attitude};
use super::physics::{Body, Kind};
use super::state::Game;
use crate::geometry::math::{Vec3, vec3};
use crate::geometry::noise::{hash, random};
use crate::platform::resources;

const SIDE_M: f32 = 2.0 * Kind::Block.radius_m();
/// A child leaves gaps between the blocks of a row, and sets each a little askew.
const GAP_M: f32 = 0.011;
const SKEW_RAD: f32 = 0.13;
const MODELS: [ToyModel; 3] = [ToyModel::BlockA, ToyModel::BlockB, ToyModel::BlockC];

struct Block;

/// A wall, one block thick.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stack {
    /// The middle of its foot.
    at: [f32; 3],
    turn_deg: f32,
    /// How many blocks each row has, from the bottom up.
    rows: Vec<usize>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stacks {
    day: Vec<Stack>,
    dusk: Vec<Stack>,
}

impl Stacks {
    pub fn load() -> Result<Self> {
        resources::toml("assets/drone/blocks.toml")
    }

    pub fn of(&self, at_dusk: bool) -> &[Stack] {
        if at_dusk { &self.dusk } else { &self.day }
    }
}

impl Stack {
    /// Each block's centre and yaw.
    fn places(&self) -> impl Iterator<Item = (Vec3, f32)> {
        let yaw = self.turn_deg.to_radians();
        self.rows.iter().enumerate().flat_map(move |(row, &count)| {
            (0..count).map(move |column| {
                let along_m = (column as f32 - 0.5 * (count - 1) as f32) * (SIDE_M + GAP_M);
                let offset = attitude(yaw, 0.0, 0.0) * vec3(along_m, (row as f32 + 0.5) * SIDE_M, 0.0);
                (Vec3::from(self.at) + offset, yaw)
            })
        })
    }
}

/// Clears away whatever blocks there are, and builds the stacks anew.
pub fn build(game: &mut Game, stacks: &[Stack]) {
    let old: Vec<Entity> = game.world.query_mut::<(Entity, &Block)>().into_iter().map(|block| block.0).collect();
    old.into_iter().for_each(|entity| game.despawn(entity));
    for (index, (center, yaw)) in (0..).zip(stacks.iter().flat_map(Stack::places)) {
        let face = FRAC_PI_2 * (hash(index, 0, 1) % 4) as f32;
        let skew = SKEW_RAD * (2.0 * random(index, 0, 2) - 1.0);
        let node = Node::turned(center, attitude(yaw + face + skew, 0.0, 0.0), 1.0);
        game.spawn(Kind::Block, node, Vec3::zeros(), (MODELS[index as usize % MODELS.len()], Block, Loose));
    }
}

/// `gravity` is in metres a second squared.
pub fn weigh(game: &mut Game, gravity: f32) {
    for (_, &body) in game.world.query_mut::<(&Block, &Body)>() {
        game.physics.set_gravity(body, gravity);
    }
}
