//! What `bench` times.

use web_time::Instant;

use crate::framework::Kernel;
use crate::render::quadtree::{ROOT_LEVEL, TileKey};
use crate::scenes::terrain::content::bake_settings;
use crate::scenes::terrain::content::tile::Tile;
use crate::scenes::terrain::content::tile::cache::TileCache;
use crate::scenes::terrain::params::TerrainParams;

/// One tile of each level under the sunrise: baked, against read from a warm cache.
pub fn tile_cache() -> Option<Kernel> {
    let folder = tempfile::tempdir().ok()?;
    let settings = bake_settings(&TerrainParams::default(), None);
    let cache = TileCache::new(folder.path().to_owned(), u64::MAX / 2, &settings);
    let mut tiles: Vec<(TileKey, Tile)> = Vec::new();
    let start = Instant::now();
    for key in (4..=ROOT_LEVEL).rev().map(|level| TileKey::containing(level, 33_400.0, -600.0)) {
        tiles.push((key, settings.bake(key, tiles.last().map(|(_, parent)| &parent.geometry))));
    }
    let baseline_ms = 1e3 * start.elapsed().as_secs_f64();
    tiles.iter().for_each(|(key, tile)| cache.write(*key, tile));
    let start = Instant::now();
    tiles.iter().try_for_each(|(key, _)| cache.read(*key).map(drop))?;
    Some(Kernel { name: "terrain.tile_cache".to_owned(), baseline_ms, tuned_ms: 1e3 * start.elapsed().as_secs_f64() })
}
