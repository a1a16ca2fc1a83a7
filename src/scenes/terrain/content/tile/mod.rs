//! One square of land, baked without GL: a mesh, texture maps, and where plants, boulders and houses stand.

pub mod cache;
mod horizon;
mod maps;
pub mod mesh;
pub mod scatter;
pub mod summary;
mod texels;
pub mod village;

use std::hash::{DefaultHasher, Hash, Hasher};

use half::f16;

use self::mesh::TileMesh;
use self::scatter::Prop;
use self::summary::Summary;
use self::texels::grid_from_fn;
use self::village::{Building, Plots};
use super::land::stream::Stream;
use super::land::{Land, Sample, Square};
use crate::geometry::grid::Grid;
use crate::render::quadtree::TileKey;

/// The smallest tiles cannot split when the eye comes close, so their meshes get this share of the tolerance.
const LEAF_TOLERANCE: f32 = 0.15;

/// Everything but its key that shapes a tile.
#[derive(Clone)]
pub struct BakeSettings {
    pub land: Land,
    /// They follow from the land, and wash their beds bare.
    pub streams: Vec<Stream>,
    /// Along a tile's side: a power of two.
    pub texels: usize,
    /// How far the mesh may stray from the samples, in texels.
    pub tolerance_texels: f32,
    pub snow_line_m: f32,
    pub tree_line_m: f32,
}

impl BakeSettings {
    pub fn digest(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        let numbers = [self.tolerance_texels, self.snow_line_m, self.tree_line_m].map(f32::to_bits);
        (&self.land, self.streams.len(), self.texels, numbers).hash(&mut hasher);
        hasher.finish()
    }

    /// The tile's samples with an apron of one all round, for central differences.
    fn apron(&self, key: TileKey) -> Square {
        let step_m = key.size_m() / self.texels as f64;
        Square { corner: key.corner().map(|c| c - step_m), step_m, count: self.texels + 3 }
    }

    /// The geometry alone. `parent` is `None` only for a root.
    pub fn bake_geometry(&self, key: TileKey, parent: Option<&TileGeometry>) -> TileGeometry {
        self.shape(key, &without_apron(&self.land.sample(&self.apron(key))), parent).0
    }

    /// A pure function of the settings and the key, since the parent is one too.
    pub fn bake(&self, key: TileKey, parent: Option<&TileGeometry>) -> Tile {
        let apron = self.apron(key);
        let samples = self.land.sample(&apron);
        let heights = without_apron(&samples);
        let (mut geometry, ground) = self.shape(key, &heights, parent);
        let (surface, material) = maps::surface_and_material(self, &samples, &apron);
        let plots = Plots::survey(&self.land, key);
        let scatterer =
            scatter::Scatterer { key, land: &self.land, ground: &ground, surface: &surface, material: &material };
        geometry.trees = scatterer.trees(parent.map(|parent| &parent.trees[..]), &plots);
        geometry.tufts = scatterer.tufts(parent.map(|parent| &parent.tufts[..]));
        geometry.boulders = scatterer.boulders(parent.map(|parent| &parent.boulders[..]));
        geometry.buildings = plots.buildings(&ground);
        // Only the water reads heights, and one texel can tell it that a tile is dry.
        let lowest_m = geometry.summary.range_m()[0];
        let height = if lowest_m < 0.0 { heights } else { Grid::filled(1, 1, lowest_m) }.map(f16::from_f32);
        let light = horizon::light_map(&self.land, key, self.texels / 2);
        Tile { geometry, maps: Maps { surface, material, light, height } }
    }

    fn shape(&self, key: TileKey, heights: &Grid<f32>, parent: Option<&TileGeometry>) -> (TileGeometry, mesh::Ground) {
        let step_m = key.size_m() / self.texels as f64;
        let tolerance_m = self.tolerance_texels * step_m as f32 * if key.level == 0 { LEAF_TOLERANCE } else { 1.0 };
        let (mesh, ground) = mesh::triangulate(key, heights, tolerance_m, parent.map(|parent| &parent.mesh));
        let centers = Square { corner: key.corner().map(|c| c + 0.5 * step_m), step_m, count: self.texels };
        let summary = Summary::measure(heights, &self.land.sample(&centers).map(|sample| sample.height_m), &ground);
        let [trees, tufts, boulders] = Default::default();
        (TileGeometry { mesh, summary, trees, tufts, boulders, buildings: Vec::new() }, ground)
    }
}

fn without_apron(samples: &Grid<Sample>) -> Grid<f32> {
    let side = samples.width - 2;
    grid_from_fn(side, |x, z| samples[[x + 1, z + 1]].height_m)
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tile {
    pub geometry: TileGeometry,
    pub maps: Maps,
}

/// The part of a tile that its children start from.
#[derive(Clone, Debug, PartialEq)]
pub struct TileGeometry {
    pub mesh: TileMesh,
    pub summary: Summary,
    pub trees: Vec<Prop>,
    pub tufts: Vec<Prop>,
    pub boulders: Vec<Prop>,
    pub buildings: Vec<Building>,
}

/// The outermost texels lie on the tile's border, so neighbours of one level agree there.
#[derive(Clone, Debug, PartialEq)]
pub struct Maps {
    /// The normal's X and Z, the rib value and the patch noise, each moved into 0..1.
    pub surface: Grid<[u8; 4]>,
    /// Soft weights of snow, rock, forest and sand. Grass is what remains.
    pub material: Grid<[u8; 4]>,
    /// The square roots of the eastern and western horizons, and the share of the sky that is open.
    pub light: Grid<[u8; 4]>,
    /// Tells the water how deep it is.
    pub height: Grid<f16>,
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::render::quadtree::ROOT_LEVEL;
    use crate::scenes::terrain::content::land::tests::LAND;

    pub const SETTINGS: BakeSettings = BakeSettings {
        land: LAND,
        streams: Vec::new(),
        texels: 32,
        tolerance_texels: 0.7,
        snow_line_m: 715.0,
        tree_line_m: 470.0,
    };

    /// The tiles over a wooded shore, from the root down to `level`.
    pub fn ancestry(level: u8) -> Vec<(TileKey, Tile)> {
        let mut tiles: Vec<(TileKey, Tile)> = Vec::new();
        for level in (level..=ROOT_LEVEL).rev() {
            let key = TileKey::containing(level, 33_400.0, -600.0);
            let tile = SETTINGS.bake(key, tiles.last().map(|(_, parent)| &parent.geometry));
            tiles.push((key, tile));
        }
        tiles
    }

    #[test]
    fn a_child_knows_its_parent() {
        let key = TileKey { level: 3, x: -5, z: 2 };
        assert!(key.children().iter().all(|child| child.parent() == Some(key)));
        assert_eq!(TileKey::containing(3, -257.0, 128.0), key);
    }
}
