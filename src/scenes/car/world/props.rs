//! The moving props on the GPU: banners, cover, sparks, dust and spray.

use std::cell::RefCell;

use super::cue::Cue;
use super::spray::spray;
use crate::framework::{Frame, TICK_S};
use crate::geometry::bounds::{Aabb, Ray};
use crate::geometry::grid::Grid;
use crate::geometry::math::{Vec3, mix, smoothstep, vec2, vec3};
use crate::geometry::mesh::Mesh;
use crate::geometry::noise::random;
use crate::gl::{Bound, Gpu, GpuMesh, Pass};
use crate::physics::cloth::{Obstacle, Sheet};
use crate::render::motion::MotionPass;
use crate::render::silk::SilkSurface;
use crate::render::sprites::{Sprite, Sprites, speck_gain, wandering};
use crate::scenes::car::content::hull::Hull;
use crate::scenes::car::content::material::Circuit;
use crate::scenes::car::params::CarParams;
use crate::scenes::car::sim::State;
use crate::scenes::car::sim::banners;
use crate::scenes::car::sim::cover::lifted_clear;
use crate::scenes::car::sim::sparks::Sparks;

const SPARK_RADIUS_M: f32 = 0.0012;
/// A spark is drawn as the path that it covered in this time.
const SPARK_EXPOSURE_S: f32 = 0.05;
/// Sparks fade out towards the eye, where they would be bars across the picture.
const NEAR_FADE_M: [f32; 2] = [2.5, 5.0];
const SPRAY_NEAR_FADE_M: [f32; 2] = [0.4, 1.5];
/// The way from the eye to a spark is tested against the car at this interval.
const SIGHT_STEP_M: f32 = 0.2;
/// A spark is far thinner than a pixel of the buffer that marks it, so it counts as this much brighter.
pub const MARK_GAIN: f32 = 8.0;
const MOTES: i32 = 260;
const DUSTY_AIR: Aabb = Aabb { min: vec3(-6.0, 0.3, -5.0), max: vec3(6.0, 3.0, 4.0) };
const DUST_COLOR: Vec3 = vec3(1.0, 0.62, 0.3);

/// One cloth as this frame's triangles.
pub struct Silk {
    mesh: GpuMesh,
    /// `None` when it is not there.
    bounds: Option<Aabb>,
    /// Its particles in this frame and one tick earlier.
    motion: Option<[Grid<Vec3>; 2]>,
}

impl Silk {
    fn new(gpu: &Gpu) -> Self {
        Self { mesh: GpuMesh::new(gpu, &Mesh::default()), bounds: None, motion: None }
    }

    /// `mesh` makes the surface over the particles.
    fn write(&mut self, motion: Option<[Grid<Vec3>; 2]>, mesh: impl Fn(&Grid<Vec3>) -> Mesh) {
        self.bounds = motion.as_ref().map(|[points, _]| {
            let mesh = mesh(points);
            self.mesh.write(&mesh);
            mesh.bounds()
        });
        self.motion = motion;
    }

    pub fn is_present(&self) -> bool {
        self.bounds.is_some()
    }

    /// Binds its shader only if the pass can see it.
    pub fn draw<'p>(&self, pass: &'p Pass, bind: impl FnOnce() -> Bound<'p>) {
        if self.bounds.is_some_and(|bounds| pass.view().frustum().sees_box(&bounds)) {
            bind().draw(&self.mesh);
        }
    }
}

pub struct Props {
    pub banners: [Silk; 2],
    pub cover: Silk,
    /// This frame's sparks and dust, from which each view takes those that it sees.
    particles: Vec<Sprite>,
    near_fade_m: [f32; 2],
    sprites: RefCell<Sprites>,
}

impl Props {
    pub fn new(gpu: &Gpu) -> Self {
        let mut sprites = Sprites::new(gpu);
        sprites.tapered = true;
        let sprites = RefCell::new(sprites);
        Self {
            banners: [Silk::new(gpu), Silk::new(gpu)],
            cover: Silk::new(gpu),
            particles: Vec::new(),
            near_fade_m: NEAR_FADE_M,
            sprites,
        }
    }

    /// Builds this frame's silk and particles, between the last two ticks.
    pub fn upload(&mut self, frame: &Frame, params: &CarParams, state: &State, hull: &Hull, cue: &Cue) {
        self.near_fade_m = if cue.tunnel.is_some() { SPRAY_NEAR_FADE_M } else { NEAR_FADE_M };
        if cue.tunnel.is_some() {
            self.banners.iter_mut().chain([&mut self.cover]).for_each(|silk| silk.write(None, |_| Mesh::default()));
            self.particles = spray(cue, &hull.bounds, params.drive.wetness, frame.time);
            return;
        }
        let fineness = params.silk_fineness as usize;
        let (now, before) = (state.banners_at(frame.blend), state.banners_at(frame.blend - 1.0));
        for ((banner, now), before) in self.banners.iter_mut().zip(now).zip(before) {
            // A banner's folds run down it, so it needs few rows.
            let cells = [(now.width - 1) * fineness, now.height / 2 * fineness];
            let mesh = |points: &Grid<Vec3>| SilkSurface::new(banners::SHEET, points).mesh(cells);
            banner.write(params.banners.then_some([now, before]), mesh);
        }
        let cover = state.cover_at(frame.blend).zip(state.cover_at(frame.blend - 1.0)).filter(|_| params.cover);
        let hull = params.collision.then_some(hull);
        self.cover
            .write(cover.map(Into::into), |points| cover_mesh(state.cover.sheet(), points.clone(), hull, fineness));

        self.particles.clear();
        let shower = (1.0 - frame.channel("lull")) * cue.level(Circuit::Outdoors);
        if params.sparks && shower > 0.0 {
            self.particles.extend(streaks(&state.sparks, frame.blend).chain((0..MOTES).map(|i| mote(i, frame.time))));
            self.particles.retain(|particle| particle.color.x > params.faintest_spark);
            for particle in &mut self.particles {
                // A spark fades before it has cooled to the faintest that is drawn, or it would blink out.
                let above_faintest = 1.0 - (params.faintest_spark / particle.color.x).powi(3);
                particle.color *= shower * above_faintest * speck_gain(frame.size);
            }
        }
    }

    /// For this frame only.
    pub fn add_particles(&mut self, particles: Vec<Sprite>) {
        self.particles.extend(particles);
    }

    pub fn draw_motion(&self, pass: &mut MotionPass, floor_reflects: bool) {
        for [points, before] in self.banners.iter().chain([&self.cover]).filter_map(|silk| silk.motion.as_ref()) {
            pass.sheet(points, before, 0.0);
        }
        // The banners move too slowly for their images to need it.
        if let Some(cover) = self.cover.motion.as_ref().filter(|_| floor_reflects) {
            let [points, before] = cover.each_ref().map(|grid| grid.map(|p| vec3(p.x, -p.y, p.z)));
            pass.sheet(&points, &before, 0.0);
        }
    }

    pub fn draw_particles(&self, pass: &Pass, fade: f32) {
        self.draw_some_particles(pass, |particle| (-fade * particle.position.y).exp());
    }

    /// For a pass without depth. A spark behind the car would take the history from the paint in front of it.
    pub fn draw_unhidden_particles(&self, pass: &Pass, hull: &Hull) {
        let is_hidden = |point: Vec3| hides(hull, pass.view().eye, point);
        self.draw_some_particles(pass, |particle| {
            f32::from(!is_hidden(particle.position) || !is_hidden(particle.position + particle.streak))
        });
    }

    fn draw_some_particles(&self, pass: &Pass, gain_of: impl Fn(&Sprite) -> f32) {
        let frustum = pass.view().frustum();
        let seen = self.particles.iter().filter(|particle| frustum.sees_sphere(particle.position, 0.25));
        let faded = |particle: &Sprite| {
            let far_enough =
                smoothstep(self.near_fade_m[0], self.near_fade_m[1], (particle.position - pass.view().eye).norm());
            Sprite { color: particle.color * (far_enough * gain_of(particle)), ..*particle }
        };
        let mut sprites = self.sprites.borrow_mut();
        sprites.write(&seen.map(faded).filter(|particle| particle.color.x > 0.0).collect::<Vec<_>>());
        sprites.draw(pass);
    }
}

/// Whether the car lies between two points.
fn hides(hull: &Hull, eye: Vec3, point: Vec3) -> bool {
    let ray = Ray::new(eye, point - eye);
    let middle_m = (hull.bounds.center() - eye).dot(&ray.direction);
    let radius_m = 0.5 * hull.bounds.size().norm();
    let (from_m, to_m) = ((middle_m - radius_m).max(0.0), (middle_m + radius_m).min((point - eye).norm()));
    let steps = ((to_m - from_m) / SIGHT_STEP_M) as usize;
    (0..steps).any(|step| hull.distance(ray.at(from_m + step as f32 * SIGHT_STEP_M)) < 0.0)
}

/// `data.w` is the distance to the hem.
pub fn cover_mesh(sheet: Sheet, points: Grid<Vec3>, hull: Option<&Hull>, fineness: usize) -> Mesh {
    let points = if let Some(hull) = hull { lifted_clear(points, hull) } else { points };
    let mesh =
        SilkSurface::new(sheet, &points).mesh([points.width - 1, points.height - 1].map(|cells| cells * fineness));
    let size_m = vec2(sheet.width_m, sheet.height_m);
    mesh.with(|vertex| vertex.data.w = vertex.uv.min().min((size_m - vertex.uv).min()))
}

fn streaks(sparks: &Sparks, blend: f32) -> impl Iterator<Item = Sprite> {
    sparks.all.iter().map(move |spark| {
        let mut position = spark.position - spark.velocity * ((1.0 - blend) * TICK_S);
        position.y = position.y.max(0.0) + SPARK_RADIUS_M;
        let mut streak = -spark.velocity * SPARK_EXPOSURE_S;
        streak.y = streak.y.max(-position.y);
        Sprite { position, radius_m: SPARK_RADIUS_M, streak, color: spark.color() }
    })
}

fn mote(index: i32, time_s: f32) -> Sprite {
    Sprite {
        position: wandering(index, &DUSTY_AIR, 0.25, time_s),
        radius_m: mix(0.0015, 0.004, random(index, 9, 11)),
        streak: Vec3::zeros(),
        color: DUST_COLOR * (0.16 + 4.0 * random(index, 10, 11).powi(4)),
    }
}
