//! The flood's draws. Each room's balls are drawn in that room's light and coordinates, as the hall's exhibits are.

mod density;

use self::density::Density;
use super::sim::FloodSim;
use super::sim::course::{CELLS, Course};
use crate::geometry::math::{Vec3, mix};
use crate::gl::{Gpu, Pass};
use crate::scenes::gallery::collision::HallParams;
use crate::scenes::gallery::collision::world::ball_batch::BallBatch;
use crate::scenes::gallery::collision::world::balls::shadow;
use crate::scenes::gallery::collision::world::primitives::{BallInstance, BallMaterial, BallMotion};
use crate::scenes::gallery::museum::content::plan::center_of;
use crate::scenes::gallery::museum::world::RoomLight;

/// Higher balls leave no mark of their own on the floor.
const BLOB_SHADOW_BELOW_M: f32 = 0.5;
/// Light comes from above, so a ball is shaded by the crowd this far over its centre.
const CROWD_ABOVE_M: f32 = 0.3;

pub struct FloodWorld {
    rooms: [BallBatch; CELLS.len()],
    /// In the world.
    pub motions: Vec<BallMotion>,
}

impl FloodWorld {
    pub fn new(gpu: &Gpu) -> Self {
        Self { rooms: CELLS.map(|cell| BallBatch::crowd(gpu, center_of(cell))), motions: Vec::new() }
    }

    /// `blend` is where the frame lies between the last two ticks.
    pub fn upload(&mut self, sim: &FloodSim, blend: f32, eye: Vec3) {
        self.motions.clear();
        self.motions.extend(sim.balls.iter().map(|ball| {
            let center = mix(ball.before, ball.position, blend);
            BallMotion { center, radius: ball.radius(), tick_before: center + ball.before - ball.position }
        }));
        let origin = |index: usize| center_of(CELLS[Course::room_at(self.motions[index].center)]);
        let density = (!self.motions.is_empty()).then(|| Density::of(&self.motions));
        let instance = |(index, ball): (usize, &BallMotion)| BallInstance {
            crowding: density.as_ref().map_or(0.0, |density| density.at(ball.center + Vec3::y() * CROWD_ABOVE_M)),
            ..BallInstance::new(ball.center - origin(index), ball.radius, BallMaterial::Gold, 0.0)
        };
        let mut instances: Vec<_> = self.motions.iter().enumerate().map(instance).collect();
        // A ball mirrors two of those that the broad phase has found beside it.
        for [a, b] in sim.search.pairs.iter().flat_map(|&[a, b]| [[a, b], [b, a]]).map(|pair| pair.map(|i| i as usize))
        {
            let slot = usize::from(instances[a].neighbors[0].w > 0.0);
            instances[a].neighbors[slot] = (self.motions[b].center - origin(a)).push(self.motions[b].radius);
            instances[a].neighbor_materials[slot] = [instances[b].material, 0.0];
        }
        let mut by_room: [Vec<BallInstance>; CELLS.len()] = Default::default();
        instances
            .iter()
            .zip(&self.motions)
            .for_each(|(instance, ball)| by_room[Course::room_at(ball.center)].push(*instance));
        for (batch, balls) in self.rooms.iter_mut().zip(by_room) {
            let blobs: Vec<_> =
                balls.iter().filter(|ball| ball.center.y < BLOB_SHADOW_BELOW_M).filter_map(shadow).collect();
            batch.upload(balls, &blobs, eye);
        }
    }

    pub fn draw(&self, pass: &Pass, room: usize, light: &RoomLight, params: &HallParams) {
        self.rooms[room].draw_blobs(pass);
        self.rooms[room].draw(pass, light, params);
    }

    pub fn draw_depth(&self, pass: &Pass) {
        self.rooms.iter().for_each(|batch| batch.draw_depth(pass));
    }
}
