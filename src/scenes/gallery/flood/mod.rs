//! The flood: thousands of gold balls pour down the enfilade, through the collision hall's broad phase.

mod checks;
mod definition;
mod params;
mod sim;
mod world;

pub use self::checks::checks;
pub use self::definition::techniques;
pub use self::params::FloodParams;

use self::sim::course::{CELLS, Course};
use self::sim::{FloodSim, broad_phase};
use self::world::FloodWorld;
use crate::framework::{Frame, Readouts};
use crate::geometry::bounds::Aabb;
use crate::geometry::math::{Vec3, vec3};
use crate::geometry::view::View;
use crate::gl::{Gpu, Pass};
use crate::physics::collision::broad::{BroadPhase, Method};
use crate::scenes::gallery::collision::HallParams;
use crate::scenes::gallery::collision::world::primitives::BallMotion;
use crate::scenes::gallery::museum::content::building::Building;
use crate::scenes::gallery::museum::content::plan::{BAY_M, SKYLIGHT_HEIGHT_M, center_of};
use crate::scenes::gallery::museum::world::RoomLight;

/// With more, testing every pair would all but stop the window.
const MOST_BALLS_FOR_ALL_PAIRS: u32 = 2000;

pub struct Flood {
    params: FloodParams,
    hall: HallParams,
    course: Course,
    sim: FloodSim,
    phase: BroadPhase,
    world: FloodWorld,
}

impl Flood {
    pub fn load(gpu: &Gpu, building: &Building, params: &FloodParams, hall: &HallParams) -> Self {
        Self {
            params: params.clone(),
            hall: hall.clone(),
            course: Course::new(building),
            sim: FloodSim::default(),
            phase: broad_phase(hall),
            world: FloodWorld::new(gpu),
        }
    }

    /// Another broad phase takes over the balls in mid-flight.
    pub fn configure(&mut self, params: &FloodParams, hall: &HallParams) {
        if (hall.broad_phase, hall.bucket_size) != (self.hall.broad_phase, self.hall.bucket_size) {
            self.phase = broad_phase(hall);
        }
        (self.params, self.hall) = (params.clone(), hall.clone());
    }

    pub fn reset(&mut self) {
        (self.sim, self.phase) = (FloodSim::default(), broad_phase(&self.hall));
    }

    /// Returns how many hard collisions there were.
    pub fn update(&mut self) -> u64 {
        let Self { params, hall, course, sim, phase, .. } = self;
        let most = if hall.broad_phase.method() == Method::AllPairs { MOST_BALLS_FOR_ALL_PAIRS } else { u32::MAX };
        let params = &FloodParams { balls: params.balls.min(most), ..params.clone() };
        sim.balls.truncate(most as usize);
        sim.tick(course, params, hall.gravity, |boxes| phase.search(boxes, hall.coherence));
        sim.impacts
    }

    /// Round all of its rooms.
    pub fn bounds() -> Aabb {
        Course::bounds().grown(0.2)
    }

    /// The number and the box of each room that it runs through. There are none while it has no balls.
    pub fn rooms(&self) -> impl Iterator<Item = (usize, Aabb)> {
        let half = vec3(BAY_M + 0.4, SKYLIGHT_HEIGHT_M, BAY_M) / 2.0;
        let boxes = CELLS.map(|cell| Aabb::around(center_of(cell) + Vec3::y() * half.y, half));
        boxes.into_iter().enumerate().filter(|_| !self.sim.balls.is_empty())
    }

    pub fn prepare_frame(&mut self, frame: &Frame, view: &View) {
        self.world.upload(&self.sim, frame.blend, view.eye);
    }

    pub fn draw(&self, pass: &Pass, room: usize, light: &RoomLight) {
        self.world.draw(pass, room, light, &self.hall);
    }

    pub fn draw_depth(&self, pass: &Pass) {
        self.world.draw_depth(pass);
    }

    pub fn motions(&self) -> &[BallMotion] {
        &self.world.motions
    }

    pub fn readouts(&self, out: &mut Readouts) {
        out.extend([
            ("flood.balls_poured", self.sim.balls.len() as f64),
            ("flood.pair_tests", self.sim.search.pair_tests as f64),
            ("flood.pairs", self.sim.search.pairs.len() as f64),
        ]);
    }
}
