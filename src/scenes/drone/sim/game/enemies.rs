//! The wind-up tops: they arrive, hover from place to place, take aim and shoot.

use std::f32::consts::PI;

use fastrand::Rng;
use hecs::Entity;

use super::hierarchy::{Node, Parent, Spin, ToyModel, attitude};
use super::messages::{Effect, EnemyScript, Rules};
use super::physics::{Body, Kind, Team};
use super::state::{Game, MAX_ENEMIES};
use super::steering::{DT, angle_to, ease, smoothing, yaw_of};
use super::{balls, blasts};
use crate::geometry::bounds::Aabb;
use crate::geometry::math::{Vec3, mix, saturate, unit_or, vec3};

const RESPAWN_S: f32 = 1.3;
const GROWING_S: f32 = 0.45;
/// The cannons glow for this long before they fire, which is the player's cue to dodge.
const WARNING_S: f32 = 0.7;
/// The open air in the middle of the room.
const AIRSPACE: Aabb = Aabb { min: vec3(-1.4, 0.55, -1.2), max: vec3(1.4, 1.7, 2.1) };
const MIN_SPAWN_DISTANCE_M: f32 = 1.2;
/// They back away from the drone and from its camera at this distance, and at up to this speed.
const AVOID_RADIUS_M: f32 = 1.1;
const AVOID_SPEED: f32 = 3.0;
const MUZZLE: Vec3 = vec3(0.145, 0.0, 0.1);
/// A top that reels spins and leans this much, and sheds sparks once in so many ticks.
const REEL_RADIANS_PER_S: f32 = 7.0;
const REEL_LEAN_RAD: f32 = 0.4;
const REEL_SPARK_TICKS: usize = 9;
/// Where its smoke comes out, and how far each tick's smoke reaches up.
const REEL_VENT: Vec3 = vec3(0.0, 0.11, 0.07);
const REEL_SMOKE_M: f32 = 0.1;

/// What grows with the score: each pair is its value at the start and at the limit.
const NUMBER: [f32; 2] = [2.87, 6.4];
const RELOAD_S: [f32; 2] = [6.0, 2.0];
const BALL_SPEED: [f32; 2] = [1.9, 4.0];
const FLYING_SPEED: [f32; 2] = [0.4, 1.4];
/// How much of the drone's motion they allow for.
const AIM_LEAD: [f32; 2] = [0.0, 0.9];
/// How far from their mark they may aim, along each axis.
const SCATTER_M: [f32; 2] = [0.3, 0.1];

struct Enemy {
    slot: usize,
    cannons: Entity,
    age_s: f32,
    goal: Vec3,
    /// Until it picks another goal.
    until_new_goal_s: f32,
    yaw: f32,
    pitch: f32,
    reload_s: f32,
    /// Which cannon is next: 1 or -1.
    side: f32,
    recoil: f32,
    /// It has been hit, and waits for the script to let it blow up.
    reels: bool,
}

/// What other systems may know of an enemy.
#[derive(Clone, Copy)]
pub struct EnemyState {
    pub slot: usize,
    pub position: Vec3,
    pub velocity: Vec3,
    pub charge: f32,
    pub reels: bool,
}

pub fn all(game: &Game) -> Vec<EnemyState> {
    let seen = |(enemy, &body): (&Enemy, &Body)| EnemyState {
        slot: enemy.slot,
        position: game.physics.position(body),
        velocity: game.physics.velocity(body),
        charge: saturate(1.0 - enemy.reload_s / WARNING_S),
        reels: enemy.reels,
    };
    game.world.query::<(&Enemy, &Body)>().iter().map(seen).collect()
}

fn by_difficulty([easy, hard]: [f32; 2], difficulty: f32) -> f32 {
    mix(easy, hard, difficulty)
}

/// The velocity that keeps an enemy from filling the picture, or firing from too close to dodge.
fn avoidance(position: Vec3, avoided: [Vec3; 2]) -> Vec3 {
    let away = |other: Vec3| {
        let offset = position - other;
        unit_or(offset, Vec3::y()) * AVOID_SPEED * saturate(1.0 - offset.norm() / AVOID_RADIUS_M)
    };
    avoided.into_iter().map(away).sum()
}

fn somewhere_away_from(avoided: [Vec3; 2], rng: &mut Rng) -> Vec3 {
    let mut anywhere = || AIRSPACE.min + AIRSPACE.size().map(|size| size * rng.f32());
    let is_clear = |place: &Vec3| avoided.iter().all(|other| (place - other).norm() > MIN_SPAWN_DISTANCE_M);
    (0..16).map(|_| anywhere()).find(is_clear).unwrap_or(AIRSPACE.max)
}

pub fn respawn(game: &mut Game, script: EnemyScript) {
    let by_score = by_difficulty(NUMBER, game.difficulty()) as usize;
    let wanted = if script.stations.is_empty() { by_score } else { script.stations.len() };
    let present = all(game);
    for slot in (0..wanted.min(MAX_ENEMIES)).filter(|&slot| present.iter().all(|enemy| enemy.slot != slot)) {
        game.respawn_s[slot] -= DT;
        if game.respawn_s[slot] <= 0.0 {
            let free = somewhere_away_from([game.drone_position(), game.chase.eye()], &mut game.rng);
            spawn(game, slot, script.stations.get(slot).map_or(free, |&station| station.into()));
        }
    }
}

fn spawn(game: &mut Game, slot: usize, position: Vec3) {
    let model = [ToyModel::PurpleTop, ToyModel::RedTop, ToyModel::GreenTop][slot % 3];
    let top = game.spawn(Kind::Enemy, Node::new(position, 0.01), Vec3::zeros(), (model,));
    for (model, offset, scale, axis, radians_per_s) in [
        (ToyModel::Cone, Vec3::zeros(), 1.0, Vec3::y(), 5.0),
        (ToyModel::Key, vec3(0.0, 0.05, -0.165), 1.0, Vec3::z(), 4.0),
        (ToyModel::Propeller, vec3(0.0, 0.152, 0.0), 1.1, Vec3::y(), 37.0),
    ] {
        game.world.spawn((model, Node::new(offset, scale), Parent(top), Spin { axis, radians_per_s }));
    }
    let enemy = Enemy {
        slot,
        cannons: game.world.spawn((ToyModel::Cannons, Node::new(Vec3::zeros(), 1.0), Parent(top))),
        age_s: 0.0,
        goal: position,
        until_new_goal_s: 1.0,
        yaw: yaw_of(game.drone_position() - position),
        pitch: 0.0,
        reload_s: by_difficulty(RELOAD_S, game.difficulty()) * mix(0.5, 1.0, game.rng.f32()),
        side: 1.0,
        recoil: 0.0,
        reels: false,
    };
    game.world.insert_one(top, enemy).ok();
    game.emit(Effect::Stars, position, Vec3::zeros());
}

pub fn update(game: &mut Game, script: EnemyScript, rules: &Rules) {
    let difficulty = game.difficulty();
    let over = game.is_over();
    let drone = game.drone_position();
    let drone_velocity = game.physics.velocity(game.drone.body);
    let avoided = [drone, game.chase.eye()];
    let mut shots = Vec::new();
    let mut recoils = Vec::new();
    for (enemy, node, &body) in game.world.query_mut::<(&mut Enemy, &mut Node, &Body)>() {
        let position = node.now.position;
        let station = script.stations.get(enemy.slot);
        enemy.age_s += DT;
        enemy.until_new_goal_s -= DT;
        if enemy.until_new_goal_s <= 0.0 {
            enemy.goal = somewhere_away_from(avoided, &mut game.rng);
            enemy.until_new_goal_s = mix(2.5, 5.0, game.rng.f32());
        }
        let (goal, speed) =
            station.map_or((enemy.goal, by_difficulty(FLYING_SPEED, difficulty)), |&at| (at.into(), 1.0));
        let bob = Vec3::y() * 0.06 * (2.6 * game.time_s + 2.0 * enemy.slot as f32).cos();
        let avoid = if station.is_some() { Vec3::zeros() } else { avoidance(position, avoided) };
        game.physics.steer(body, ((goal - position) * 1.6).cap_magnitude(speed) + bob + avoid, smoothing(5.0));
        if enemy.reels {
            enemy.reel(node);
            continue;
        }
        enemy.face(drone - position, game.physics.velocity(body), node);

        enemy.reload_s -= DT * rules.aggression * if station.is_some() { script.fury } else { 1.0 };
        if over || !game.physics.in_sight(position, drone) {
            enemy.reload_s = enemy.reload_s.max(WARNING_S);
        }
        if enemy.reload_s <= 0.0 || script.volley == Some(enemy.slot) {
            enemy.reload_s = by_difficulty(RELOAD_S, difficulty) * mix(0.75, 1.25, game.rng.f32());
            enemy.side = -enemy.side;
            enemy.recoil = 1.0;
            let muzzle = position + node.now.rotation * MUZZLE.component_mul(&vec3(enemy.side, 1.0, 1.0));
            let speed = by_difficulty(BALL_SPEED, difficulty);
            let lead = drone_velocity * by_difficulty(AIM_LEAD, difficulty) * (drone - muzzle).norm() / speed;
            let scatter = Vec3::from_fn(|_, _| 2.0 * game.rng.f32() - 1.0) * by_difficulty(SCATTER_M, difficulty);
            let offset = if station.is_some() { near_miss(drone - muzzle) } else { lead + scatter };
            shots.push((muzzle, unit_or(drone + offset - muzzle, Vec3::z()) * speed));
        }
        recoils.push((enemy.cannons, enemy.recoil));
    }
    for (cannons, recoil) in recoils {
        if let Ok(mut node) = game.world.get::<&mut Node>(cannons) {
            node.now.position.z = -0.035 * recoil;
        }
    }
    for (muzzle, velocity) in shots {
        balls::launch(game, Team::Tops, muzzle, velocity);
    }
}

/// In the scripted part of the tour they shoot just over the drone, so that it lives to the end.
fn near_miss(to_drone: Vec3) -> Vec3 {
    let direction = unit_or(to_drone, Vec3::z());
    unit_or(Vec3::y() - direction * direction.y, Vec3::x()) * (0.1 + 0.2 * direction.y.abs() + 0.15 * to_drone.norm())
}

impl Enemy {
    fn reel(&mut self, node: &mut Node) {
        self.yaw += REEL_RADIANS_PER_S * DT;
        self.reload_s = WARNING_S;
        ease(&mut self.pitch, REEL_LEAN_RAD, 5.0);
        node.now.rotation = attitude(self.yaw, self.pitch, 0.0);
    }

    /// Turns towards the drone, leans into its own motion, and pops up to full size when it is new.
    fn face(&mut self, to_drone: Vec3, velocity: Vec3, node: &mut Node) {
        self.yaw += angle_to(self.yaw, yaw_of(to_drone)) * smoothing(5.0);
        ease(&mut self.pitch, (-to_drone.y).atan2(to_drone.xz().norm()).clamp(-0.4, 0.4), 5.0);
        ease(&mut self.recoil, 0.0, 7.0);
        let drift = attitude(-self.yaw, 0.0, 0.0) * velocity;
        let roll = 0.08 * (3.1 * self.age_s).sin() - (0.4 * drift.x).clamp(-0.4, 0.4);
        node.now.rotation = attitude(self.yaw, self.pitch - 0.2 * self.recoil, roll);
        let grown = saturate(self.age_s / GROWING_S);
        node.now.scale = grown + 0.55 * (PI * grown).sin();
    }
}

/// Gives a new player a moment before the first shot.
pub fn delay_fire(game: &mut Game) {
    for enemy in game.world.query_mut::<&mut Enemy>() {
        enemy.reload_s = RELOAD_S[0] * mix(0.5, 0.9, game.rng.f32());
    }
}

/// Those that reel smoke and shed sparks while the script holds their blasts, and blow up when it no longer does.
pub fn update_reeling(game: &mut Game, script: EnemyScript) {
    let tick = (game.time_s / DT) as usize;
    let enemies = game.world.query_mut::<(Entity, &Enemy, &Node)>().into_iter();
    let reeling =
        enemies.filter(|(_, enemy, _)| enemy.reels).map(|(entity, enemy, node)| (entity, enemy.slot, node.now));
    for (entity, slot, pose) in reeling.collect::<Vec<_>>() {
        if !script.holds_blasts {
            blow_up(game, entity);
            continue;
        }
        let vent = pose.position + pose.rotation * REEL_VENT;
        game.emit(Effect::Smoke, vent, Vec3::y() * REEL_SMOKE_M);
        if tick % REEL_SPARK_TICKS == slot {
            game.emit(Effect::Sparks, vent, Vec3::zeros());
        }
    }
}

/// Nothing happens if `entity` is no enemy.
pub fn take_hit(game: &mut Game, entity: Entity, script: EnemyScript) {
    if !script.holds_blasts {
        blow_up(game, entity);
    } else if let Ok(mut enemy) = game.world.get::<&mut Enemy>(entity) {
        enemy.reels = true;
    }
}

fn blow_up(game: &mut Game, entity: Entity) {
    let Ok((enemy, node)) = game.world.remove::<(Enemy, Node)>(entity) else { return };
    game.respawn_s[enemy.slot] = RESPAWN_S;
    game.despawn(entity);
    blasts::explode(game, node.now.position);
    game.award(node.now.position);
}
