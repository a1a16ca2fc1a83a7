//! What is built on the CPU or read from files: the height function, the tiles, textures and models.

pub mod land;
pub mod models;
pub mod plants;
pub mod textures;
pub mod tile;
pub mod tile_workers;
pub mod waterfall;

use std::io::BufReader;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};

use self::land::heightmap::{HeightMap, Inset};
use self::land::{Land, stream};
use self::tile::BakeSettings;
use crate::platform::files;
use crate::scenes::terrain::params::{HeightMapParams, TerrainParams};

/// An empty path means no height map.
pub fn open_heightmap(path: &Path) -> Result<Option<Arc<HeightMap>>> {
    if path.as_os_str().is_empty() {
        return Ok(None);
    }
    let mut reader = image::ImageReader::new(BufReader::new(files::open_ordinary(path)?));
    // The content decides the format. Only TGA, which has no signature, needs its name.
    if let Ok(format @ image::ImageFormat::Tga) = image::ImageFormat::from_path(path) {
        reader.set_format(format);
    }
    let map = HeightMap::decode(reader).with_context(|| format!("cannot use {} as a height map", path.display()))?;
    Ok(Some(Arc::new(map)))
}

pub fn bake_settings(params: &TerrainParams, heightmap: Option<Arc<HeightMap>>) -> BakeSettings {
    let HeightMapParams { width_m, low_m, high_m, relief, .. } = params.heightmap;
    let inset = heightmap.map(|map| Inset { map, width_m, low_m, high_m, relief });
    // A plateau would otherwise be one field of snow.
    let lift_m = inset.as_ref().map_or(0.0, |_| (high_m - TerrainParams::default().snow_line_m).max(0.0));
    let land = Land { seed: params.seed, erosion: params.erosion, inset };
    BakeSettings {
        streams: if params.life.waterfalls { stream::streams(&land) } else { Vec::new() },
        land,
        texels: params.tiles.texels.count(),
        tolerance_texels: params.tiles.tolerance_texels,
        snow_line_m: params.snow_line_m + lift_m,
        tree_line_m: params.tree_line_m + lift_m,
    }
}
