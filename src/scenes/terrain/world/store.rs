//! The tiles that are on the GPU: filled as views ask for them, and emptied of those unused the longest.

use std::cell::Cell;
use std::collections::HashMap;
use std::sync::Arc;

use super::lod::LandTile;
use crate::gl::{Buffer, Format, Gpu, GpuMesh, Primitive, Sampling, Shape, Texture, shared_constants};
use crate::render::quadtree::{Query, ROOT_LEVEL, Selection, TileKey};
use crate::scenes::terrain::content::tile::scatter::Prop;
use crate::scenes::terrain::content::tile::{BakeSettings, Tile, TileGeometry};
use crate::scenes::terrain::content::tile_workers::{LoadedTile, TileRequest, TileWorkers};

shared_constants! { "terrain/constants.glsl" => PROPS_PER_ROW: usize }

/// Tiles kept beyond those that the last frame used, for a camera that turns back.
const SPARE_TILES: usize = 96;
/// Few enough that uploads do not show in the frame time.
const UPLOADS_PER_FRAME: usize = 6;
/// A tile that arrives late grows out of its parent over this many frames.
const FRAMES_TO_FADE_IN: f32 = 10.0;

pub struct GpuTile {
    pub geometry: Arc<TileGeometry>,
    pub mesh: GpuMesh,
    pub surface: Texture,
    pub material: Texture,
    pub light: Texture,
    pub height: Texture,
    pub trees: Option<Texture>,
    pub tufts: Option<Texture>,
    pub boulders: Option<Texture>,
    /// With their number.
    pub lamps: Option<(Texture, usize)>,
    /// `None` if the frame waited for it.
    arrived_in_frame: Option<u64>,
    used_in_frame: Cell<u64>,
}

impl GpuTile {
    fn new(gpu: &Gpu, key: TileKey, Tile { geometry, maps }: Tile, arrived_in_frame: Option<u64>, frame: u64) -> Self {
        let bytes = |name, grid| Texture::from_grid(gpu, name, grid, Format::Rgba8, Sampling::LINEAR);
        let lamps = Vec::from_iter(geometry.buildings.iter().filter_map(|building| building.lamp(key.size_m() as f32)));
        Self {
            mesh: GpuMesh::over(gpu, Primitive::Triangles, &Buffer::new(gpu, &geometry.mesh.vertices), &[2, 2])
                .indexed(&geometry.mesh.indices),
            surface: bytes("tile-surface", &maps.surface),
            material: bytes("tile-material", &maps.material),
            light: bytes("tile-light", &maps.light),
            height: Texture::from_grid(gpu, "tile-height", &maps.height, Format::R16F, Sampling::LINEAR),
            trees: prop_table(gpu, &geometry.trees),
            tufts: prop_table(gpu, &geometry.tufts),
            boulders: prop_table(gpu, &geometry.boulders),
            lamps: prop_table(gpu, &lamps).map(|table| (table, lamps.len())),
            geometry: Arc::new(geometry),
            arrived_in_frame,
            used_in_frame: Cell::new(frame),
        }
    }

    /// Whether the water shows anywhere on the tile, at any stage of its morph.
    pub fn has_water(&self) -> bool {
        self.geometry.summary.range_m()[0] < 0.0
    }
}

/// Vertex shaders look their prop up in a texture: instancing is slow on software drivers for one triangle each.
fn prop_table(gpu: &Gpu, props: &[Prop]) -> Option<Texture> {
    let rows = props.len().div_ceil(PROPS_PER_ROW);
    let mut padded = props.to_vec();
    padded.resize(rows * PROPS_PER_ROW, *props.first()?);
    let shape = Shape::Flat([2 * PROPS_PER_ROW as u32, rows as u32]);
    let table = Texture::new(gpu, "tile-props", shape, Format::Rgba32F, Sampling::NEAREST);
    table.upload(&padded);
    Some(table)
}

pub struct TileStore {
    workers: TileWorkers,
    tiles: HashMap<TileKey, GpuTile>,
    frame: u64,
    pub baked: usize,
    pub read_from_cache: usize,
}

impl TileStore {
    pub fn new(workers: TileWorkers) -> Self {
        Self { workers, tiles: HashMap::new(), frame: 0, baked: 0, read_from_cache: 0 }
    }

    pub fn settings(&self) -> &BakeSettings {
        self.workers.settings()
    }

    pub fn is_fading_in(&self) -> bool {
        let is_new = |arrived: u64| ((self.frame - arrived) as f32) < FRAMES_TO_FADE_IN;
        self.tiles
            .values()
            .any(|tile| tile.used_in_frame.get() == self.frame && tile.arrived_in_frame.is_some_and(is_new))
    }

    pub fn resident(&self) -> usize {
        self.tiles.len()
    }

    /// How many tiles were read from the disk cache or written to it.
    pub fn through_cache(&self) -> usize {
        if self.workers.has_cache() { self.baked + self.read_from_cache } else { 0 }
    }

    /// A tile that this frame has selected, and its parent. A root is its own parent.
    pub fn with_parent(&self, key: TileKey) -> (&GpuTile, &GpuTile) {
        (&self.tiles[&key], &self.tiles[&key.parent().unwrap_or(key)])
    }

    /// Frees old tiles and uploads a few that have arrived.
    pub fn begin_frame(&mut self, gpu: &Gpu) {
        let idle = self.tiles.iter().map(|(&key, tile)| (tile.used_in_frame.get(), key));
        let mut idle: Vec<_> = idle.filter(|&(frame, _)| frame < self.frame).collect();
        // Keys sort by level, so a tile goes before its parent.
        idle.sort_unstable();
        for (_, key) in &idle[..idle.len().saturating_sub(SPARE_TILES)] {
            self.tiles.remove(key);
        }
        self.frame += 1;
        for _ in 0..UPLOADS_PER_FRAME {
            let Some(loaded) = self.workers.try_receive() else { break };
            self.upload(gpu, loaded, Some(self.frame));
        }
    }

    /// Bakes whatever the view lacks before it answers.
    pub fn select_and_wait(&mut self, gpu: &Gpu, query: &Query) -> Selection {
        loop {
            let selection = query.select(&mut |key| self.find(key).map(|tile| LandTile { fade_in: 1.0, ..tile }));
            if selection.missing.is_empty() {
                return selection;
            }
            self.load_now(gpu, &selection.missing);
        }
    }

    /// Answers with the tiles that are there, and requests the rest. Only a root has no parent to stand in for it.
    pub fn select_and_request(&mut self, gpu: &Gpu, query: &Query) -> Selection {
        let mut selection = query.select(&mut |key| self.find(key));
        let roots: Vec<_> = selection.missing.iter().copied().filter(|key| key.level == ROOT_LEVEL).collect();
        if !roots.is_empty() {
            self.load_now(gpu, &roots);
            selection = query.select(&mut |key| self.find(key));
        }
        let tiles = &self.tiles;
        self.workers.request(selection.missing.iter().map(|&key| request(tiles, key)));
        selection
    }

    fn find(&self, key: TileKey) -> Option<LandTile<'_>> {
        let tile = self.tiles.get(&key)?;
        tile.used_in_frame.set(self.frame);
        let fade_in = tile.arrived_in_frame.map_or(1.0, |frame| (self.frame - frame) as f32 / FRAMES_TO_FADE_IN);
        Some(LandTile { key, summary: &tile.geometry.summary, settings: self.settings(), fade_in: fade_in.min(1.0) })
    }

    fn load_now(&mut self, gpu: &Gpu, keys: &[TileKey]) {
        for loaded in self.workers.load_now(keys.iter().map(|&key| request(&self.tiles, key)).collect()) {
            self.upload(gpu, loaded, None);
        }
    }

    fn upload(&mut self, gpu: &Gpu, LoadedTile { key, tile, from_cache }: LoadedTile, arrived_in_frame: Option<u64>) {
        if from_cache {
            self.read_from_cache += 1;
        } else {
            self.baked += 1;
        }
        self.tiles.entry(key).or_insert_with(|| GpuTile::new(gpu, key, tile, arrived_in_frame, self.frame));
    }
}

/// The tree asks for a tile only after it has found the parent.
fn request(tiles: &HashMap<TileKey, GpuTile>, key: TileKey) -> TileRequest {
    TileRequest { key, parent: key.parent().map(|parent| tiles[&parent].geometry.clone()) }
}
