//! A small game in a sunlit playroom. `docs/scenes/drone.md` explains it.

mod checks;
mod content;
mod definition;
mod params;
mod sim;
mod ui;
mod world;

use anyhow::Result;

use self::content::scenery::Scenery;
use self::content::video::Video;
pub use self::definition::define;
use self::params::{DroneParams, Inspect};
use self::sim::camera::{self, Lens};
use self::sim::session::Session;
use self::ui::hud::Hud;
use self::world::hour::Hours;
use self::world::{World, post};
use crate::framework::{CameraMode, Frame, Legend, Picture, Readouts, Reporter, Scene, Tick};
use crate::geometry::camera::Camera;
use crate::gl::{Gpu, PassSpec};
use crate::params::{Settings, Value};

const NEAR_M: f32 = 0.03;
const FAR_M: f32 = 60.0;
/// What a camera that has left the room sees round it.
const BACKGROUND: [f32; 4] = [0.012, 0.018, 0.04, 1.0];

pub struct Playroom {
    params: DroneParams,
    session: Session,
    world: World,
    hud: Hud,
}

impl Scene for Playroom {
    type Params = DroneParams;
    type Prepared = Scenery;

    fn prepare(params: &DroneParams, reporter: &Reporter) -> Result<Scenery> {
        Scenery::build(&params.video, reporter)
    }

    fn load(gpu: &Gpu, scenery: Scenery, params: &DroneParams) -> Result<Self> {
        let session = Session::new(scenery.room.colliders.clone())?;
        Ok(Self {
            params: params.clone(),
            session,
            world: World::new(gpu, scenery, Hours::load()?, params),
            hud: Hud::default(),
        })
    }

    fn configure(&mut self, gpu: &Gpu, params: &DroneParams) -> Result<()> {
        if params.video != self.params.video {
            self.world.television.video = Video::open(&params.video)?;
        }
        self.world.configure(gpu, params);
        self.params = params.clone();
        Ok(())
    }

    fn reset(&mut self, gpu: &Gpu) {
        self.session.reset(&self.params);
        self.world.particles.reset(gpu);
    }

    fn update(&mut self, tick: &Tick) {
        self.session.update(tick, &self.params);
    }

    fn step_gpu(&mut self, gpu: &Gpu, _: &Tick) {
        let Session { pace, game, .. } = &self.session;
        if pace.has_stepped {
            self.world.particles.step(gpu, pace.steps - 1, &game.emissions, &self.params);
        }
    }

    fn draw(&mut self, frame: &Frame) -> Picture<'_> {
        let Self { params, session, world, hud } = self;
        let gpu = frame.gpu;
        let view = frame.view(NEAR_M, FAR_M);
        let lens = Lens::of(frame, session, params);
        let main = frame.main_target();
        hud.update(frame, frame.camera.view(frame.size, NEAR_M, FAR_M), lens.hud_opacity);
        world.update(frame, session, params);

        world.render_reflections(gpu, params);
        let shadows = world.render_shadows(gpu, params);
        gpu.pass(PassSpec::new("main", &main).view(&view).clear(BACKGROUND), |pass| {
            world.draw_opaque(pass, frame, &shadows, params);
        });
        if params.inspect != Inspect::Shadow {
            gpu.pass(PassSpec::new("blended", &main).view(&view), |pass| {
                world.draw_transparent(pass, frame, &shadows, params);
            });
        }

        let world = &*world;
        let params = &*params;
        let blend = session.pace.blend(frame.blend);
        let is_complete = world.television.is_current;
        let picture = Picture { grade: post::grade(&lens, &world.hour), is_complete, ..Picture::new(view, main) }
            .with_motion(move |motion| world.draw_motion(motion, &view, params))
            .with_particles(move |pass| world.draw_particles(pass, blend, params));
        if params.inspect != Inspect::Picture {
            return picture;
        }
        let focus = post::depth_of_field(&lens, params);
        let sunbeam = world.sunbeam(view, shadows, params);
        let picture = Picture {
            occlusion: Some(post::OCCLUSION),
            depth_of_field: Some(focus),
            bloom: params.bloom.then_some(post::BLOOM),
            ..picture
        };
        picture.with_overlay(move |frame, resolved| {
            // Particles write no depth, so the depth of field would blur them as it does the wall behind.
            frame.gpu.pass(PassSpec::new("particles", resolved).view(&view), |pass| {
                world.draw_particles(pass, blend, params);
            });
            let sunbeam = sunbeam?;
            sunbeam.draw_dust(frame, resolved, &focus);
            sunbeam.march(frame, resolved, lens.haze)
        })
    }

    fn direct(&self, track: Camera, mode: CameraMode, track_time: f32, blend: f32) -> Camera {
        if mode == CameraMode::Track { camera::follow_drone(track, &self.session, track_time, blend) } else { track }
    }

    fn readouts(&self, out: &mut Readouts) {
        let game = &self.session.game;
        let position = game.drone_position();
        out.extend([
            ("drone.score", f64::from(game.score)),
            ("drone.health", f64::from(game.health())),
            ("drone.game_over", f64::from(game.is_over())),
            ("drone.autopilot", f64::from(self.session.on_autopilot)),
            ("drone.shots_fired", f64::from(self.session.shots_fired)),
            ("drone.blasts", f64::from(self.session.blasts)),
            ("drone.x", f64::from(position.x)),
            ("drone.y", f64::from(position.y)),
            ("drone.z", f64::from(position.z)),
            ("drone.enemies", game.threats().len() as f64),
            ("drone.entities", f64::from(game.entities())),
            ("drone.escaped_balls", f64::from(game.escaped_balls)),
            ("drone.particles", self.world.particles.count() as f64),
            ("drone.objects_drawn", self.world.objects.drawn as f64),
            ("drone.objects", self.world.objects.all as f64),
        ]);
    }

    fn legends(&self) -> Vec<Legend> {
        Vec::from_iter(self.params.inspect.legend())
    }

    fn in_force(&self, out: &mut Settings) {
        out.insert("game.autopilot", Value::Bool(self.session.on_autopilot));
    }

    fn hud(&self, ui: &mut egui::Ui) {
        if self.params.hud {
            self.hud.show(ui, &self.session, self.world.objects, self.params.frame_time);
        }
    }
}
