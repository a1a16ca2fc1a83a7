//! Asks the quadtree for a view's tiles, and keeps the old land on screen while a changed one is baked.

use std::sync::Arc;

use anyhow::Result;

use super::lod::STRICTNESS_PER_TEXEL;
use super::store::TileStore;
use crate::geometry::camera::Camera;
use crate::geometry::frustum::Frustum;
use crate::geometry::math::DVec3;
use crate::geometry::view::View;
use crate::gl::Gpu;
use crate::platform::{BackgroundPool, files};
use crate::render::quadtree::{self, Query, Selection};
use crate::scenes::terrain::content::land::Land;
use crate::scenes::terrain::content::tile::BakeSettings;
use crate::scenes::terrain::content::tile::cache::TileCache;
use crate::scenes::terrain::content::tile_workers::TileWorkers;
use crate::scenes::terrain::params::{TerrainParams, TileParams};
use crate::scenes::terrain::sim::flight;

/// Without the quadtree every tile has this level: 4096 m.
const UNIFORM_LEVEL: u8 = 9;
/// The flight's first frame waits for tiles this strictly chosen, and finer ones follow.
const FIRST_FRAME_STRICTNESS: f32 = 70.0;
/// The previous land is kept for this many frames, for a divider that compares the two.
const FRAMES_TO_KEEP: u32 = 30;

/// A view for which tiles are wanted.
#[derive(Clone, Copy)]
pub struct Viewpoint {
    pub origin: DVec3,
    pub view: View,
    pub height_px: u32,
    /// Tiles outside this are not wanted.
    pub frustum: Frustum,
}

impl Viewpoint {
    pub fn new(origin: DVec3, view: View, height_px: u32) -> Self {
        Self { origin, view, height_px, frustum: view.frustum() }
    }

    /// Of a camera, about the floating origin.
    pub fn of_camera(camera: &Camera, size: [u32; 2], land: &Land, params: &TerrainParams) -> Self {
        let origin = if params.floating_origin { flight::origin_near(camera.eye) } else { DVec3::zeros() };
        Self::new(origin, flight::view(land, camera, origin, size, params.view_distance_m), size[1])
    }

    pub fn pixels_per_radian(&self) -> f32 {
        quadtree::pixels_per_radian(&self.view.clip_from_view, self.height_px)
    }

    pub fn query(&self, params: &TerrainParams, settings: &BakeSettings) -> Query {
        let lod = &params.lod;
        let [least, most] = STRICTNESS_PER_TEXEL.map(|limit| limit * settings.texels as f32);
        let mut eye = self.view.eye;
        // The mirror's tiles are as far from the real eye as the camera's, so that the two agree at the shore.
        eye.y = eye.y.abs();
        Query {
            origin: self.origin,
            eye,
            frustum: lod.culling.then_some(self.frustum),
            view_distance_m: params.view_distance_m,
            strictness: if lod.quadtree { (self.pixels_per_radian() / lod.error_px).clamp(least, most) } else { 1e12 },
            finest_level: if lod.quadtree { 0 } else { UNIFORM_LEVEL },
            morphing: lod.morph,
            whole_families: false,
        }
    }
}

/// What tells one [`TileSet`] from another.
#[derive(Clone, Copy, PartialEq)]
struct TileSetId {
    settings_digest: u64,
    cache_size_mb: Option<u32>,
}

impl TileSetId {
    fn new(settings: &BakeSettings, params: &TileParams) -> Self {
        Self {
            settings_digest: settings.digest(),
            cache_size_mb: (params.cache && files::HAS_CACHE).then_some(params.cache_size_mb),
        }
    }
}

/// The tiles of one land.
struct TileSet {
    id: TileSetId,
    store: TileStore,
}

impl TileSet {
    fn new(settings: &BakeSettings, params: &TileParams, pool: &Arc<BackgroundPool>) -> Self {
        let id = TileSetId::new(settings, params);
        let cache = id
            .cache_size_mb
            .map(|mb| TileCache::new(files::cache_folder().join("tiles"), u64::from(mb) << 20, settings));
        Self { id, store: TileStore::new(TileWorkers::new(settings.clone(), cache, pool.clone())) }
    }

    fn select(&mut self, gpu: &Gpu, params: &TerrainParams, viewpoint: &Viewpoint, wait: bool) -> Selection {
        let query = viewpoint.query(params, self.store.settings());
        if wait {
            self.store.select_and_wait(gpu, &query)
        } else {
            self.store.select_and_request(gpu, &Query { whole_families: true, ..query })
        }
    }
}

pub struct Streamer {
    pool: Arc<BackgroundPool>,
    shown: TileSet,
    /// The land that is being baked to replace `shown`, or the one that `shown` replaced.
    other: Option<TileSet>,
    frames_since_change: u32,
}

impl Streamer {
    pub fn new(settings: &BakeSettings, params: &TileParams) -> Result<Self> {
        let pool = Arc::new(BackgroundPool::new("tiles")?);
        Ok(Self { shown: TileSet::new(settings, params, &pool), other: None, pool, frames_since_change: 0 })
    }

    /// Whether no other land is on its way, and no tile is fading in.
    pub fn is_at_rest(&self) -> bool {
        self.frames_since_change > 0 && !self.shown.store.is_fading_in()
    }

    pub fn store(&self) -> &TileStore {
        &self.shown.store
    }

    /// Takes in the tiles that have arrived, and changes over to `settings` once it has all that `viewpoint` needs.
    pub fn begin_frame(
        &mut self,
        gpu: &Gpu,
        settings: &BakeSettings,
        params: &TerrainParams,
        viewpoint: &Viewpoint,
        wait: bool,
    ) {
        let id = TileSetId::new(settings, &params.tiles);
        self.shown.store.begin_frame(gpu);
        self.frames_since_change = self.frames_since_change.saturating_add(1);
        if self.shown.id != id {
            self.frames_since_change = 0;
            self.other.take_if(|other| other.id != id);
            let next = self.other.get_or_insert_with(|| TileSet::new(settings, &params.tiles, &self.pool));
            next.store.begin_frame(gpu);
            if wait || next.select(gpu, params, viewpoint, false).missing.is_empty() {
                std::mem::swap(&mut self.shown, next);
                self.frames_since_change = 1;
            }
        } else if self.frames_since_change > FRAMES_TO_KEEP {
            self.other = None;
        }
    }

    /// Bakes coarse tiles for `viewpoint` before it returns, so that a picture does not begin as a few giant triangles.
    pub fn wait_for_coarse(&mut self, gpu: &Gpu, params: &TerrainParams, viewpoint: &Viewpoint) {
        let store = &mut self.shown.store;
        let query = viewpoint.query(params, store.settings());
        let strictness = query.strictness.min(FIRST_FRAME_STRICTNESS);
        store.select_and_wait(gpu, &Query { strictness, whole_families: true, ..query });
    }

    /// With `wait` the answer is complete. Without, parents stand in for missing tiles, which are requested.
    pub fn select(&mut self, gpu: &Gpu, params: &TerrainParams, viewpoint: &Viewpoint, wait: bool) -> Selection {
        self.shown.select(gpu, params, viewpoint, wait)
    }
}
