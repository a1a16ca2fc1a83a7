//! The lantern court: water, reflections and a flashlight. `docs/scenes/pool.md` explains each technique.

mod checks;
mod content;
mod definition;
mod params;
mod sim;
mod world;

use std::cell::Cell;
use std::rc::Rc;

use anyhow::Result;

use self::content::Content;
pub use self::definition::define;
use self::params::PoolParams;
use self::sim::State;
use self::world::assets::Assets;
use self::world::dive::{self, Dive, Haze};
use self::world::environment::Environment;
use self::world::lit::LitWorld;
use self::world::particles::Particles;
use self::world::sky_lanterns::SkyLanterns;
use self::world::water::{self, Caustics};
use self::world::{World, air, lens, motion, underwater};
use crate::framework::{Frame, Picture, Readouts, Reporter, Scene, Snapshot, Tick};
use crate::gl::Gpu;
use crate::render::occlusion::Occlusion;

const OCCLUSION_RADIUS_M: f32 = 0.55;

pub struct Pool {
    params: PoolParams,
    assets: Assets,
    particles: Particles,
    environment: Environment,
    sky_lanterns: SkyLanterns,
    state: State,
    camera_depth_m: f64,
    reflection_triangles: Cell<usize>,
}

impl Scene for Pool {
    type Params = PoolParams;
    type Prepared = Content;

    fn prepare(_: &PoolParams, reporter: &Reporter) -> Result<Content> {
        Content::new(reporter)
    }

    fn load(gpu: &Gpu, content: Content, params: &PoolParams) -> Result<Self> {
        let sky_lanterns = SkyLanterns::new(gpu, &content.plan);
        let particles = Particles::new(gpu, &content.halos());
        let assets = Assets::upload(gpu, content);
        assets.set_filtering(params.filtering);
        Ok(Self {
            params: params.clone(),
            assets,
            particles,
            environment: Environment::new(gpu, params),
            sky_lanterns,
            state: State::default(),
            camera_depth_m: 0.0,
            reflection_triangles: Cell::new(0),
        })
    }

    fn configure(&mut self, gpu: &Gpu, params: &PoolParams) -> Result<()> {
        self.environment.configure(gpu, &self.params, params);
        self.assets.set_filtering(params.filtering);
        self.params = params.clone();
        Ok(())
    }

    fn reset(&mut self, _: &Gpu) {
        self.state = State::default();
        self.camera_depth_m = 0.0;
    }

    fn update(&mut self, tick: &Tick) {
        self.state.update(tick, &self.params.ripples, &self.assets.props);
        self.camera_depth_m = dive::depth_m(&tick.camera);
    }

    fn draw(&mut self, frame: &Frame) -> Picture<'_> {
        let Self { params, assets, particles, sky_lanterns, state, .. } = self;
        self.camera_depth_m = dive::depth_m(&frame.viewer());
        let dive = Dive::new(frame, params);
        particles.upload(frame, state, &dive);
        sky_lanterns.upload(frame, params, &assets.props);
        let surface = water::surface(frame, params, &assets.water, &state.ripples);

        let caustics = Caustics::render(frame.gpu, &surface, params);
        let mut world = World::new(frame, params, state, assets, sky_lanterns, surface, caustics);
        let environment = self.environment.refresh(frame.gpu, &mut world);
        let flashlight = world.render_shadow_map(frame.gpu, &dive);
        let lit = LitWorld::new(world, flashlight, environment, particles, &self.reflection_triangles);

        // One side of the surface is drawn, or both while the camera crosses it.
        if let Some(view) = &dive.air {
            let reflection = air::render_reflection(frame, &lit, view);
            let refraction = air::render_refraction(frame, &lit, view);
            air::draw_main(frame, &lit, view, reflection.as_ref(), &refraction);
        }
        let air_aside = dive.set_air_aside(frame);
        if let Some(view) = &dive.water {
            let reflection = underwater::render_reflection(frame, &lit, view);
            let window = underwater::render_window(frame, &lit, view);
            underwater::draw_main(frame, &lit, view, reflection.as_ref(), &window);
        }

        let lit = Rc::new(lit);
        let moving = Rc::clone(&lit);
        let glowing = Rc::clone(&lit);
        let balls_before = state.ball_centers(frame.blend - 1.0);
        Picture {
            occlusion: occlusion(params, &dive),
            depth_of_field: lens::depth_of_field(frame, &params.lens),
            bloom: Some(lens::bloom(params.glow)),
            grade: lens::grade(dive.submerged, &params.sky_lanterns, lit.world.lit_to_m),
            ..Picture::new(dive.view(), frame.main_target())
        }
        .with_motion(move |pass| motion::draw_objects(pass, &moving.world, &dive, &balls_before))
        .with_particles(move |pass| motion::draw_particles(pass, &glowing, &dive))
        .with_overlay(move |frame, resolved| {
            let mut haze = Haze::default();
            if let Some(view) = &dive.air {
                let from_air = air_aside.as_ref().unwrap_or(resolved);
                haze.beam = air::render_beam(frame, &lit, view, from_air);
                haze.halos = Some(air::render_halos(frame, &lit, view, from_air));
                air::draw_flare(frame, &lit, view, from_air);
            }
            if let Some(view) = &dive.water {
                haze.shafts = Some(underwater::render_shafts(frame, &lit, view, resolved));
                underwater::draw_blur(frame, &lit, resolved);
            }
            dive.draw_waterline(frame, &lit.world.surface, air_aside.as_ref(), resolved);
            Some(dive.render_haze(frame, &lit.world.surface, &haze))
        })
    }

    fn state(&mut self) -> Option<&mut dyn Snapshot> {
        Some(&mut self.state)
    }

    fn readouts(&self, out: &mut Readouts) {
        out.insert("pool.reflection_triangles", self.reflection_triangles.get() as f64);
        out.insert("pool.balls", self.state.balls.len() as f64);
        out.insert("pool.camera_depth", self.camera_depth_m);
        out.insert("pool.splashes", self.state.splash_count.into());
        out.insert("pool.sky_lanterns", self.sky_lanterns.all.len() as f64);
        out.insert("pool.ripple_height_mm", 1000.0 * f64::from(self.state.ripples.highest_m()));
    }
}

/// Under water it would darken the fog, so it fades out as the camera nears the surface.
fn occlusion(params: &PoolParams, dive: &Dive) -> Option<Occlusion> {
    let strength = params.occlusion * dive.clear_of_water;
    (strength > 0.0).then_some(Occlusion { radius_m: OCCLUSION_RADIUS_M, strength })
}
