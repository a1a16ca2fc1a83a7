//! A sports car, or the viewer's own, in a hall and in a tunnel. `docs/scenes/car.md` explains each technique.

mod checks;
mod content;
mod definition;
mod params;
mod sim;
mod ui;
mod world;

use anyhow::Result;

use self::content::hall::HallData;
use self::content::vehicle::VehicleData;
pub use self::definition::define;
use self::params::CarParams;
use self::sim::State;
use self::sim::banners::Banners;
use self::sim::drive::LAUNCH_S;
use self::ui::counter::Counter;
use self::ui::panel;
use self::world::cue::Cue;
use self::world::environment::Environment;
use self::world::flames::flames;
use self::world::lamps::Lamps;
use self::world::lighting::Lighting;
use self::world::lit::LitWorld;
use self::world::shadows::Shadows;
use self::world::vehicle::Vehicle;
use self::world::{World, bloom, image_depth, lens, tunnel};
use crate::framework::{Frame, Grade, Key, Picture, Readouts, Reporter, Scene, Snapshot, Tick};
use crate::geometry::math::{mix, vec3};
use crate::geometry::mesh::Mesh;
use crate::gl::Gpu;
use crate::params::{Settings, Value};
use crate::platform::jobs;
use crate::render::occlusion::Occlusion;
use crate::render::volume_light;

const NEAR_M: f32 = 0.1;
const FAR_M: f32 = 200.0;
/// The bake has the car's large hollows. This adds the small ones, and the cover's.
const OCCLUSION: Occlusion = Occlusion { radius_m: 0.25, strength: 0.7 };
const GRADE: Grade = Grade { vignette: 0.9, toe: 0.05, spill: vec3(0.0, 0.02, 0.008), ..Grade::NEUTRAL };

pub struct Car {
    params: CarParams,
    world: World,
    state: State,
    /// The banners as they hang at time zero.
    settled_banners: Banners,
    environment: Environment,
    shadows: Shadows,
    counter: Counter,
    reporter: Reporter,
}

pub struct Prepared {
    vehicle: VehicleData,
    hall: HallData,
    tunnel: Mesh,
    settled_banners: Banners,
    reporter: Reporter,
}

impl Scene for Car {
    type Params = CarParams;
    type Prepared = Prepared;

    fn prepare(params: &CarParams, reporter: &Reporter) -> Result<Prepared> {
        let (vehicle, (hall, settled_banners)) =
            jobs::join(|| VehicleData::new(&params.model, None, reporter), || (HallData::build(), Banners::settled()));
        let tunnel = content::tunnel::shell()?;
        Ok(Prepared { vehicle: vehicle?, hall: hall?, tunnel, settled_banners, reporter: reporter.clone() })
    }

    fn load(gpu: &Gpu, prepared: Prepared, params: &CarParams) -> Result<Self> {
        let Prepared { vehicle, hall, tunnel, settled_banners, reporter } = prepared;
        let mut vehicle = Vehicle::new(gpu, vehicle);
        vehicle.assign_roles(&params.model, &reporter);
        Ok(Self {
            params: params.clone(),
            state: State::new(&settled_banners, &vehicle.draped, params),
            world: World::new(gpu, vehicle, &hall, &tunnel, params),
            settled_banners,
            environment: Environment::new(gpu, 1, false),
            shadows: Shadows::default(),
            counter: Counter::default(),
            reporter,
        })
    }

    fn configure(&mut self, gpu: &Gpu, params: &CarParams) -> Result<()> {
        if params.model != self.params.model {
            self.change_model(gpu, params)?;
        }
        if params.mirror != self.params.mirror {
            self.world.move_mirror(gpu, params);
        }
        self.environment.invalidate();
        self.shadows.invalidate();
        self.params = params.clone();
        Ok(())
    }

    fn reset(&mut self, _: &Gpu) {
        self.state = State::new(&self.settled_banners, &self.world.vehicle.draped, &self.params);
        self.environment.invalidate();
    }

    fn update(&mut self, tick: &Tick) {
        if tick.pressed(Key::Space) {
            self.state.reset_silk(&self.settled_banners, &self.world.vehicle.draped, &self.params);
        }
        let scripted_pedal = if tick.scripted { tick.channel("brake") } else { 0.0 };
        let pedal = if tick.held(Key::B) { 1.0 } else { scripted_pedal };
        self.state.advance(&self.world.vehicle.hull, &self.params, pedal);
    }

    fn draw(&mut self, frame: &Frame) -> Picture<'_> {
        let view = frame.view(NEAR_M, FAR_M);
        let cue = Cue::new(frame, &self.params, &self.state, self.brake());
        let Self { params, world, .. } = self;
        let lamps = Lamps::new(cue, &world.vehicle.hull.bounds);
        world.props.upload(frame, params, &self.state, &world.vehicle.hull, &cue);
        if world.vehicle.loaded_model().is_none() {
            world.props.add_particles(flames(&cue, frame.time));
        }
        world.hall.paint_skyline(frame.gpu);
        let cover_moves = world.props.cover.is_present();
        self.counter.start(frame.gpu);

        let shadows = self.shadows.refresh(frame, &params.light, cover_moves, |pass| world.draw_casters(pass, params));
        let environment =
            self.environment.refresh(frame, params, &cue, |pass| world.draw_environment(pass, params, &lamps));
        let lighting = Lighting { params, shadows, environment, lamps };
        if cue.tunnel.is_some() {
            tunnel::render(frame, &view, world, &lighting);
        } else {
            world.mirrors.draw(frame.gpu, &frame.main_target(), &view, &LitWorld { world, lighting });
            image_depth::draw(frame.gpu, &frame.main_target(), &view, world);
        }
        let glow = bloom::render_glow(frame, &view, world, params, &cue);
        self.counter.stop(frame.gpu);

        let Self { params, world, .. } = &*self;
        let picture = Picture {
            occlusion: params.body.occlusion.then_some(OCCLUSION),
            depth_of_field: lens::depth_of_field(frame, &params.lens, &world.vehicle.hull.bounds),
            bloom: bloom::for_mode(params, glow.as_ref()),
            bloom_source: glow,
            grade: GRADE,
            ..Picture::new(view, frame.main_target())
        };
        let beams = lamps.beams(params.lamps.haze_per_m);
        picture
            .with_overlay(move |frame, picture| {
                volume_light::render(frame.gpu, "beams", &view, picture.depth(), params.lamps.haze_steps, &beams)
            })
            .with_motion(move |pass| world.draw_motion(pass, &cue))
            .with_particles(|pass| world.props.draw_unhidden_particles(pass, &world.vehicle.hull))
            .with_particle_gain(world::props::MARK_GAIN)
    }

    fn state(&mut self) -> Option<&mut dyn Snapshot> {
        Some(&mut self.state)
    }

    fn readouts(&self, out: &mut Readouts) {
        self.counter.report(out);
        out.insert("car.cube_faces_drawn", self.environment.faces_drawn.into());
        out.insert("car.brake", self.brake().into());
        let drive = self.state.drive.clone().unwrap_or_default();
        out.insert("car.speed", drive.drivetrain.speed_m_per_s.into());
        out.insert("car.engine_rpm", drive.drivetrain.engine_rpm.into());
        out.insert("car.gear", if drive.time_s < LAUNCH_S { 0.0 } else { drive.drivetrain.gear as f64 + 1.0 });
        out.insert("car.pitch", drive.body_offset_at(1.0).y.to_degrees().into());
        if let Some(loaded_model) = self.world.vehicle.loaded_model() {
            out.insert("car.model_triangles", loaded_model.model.triangle_count as f64);
            out.insert("car.model_wheels", loaded_model.wheels as f64);
            let sizes = loaded_model.model.size.iter().map(|&size| f64::from(size));
            out.extend(["car.model_size_x", "car.model_size_y", "car.model_size_z"].into_iter().zip(sizes));
        }
    }

    fn in_force(&self, out: &mut Settings) {
        out.insert("car.brake", Value::Float(self.brake()));
    }

    fn hud(&self, ui: &mut egui::Ui) {
        if self.params.counter {
            self.counter.paint(ui);
        }
    }

    fn panel(&mut self, ui: &mut egui::Ui, params: &mut CarParams) {
        panel::model(ui, self.world.vehicle.loaded_model(), &mut params.model);
        ui.separator();
        ui.strong("Triangles per pass");
        self.counter.show(ui);
    }
}

impl Car {
    /// 0 to 1.
    fn brake(&self) -> f32 {
        mix(self.params.body.brake, 1.0, self.state.pedal)
    }

    /// A file that cannot be loaded leaves the present car where it is. A new shape gets a new cover, and is unveiled.
    fn change_model(&mut self, gpu: &Gpu, params: &CarParams) -> Result<()> {
        let (old, new) = (&self.params.model, &params.model);
        let loaded_model = self.world.vehicle.loaded_model();
        if !old.has_shape_of(new) {
            let loaded = loaded_model.filter(|_| old.path == new.path).map(|loaded_model| loaded_model.model.clone());
            let is_new = loaded.is_none();
            self.world.vehicle = Vehicle::new(gpu, VehicleData::new(new, loaded, &self.reporter)?);
            if is_new || self.state.cover.positions().is_some() {
                self.state.reset_silk(&self.settled_banners, &self.world.vehicle.draped, params);
            }
        }
        self.world.vehicle.assign_roles(new, &self.reporter);
        Ok(())
    }
}
