//! What the flood runs through: five salons in a row, as boxes in the world's coordinates.

use crate::geometry::bounds::Aabb;
use crate::geometry::math::{Vec3, vec3};
use crate::scenes::gallery::museum::content::building::Building;
use crate::scenes::gallery::museum::content::plan::{
    BAY_M, Cell, DOOR_HALF_WIDTH_M, DOOR_HEIGHT_M, HALF_WALL_M, HALF_WIDTH_M, SKYLIGHT_HEIGHT_M, center_of,
};

/// From the last to the one in which the balls are poured. Every plan has them.
pub const CELLS: [Cell; 5] = [[0, 4], [1, 4], [2, 4], [3, 4], [4, 4]];
/// How far the dado and the door cases stand out from a wall.
const TRIM_M: f32 = 0.1;

#[derive(Clone, Debug)]
pub struct Course {
    /// For each room: its furniture, and the walls at its ends.
    pub obstacles: [Vec<Aabb>; CELLS.len()],
}

impl Course {
    pub fn new(building: &Building) -> Self {
        let obstacles = |cell: Cell| {
            let center = center_of(cell);
            let furniture = building.plan.room_in(cell).map(|room| building.blockers(building.plan.rooms[room].style));
            let furniture = furniture.into_iter().flatten().map(|b| Aabb { min: b.min + center, max: b.max + center });
            let walls = [-0.5, 0.5].into_iter().flat_map(|end| cross_wall(center + Vec3::x() * end * BAY_M));
            furniture.chain(walls).collect()
        };
        Self { obstacles: CELLS.map(obstacles) }
    }

    /// The space between the outer walls. No ball leaves it by a side door.
    pub fn bounds() -> Aabb {
        let half = vec3(HALF_WIDTH_M, 0.0, HALF_WIDTH_M - TRIM_M);
        Aabb { min: center_of(CELLS[0]) - half, max: center_of(CELLS[4]) + half + Vec3::y() * SKYLIGHT_HEIGHT_M }
    }

    /// The place in [`CELLS`] of the room that a point is in.
    pub fn room_at(point: Vec3) -> usize {
        ((point.x / BAY_M + 0.5) as usize).min(CELLS.len() - 1)
    }
}

/// The wall to either side of a doorway, and over it. It reaches below the floor, so nothing is pushed out under it.
fn cross_wall(door: Vec3) -> [Aabb; 3] {
    let part = |[left, right]: [f32; 2], bottom: f32| Aabb {
        min: door + vec3(-HALF_WALL_M - TRIM_M, bottom, left),
        max: door + vec3(HALF_WALL_M + TRIM_M, 2.0 * SKYLIGHT_HEIGHT_M, right),
    };
    let sides = [[-BAY_M, -DOOR_HALF_WIDTH_M], [DOOR_HALF_WIDTH_M, BAY_M]];
    [part(sides[0], -BAY_M), part(sides[1], -BAY_M), part([-BAY_M, BAY_M], DOOR_HEIGHT_M)]
}
