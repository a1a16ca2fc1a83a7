//! One day over endless fjords. `docs/scenes/terrain.md` explains each technique.

mod checks;
mod content;
mod definition;
mod params;
mod sim;
mod ui;
mod world;

use std::sync::Arc;

use anyhow::Result;

use self::content::land::heightmap::HeightMap;
use self::content::textures::DetailImages;
use self::content::tile::BakeSettings;
use self::content::{bake_settings, open_heightmap};
pub use self::definition::define;
use self::params::TerrainParams;
use self::sim::flight::Flight;
use self::ui::titles::{TitleTime, Titles};
use self::ui::{chart, legend};
use self::world::assets::SharedAssets;
use self::world::selection::TileSelector;
use self::world::sky::{AtmosphereTables, Sky, SkyState, TABLE_STEPS};
use self::world::streaming::Viewpoint;
use self::world::{World, lens, mark_sea, sea_mirror, tree_shadows};
use crate::framework::{CameraMode, Frame, Legend, Picture, Readouts, Reporter, Scene};
use crate::geometry::camera::Camera;
use crate::gl::{Gpu, PassSpec};
use crate::params::{Settings, Value};

pub struct Terrain {
    params: TerrainParams,
    settings: BakeSettings,
    flight: Flight,
    selector: TileSelector,
    assets: SharedAssets,
    atmosphere: AtmosphereTables,
    titles: Titles,
    /// Of the last frame.
    title_time: TitleTime,
    hours: f32,
}

pub struct Prepared {
    heightmap: Option<Arc<HeightMap>>,
    images: DetailImages,
}

impl Scene for Terrain {
    type Params = TerrainParams;
    type Prepared = Prepared;

    fn prepare(params: &TerrainParams, reporter: &Reporter) -> Result<Prepared> {
        reporter.progress(0.0, "Reading the height map")?;
        let heightmap = open_heightmap(&params.heightmap.file)?;
        reporter.progress(0.2, "Baking rock, forest and cloud")?;
        Ok(Prepared { heightmap, images: DetailImages::bake() })
    }

    fn load(gpu: &Gpu, prepared: Prepared, params: &TerrainParams) -> Result<Self> {
        let settings = bake_settings(params, prepared.heightmap);
        let assets = SharedAssets::new(gpu, &prepared.images);
        assets.set_shading(params.shading);
        Ok(Self {
            params: params.clone(),
            flight: Flight::over(&settings.land),
            selector: TileSelector::new(&settings, params)?,
            settings,
            assets,
            atmosphere: AtmosphereTables::bake(gpu, TABLE_STEPS),
            titles: Titles::read()?,
            title_time: TitleTime::default(),
            hours: params.sky.hours,
        })
    }

    fn configure(&mut self, _: &Gpu, params: &TerrainParams) -> Result<()> {
        let heightmap = if params.heightmap.file == self.params.heightmap.file {
            self.settings.land.inset.as_ref().map(|inset| inset.map.clone())
        } else {
            open_heightmap(&params.heightmap.file)?
        };
        self.settings = bake_settings(params, heightmap);
        self.flight = Flight::over(&self.settings.land);
        self.assets.set_shading(params.shading);
        self.params = params.clone();
        Ok(())
    }

    fn reset(&mut self, _: &Gpu) {
        self.selector.reset();
        self.title_time = TitleTime::default();
    }

    fn direct(&self, camera: Camera, mode: CameraMode, track_time: f32, _: f32) -> Camera {
        self.flight.direct(camera, mode, track_time)
    }

    fn draw(&mut self, frame: &Frame) -> Picture<'_> {
        let gpu = frame.gpu;
        let params = &self.params;
        let Viewpoint { origin, view, .. } =
            Viewpoint::of_camera(&frame.camera, frame.size, &self.settings.land, params);
        let view = frame.jittered(view);
        let state = SkyState::new(frame, params, origin);
        let mirror = sea_mirror(frame, &params.water);
        let tiles = self.selector.select(frame, params, &self.settings, &self.flight, mirror.as_ref(), &state.day.key);
        self.title_time = TitleTime::of(frame, &params.post);
        self.hours = state.hours;

        let sky = Sky::render(gpu, &self.atmosphere, &self.assets.cloud, &params.sky, state);
        let mut world =
            World { params, assets: &self.assets, store: self.selector.store(), sky: &sky, origin, tree_shadows: None };
        let reflection = mirror.map(|mirror| mirror.render(gpu, &view, |pass| world.draw(pass, &tiles.mirrored, None)));
        world.tree_shadows = params.shows_tree_shadows().then(|| {
            let viewer = frame.frozen_view(origin).unwrap_or(view);
            tree_shadows::render(gpu, &viewer, &state.day.key, |pass| world.draw_depth(pass, &tiles.shadow_casters))
        });
        gpu.pass(PassSpec::new("main", &frame.main_target()).view(&view).clear([0.0; 4]), |pass| {
            world.draw(pass, &tiles.main, reflection.as_ref());
            if !frame.is_outside() && !frame.is_surveyed {
                world.draw_frustum(pass, &tiles.viewpoint);
            }
        });

        let assets = &self.assets;
        Picture {
            origin,
            is_complete: self.selector.is_complete(),
            bloom: lens::bloom(&params.post),
            grade: lens::grade(&params.post, self.titles.dimming(self.title_time), self.title_time.film),
            ..Picture::new(view, frame.main_target())
        }
        .with_motion(move |pass| mark_sea(pass, assets, params, view.eye))
        .with_overlay(move |frame, picture| lens::shafts_and_flare(frame.gpu, &params.post, &state.day, &view, picture))
    }

    fn legends(&self) -> Vec<Legend> {
        Vec::from_iter(legend::of(self.params.view, &self.selector.selection.tiles))
    }

    fn in_force(&self, out: &mut Settings) {
        out.insert("sky.time_of_day", Value::Float(self.hours));
    }

    fn hud(&self, ui: &mut egui::Ui) {
        self.titles.paint(ui, self.title_time);
    }

    fn panel(&mut self, ui: &mut egui::Ui, _: &mut TerrainParams) {
        if let Some(camera) = &self.selector.camera {
            chart::show(ui, camera, &self.selector.selection.tiles, self.params.view_distance_m);
        }
    }

    fn readouts(&self, out: &mut Readouts) {
        self.selector.readouts(out);
        out.insert("terrain.time_of_day", self.hours.into());
        if let Some(inset) = &self.settings.land.inset {
            out.insert("terrain.heightmap_min", inset.map.min.into());
            out.insert("terrain.heightmap_max", inset.map.max.into());
        }
    }
}
