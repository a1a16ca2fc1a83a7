//! The balls. One flies straight and does harm until it first touches something; then it drops, bounces and fades.

use hecs::Entity;

use super::hierarchy::{Node, ToyModel};
use super::messages::Effect;
use super::physics::{Body, Kind, Team};
use super::state::Game;
use super::steering::DT;
use crate::geometry::math::{Vec3, saturate};
use crate::scenes::drone::content::layout;

const FLIGHT_S: f32 = 5.0;
const BOUNCING_S: f32 = 1.2;
const FADING_S: f32 = 0.3;
/// A ball this far outside the room has gone through a wall.
const ESCAPED_M: f32 = 0.35;

#[derive(Clone, Copy)]
struct Ball {
    team: Team,
    live: bool,
    life_s: f32,
    last_position: Vec3,
}

pub fn launch(game: &mut Game, team: Team, position: Vec3, velocity: Vec3) {
    let model = if team == Team::Drone { ToyModel::DroneBall } else { ToyModel::EnemyBall };
    let kind = Kind::Ball(team);
    let ball = Ball { team, live: true, life_s: FLIGHT_S, last_position: position };
    game.shots += 1;
    game.emit(Effect::Sparks, position, Vec3::zeros());
    game.spawn(kind, Node::new(position, kind.radius_m()), velocity, (model, ball));
}

/// Ages the balls, and returns what they have hit.
pub fn update(game: &mut Game) -> Vec<Entity> {
    let mut hit = Vec::new();
    let mut balls = Vec::new();
    for (entity, ball, node, &body) in game.world.query_mut::<(Entity, &mut Ball, &mut Node, &Body)>() {
        let touched = game.physics.touches(body).max().filter(|_| ball.live);
        balls.push((entity, *ball, node.now.position, body, touched));
        ball.last_position = node.now.position;
        ball.life_s = if touched.is_some() { BOUNCING_S } else { ball.life_s - DT };
        ball.live &= touched.is_none();
        node.now.scale = Kind::Ball(ball.team).radius_m() * saturate(ball.life_s / FADING_S).max(0.01);
    }
    for (entity, ball, position, body, touched) in balls {
        if ball.live {
            let trail = if ball.team == Team::Drone { Effect::Plasma } else { Effect::Smoke };
            game.emit(trail, position, ball.last_position - position);
        }
        if let Some(other) = touched {
            game.emit(Effect::Sparks, position, Vec3::zeros());
            game.physics.let_fall(body, Vec3::zeros());
            hit.extend(other);
        }
        let escaped = layout::distance_outside(position) > ESCAPED_M;
        game.escaped_balls += u32::from(escaped);
        if escaped || ball.life_s <= 0.0 {
            game.despawn(entity);
        }
    }
    hit
}
