//! The gallery is three demos in one building: a museum that is fast only because of what it does not draw, a hall of
//! collision detection, and a still life rendered in four ways.

mod collision;
mod definition;
mod museum;
mod params;
mod still_life;

use anyhow::Result;

use self::collision::{Hall, HallAssets};
use self::museum::world::ViewQuality;
use self::museum::world::draw_list::Selection;
use self::museum::world::placards::{self, Placard};
use self::museum::{Museum, MuseumAssets, Views};
use self::params::GalleryParams;
use self::still_life::{StillLife, StillLifeAssets};
use crate::framework::{Finished, Frame, Grade, Legend, Picture, Readouts, Reporter, Scene, Tick};
use crate::geometry::math::{Vec3, mix, vec3};
use crate::geometry::view::View;
use crate::gl::{Gpu, Pass, PassSpec, Target};
use crate::params::{Settings, Value};
use crate::render::bloom::Bloom;
use crate::render::occlusion::Occlusion;

pub use self::definition::define;

const EXPOSURE: f32 = 0.8;
const OCCLUSION: Occlusion = Occlusion { radius_m: 0.5, strength: 0.7 };
/// What shows outside the building.
const BACKGROUND: [f32; 4] = [0.01, 0.016, 0.035, 0.0];

pub struct Gallery {
    params: GalleryParams,
    museum: Museum,
    hall: Hall,
    still_life: StillLife,
    /// The frame's view, if the placards' lettering is left for `draw_sharp`.
    sharp_view: Option<View>,
    /// In the last frame.
    shows_xray: bool,
}

impl Scene for Gallery {
    type Params = GalleryParams;
    type Prepared = (MuseumAssets, HallAssets, StillLifeAssets);

    fn prepare(params: &GalleryParams, reporter: &Reporter) -> Result<Self::Prepared> {
        let museum = Museum::prepare(&params.museum);
        reporter.progress(0.6, "setting up the exhibits")?;
        let hall = Hall::prepare();
        reporter.progress(0.8, "hanging the pictures")?;
        Ok((museum, hall, StillLife::prepare()))
    }

    fn load(gpu: &Gpu, (museum, hall, still_life): Self::Prepared, params: &GalleryParams) -> Result<Self> {
        Ok(Self {
            params: params.clone(),
            museum: Museum::load(gpu, museum, &params.museum),
            hall: Hall::load(gpu, hall, &params.hall),
            still_life: StillLife::load(gpu, still_life, &params.still_life),
            sharp_view: None,
            shows_xray: false,
        })
    }

    fn configure(&mut self, gpu: &Gpu, params: &GalleryParams) -> Result<()> {
        self.params = params.clone();
        self.museum.configure(gpu, &params.museum);
        self.hall.configure(&params.hall);
        self.still_life.configure(&params.still_life);
        Ok(())
    }

    fn reset(&mut self, _: &Gpu) {
        self.museum.reset();
        self.hall.reset();
    }

    fn update(&mut self, tick: &Tick) {
        self.museum.follow(tick.camera);
        self.hall.update();
    }

    fn draw(&mut self, frame: &Frame) -> Picture<'_> {
        let views = self.prepare_frame(frame);
        let mirror = self.museum.draw_mirror(frame, &views, |pass, selection| {
            self.draw_rooms(pass, selection, ViewQuality::Reflection);
        });
        frame.gpu.pass(PassSpec::new("main", &views.target).view(&views.camera).clear(BACKGROUND), |pass| {
            let quality = ViewQuality::Full { mirror: mirror.as_ref(), sparks: self.hall.sparks() };
            self.draw_rooms(pass, self.museum.selection(), quality);
        });
        if let Some(view) = self.museum.draw_xray(frame, &views) {
            let amount = views.xray.amount;
            let picture = self.picture(view, frame.main_target(), amount);
            return picture.with_particles(move |pass| Museum::mark_insets(pass, amount));
        }
        let Self { museum, hall, still_life, .. } = &*self;
        let shows_hall = museum.shows(&views.steady, museum.selection(), &Hall::bounds());
        let picture = self.picture(views.camera, frame.main_target(), 0.0);
        let mut picture = Picture { occlusion: Some(OCCLUSION), is_complete: still_life.is_complete, ..picture };
        if shows_hall {
            picture = picture
                .with_motion(move |motion| hall.draw_motion(motion, &views.steady))
                .with_particles(move |pass| hall.draw_flares(pass));
        }
        picture.with_overlay(move |frame, picture| museum.render_shafts(frame.gpu, &views.camera, picture))
    }

    fn draw_sharp(&self, finished: &Finished) {
        if let Some(view) = &self.sharp_view {
            placards::draw_sharp(finished, view, &self.placards(view, self.museum.selection()));
        }
    }

    fn readouts(&self, out: &mut Readouts) {
        self.museum.readouts(out);
        self.hall.readouts(out);
        self.still_life.readouts(out);
    }

    fn legends(&self) -> Vec<Legend> {
        self.params.museum.lod.legend().into_iter().chain(self.hall.legends()).collect()
    }

    fn in_force(&self, out: &mut Settings) {
        out.insert("xray.enabled", Value::Bool(self.shows_xray));
    }

    fn hud(&self, ui: &mut egui::Ui) {
        self.museum.hud(ui);
    }

    fn panel(&mut self, ui: &mut egui::Ui, params: &mut GalleryParams) {
        let heading = |title: &str| egui::CollapsingHeader::new(title).default_open(true);
        self.museum.panel(ui);
        heading("Collision").show(ui, |ui| self.hall.panel(ui, &mut params.hall));
        heading("Four ways to make a picture").show(ui, |ui| self.still_life.panel(ui));
    }
}

impl Gallery {
    /// The CPU's share of a frame: culls the museum, and uploads what has changed in the two exhibits.
    fn prepare_frame(&mut self, frame: &Frame) -> Views {
        let views = self.museum.prepare_frame(frame);
        self.hall.prepare_frame(frame, &views.steady);
        self.still_life.prepare_frame(frame, &views.steady);
        self.shows_xray = views.xray.is_active();
        self.sharp_view = (frame.has_sharp_pass && !self.shows_xray).then(|| views.camera.unjittered());
        views
    }

    /// The exhibits are not in the museum's scene graph. They blend over its walls and floors, so they come after it.
    fn draw_rooms(&self, pass: &Pass, selection: &Selection, quality: ViewQuality) {
        let view = pass.view();
        self.museum.draw(pass, selection, quality);
        if self.museum.shows(view, selection, &StillLife::bounds()) {
            self.still_life.draw(pass, self.params.museum.shading.surface());
        }
        if self.museum.shows(view, selection, &Hall::bounds()) {
            self.hall.draw(pass, self.museum.collision_hall_cube(), self.params.museum.shading.surface());
        }
        let with_lettering = self.sharp_view.is_none() || view.is_mirrored();
        self.placards(view, selection).iter().for_each(|placard| placard.draw(pass, with_lettering));
    }

    /// Those of the exhibits that `view` shows.
    fn placards(&self, view: &View, selection: &Selection) -> Vec<Placard> {
        let salon = self.museum.shows(view, selection, &StillLife::bounds()).then(|| self.still_life.placards());
        let hall = self.museum.shows(view, selection, &Hall::bounds()).then(|| self.hall.placards());
        salon.into_iter().flatten().chain(hall.into_iter().flatten()).collect()
    }

    /// `xray` is 0 in the museum and 1 above it, where the glowing lines need more bloom.
    fn picture(&self, view: View, target: Target, xray: f32) -> Picture<'_> {
        let spread = (self.params.museum.shading.bloom * mix(1.0, 2.2, xray)).min(0.6);
        let bloom = Bloom { tight: Vec3::repeat(spread / 2.0), wide: Vec3::repeat(spread / 2.0), ..Bloom::NONE };
        let grade = Grade {
            picture_gain: 1.0 - spread,
            exposure: mix(EXPOSURE, 1.0, xray),
            vignette: 0.95,
            toe: 0.04,
            spill: Vec3::repeat(0.05),
            contrast: 0.12,
            lift: vec3(0.004, 0.012, 0.026),
            ..Grade::NEUTRAL
        };
        Picture { bloom: (spread > 0.0).then_some(bloom), grade, ..Picture::new(view, target) }
    }
}
