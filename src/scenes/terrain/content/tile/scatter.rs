//! Trees, tufts and boulders. Each has a fixed place on a jittered lattice, whichever tile holds it, and morphs with
//! its tile: from the parent's ground to this one's, and from nothing if the parent had none there.

use std::collections::HashMap;

use bytemuck::{Pod, Zeroable};

use super::mesh::Ground;
use super::village::Plots;
use crate::geometry::grid::{Edge, Grid};
use crate::geometry::math::{Vec2, mix, smoothstep, vec2};
use crate::geometry::noise::random;
use crate::render::quadtree::TileKey;
use crate::scenes::terrain::content::land::Land;

const TREES: Lattice = Lattice { spacing_m: 8.0, largest_tile_m: 1024.0, lowest_m: 2.0, salt: 100 };
const TUFTS: Lattice = Lattice { spacing_m: 0.5, largest_tile_m: 32.0, lowest_m: 1.0, salt: 300 };
const BOULDERS: Lattice = Lattice { spacing_m: 4.0, largest_tile_m: 512.0, lowest_m: -1.6, salt: 400 };
const COBBLES: Lattice = Lattice { spacing_m: 1.0, largest_tile_m: 64.0, lowest_m: -0.9, salt: 500 };
const TREE_HEIGHT_M: [f32; 2] = [9.0, 26.0];
/// Where the forest's weight falls short of a tree by less than this, a sapling stands.
const SAPLING_MARGIN: f32 = 0.2;
const SAPLING_HEIGHT_M: [f32; 2] = [2.0, 8.0];
const TUFT_HEIGHT_M: [f32; 2] = [0.45, 1.15];
const BOULDER_RADIUS_M: [f32; 2] = [0.5, 2.6];
const COBBLE_RADIUS_M: [f32; 2] = [0.16, 0.6];

/// Two texels of a tile's table of props.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Prop {
    pub uv: [f32; 2],
    pub foot_m: f32,
    pub parent_foot_m: f32,
    /// A plant's height, a boulder's radius or a lamp's brightness.
    pub size: f32,
    pub parent_size: f32,
    /// Uniform in 0..1. Plants are sorted by it, so any first part of them is an even thinning.
    pub rank: f32,
    /// Uniform in 0..1: picks the shape and the colour.
    pub variety: f32,
}

impl Prop {
    /// At any stage of the morph.
    pub fn largest_size(&self) -> f32 {
        self.size.max(self.parent_size)
    }
}

struct Lattice {
    spacing_m: f64,
    largest_tile_m: f64,
    /// Nothing stands on ground lower than this.
    lowest_m: f32,
    salt: u32,
}

/// What is known of a place where a prop might stand.
struct Candidate {
    place_m: [f64; 2],
    uv: Vec2,
    foot_m: f32,
    /// Two independent draws, uniform in 0..1.
    random: [f32; 2],
}

pub struct Scatterer<'a> {
    pub key: TileKey,
    pub land: &'a Land,
    pub ground: &'a Ground,
    pub surface: &'a Grid<[u8; 4]>,
    pub material: &'a Grid<[u8; 4]>,
}

impl Scatterer<'_> {
    pub fn trees(&self, parents: Option<&[Prop]>, plots: &Plots) -> Vec<Prop> {
        let forest = self.material.map(|[snow, rock, forest, _]| {
            f32::from(forest) / 255.0 * smoothstep(0.5, 0.4, f32::from(rock.max(snow)) / 255.0)
        });
        self.scatter(&TREES, parents, |candidate| {
            let shortfall = 0.42 + 0.45 * candidate.random[0] - at(&forest, candidate.uv);
            if shortfall > SAPLING_MARGIN || plots.is_built_on(candidate.place_m) {
                return 0.0;
            }
            if shortfall > 0.0 {
                return mix(SAPLING_HEIGHT_M[0], SAPLING_HEIGHT_M[1], candidate.random[1].powi(2));
            }
            let stunting = 1.0 - 0.4 * smoothstep(200.0, 550.0, candidate.foot_m);
            mix(TREE_HEIGHT_M[0], TREE_HEIGHT_M[1], candidate.random[1].powf(1.5)) * stunting
        })
    }

    pub fn tufts(&self, parents: Option<&[Prop]>) -> Vec<Prop> {
        let bare = self.material.map(|[snow, rock, _, sand]| f32::from(snow.max(rock).max(sand)) / 255.0);
        self.scatter(&TUFTS, parents, |candidate| {
            let grows = candidate.random[0] < smoothstep(0.7, 0.35, at(&bare, candidate.uv));
            f32::from(grows) * mix(TUFT_HEIGHT_M[0], TUFT_HEIGHT_M[1], candidate.random[1].powi(2))
        })
    }

    /// They crowd along the shore, and lie wherever rock is level enough to hold them. The largest comes first.
    pub fn boulders(&self, parents: Option<&[Prop]>) -> Vec<Prop> {
        let holds = self.surface.map(|[x, z, ..]| {
            let tilt = vec2(f32::from(x), f32::from(z)).map(|byte| byte / 127.5 - 1.0).norm();
            smoothstep(0.8, 0.6, tilt)
        });
        let stony = self.material.map(|[snow, rock, ..]| {
            mix(0.025, 0.22, f32::from(rock) / 255.0) * smoothstep(0.6, 0.4, f32::from(snow) / 255.0)
        });
        let stones = |lattice: &Lattice, [least_m, most_m]: [f32; 2]| {
            self.scatter(lattice, parents, |candidate| {
                let on_shore = 0.5 * smoothstep(3.5, 1.0, candidate.foot_m);
                let chance = at(&stony, candidate.uv).max(on_shore) * at(&holds, candidate.uv);
                f32::from(candidate.random[0] < chance) * mix(least_m, most_m, candidate.random[1].powi(4))
            })
        };
        let mut all = [stones(&BOULDERS, BOULDER_RADIUS_M), stones(&COBBLES, COBBLE_RADIUS_M)].concat();
        all.sort_by(|a, b| b.largest_size().total_cmp(&a.largest_size()));
        all
    }

    fn scatter(&self, lattice: &Lattice, parents: Option<&[Prop]>, size: impl Fn(&Candidate) -> f32) -> Vec<Prop> {
        let corner = self.key.corner();
        let size_m = self.key.size_m();
        if size_m > lattice.largest_tile_m {
            return Vec::new();
        }
        // A prop's two random numbers are the same in every tile, and so serve as its name.
        let name = |rank: f32, variety: f32| (rank.to_bits(), variety.to_bits());
        let parent_sizes: HashMap<_, _> =
            parents.unwrap_or_default().iter().map(|prop| (name(prop.rank, prop.variety), prop.size)).collect();
        let first = corner.map(|c| (c / lattice.spacing_m).floor() as i64);
        let count = (size_m / lattice.spacing_m).ceil() as i64;
        let mut props = Vec::new();
        for cell in (0..count * count).map(|i| [first[0] + i % count, first[1] + i / count]) {
            let draw = |k: u32| random(cell[0] as i32, cell[1] as i32, self.land.seed.wrapping_add(lattice.salt + k));
            let place_m = [0, 1].map(|axis| (cell[axis] as f64 + f64::from(draw(axis as u32))) * lattice.spacing_m);
            let uv = [0, 1].map(|axis| ((place_m[axis] - corner[axis]) / size_m) as f32);
            if uv.iter().any(|across| !(0.0..1.0).contains(across)) {
                continue;
            }
            let candidate = Candidate {
                place_m,
                uv: uv.into(),
                foot_m: at(&self.ground.own, uv.into()),
                random: [draw(2), draw(3)],
            };
            let size = if candidate.foot_m > lattice.lowest_m { size(&candidate) } else { 0.0 };
            let (rank, variety) = (draw(4), draw(5));
            let parent_size = parent_sizes.get(&name(rank, variety)).copied().unwrap_or(0.0);
            if size.max(parent_size) > 0.0 {
                let parent_foot_m = at(&self.ground.parent, candidate.uv);
                props.push(Prop { uv, foot_m: candidate.foot_m, parent_foot_m, size, parent_size, rank, variety });
            }
        }
        props.sort_by(|a, b| a.rank.total_cmp(&b.rank));
        props
    }
}

/// Reads a grid whose outermost cells lie on the tile's border.
pub(super) fn at(grid: &Grid<f32>, uv: Vec2) -> f32 {
    let side = grid.width as f32;
    grid.sample((uv * (side - 1.0) + vec2(0.5, 0.5)) / side, Edge::Clamp)
}

#[cfg(test)]
mod tests {
    use crate::scenes::terrain::content::tile::tests::ancestry;

    #[test]
    fn a_child_starts_with_exactly_its_parents_trees() {
        let tiles = ancestry(5);
        let [.., (_, parent), (key, child)] = &tiles[..] else { panic!("two levels") };
        let in_quarter = |uv: [f32; 2]| uv.map(|across| (2.0 * across) as usize) == key.quarter();
        let before: Vec<f32> =
            parent.geometry.trees.iter().filter(|tree| in_quarter(tree.uv)).map(|tree| tree.size).collect();
        let after = child.geometry.trees.iter().map(|tree| tree.parent_size);
        assert!(before.len() > 20);
        assert!(before.into_iter().filter(|&size| size > 0.0).eq(after.filter(|&size| size > 0.0)));
    }
}
