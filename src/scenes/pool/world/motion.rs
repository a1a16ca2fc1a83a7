//! What the temporal anti-aliasing must know: what moves, and what shows a picture that is not its own.

use super::World;
use super::dive::Dive;
use super::lit::LitWorld;
use crate::geometry::math::{Vec2, Vec3, scaling, translation, vec3};
use crate::gl::Pass;
use crate::render::motion::MotionPass;
use crate::scenes::pool::content::layout::{BASIN, FLOOR_MAX, FLOOR_MIN};
use crate::scenes::pool::sim::balls::RADIUS_M;

/// In hand, the flashlight has no place of a tick before.
const FLASHLIGHT_DISTRUST: f32 = 0.8;

/// `balls_before` are the balls' centres a tick earlier.
pub fn draw_objects(pass: &mut MotionPass, world: &World, dive: &Dive, balls_before: &[Vec3]) {
    let World { assets, params, .. } = world;
    let mut mark_level = |min: Vec2, max: Vec2, distrust: f32| {
        let center = 0.5 * (min + max);
        let half = 0.5 * (max - min);
        let place = translation(vec3(center.x, 0.0, center.y)) * scaling(vec3(half.x, 1.0, half.y));
        if distrust > 0.0 {
            pass.mark(&assets.level_square, place, distrust);
        }
    };
    if dive.water.is_none() {
        mark_level(FLOOR_MIN, FLOOR_MAX, params.floor.distrust);
    }
    mark_level(BASIN.min.xz(), BASIN.max.xz(), params.water.distrust);

    for (&center, &before) in world.balls.iter().zip(balls_before) {
        pass.sphere(center, before, RADIUS_M);
    }
    if params.flashlight.in_hand {
        pass.mark(&assets.flashlight[0], world.flashlight.world_from_model(), FLASHLIGHT_DISTRUST);
    }
    world.sky_lanterns.draw_motion(pass);
    // From the air the koi are part of the water's picture.
    if dive.water.is_some() {
        for (koi, before) in world.koi.iter().zip(&world.koi_before) {
            pass.rigid(&assets.koi[0], koi.world_from_model, before.world_from_model);
        }
    }
}

pub fn draw_particles(pass: &Pass, lit: &LitWorld, dive: &Dive) {
    dive.mark_dry_pixels(pass, &lit.world.surface);
    if dive.water.is_some() { lit.particles.draw_in_water(pass) } else { lit.particles.in_air.draw(pass) }
}
