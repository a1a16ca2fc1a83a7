//! Particles that live on the GPU. Transform feedback steps them from one buffer into another, and that buffer is
//! then drawn as the instances of a quad. The CPU only says where to emit, and counts.

use std::collections::VecDeque;

use crate::framework::{TICK_S, TICKS_PER_S};
use crate::geometry::math::{Vec3, Vec4};
use crate::gl::{Blend, Buffer, Format, Gpu, GpuMesh, Pass, PassSpec, Pipeline, Primitive, Shape, Target};
use crate::gl::{TargetSpec, Texture, shared_constants};
use crate::render::quads::instanced_quads;
use crate::scenes::drone::params::DroneParams;
use crate::scenes::drone::sim::game::{Effect, Emission};

shared_constants! {
    "drone/constants.glsl" => MAX_EMITTERS: usize, BURST_LIFE_S: f32, TRAIL_LIFE_S: f32,
    EMIT_EXPLOSION: f32, EMIT_SPARKS: f32, EMIT_STARS: f32, EMIT_PLASMA: f32, EMIT_SMOKE: f32,
}

const STEP: Pipeline = Pipeline::feedback("drone/particles_step.vert", &["position_age", "velocity_kind"]);
const DRAW: Pipeline = Pipeline::blended("drone/particles.vert", "drone/particles.frag", Blend::Premultiplied);
/// The most particles in a queue: one explosion of a million, and the sparks round it. The oldest make way.
const MAX_PARTICLES: usize = 1 << 20;
const FIRST_CAPACITY: usize = 1024;
const BURST_TICKS: u64 = (BURST_LIFE_S * TICKS_PER_S as f32).round() as u64;
const TRAIL_TICKS: u64 = (TRAIL_LIFE_S * TICKS_PER_S as f32).round() as u64;
/// In an explosion of more particles than this they shrink, by this power of their number.
const FULL_SIZE_COUNT: f32 = 400.0;
const SHRINK_EXPONENT: f32 = 0.3;

/// Position and age; velocity and kind.
pub type Particle = [Vec4; 2];

pub struct Particles {
    pub bursts: Queue,
    trails: Queue,
    /// A pass needs a target, even one that draws nothing.
    dummy_target: Target,
    cells: Texture,
}

impl Particles {
    pub fn new(gpu: &Gpu, cells: &Texture) -> Self {
        Self {
            bursts: Queue::new(gpu, BURST_TICKS),
            trails: Queue::new(gpu, TRAIL_TICKS),
            dummy_target: Target::new(gpu, "feedback", TargetSpec::new(Shape::Flat([1, 1]), Format::Rgba8)),
            cells: cells.clone(),
        }
    }

    pub fn reset(&mut self, gpu: &Gpu) {
        self.bursts = Queue::new(gpu, BURST_TICKS);
        self.trails = Queue::new(gpu, TRAIL_TICKS);
    }

    pub fn count(&self) -> usize {
        self.bursts.len + self.trails.len
    }

    pub fn step(&mut self, gpu: &Gpu, tick: u64, emissions: &[Emission], params: &DroneParams) {
        let counted = emissions.iter().map(|&emission| {
            let count = match emission.effect {
                Effect::Explosion => params.particle_count as usize,
                Effect::Sparks => 14,
                Effect::Stars => 7,
                Effect::Plasma => 14,
                Effect::Smoke => 6,
            };
            (emission, count)
        });
        let (trails, bursts): (Vec<_>, Vec<_>) =
            counted.partition(|e| matches!(e.0.effect, Effect::Plasma | Effect::Smoke));
        if self.count() + emissions.len() > 0 {
            gpu.pass(PassSpec::new("particle step", &self.dummy_target), |pass| {
                self.bursts.step(pass, tick, &bursts, params.particle_gravity);
                self.trails.step(pass, tick, &trails, params.particle_gravity);
            });
        }
    }

    pub fn draw(&self, pass: &Pass, blend: f32, params: &DroneParams) {
        let mut shader = pass.bind(&DRAW, &[]);
        shader
            .set("u_cells", &self.cells)
            .set("u_puff_stride", params.puff_stride as i32)
            .set("u_lag_s", (1.0 - blend) * TICK_S)
            .set("u_size_scale", (FULL_SIZE_COUNT / params.particle_count as f32).powf(SHRINK_EXPONENT).min(1.0));
        for queue in [&self.trails, &self.bursts] {
            shader.draw_instanced(&queue.ping_pong[0].quads, queue.len);
        }
    }
}

fn effect_id(effect: Effect) -> f32 {
    match effect {
        Effect::Explosion => EMIT_EXPLOSION,
        Effect::Sparks => EMIT_SPARKS,
        Effect::Stars => EMIT_STARS,
        Effect::Plasma => EMIT_PLASMA,
        Effect::Smoke => EMIT_SMOKE,
    }
}

/// One buffer of particles, seen as points to step and as instances to draw.
pub struct ParticleBuffer {
    pub buffer: Buffer,
    points: GpuMesh,
    quads: GpuMesh,
}

/// First in, first out. Each step skips the expired particles at the front and appends the new ones, so the living
/// always fill the start of the buffer, and no work is spent on empty slots.
pub struct Queue {
    /// The present particles are in the first.
    pub ping_pong: [ParticleBuffer; 2],
    pub len: usize,
    life_ticks: u64,
    /// When each tick's particles were born, and how many they are.
    births: VecDeque<(u64, usize)>,
}

impl Queue {
    fn new(gpu: &Gpu, life_ticks: u64) -> Self {
        let allocate = |_| {
            let buffer = Buffer::new(gpu, &[Particle::default(); FIRST_CAPACITY]);
            let quads = instanced_quads(gpu, &buffer, &[4, 4]);
            ParticleBuffer { points: GpuMesh::over(gpu, Primitive::Points, &buffer, &[4, 4]), quads, buffer }
        };
        Self { ping_pong: std::array::from_fn(allocate), len: 0, life_ticks, births: VecDeque::new() }
    }

    fn step(&mut self, pass: &Pass, tick: u64, emissions: &[(Emission, usize)], gravity: f32) {
        let mut starts = [self.len as i32; MAX_EMITTERS + 1];
        let (mut origins, mut sweeps) = ([Vec4::zeros(); MAX_EMITTERS], [Vec3::zeros(); MAX_EMITTERS]);
        let mut born = 0;
        for (i, (emission, count)) in emissions.iter().take(MAX_EMITTERS).enumerate() {
            born = (born + count).min(MAX_PARTICLES);
            starts[i + 1..].fill((self.len + born) as i32);
            origins[i] = emission.position.push(effect_id(emission.effect));
            sweeps[i] = emission.sweep;
        }
        let end = self.len + born;
        let mut expired = 0;
        while let Some(&(birth, count)) = self.births.front() {
            if birth + self.life_ticks > tick && end - expired <= MAX_PARTICLES {
                break;
            }
            expired += count;
            self.births.pop_front();
        }
        self.births.push_back((tick, born));
        self.reserve(end);
        pass.bind(&STEP, &[])
            .set("u_dt", TICK_S)
            .set("u_gravity", gravity)
            .set("u_seed", tick as i32)
            .set("u_starts", &starts[..])
            .set("u_origin_effect", &origins[..])
            .set("u_sweep", &sweeps[..])
            .capture(&self.ping_pong[0].points, expired..end, &self.ping_pong[1].buffer);
        self.ping_pong.swap(0, 1);
        self.len = end - expired;
    }

    fn reserve(&mut self, count: usize) {
        if count > self.ping_pong[0].points.elements() {
            let mut particles: Vec<Particle> = self.ping_pong[0].buffer.read();
            particles.resize(count.next_power_of_two(), Particle::default());
            self.ping_pong.iter().for_each(|allocate| allocate.buffer.write(&particles));
        }
    }
}
