//! Boats under way and gulls on the wing. `assets/terrain/life.toml` lists them, and the time alone places them.

use std::f32::consts::TAU;

use anyhow::Result;
use serde::Deserialize;

use crate::geometry::math::{DVec3, Mat4, Vec2, Vec3, mix, rotation, smoothstep, translation, vec2, vec3};
use crate::geometry::noise::random;
use crate::platform::resources;
use crate::scenes::terrain::content::land::Land;

pub const BOAT_MODEL: &str = "cutter";
pub const BIRD_MODEL: &str = "gull";
/// A boat needs this much water.
const DRAUGHT_M: f32 = 1.5;
const HEEL_RAD: f32 = 0.15;
const WINGBEATS_HZ: f32 = 2.6;
const BIRD_SPEED_M_S: [f32; 2] = [8.0, 11.0];
const GRAVITY_M_S2: f32 = 9.81;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Life {
    boats: Vec<Boat>,
    flocks: Vec<Flock>,
}

/// It sails a straight line, and passes `at` at `time`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Boat {
    at: [f64; 2],
    time: f32,
    /// Degrees from east to south.
    heading: f32,
    speed: f32,
}

/// Gulls that circle in a thermal.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Flock {
    center: [f64; 3],
    radius: f32,
    count: i32,
}

/// One copy of a model in the world.
#[derive(Clone, Copy)]
pub struct Placed {
    pub model: &'static str,
    pub position: DVec3,
    /// Turns and scales it about `position`.
    pub attitude: Mat4,
    /// Uniform in 0..1: picks its paint, and which of its windows are lit.
    pub variety: f32,
    /// How far a bird's wings are raised, from -1 to 1.
    pub wings: f32,
}

impl Placed {
    pub fn world_from_model(&self, origin: DVec3) -> Mat4 {
        translation((self.position - origin).cast()) * self.attitude
    }
}

impl Life {
    pub fn read() -> Result<Self> {
        resources::toml("assets/terrain/life.toml")
    }

    /// Those that are afloat at `now_s`, where they are at `seconds`.
    pub fn boats(&self, land: &Land, now_s: f32, seconds: f32) -> Vec<Placed> {
        self.afloat(land, now_s).map(|boat| boat.placed(seconds)).collect()
    }

    /// The place and the velocity of the boat that is nearest to `eye`.
    pub fn nearest_wake(&self, land: &Land, eye: DVec3, seconds: f32) -> Option<(DVec3, Vec2)> {
        let wakes = self.afloat(land, seconds).map(|boat| (boat.position(seconds), boat.velocity()));
        wakes.min_by(|a, b| (a.0 - eye).norm().total_cmp(&(b.0 - eye).norm()))
    }

    pub fn birds(&self, seconds: f32) -> Vec<Placed> {
        let flocks = (0..).zip(&self.flocks);
        flocks.flat_map(|(number, flock)| (0..flock.count).map(move |bird| flock.bird(number, bird, seconds))).collect()
    }

    fn afloat(&self, land: &Land, seconds: f32) -> impl Iterator<Item = &Boat> {
        let places: Vec<_> = self.boats.iter().map(|boat| boat.position(seconds).xz().into()).collect();
        let over_ground = self.boats.iter().zip(land.at_each(&places));
        over_ground.filter(|(_, bed)| bed.height_m < -DRAUGHT_M).map(|(boat, _)| boat)
    }
}

impl Boat {
    fn velocity(&self) -> Vec2 {
        let (sin, cos) = self.heading.to_radians().sin_cos();
        vec2(cos, sin) * self.speed
    }

    fn position(&self, seconds: f32) -> DVec3 {
        let sailed = (self.velocity() * (seconds - self.time)).cast::<f64>();
        DVec3::new(self.at[0] + sailed.x, 0.0, self.at[1] + sailed.y)
    }

    fn placed(&self, seconds: f32) -> Placed {
        let yaw = rotation(Vec3::y(), (90.0 - self.heading).to_radians());
        let pitch = rotation(Vec3::x(), 0.012 * (1.3 * seconds).sin());
        let heel = rotation(Vec3::z(), -HEEL_RAD + 0.02 * (0.9 * seconds).sin());
        let position = self.position(seconds);
        Placed { model: BOAT_MODEL, position, attitude: yaw * pitch * heel, variety: 0.0, wings: 0.0 }
    }
}

impl Flock {
    /// Each bird has a circle of its own, banks as its speed demands, and beats its wings now and then.
    fn bird(&self, flock: i32, bird: i32, seconds: f32) -> Placed {
        let draw = |k: u32| random(flock, bird, k);
        let radius_m = self.radius * mix(0.45, 1.0, draw(0));
        let speed_m_s = mix(BIRD_SPEED_M_S[0], BIRD_SPEED_M_S[1], draw(1));
        let angle = TAU * draw(2) + seconds * speed_m_s / radius_m;
        let height_m = self.radius * (0.5 * (draw(3) - 0.5) + 0.05 * (0.4 * seconds + TAU * draw(4)).sin());
        let offset = vec3(angle.cos() * radius_m, height_m, angle.sin() * radius_m);
        let bank = (speed_m_s * speed_m_s / (GRAVITY_M_S2 * radius_m)).atan();
        let effort = smoothstep(-0.5, 0.2, (0.7 * seconds + TAU * draw(5)).sin());
        Placed {
            model: BIRD_MODEL,
            position: DVec3::from(self.center) + offset.cast(),
            attitude: rotation(Vec3::y(), -angle) * rotation(Vec3::z(), bank),
            variety: 0.0,
            wings: mix(0.15, (TAU * (WINGBEATS_HZ * seconds + draw(6))).sin(), effort),
        }
    }
}
