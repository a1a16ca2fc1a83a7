//! How the toys change the light: their halos, the point lights of shots and blasts, and sphere occluders.

use crate::framework::TICK_S;
use crate::geometry::math::{Vec3, Vec4, mix, smoothstep, transform_point, vec3};
use crate::gl::{Bound, Uniforms, shared_constants};
use crate::render::sprites::Sprite;
use crate::scenes::drone::params::DroneParams;
use crate::scenes::drone::sim::game::hierarchy::{ToyInstance, ToyModel};
use crate::scenes::drone::sim::game::physics::{Kind, Team};
use crate::scenes::drone::sim::game::{BLAST_S, Game};

shared_constants! { "drone/constants.glsl" => MAX_POINT_LIGHTS: usize }

const PLASMA: Vec3 = vec3(0.08, 0.9, 1.6);
const FIRE: Vec3 = vec3(2.2, 0.6, 0.1);
/// A blast cools from the first to the second as it fades.
const BLAST_COLORS: [Vec3; 2] = [vec3(0.62, 0.36, 0.15), vec3(0.5, 0.14, 0.03)];
/// What each gives at a metre, as a share of its colour: by day and at dusk, or only at dusk.
const SHOT_STRENGTHS: [f32; 2] = [0.03, 0.06];
const DRONE_LAMP_STRENGTHS: [f32; 2] = [0.02, 0.036];
const FLAME_STRENGTH: f32 = 0.014;
/// A jet is this many glows in a row, each smaller and dimmer than the last. A halo is as many, one inside another.
const GLOWS: usize = 5;

pub fn halos(game: &Game, toys: &[ToyInstance]) -> Vec<Sprite> {
    let threats = game.threats();
    let mut sprites = Vec::new();
    for toy in toys {
        let mut glow = |at: Vec3, radius: f32, jet: Vec3, color: Vec3| {
            sprites.extend((0..GLOWS).map(|index| {
                let along = index as f32 / GLOWS as f32;
                Sprite {
                    position: transform_point(&toy.world_from_model, at + jet * along),
                    radius_m: radius * toy.scale() * (1.0 - along).powf(if jet == Vec3::zeros() { 1.6 } else { 0.6 }),
                    streak: toy.world_from_model.transform_vector(&jet) / GLOWS as f32,
                    color: color * if jet == Vec3::zeros() { 0.06 + along * along } else { (1.0 - along).powi(2) },
                }
            }));
        };
        match toy.model {
            ToyModel::Drone if !game.is_over() => {
                for x in [-0.021, 0.021] {
                    glow(vec3(x, 0.008, -0.133), 0.011, -Vec3::z() * 0.075, PLASMA * 0.45);
                }
            }
            ToyModel::Cone => glow(-Vec3::y() * 0.148, 0.016, -Vec3::y() * 0.06, FIRE * 0.6),
            ToyModel::Cannons => {
                let nearest = threats.iter().min_by(|a, b| (a.0 - toy.root).norm().total_cmp(&(b.0 - toy.root).norm()));
                for (x, charge) in nearest.into_iter().flat_map(|threat| [(-0.145, threat.1), (0.145, threat.1)]) {
                    glow(vec3(x, 0.0, 0.1), 0.02 + 0.04 * charge, Vec3::zeros(), FIRE * 3.0 * charge);
                }
            }
            ToyModel::DroneBall => glow(Vec3::zeros(), 3.4, Vec3::zeros(), PLASMA * 0.9),
            ToyModel::EnemyBall => glow(Vec3::zeros(), 3.0, Vec3::zeros(), FIRE * 0.55),
            _ => {}
        }
    }
    sprites
}

#[derive(Clone, Copy, Debug, Default)]
pub struct PointLight {
    pub position: Vec3,
    /// What arrives a metre away.
    pub color: Vec3,
}

/// The uniforms of `point_lights.glsl`.
#[derive(Clone, Debug, Default)]
pub struct PointLights {
    /// The blasts come first, from the latest on; then the rest, from the brightest on.
    pub lights: Vec<PointLight>,
    pub has_blast: bool,
    pub radius_m: f32,
}

impl PointLights {
    /// The lights of the frame that lies at `blend` between the game's last two steps.
    pub fn of(game: &Game, toys: &[ToyInstance], blend: f32, dusk: f32, params: &DroneParams) -> Self {
        let count = params.point_lights as usize;
        let blasts = game.blasts.iter().rev().map(|blast| {
            let life = (blast.age_s + blend * TICK_S) / BLAST_S;
            let color = mix(BLAST_COLORS[0], BLAST_COLORS[1], life) * smoothstep(1.0, 0.0, life).powi(3);
            PointLight { position: blast.position, color }
        });
        let of_toy = |toy: &ToyInstance| {
            let strength = |[by_day, at_dusk]: [f32; 2]| mix(by_day, at_dusk, dusk);
            let shot = |team: Team| strength(SHOT_STRENGTHS) * toy.scale() / Kind::Ball(team).radius_m();
            let (below_m, color) = match toy.model {
                ToyModel::DroneBall => (0.0, PLASMA * shot(Team::Drone)),
                ToyModel::EnemyBall => (0.0, FIRE * shot(Team::Tops)),
                ToyModel::Drone if !game.is_over() => (0.1, PLASMA * strength(DRONE_LAMP_STRENGTHS)),
                ToyModel::Cone if dusk > 0.0 => (0.16, FIRE * FLAME_STRENGTH * dusk * toy.scale()),
                _ => return None,
            };
            Some(PointLight { position: toy.position() - Vec3::y() * below_m, color })
        };
        let mut others: Vec<PointLight> = toys.iter().filter_map(of_toy).collect();
        others.sort_by(|a, b| b.color.sum().total_cmp(&a.color.sum()));
        let count = count.min(MAX_POINT_LIGHTS);
        let lights = merged_down_to(count, blasts.collect()).into_iter().chain(others).take(count).collect();
        Self { lights, has_blast: count > 0 && !game.blasts.is_empty(), radius_m: params.point_radius }
    }

    /// Where the latest blast is.
    pub fn blast(&self) -> Option<Vec3> {
        self.has_blast.then(|| self.lights[0].position)
    }
}

/// Where there are too many, the last ones become a single light with their sum, so that the room gets no darker.
fn merged_down_to(count: usize, mut lights: Vec<PointLight>) -> Vec<PointLight> {
    let rest = lights.split_off(count.saturating_sub(1).min(lights.len()));
    lights.extend(rest.into_iter().reduce(|a, b| {
        let color = a.color + b.color;
        PointLight { position: mix(a.position, b.position, b.color.sum() / color.sum().max(f32::EPSILON)), color }
    }));
    lights
}

impl Uniforms for PointLights {
    fn bind(&self, shader: &mut Bound) {
        let all: [PointLight; MAX_POINT_LIGHTS] =
            std::array::from_fn(|i| self.lights.get(i).copied().unwrap_or_default());
        shader
            .set("u_point_count", self.lights.len() as i32)
            .set("u_point_radius", self.radius_m)
            .set("u_point_positions", &all.map(|light| light.position)[..])
            .set("u_point_colors", &all.map(|light| light.color)[..]);
    }
}

/// Spheres that stand for the toys, the longest-lived first. There are exactly `count`, which is part of the shader.
pub fn occluders(toys: &[ToyInstance], count: usize) -> Vec<Vec4> {
    let sphere = |toy: &ToyInstance| {
        let (order, radius) = match toy.model {
            ToyModel::BeachBall => (0, 1.05),
            ToyModel::Drone => (1, 0.125),
            ToyModel::PurpleTop | ToyModel::RedTop | ToyModel::GreenTop => (2, 0.135),
            _ => return None,
        };
        Some((order, toy.position().push(radius * toy.scale())))
    };
    let mut spheres: Vec<_> = toys.iter().filter_map(sphere).collect();
    spheres.sort_by_key(|sphere| sphere.0);
    spheres.into_iter().map(|sphere| sphere.1).chain(std::iter::repeat(Vec4::zeros())).take(count).collect()
}
