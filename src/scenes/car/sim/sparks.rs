//! Showers of sparks that fall from the rig, bounce on the floor and cool.

use std::f32::consts::TAU;

use crate::geometry::math::{Vec3, mix, smoothstep, vec3};

const COUNT: usize = 1800;
const EMITTER_AZIMUTHS_DEG: [f32; 6] = [42.0, 54.0, 66.0, 232.0, 244.0, 256.0];
const EMITTER_RADIUS_M: f32 = 7.4;
pub const FALL_HEIGHT_M: f32 = 4.5;
const SPREAD_M_PER_S: f32 = 0.17;
/// A spark that hits the floor scatters sideways at about this speed.
const SCATTER_M_PER_S: f32 = 0.6;
const LIFE_S: [f32; 2] = [1.9, 2.8];
/// White-hot, and how fast each channel dies away: blue first, as a cooling black body's does.
const HOT_COLOR: Vec3 = vec3(2.6, 2.2, 1.6);
const COOLING_PER_S: Vec3 = vec3(0.5, 0.85, 1.5);
const FADE_IN_S: f32 = 0.25;
const FADE_OUT_S: f32 = 0.3;

#[derive(Clone, Copy, Debug)]
pub struct SparkPhysics {
    pub gravity_m_per_s2: f32,
    /// The share of its speed that a spark keeps at most in a bounce.
    pub restitution: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Spark {
    pub position: Vec3,
    pub velocity: Vec3,
    age_s: f32,
    life_s: f32,
    brightness: f32,
    bounce_share: f32,
    scatter: Vec3,
}

impl Spark {
    /// A spark at rest, which bounces straight up with the full restitution.
    pub fn dropped_from(position: Vec3) -> Self {
        let still = Vec3::zeros();
        Self {
            position,
            velocity: still,
            age_s: 0.0,
            life_s: LIFE_S[1],
            brightness: 1.0,
            bounce_share: 1.0,
            scatter: still,
        }
    }

    fn random(emitter: usize, rng: &mut fastrand::Rng) -> Self {
        let (sin, cos) = EMITTER_AZIMUTHS_DEG[emitter % EMITTER_AZIMUTHS_DEG.len()].to_radians().sin_cos();
        Self {
            velocity: horizontal_gaussian(rng) * SPREAD_M_PER_S,
            scatter: horizontal_gaussian(rng) * SCATTER_M_PER_S,
            life_s: mix(LIFE_S[0], LIFE_S[1], rng.f32()),
            // Most are faint, and a few flare.
            brightness: 0.12 + 6.0 * rng.f32().powi(4),
            bounce_share: mix(0.15, 1.0, rng.f32()),
            ..Self::dropped_from(vec3(EMITTER_RADIUS_M * cos, FALL_HEIGHT_M, EMITTER_RADIUS_M * sin))
        }
    }

    /// Follows the parabola exactly, and bounces at the very moment of impact, so the path does not depend on `dt_s`.
    pub fn advance(&mut self, dt_s: f32, physics: SparkPhysics) {
        let g = physics.gravity_m_per_s2;
        let impact_speed = (self.velocity.y.powi(2) + 2.0 * g * self.position.y).sqrt();
        let flight_s = ((self.velocity.y + impact_speed) / g).min(dt_s);
        self.fly(flight_s, g);
        if flight_s < dt_s {
            self.velocity = self.velocity * 0.5 + std::mem::take(&mut self.scatter);
            self.velocity.y = impact_speed * physics.restitution * self.bounce_share;
            self.fly(dt_s - flight_s, g);
        }
        self.age_s += dt_s;
    }

    fn fly(&mut self, dt_s: f32, g: f32) {
        self.position += (self.velocity - Vec3::y() * (0.5 * g * dt_s)) * dt_s;
        self.position.y = self.position.y.max(0.0);
        self.velocity.y -= g * dt_s;
    }

    pub fn color(&self) -> Vec3 {
        let cooled = HOT_COLOR.component_mul(&(COOLING_PER_S * -self.age_s).map(f32::exp));
        let alive = smoothstep(0.0, FADE_IN_S, self.age_s) * smoothstep(0.0, FADE_OUT_S, self.life_s - self.age_s);
        cooled * self.brightness * alive
    }
}

/// A horizontal vector whose two components are normally distributed (Box and Muller 1958).
fn horizontal_gaussian(rng: &mut fastrand::Rng) -> Vec3 {
    let (sin, cos) = (TAU * rng.f32()).sin_cos();
    vec3(cos, 0.0, sin) * (-2.0 * (1.0 - rng.f32()).ln()).sqrt()
}

#[derive(Clone)]
pub struct Sparks {
    pub all: Vec<Spark>,
    rng: fastrand::Rng,
}

impl Sparks {
    /// Showers that have been falling for a while.
    pub fn new(physics: SparkPhysics) -> Self {
        let mut rng = fastrand::Rng::with_seed(3);
        let under_way = |index: usize| {
            let mut spark = Spark::random(index, &mut rng);
            let step_s = spark.life_s * rng.f32() / 16.0;
            (0..16).for_each(|_| spark.advance(step_s, physics));
            spark
        };
        Self { all: (0..COUNT).map(under_way).collect(), rng }
    }

    pub fn advance(&mut self, dt_s: f32, physics: SparkPhysics) {
        for (index, spark) in self.all.iter_mut().enumerate() {
            spark.advance(dt_s, physics);
            if spark.age_s >= spark.life_s {
                *spark = Spark::random(index, &mut self.rng);
            }
        }
    }
}
