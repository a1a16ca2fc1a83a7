//! Motes of dust that show the air's flow. They follow the jet and slide along the sheet, but exert no force.

use super::dust_collider::DustCollider;
use crate::geometry::bounds::Aabb;
use crate::geometry::math::{Vec3, mix, smoothstep, vec3};
use crate::geometry::noise::{random, sunflower};
use crate::physics::wind::{Jet, sin_turns};
use crate::render::sprites::wandering;

const LIFE_S: f32 = 4.0;
/// Motes leave the propeller at a few fixed points, so that they draw streak lines instead of a cloud.
const SOURCES: usize = 9;
const SOURCE_RADIUS_M: f32 = 0.4;
/// A mote looks up the wind once in this many ticks.
const WIND_INTERVAL: usize = 3;
/// The time in which a mote takes on the air's speed.
const LAG_S: f32 = 0.03;
/// Sparks are coarser: they carry on for longer, and sink.
const SPARK_LAG_S: f32 = 0.22;
const SPARK_SINKING: Vec3 = vec3(0.0, -0.25, 0.0);
const SPARK_LIFE_S: f32 = 1.8;
const MAX_SPARKS: usize = 3000;
/// How much brighter a mote flashes, and how fast motes tumble, in turns a second.
const FLASH: f32 = 5.0;
const SPINS: [f32; 2] = [0.2, 0.9];
/// Motes that hang in the room, for each one in the jet.
const IDLE_SHARE: f32 = 0.6;
const IDLE_AIR: Aabb = Aabb { min: vec3(-2.0, 0.0, -3.2), max: vec3(3.2, 4.0, 2.6) };

#[derive(Clone, Copy, Default)]
pub struct Mote {
    pub position: Vec3,
    pub velocity: Vec3,
    pub radius_m: f32,
    pub brightness: f32,
    wind: Vec3,
    age_s: f32,
    /// Its brightness before fading and flashing.
    base_brightness: f32,
    /// How fast it tumbles, in turns a second.
    spin: f32,
}

impl Mote {
    fn drift(&mut self, seconds: f32, lag_s: f32, life_s: f32, collider: &DustCollider) {
        self.velocity += (self.wind - self.velocity) * (seconds / (seconds + lag_s));
        self.velocity = collider.deflect(self.position, self.velocity, seconds);
        self.position += self.velocity * seconds;
        self.age_s += seconds;
        let alive = (self.age_s / 0.15).min(1.0) * ((life_s - self.age_s) / 1.5).clamp(0.0, 1.0);
        // A flake is dull, but for the moment in which it faces a lamp.
        let flash = sin_turns(self.spin * (self.age_s + life_s)).powi(16);
        self.brightness = self.base_brightness * alive * (1.0 + FLASH * flash);
    }
}

#[derive(Clone)]
pub struct Dust {
    stream: Vec<Mote>,
    sparks: Vec<Mote>,
    ticks: usize,
    rng: fastrand::Rng,
}

impl Dust {
    pub fn new() -> Self {
        Self { stream: Vec::new(), sparks: Vec::new(), ticks: 0, rng: fastrand::Rng::with_seed(7) }
    }

    /// New motes are dark until they first respawn at the propeller.
    pub fn set_count(&mut self, count: usize) {
        self.stream.resize_with(count, || Mote { age_s: LIFE_S * self.rng.f32(), ..Mote::default() });
    }

    pub fn advance(&mut self, seconds: f32, jet: &Jet, clock_s: f32, collider: &DustCollider) {
        self.ticks += 1;
        let due = |index: usize| (index + self.ticks).is_multiple_of(WIND_INTERVAL);
        for (index, mote) in self.stream.iter_mut().enumerate() {
            if mote.age_s > LIFE_S {
                *mote = Mote { age_s: mote.age_s - LIFE_S, ..emit(&mut self.rng, jet) };
                mote.wind = jet.velocity(mote.position, clock_s);
                // Born at some moment within the tick, or the motes would travel in clumps.
                mote.position += mote.wind * mote.age_s;
            } else if due(index) && mote.base_brightness > 0.0 {
                mote.wind = jet.velocity(mote.position, clock_s);
            }
            mote.drift(seconds, LAG_S, LIFE_S, collider);
        }
        for (index, spark) in self.sparks.iter_mut().enumerate() {
            if due(index) {
                spark.wind = jet.velocity(spark.position, clock_s) + SPARK_SINKING;
            }
            spark.drift(seconds, SPARK_LAG_S, SPARK_LIFE_S, collider);
        }
        self.sparks.retain(|spark| spark.age_s < SPARK_LIFE_S);
    }

    /// Throws `count` sparks off a sphere's surface at up to `speed`, on top of a common `velocity`.
    pub fn burst(&mut self, center: Vec3, radius_m: f32, velocity: Vec3, speed: f32, count: usize) {
        let free_slots = if self.stream.is_empty() { 0 } else { MAX_SPARKS - self.sparks.len() };
        for _ in 0..count.min(free_slots) {
            let outward = random_normal(&mut self.rng).try_normalize(1e-6).unwrap_or_default();
            self.sparks.push(Mote {
                position: center + outward * radius_m,
                velocity: velocity + outward * speed * self.rng.f32(),
                radius_m: 0.0004 + 0.0005 * self.rng.f32().powi(6),
                age_s: 0.15 + 0.8 * self.rng.f32(),
                base_brightness: 2.0,
                spin: mix(SPINS[0], SPINS[1], self.rng.f32()) * 3.0,
                ..Mote::default()
            });
        }
    }

    /// The first `share` of each kind of mote, those that hang in the room included.
    pub fn motes(&self, share: f32, clock_s: f32) -> impl Iterator<Item = Mote> {
        let part = |count: usize| (count as f32 * share) as usize;
        let idle = (0..part((self.stream.len() as f32 * IDLE_SHARE) as usize)).map(move |i| idle(i as i32, clock_s));
        let moving = self.stream[..part(self.stream.len())].iter().chain(&self.sparks);
        moving.copied().filter(|mote| mote.brightness > 0.0).chain(idle)
    }
}

fn emit(rng: &mut fastrand::Rng, jet: &Jet) -> Mote {
    let source = sunflower(rng.usize(..SOURCES), SOURCES) * SOURCE_RADIUS_M;
    let stray = random_normal(rng) * (0.004 + 0.08 * rng.f32().powi(3));
    Mote {
        position: jet.nozzle + jet.frame() * (vec3(0.06, source.x, source.y) + stray),
        radius_m: 0.0003 + 0.0004 * rng.f32().powi(8),
        // A propeller at rest emits nothing visible.
        base_brightness: smoothstep(0.1, 1.2, jet.speed),
        spin: mix(SPINS[0], SPINS[1], rng.f32()),
        ..Mote::default()
    }
}

/// Roughly normal, with a deviation of one in each coordinate.
pub fn random_normal(rng: &mut fastrand::Rng) -> Vec3 {
    Vec3::from_fn(|_, _| 2.0 * (rng.f32() + rng.f32() + rng.f32()) - 3.0)
}

/// A mote far from the jet.
fn idle(index: i32, clock_s: f32) -> Mote {
    let radius_m = 0.0004 + 0.0007 * random(index, 3, 1).powi(5);
    Mote { position: wandering(index, &IDLE_AIR, 0.12, clock_s), radius_m, brightness: 1.2, ..Mote::default() }
}
