//! Villages. The land is cut into square plots, and the height function alone decides what stands on each, so every
//! tile agrees on it. Buildings face downhill, which on a shore is the water.

use bytemuck::{Pod, Zeroable};

use super::mesh::Ground;
use super::scatter::{Prop, at};
use crate::geometry::grid::Grid;
use crate::geometry::math::{Vec2, Vec3, mix, smoothstep, vec2};
use crate::geometry::noise::random;
use crate::gl::shared_constants;
use crate::render::quadtree::TileKey;
use crate::scenes::terrain::content::land::{Land, Square};

shared_constants! { "terrain/constants.glsl" => LANTERN: Vec3 }

/// Larger tiles have no villages.
pub const LARGEST_TILE_M: f64 = 2048.0;
const PLOT_M: f64 = 20.0;
/// How far a building may stand from its plot's middle, and turn from facing downhill.
const JITTER_M: f32 = 3.0;
const JITTER_RAD: f32 = 0.25;
/// Villages are the forest's patches, drawn this many times as large.
const PATCH_SCALE: f64 = 3.0;
const STEEPEST_SLOPE: f32 = 0.5;
const HIGHEST_M: f32 = 48.0;
const SALT: u32 = 200;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    House,
    Cottage,
    Church,
    Boathouse,
    MooredBoat,
}

/// The names of the kinds in `assets/terrain/models.toml`.
pub const MODELS: [&str; 5] = ["house", "cottage", "church", "boathouse", "moored_boat"];

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Building {
    pub uv: [f32; 2],
    pub foot_m: f32,
    pub parent_foot_m: f32,
    /// About Y, from facing +Z.
    pub turn_rad: f32,
    /// Uniform in 0..1: picks the paint, and which windows are lit.
    pub variety: f32,
    /// An index into [`MODELS`].
    pub kind: u32,
}

impl Building {
    /// The lantern at its door, in a tile of `size_m`.
    pub fn lamp(&self, size_m: f32) -> Option<Prop> {
        let (sin, cos) = self.turn_rad.sin_cos();
        let offset_m = vec2(cos * LANTERN.x + sin * LANTERN.z, cos * LANTERN.z - sin * LANTERN.x);
        let brightness = mix(0.4, 1.0, (7.0 * self.variety).fract());
        (self.kind != Kind::MooredBoat as u32).then_some(Prop {
            uv: (Vec2::from(self.uv) + offset_m / size_m).into(),
            foot_m: self.foot_m,
            parent_foot_m: self.parent_foot_m,
            size: brightness,
            parent_size: brightness,
            rank: 0.0,
            variety: self.variety,
        })
    }
}

#[derive(Clone, Copy)]
struct Plot {
    kind: Kind,
    place_m: [f64; 2],
    turn_rad: f32,
    variety: f32,
}

/// The plots that touch a tile.
pub struct Plots {
    key: TileKey,
    first: [i64; 2],
    plots: Grid<Option<Plot>>,
}

impl Plots {
    pub fn survey(land: &Land, key: TileKey) -> Self {
        let first = key.corner().map(|metres| (metres / PLOT_M).floor() as i64);
        if key.size_m() > LARGEST_TILE_M {
            return Self { key, first, plots: Grid::filled(0, 0, None) };
        }
        let count = (key.size_m() / PLOT_M).ceil() as usize + 1;
        let middle_m = |index: i64| (index as f64 + 0.5) * PLOT_M;
        // One more plot all round gives the slopes.
        let apron = Square { corner: first.map(|index| middle_m(index - 1)), step_m: PLOT_M, count: count + 2 };
        let heights = land.sample(&apron).map(|sample| sample.height_m);
        let corner = first.map(|index| middle_m(index) / PATCH_SCALE);
        let patches = land.patches(&Square { corner, step_m: PLOT_M / PATCH_SCALE, count });
        let plot = |index: usize| {
            let (x, z) = (index % count, index / count);
            let cell = [first[0] + x as i64, first[1] + z as i64];
            let draw = |k: u32| random(cell[0] as i32, cell[1] as i32, land.seed.wrapping_add(SALT + k));
            let drop =
                vec2(heights[[x, z + 1]] - heights[[x + 2, z + 1]], heights[[x + 1, z]] - heights[[x + 1, z + 2]]);
            let is_gentle = drop.norm() < STEEPEST_SLOPE * 2.0 * PLOT_M as f32;
            let settled = if is_gentle { smoothstep(-0.03, 0.05, patches[[x, z]]) } else { 0.0 };
            let kind = choose(heights[[x + 1, z + 1]], settled, [draw(0), draw(1)])?;
            let signed = |k: u32| 2.0 * draw(k) - 1.0;
            Some(Plot {
                kind,
                place_m: [0, 1].map(|axis| middle_m(cell[axis]) + f64::from(JITTER_M * signed(2 + axis as u32))),
                turn_rad: drop.x.atan2(drop.y) + JITTER_RAD * signed(4),
                variety: draw(5),
            })
        };
        Self { key, first, plots: Grid { width: count, height: count, cells: (0..count * count).map(plot).collect() } }
    }

    pub fn is_built_on(&self, place_m: [f64; 2]) -> bool {
        let cell = [0, 1].map(|axis| ((place_m[axis] / PLOT_M).floor() as i64 - self.first[axis]) as usize);
        cell.iter().all(|&index| index < self.plots.width) && self.plots[cell].is_some()
    }

    /// Those that stand on the tile itself.
    pub fn buildings(&self, ground: &Ground) -> Vec<Building> {
        let corner = self.key.corner();
        let building = |plot: &Plot| {
            let uv = [0, 1].map(|axis| ((plot.place_m[axis] - corner[axis]) / self.key.size_m()) as f32);
            let is_over_water = matches!(plot.kind, Kind::Boathouse | Kind::MooredBoat);
            let foot_m = |heights: &Grid<f32>| if is_over_water { 0.0 } else { at(heights, uv.into()).max(0.0) };
            uv.iter().all(|across| (0.0..1.0).contains(across)).then(|| Building {
                uv,
                foot_m: foot_m(&ground.own),
                parent_foot_m: foot_m(&ground.parent),
                turn_rad: plot.turn_rad,
                variety: plot.variety,
                kind: plot.kind as u32,
            })
        };
        self.plots.cells.iter().flatten().filter_map(building).collect()
    }
}

/// `settled` is 1 in a village and 0 outside it, and the draws are uniform in 0..1.
fn choose(height_m: f32, settled: f32, [luck, style]: [f32; 2]) -> Option<Kind> {
    let (kind, chance) = match height_m {
        -9.0..-3.5 => (Kind::MooredBoat, 0.1),
        -2.4..0.6 => (Kind::Boathouse, 0.75),
        7.0.. if style < 0.02 => (Kind::Church, smoothstep(HIGHEST_M, 20.0, height_m)),
        2.0.. => (if style < 0.6 { Kind::House } else { Kind::Cottage }, 0.7 * smoothstep(HIGHEST_M, 4.0, height_m)),
        _ => return None,
    };
    (luck < chance * settled).then_some(kind)
}

#[cfg(test)]
mod tests {
    use crate::render::quadtree::TileKey;
    use crate::scenes::terrain::content::tile::tests::SETTINGS;

    #[test]
    fn four_tiles_hold_exactly_the_buildings_of_their_parent() {
        let names = |key: TileKey| {
            let buildings = SETTINGS.bake(key, None).geometry.buildings;
            buildings.into_iter().map(|building| (building.variety.to_bits(), building.kind))
        };
        let parent = TileKey::containing(7, 25_150.0, 4800.0);
        let mut whole: Vec<_> = names(parent).collect();
        let mut parts: Vec<_> = parent.children().into_iter().flat_map(names).collect();
        whole.sort_unstable();
        parts.sort_unstable();
        assert!(whole.len() > 50 && whole == parts);
    }
}
