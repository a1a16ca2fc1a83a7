//! The gallery: a museum that runs fast only because of what it does not draw.

mod bake;
mod checks;
mod collision;
mod culling;
mod definition;
mod exhibits;
mod models;
mod museum;
mod params;
mod placards;
mod render;
mod sculptures;
mod still_life;
mod tally;
mod xray;

use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;

use self::culling::lod::Ruler;
use self::culling::{Culled, Culler, Rules, Test};
pub use self::definition::define;
use self::exhibits::{ExhibitAssets, Exhibits};
use self::models::{Catalogue, Shape};
use self::museum::Museum;
use self::params::GalleryParams;
use self::render::meshes::{DrawList, Listing};
use self::render::textures::Bakes;
use self::render::{Finish, Renderer};
use self::sculptures::Sculpture;
use self::tally::Tally;
use self::xray::legend::{self, Legend};
use self::xray::{Diagnosis, Xray};
use crate::geometry::bounds::Plane;
use crate::geometry::camera::Camera;
use crate::geometry::math::{Vec3, mix, translation, vec2, vec3};
use crate::geometry::view::View;
use crate::gl::{Filter, Gpu, Pass, PassSpec, Target, TargetSpec, Texture};
use crate::render::bloom::{Bloom, blur};
use crate::render::reflection::Mirror;
use crate::scene::{CameraMode, Frame, Grade, Readouts, Reporter, Scene, Tick};

const NEAR_M: f32 = 0.1;
const FAR_M: f32 = 600.0;
const FLOOR: Plane = Plane { normal: vec3(0.0, 1.0, 0.0), offset: 0.0 };
/// What shows outside the building.
const OUTSIDE: [f32; 4] = [0.01, 0.016, 0.035, 0.0];
const EXPOSURE: f32 = 0.8;
/// The viewer's picture in the x-ray is drawn at this share of the frame, a little larger than its inset.
const INSET_SCALE: f32 = 0.32;

/// Where the viewer stands until it has been anywhere else: before the sculpture hall, with three ways to see through.
fn first_viewer() -> Camera {
    Camera::new(vec3(48.05, 1.6, 17.3), vec3(48.05, 1.6, 27.0), 71.5)
}

pub struct Gallery {
    params: GalleryParams,
    culler: Culler,
    renderer: Renderer,
    exhibits: Exhibits,
    xray: Xray,
    /// The camera for which things are culled: the last one before `xray.freeze` was set.
    viewer: Camera,
    tally: Tally,
    legend: Option<Legend>,
}

impl Gallery {
    /// Culls for `view`, and picks levels of detail `coarseness` coarser than the parameters ask for.
    fn list(&self, view: &View, ruler: Ruler, coarseness: u32) -> (Culled, DrawList, f64) {
        let (museum, rules) = (&self.culler.museum, self.params.rules());
        let rules = Rules { detail_area_px: rules.detail_area_px * 4_f32.powi(coarseness as i32), ..rules };
        let culled = self.culler.cull(view, &rules, &ruler);
        let start = Instant::now();
        let (lod, budget) =
            (self.params.lod_rules().coarser(coarseness as usize), u64::from(self.params.budget) * 1_000_000);
        let listing = Listing { ruler, lod, detail_area_px: rules.detail_area_px, budget };
        let list =
            DrawList::new(museum, culled.drawn(), &listing, |_, object| Some(museum.plan.rooms[object.room].silk));
        (culled, list, start.elapsed().as_secs_f64() * 1e3)
    }

    fn draw_world(&self, pass: &Pass, culled: &Culled, list: &DrawList, finish: Finish) {
        self.renderer.draw(pass, &self.culler.museum, list, &self.params, finish);
        self.exhibits.draw(pass, &self.culler.museum, culled, self.renderer.night_reflection());
    }

    /// The floor's reflection, which has a portal walk of its own. Polish streaks it towards the viewer.
    fn draw_mirror(&self, gpu: &Gpu, size: [u32; 2], camera: &View, viewer: &View, ruler: Ruler) -> Texture {
        let look = &self.params.look;
        let (culled, list, _) = self.list(&viewer.mirrored(&FLOOR), ruler, look.mirror_coarseness);
        let size = size.map(|pixels| ((pixels as f32 * look.mirror_scale) as u32).max(1));
        let mirror = Mirror { name: "mirror", plane: FLOOR, size, fill: 1.0, filter: Filter::Linear };
        let sharp = mirror.render(gpu, camera, |pass| self.draw_world(pass, &culled, &list, Finish::Plain));
        blur(gpu, "mirror-blur", "mirror-blurred", &sharp.texture, vec2(0.0012, 0.0034))
    }

    /// The museum from `camera`, with only what `viewer` can see in it.
    fn draw_museum(&mut self, frame: &Frame, target: &Target, camera: &View, viewer: &View) {
        let (gpu, ruler) = (frame.gpu, Ruler::new(viewer, frame.size[1]));
        let (culled, list, listing_ms) = self.list(viewer, ruler, 0);
        self.exhibits.stage(frame, camera);
        self.renderer.sparks = self.exhibits.hall.lights();
        let has_mirror = self.params.look.mirror && camera.eye.y > 0.0 && viewer.eye.y > 0.0;
        let mirror = has_mirror.then(|| self.draw_mirror(gpu, target.size(), camera, viewer, ruler));
        gpu.pass(PassSpec::new("main", target).view(camera).clear(OUTSIDE), |pass| {
            self.draw_world(pass, &culled, &list, Finish::Full { mirror: mirror.as_ref() });
        });
        self.renderer.show_occluders(&culled);
        self.tally =
            Tally { culled, list, listing_ms, back_faces_from: self.params.culls_back_faces().then_some(viewer.eye) };
    }

    /// The plan from above, with the viewer's own picture and the levels of detail as insets.
    fn draw_xray(&mut self, frame: &Frame, viewer: &View, amount: f32, channel: impl Fn(&str) -> Option<f32>) {
        let (gpu, main, inset) = (frame.gpu, frame.main_target(), legend::viewer_inset(amount));
        let picture = gpu.target(
            "viewer",
            TargetSpec::hdr(frame.scaled(if inset[2] > INSET_SCALE { 1.0 } else { INSET_SCALE })).with_depth(),
        );
        self.draw_museum(frame, &picture, viewer, viewer);

        let camera = xray::lifted(frame.camera, amount, channel("orbit").unwrap_or(0.0));
        let view = camera.view(frame.size, (0.05 * camera.eye.y as f32).clamp(NEAR_M, 5.0), 2.0 * FAR_M);
        let (museum, meshes, culled) = (&self.culler.museum, &self.renderer.meshes, &self.tally.culled);
        let revealed = channel("tests").unwrap_or(Test::ALL.len() as f32);
        let diagnosis = Diagnosis { museum, culled, viewer, focus: camera.target.cast(), revealed };
        gpu.pass(PassSpec::new("x-ray", &main).view(&view).clear(xray::GROUND), |pass| {
            self.xray.draw(pass, meshes, &diagnosis)
        });

        let pixels = |shares: [f32; 4]| std::array::from_fn(|i| (shares[i] * frame.size[i % 2] as f32).round() as i32);
        Xray::draw_inset(gpu, &main, pixels(inset), &picture);
        if legend::is_legible(amount) {
            self.xray.draw_levels(gpu, &main, pixels(legend::LEVELS_INSET));
            let landmarks = Xray::landmarks(&diagnosis, self.params.xray.freeze || channel("xray").is_some());
            self.legend = Some(Legend {
                amount,
                revealed,
                exhibits: std::array::from_fn(|i| {
                    culled.outcomes.get(i).map_or(culled.kept, |test| test.removed).exhibits
                }),
                level_triangles: museum.catalogue.0[museum.catalogue.index_of(Shape::Sculpture(Sculpture::Trefoil))]
                    .triangles,
                labels: landmarks.into_iter().filter_map(|(name, point)| Some((name, view.project(point)?))).collect(),
            });
        }
    }

    fn follow(&mut self, camera: Camera) {
        if !self.params.xray.freeze {
            self.viewer = camera;
        }
    }
}

impl Scene for Gallery {
    type Params = GalleryParams;
    type Prepared = (Culler, Bakes, ExhibitAssets);

    fn prepare(params: &GalleryParams, _: &Reporter) -> Result<Self::Prepared> {
        let museum = Museum::new(Arc::new(Catalogue::build()), params.rooms as usize);
        let bakes = Bakes::new(&museum);
        Ok((Culler::new(museum), bakes, Exhibits::prepare()))
    }

    fn load(gpu: &Gpu, (culler, bakes, exhibits): Self::Prepared, params: &GalleryParams) -> Result<Self> {
        let mut renderer = Renderer::new(gpu, &culler.museum, &bakes);
        renderer.refresh(gpu, &culler, params);
        let xray = Xray::new(gpu, &culler.museum, &renderer.meshes);
        Ok(Self {
            params: params.clone(),
            culler,
            renderer,
            exhibits: Exhibits::load(gpu, exhibits, params),
            xray,
            viewer: first_viewer(),
            tally: Tally::default(),
            legend: None,
        })
    }

    fn configure(&mut self, gpu: &Gpu, params: &GalleryParams) -> Result<()> {
        if params.rooms != self.params.rooms {
            self.culler = Culler::new(Museum::new(self.culler.museum.catalogue.clone(), params.rooms as usize));
            self.tally = Tally::default();
        }
        self.params = params.clone();
        self.renderer.refresh(gpu, &self.culler, params);
        self.exhibits.configure(params);
        Ok(())
    }

    fn reset(&mut self, _: &Gpu) {
        self.viewer = first_viewer();
        self.exhibits.hall.reset();
    }

    fn update(&mut self, tick: &Tick) {
        self.follow(tick.camera);
        self.exhibits.hall.update();
    }

    fn draw(&mut self, frame: &Frame) -> Grade {
        self.follow(frame.camera);
        self.legend = None;
        let on_track = frame.camera_mode == CameraMode::Track;
        // The lens shifts upwards instead of the camera tilting, so that columns stay upright.
        let shifted = |view: View, shift: f32| View {
            clip_from_view: translation(Vec3::y() * -shift) * view.clip_from_view,
            ..view
        };
        let camera = shifted(frame.view(NEAR_M, FAR_M), if on_track { frame.channel("shift") } else { 0.0 });
        let viewer = if self.params.xray.freeze { self.viewer.view(frame.size, NEAR_M, FAR_M) } else { camera };

        let scripted = on_track && self.params.xray.on_track && !self.params.xray.enabled;
        let channel = |name: &str| scripted.then(|| frame.channel(name));
        let amount = channel("xray").unwrap_or(f32::from(self.params.xray.enabled));
        if amount > 0.0 {
            self.draw_xray(frame, &viewer, amount, channel);
        } else {
            self.draw_museum(frame, &frame.main_target(), &camera, &viewer);
        }

        let picture = frame.resolve();
        let spread = (self.params.look.bloom * mix(1.0, 2.2, amount)).min(0.6);
        let bloom = Bloom { tight: Vec3::repeat(spread / 2.0), wide: Vec3::repeat(spread / 2.0), ..Bloom::default() };
        Grade {
            glow: (spread > 0.0).then(|| bloom.apply(frame.gpu, picture.color()).color().clone()),
            picture_gain: 1.0 - spread,
            exposure: mix(EXPOSURE, 1.0, amount),
            vignette: 0.95,
            toe: 0.045,
            spill: Vec3::repeat(0.05),
            lift: vec3(0.004, 0.012, 0.026),
            ..Grade::new(picture)
        }
    }

    fn readouts(&self, out: &mut Readouts) {
        self.tally.readouts(&self.culler.museum, out);
        self.exhibits.readouts(out);
    }

    fn hud(&self, ui: &mut egui::Ui) {
        if let Some(legend) = &self.legend {
            legend.paint(ui);
        }
    }

    fn panel(&mut self, ui: &mut egui::Ui, params: &mut GalleryParams) {
        self.tally.panel(&self.culler.museum, ui);
        self.exhibits.panel(ui, params);
    }
}
