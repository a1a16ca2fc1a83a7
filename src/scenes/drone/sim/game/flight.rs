//! The drone: how it flies, banks, aims and is shot down.

use std::f32::consts::TAU;

use super::drone::Rotor;
use super::hierarchy::{Node, Spin, attitude};
use super::messages::{Controls, Effect, Rules};
use super::physics::Team;
use super::state::Game;
use super::steering::{DT, angle_to, ease, heading, smoothing, yaw_of};
use super::{balls, blasts, enemies};
use crate::geometry::bounds::Ray;
use crate::geometry::math::{Vec3, unit_or, vec3};

/// Sideways, up and forwards, in metres a second.
pub const TOP_SPEED: Vec3 = vec3(1.5, 1.1, 1.8);
pub const TURN_RADIANS_PER_S: f32 = 2.6;
/// How quickly the velocity follows the controls, per second.
const RESPONSE: f32 = 4.5;
const MUZZLE: Vec3 = vec3(0.0, -0.04, 0.1);
const RELOAD_S: f32 = 0.28;
/// After a hit the drone cannot be hit again for this long.
const INVULNERABLE_S: f32 = 1.5;
/// How far from the heading, and from the pointer, an enemy is still locked on to.
const LOCK_YAW_DEG: f32 = 11.0;
const LOCK_POINTER_DEG: f32 = 5.0;
const RANGE_M: f32 = 8.0;

pub fn fly(game: &mut Game, controls: &Controls, rules: &Rules) {
    let position = game.drone_position();
    let alive = !game.is_over();
    let drone = &mut game.drone;
    drone.since_hit_s += DT;
    let turns_per_s = if alive { rules.propeller_turns_per_s * (1.0 + 0.25 * controls.thrust.y) } else { 0.0 };
    for (spin, rotor) in game.world.query_mut::<(&mut Spin, &Rotor)>() {
        ease(&mut spin.radians_per_s, TAU * turns_per_s * rotor.0, 4.0);
    }
    if alive {
        ease(&mut drone.turn_rate, controls.turn * TURN_RADIANS_PER_S, 12.0);
        drone.yaw += drone.turn_rate * DT;
        let forward = heading(drone.yaw);
        let wanted = controls.thrust.component_mul(&TOP_SPEED);
        let velocity = forward.cross(&Vec3::y()) * wanted.x + Vec3::y() * wanted.y + forward * wanted.z;
        game.physics.steer(drone.body, velocity, smoothing(RESPONSE));

        // A quadcopter moves by tilting its thrust, so it leans the way that it is sent. The root makes a gentle
        // move show too. At rest it only sways.
        let bank = rules.bank_deg.to_radians();
        let sway = 0.12 * (2.3 * game.time_s).sin();
        let lean = controls.thrust / (controls.thrust.xz().norm() + 0.05).sqrt();
        ease(&mut drone.pitch, bank * (0.8 * lean.z + 0.1 * (1.7 * game.time_s).sin()), 7.0);
        ease(&mut drone.roll, bank * (lean.x - 0.6 * controls.turn + sway), 7.0);
    }
    if let Ok(mut node) = game.world.get::<&mut Node>(drone.entity) {
        node.now.rotation = game.physics.rotation(drone.body) * attitude(drone.yaw, drone.pitch, drone.roll);
    }
    if drone.health <= 1 && game.rng.f32() < 0.5 {
        game.emit(Effect::Smoke, position + Vec3::y() * 0.05, Vec3::zeros());
    }
}

pub fn shoot(game: &mut Game, controls: &Controls, rules: &Rules) {
    let position = game.drone_position();
    let yaw = game.drone.yaw;
    let muzzle = position + attitude(yaw, 0.0, 0.0) * MUZZLE;
    // How far off the aim a point is, where 1 is the edge of the lock.
    let miss = |point: Vec3| match controls.sight {
        Some(sight) => sight.direction.angle(&(point - sight.origin)) / LOCK_POINTER_DEG.to_radians(),
        None => angle_to(yaw, yaw_of(point - position)).abs() / LOCK_YAW_DEG.to_radians(),
    };
    let lockable =
        |enemy: &enemies::EnemyState| miss(enemy.position) < 1.0 && game.physics.in_sight(muzzle, enemy.position);
    let candidates = enemies::all(game).into_iter().filter(lockable).filter(|_| rules.aim_assist);
    let lock = candidates.min_by(|a, b| miss(a.position).total_cmp(&miss(b.position)));
    let sight = controls.sight.unwrap_or(Ray::new(muzzle, heading(yaw)));
    let aim = lock.map_or_else(|| sight.at(game.physics.clearance(&sight, 0.005, RANGE_M)), |enemy| enemy.position);
    game.drone.aim = aim;
    game.drone.locked_on = lock.is_some();

    game.drone.reload_s -= DT;
    if controls.fire && game.drone.reload_s <= 0.0 && !game.is_over() {
        game.drone.reload_s = RELOAD_S;
        game.drone.pitch -= 0.1;
        let lead = lock.map_or(Vec3::zeros(), |enemy| enemy.velocity * (aim - muzzle).norm() / rules.ball_speed);
        let direction = unit_or(aim + lead - muzzle, heading(yaw));
        balls::launch(game, Team::Drone, muzzle, direction * rules.ball_speed);
    }
}

pub fn take_hit(game: &mut Game) {
    if game.is_over() || game.drone.since_hit_s < INVULNERABLE_S {
        return;
    }
    game.drone.since_hit_s = 0.0;
    game.drone.health -= 1;
    game.drone.roll += 0.6;
    if game.is_over() {
        game.physics.let_fall(game.drone.body, vec3(5.0, 9.0, 3.0));
        blasts::explode(game, game.drone_position());
    }
}
