//! One moment of the bouncing balls as things to draw: spheres, shadows, flares and point lights.

use super::primitives::{BallInstance, BallMaterial, BallMotion, Disc, Primitives, SPARK_COUNT};
use crate::framework::TICK_S;
use crate::geometry::math::{Vec3, Vec4, saturate, smoothstep, vec3, vec4};
use crate::physics::collision::balls::Ball;
use crate::render::sprites::Sprite;
use crate::scenes::gallery::collision::params::HallParams;
use crate::scenes::gallery::collision::sim::balls::BallSim;

const MATERIALS: [BallMaterial; 6] = [
    BallMaterial::Chrome,
    BallMaterial::Gold,
    BallMaterial::Marble,
    BallMaterial::Chrome,
    BallMaterial::Lacquer,
    BallMaterial::Gold,
];
const TRAIL_S: f32 = 0.3;
const EMBER: Vec3 = vec3(1.0, 0.3, 0.045);
/// Finding each ball's neighbours for its reflections is quadratic, and among many they are too small to see.
const MAX_MIRRORED: usize = 400;

/// Adds the balls as they were `lag_s` before the last tick ended.
pub fn emit(sim: &BallSim, params: &HallParams, lag_s: f32, eye: Vec3, primitives: &mut Primitives) {
    let instance = |(index, ball): (usize, &Ball)| {
        let center = ball.position - ball.velocity * lag_s.min(ball.flight_s);
        BallInstance::new(center, ball.radius, MATERIALS[index % MATERIALS.len()], params.glow * sim.heat(ball))
    };
    let mut instances: Vec<BallInstance> = sim.balls.all.iter().enumerate().map(instance).collect();
    if params.interreflection && instances.len() <= MAX_MIRRORED {
        instances = (0..instances.len()).map(|index| among_neighbors(&instances, index)).collect();
    }
    for (instance, ball) in instances.iter().zip(&sim.balls.all) {
        let BallInstance { center, radius, .. } = *instance;
        primitives.motions.push(BallMotion { center, radius, tick_before: center - ball.velocity * TICK_S });
        primitives.shadows.extend(shadow(instance));
        if instance.glow > 0.0 {
            flare(instance, ball, params.gravity, primitives);
        }
    }
    primitives.lights = brightest(&instances, eye);
    primitives.balls.append(&mut instances);
}

/// Gives a ball the two others that look largest from it. Each shrinks away as the third catches up, so none pops.
fn among_neighbors(instances: &[BallInstance], index: usize) -> BallInstance {
    let mut instance = instances[index];
    let mut largest = [(0.0, instance); 3];
    for other in instances[..index].iter().chain(&instances[index + 1..]) {
        let size = other.radius.powi(2) / (other.center - instance.center).norm_squared().max(1e-6);
        if size > largest[2].0 {
            largest[2] = (size, *other);
            largest.sort_by(|a, b| b.0.total_cmp(&a.0));
        }
    }
    for (slot, (size, other)) in largest[..2].iter().enumerate().filter(|(_, (size, _))| *size > 0.0) {
        instance.neighbors[slot] = other.center.push(other.radius * smoothstep(1.0, 0.6, largest[2].0 / size));
        instance.neighbor_materials[slot] = [other.material, other.glow];
    }
    instance
}

/// A sphere hides (radius / height)² of the sky from the floor under it.
pub fn shadow(instance: &BallInstance) -> Option<Disc> {
    let darkness = 0.9 * saturate(1.5 * (instance.radius / instance.center.y.max(instance.radius)).powi(2)) - 0.03;
    let radius = 1.7 * instance.radius + 0.6 * instance.center.y;
    (darkness > 0.0).then(|| Disc { center: instance.center, radius, rgba: vec4(0.0, 0.0, 0.0, darkness) })
}

/// A halo, and a trail along the parabola that the ball has flown since it was last turned.
fn flare(instance: &BallInstance, ball: &Ball, gravity: f32, primitives: &mut Primitives) {
    const PIECES: usize = 4;
    let color = EMBER * (0.22 * instance.glow);
    primitives.halos.push(Sprite {
        position: instance.center,
        radius_m: 2.6 * instance.radius,
        streak: Vec3::zeros(),
        color,
    });
    let point = |piece: usize| {
        let share = piece as f32 / PIECES as f32;
        let ago_s = share * ball.flight_s.min(TRAIL_S);
        let position = instance.center - ball.velocity * ago_s - Vec3::y() * (0.5 * gravity * ago_s * ago_s);
        (position, EMBER * (2.0 * instance.glow.sqrt() * (1.0 - share)))
    };
    (0..PIECES).for_each(|piece| primitives.gradient(point(piece), point(piece + 1), 0.14 * instance.radius));
}

/// The flares that matter most from `eye`, as position and power.
fn brightest(instances: &[BallInstance], eye: Vec3) -> [Vec4; SPARK_COUNT] {
    let hot = instances.iter().filter(|instance| instance.glow > 0.0);
    let mut lights: Vec<Vec4> =
        hot.map(|instance| instance.center.push(8.0 * instance.glow * instance.radius)).collect();
    let weight = |light: &Vec4| light.w / (6.0 + (light.xyz() - eye).norm());
    lights.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
    // Each is dimmed by the first that is left out, so that none comes or goes with a jump.
    let cut = lights.get(SPARK_COUNT).map_or(0.0, weight);
    let dimmed = |light: &Vec4| light.xyz().push(light.w * (1.0 - cut / weight(light)));
    std::array::from_fn(|index| lights.get(index).map_or(Vec4::y(), dimmed))
}
