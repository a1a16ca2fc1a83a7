//! Chooses the tiles for each pass of a frame, and bakes ahead of the flight.

use anyhow::Result;

use super::store::TileStore;
use super::streaming::{Streamer, Viewpoint};
use super::tree_shadows;
use crate::framework::{CameraMode, Frame, Readouts};
use crate::geometry::camera::Camera;
use crate::render::light::DirectionalLight;
use crate::render::planar_mirror::PlanarMirror;
use crate::render::quadtree::{SelectedTile, Selection};
use crate::scenes::terrain::content::tile::BakeSettings;
use crate::scenes::terrain::params::TerrainParams;
use crate::scenes::terrain::sim::flight::Flight;

/// Ripples blur the mirror, so its tiles are chosen as if it had this share of its pixels.
const MIRROR_SHARPNESS: f32 = 0.6;
/// Idle workers bake ahead for a smaller picture, which saves memory. The finest tiles morph in after the cut.
const LOOK_AHEAD_SCALE: f32 = 0.6;
/// A frame this early after a reset opens the scene. Later ones are a presenter's seeking, which must not wait.
const OPENING_S: f32 = 1.0;

/// The tiles of each pass.
pub struct FrameTiles {
    /// What they were chosen for. It is the frame's own view, unless the viewer or the tiles are frozen.
    pub viewpoint: Viewpoint,
    pub main: Vec<SelectedTile>,
    pub mirrored: Vec<SelectedTile>,
    /// Trees out of the picture cast their shadows into it.
    pub shadow_casters: Vec<SelectedTile>,
}

pub struct TileSelector {
    streamer: Streamer,
    /// The camera that tiles were last chosen for, which `lod.freeze` holds on to.
    pub camera: Option<Camera>,
    /// The last frame's, for the main pass.
    pub selection: Selection,
    /// The screen-space error that was allowed in it.
    error_bound_px: f32,
}

impl TileSelector {
    pub fn new(settings: &BakeSettings, params: &TerrainParams) -> Result<Self> {
        let streamer = Streamer::new(settings, &params.tiles)?;
        Ok(Self { streamer, camera: None, selection: Selection::default(), error_bound_px: 0.0 })
    }

    pub fn reset(&mut self) {
        self.camera = None;
    }

    pub fn store(&self) -> &TileStore {
        self.streamer.store()
    }

    pub fn select(
        &mut self,
        frame: &Frame,
        params: &TerrainParams,
        settings: &BakeSettings,
        flight: &Flight,
        mirror: Option<&PlanarMirror>,
        light: &DirectionalLight,
    ) -> FrameTiles {
        let wait = frame.audience.waits();
        let opening = self.camera.is_none() && frame.time < OPENING_S;
        let camera = match self.camera {
            _ if frame.is_outside() || frame.is_surveyed => frame.viewer(),
            Some(frozen) if params.lod.freeze => frozen,
            _ if params.lod.freeze || params.lod.from_track => flight.camera(frame, 0.0),
            _ => frame.camera,
        };
        let viewpoint = Viewpoint::of_camera(&camera, frame.size, &settings.land, params);
        self.streamer.begin_frame(frame.gpu, settings, params, &viewpoint, wait);
        if !wait && (opening || self.store().resident() == 0) {
            self.streamer.wait_for_coarse(frame.gpu, params, &viewpoint);
        }

        let mut select = |viewpoint: &Viewpoint| self.streamer.select(frame.gpu, params, viewpoint, wait);
        let main = select(&viewpoint);
        let mirrored = mirror.map_or_else(Vec::new, |mirror| select(&in_mirror(&viewpoint, mirror)).tiles);
        let on_track = || (frame.camera_mode == CameraMode::Track).then(|| flight.camera(frame, Frame::LOOK_AHEAD_S));
        if let Some(soon) = frame.placed_soon.or_else(on_track).filter(|_| !wait) {
            // Requests are served in turn, so these get only the room that the picture's own have left.
            select(&Viewpoint::of_camera(&soon, frame.scaled(LOOK_AHEAD_SCALE), &settings.land, params));
        }
        let shadow_casters = if params.shows_tree_shadows() {
            let frustum = tree_shadows::WIDE.light_view(&viewpoint.view, light).frustum();
            select(&Viewpoint { frustum, ..viewpoint }).tiles
        } else {
            Vec::new()
        };

        let strictness = viewpoint.query(params, settings).strictness;
        self.error_bound_px = if params.lod.quadtree { viewpoint.pixels_per_radian() / strictness } else { 0.0 };
        self.camera = Some(camera);
        self.selection = main;
        FrameTiles { viewpoint, main: self.selection.tiles.clone(), mirrored, shadow_casters }
    }

    /// Whether the last frame had every tile that it wanted, in its final shape.
    pub fn is_complete(&self) -> bool {
        self.selection.missing.is_empty() && self.streamer.is_at_rest()
    }

    pub fn readouts(&self, out: &mut Readouts) {
        let Selection { tiles, missing, nodes_visited } = &self.selection;
        let store = self.store();
        out.extend([
            ("terrain.tiles_drawn", tiles.len() as f64),
            ("terrain.tiles_morphing", tiles.iter().filter(|tile| tile.morph < 1.0).count() as f64),
            ("terrain.tiles_missing", missing.len() as f64),
            ("terrain.nodes_visited", *nodes_visited as f64),
            ("terrain.error_bound", self.error_bound_px.into()),
            ("terrain.tiles_resident", store.resident() as f64),
            ("terrain.tiles_baked", store.baked as f64),
            ("terrain.tiles_from_cache", store.read_from_cache as f64),
            ("terrain.tiles_through_cache", store.through_cache() as f64),
        ]);
    }
}

fn in_mirror(viewpoint: &Viewpoint, mirror: &PlanarMirror) -> Viewpoint {
    let view = viewpoint.view.padded(mirror.fill).mirrored(&mirror.plane);
    Viewpoint::new(viewpoint.origin, view, (MIRROR_SHARPNESS * mirror.size[1] as f32) as u32)
}
