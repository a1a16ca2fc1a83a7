//! The light that the game's things give and take: halos, the flash of an explosion, and soft shadows.

use crate::geometry::math::{Vec3, Vec4, smoothstep, transform_point, vec3};
use crate::render::sprites::Sprite;
use crate::scenes::drone::game::Game;
use crate::scenes::drone::game::hierarchy::{Figure, Placed};

const PLASMA: Vec3 = vec3(0.08, 0.9, 1.6);
const FIRE: Vec3 = vec3(2.2, 0.6, 0.1);

pub fn halos(game: &Game, all: &[Placed]) -> Vec<Sprite> {
    let threats = game.threats();
    let mut sprites = Vec::new();
    for placed in all {
        let mut glow = |at: Vec3, radius: f32, streak: Vec3, color: Vec3| {
            let position = transform_point(&placed.world_from_model, at);
            let streak = placed.world_from_model.transform_vector(&streak);
            sprites.push(Sprite { position, radius_m: radius * placed.scale(), streak, color });
        };
        match placed.figure {
            Figure::Drone if !game.is_over() => {
                for x in [-0.034, 0.034] {
                    glow(vec3(x, 0.005, -0.095), 0.024, -Vec3::z() * 0.04, PLASMA * 0.9);
                }
            }
            Figure::Cone => glow(-Vec3::y() * 0.15, 0.022, -Vec3::y() * 0.012, FIRE * 0.6),
            Figure::Cannons => {
                let nearest =
                    threats.iter().min_by(|a, b| (a.0 - placed.root).norm().total_cmp(&(b.0 - placed.root).norm()));
                for (x, charge) in nearest.into_iter().flat_map(|threat| [(-0.145, threat.1), (0.145, threat.1)]) {
                    glow(vec3(x, 0.0, 0.11), 0.02 + 0.035 * charge, Vec3::zeros(), FIRE * 2.0 * charge);
                }
            }
            Figure::DroneBall => glow(Vec3::zeros(), 3.0, Vec3::zeros(), PLASMA * 0.6),
            Figure::EnemyBall => glow(Vec3::zeros(), 2.2, Vec3::zeros(), vec3(1.2, 0.1, 0.03)),
            _ => {}
        }
    }
    sprites
}

/// The position and strength of the latest explosion's light.
pub fn flash(game: &Game) -> Vec4 {
    game.hits.last().map_or(Vec4::zeros(), |hit| hit.position.push(0.5 * smoothstep(0.6, 0.0, hit.age_s).powi(2)))
}

/// Spheres that stand for the toys, the lasting ones first. There are exactly `count`, which is part of the shader.
pub fn occluders(all: &[Placed], count: usize) -> Vec<Vec4> {
    let sphere = |placed: &Placed| {
        let (order, radius) = match placed.figure {
            Figure::BeachBall => (0, 1.05),
            Figure::Drone => (1, 0.125),
            Figure::PurpleTop | Figure::RedTop | Figure::GreenTop => (2, 0.135),
            _ => return None,
        };
        Some((order, placed.position().push(radius * placed.scale())))
    };
    let mut spheres: Vec<_> = all.iter().filter_map(sphere).collect();
    spheres.sort_by_key(|sphere| sphere.0);
    spheres.into_iter().map(|sphere| sphere.1).chain(std::iter::repeat(Vec4::zeros())).take(count).collect()
}
