//! Flakes of gold that fly off the threads as they snap. They exert no force, and nothing stops them but the floor.

use super::dust::random_normal;
use crate::geometry::math::{Vec3, mix, saturate, vec3};
use crate::physics::cloth::Cloth;
use crate::physics::wind::sin_turns;

const FLAKES_IN_A_CELL: usize = 22;
const MAX_FLAKES: usize = 6000;
/// A flake keeps some of its particle's velocity, and is flicked aside at up to about this speed, in m/s.
const FLICK_SPEED: f32 = 3.2;
const RADII_M: [f32; 2] = [0.0005, 0.0028];
/// It comes to this velocity in still air, within about this time.
const SINKING: Vec3 = vec3(0.0, -0.45, 0.0);
const LAG_S: f32 = 0.2;
const LIFE_S: f32 = 5.0;
const FADE_S: f32 = 1.5;
/// In turns a second: the air brakes its tumbling from the first to the second.
const SPINS: [f32; 2] = [22.0, 1.2];
/// How much brighter it is in the moment in which it faces a lamp.
const FLASH: f32 = 7.0;

#[derive(Clone, Copy)]
pub struct Flake {
    pub position: Vec3,
    pub velocity: Vec3,
    pub radius_m: f32,
    age_s: f32,
    turns: f32,
    /// In turns a second.
    spin: f32,
}

impl Flake {
    pub fn brightness(&self) -> f32 {
        saturate((LIFE_S - self.age_s) / FADE_S) * (1.0 + FLASH * sin_turns(self.turns).powi(8))
    }
}

#[derive(Clone)]
pub struct Spangles {
    pub flakes: Vec<Flake>,
    /// For each cell, whether it has shed its flakes.
    shed: Vec<bool>,
    rng: fastrand::Rng,
}

impl Spangles {
    pub fn new() -> Self {
        Self { flakes: Vec::new(), shed: Vec::new(), rng: fastrand::Rng::with_seed(11) }
    }

    pub fn advance(&mut self, cloth: &Cloth, seconds: f32) {
        let braking = seconds / (seconds + LAG_S);
        for flake in &mut self.flakes {
            flake.velocity += (SINKING - flake.velocity) * braking;
            flake.position += flake.velocity * seconds;
            flake.spin = mix(flake.spin, SPINS[1], braking);
            flake.turns += flake.spin * seconds;
            flake.age_s += seconds;
        }
        self.flakes.retain(|flake| flake.age_s < LIFE_S && flake.position.y > 0.0);
        self.shed_from_new_holes(cloth);
    }

    fn shed_from_new_holes(&mut self, cloth: &Cloth) {
        let Some(tears) = cloth.tears() else { return self.shed.clear() };
        let sheet = cloth.sheet();
        self.shed.resize(sheet.columns * sheet.rows, false);
        for (index, cell) in sheet.nodes().enumerate() {
            if tears.is_hole(cell) && !std::mem::replace(&mut self.shed[index], true) {
                self.throw(cloth.position(cell), cloth.velocity(cell), sheet.spacing_m()[0]);
            }
        }
    }

    fn throw(&mut self, from: Vec3, velocity: Vec3, cell_m: f32) {
        let rng = &mut self.rng;
        for _ in 0..FLAKES_IN_A_CELL.min(MAX_FLAKES - self.flakes.len()) {
            self.flakes.push(Flake {
                position: from + random_normal(rng) * (0.5 * cell_m),
                velocity: velocity * rng.f32() + random_normal(rng) * (FLICK_SPEED * rng.f32()),
                radius_m: mix(RADII_M[0], RADII_M[1], rng.f32().powi(4)),
                age_s: 0.0,
                turns: rng.f32(),
                spin: SPINS[0] * rng.f32(),
            });
        }
    }
}
