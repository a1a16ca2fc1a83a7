//! What is built on the CPU or read from files: the height function, the tiles, textures and models.

pub mod elevation;
pub mod land;
pub mod models;
pub mod plants;
pub mod textures;
pub mod tile;
pub mod tile_workers;
pub mod waterfall;

use self::elevation::Elevation;
use self::land::heightmap::Inset;
use self::land::{Land, stream};
use self::tile::BakeSettings;
use crate::scenes::terrain::params::TerrainParams;

/// On real mountains the snow begins about this far above the fjords' snow line.
const ALPINE_LIFT_M: f32 = 2000.0;

/// How far the snow line and the tree line rise over a map. A plateau would otherwise be one field of snow.
fn climate_lift_m(inset: &Inset) -> f32 {
    let above_snow = |height_m: f32| (height_m - TerrainParams::default().snow_line_m).max(0.0);
    if inset.is_surveyed {
        above_snow(inset.low_m.midpoint(inset.high_m)).max(ALPINE_LIFT_M)
    } else {
        above_snow(inset.high_m)
    }
}

pub fn bake_settings(params: &TerrainParams, elevation: Option<&Elevation>) -> BakeSettings {
    let inset = elevation.map(|elevation| elevation.inset(&params.heightmap));
    let lift_m = inset.as_ref().map_or(0.0, climate_lift_m);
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
