//! Chooses the tiles for a view, after chunked level of detail (Ulrich 2002). A tile splits when its error would
//! cover too many pixels, and its children then morph from its shape to their own as the eye comes nearer.

use std::collections::VecDeque;

use super::land::heightmap::Inset;
use super::tile::summary::{BLOCKS_PER_SIDE, Summary};
use super::tile::{OPAQUE_DEPTH_M, ROOT_LEVEL, TileKey};
use crate::geometry::bounds::Aabb;
use crate::geometry::frustum::Frustum;
use crate::geometry::math::{DVec3, Mat4, Vec3, vec3};

/// Children have their own shape by this share of the distance at which their parent split.
const MORPH_END: f32 = 0.6;
/// Children never split before this share of that distance, so that their morph always takes some time.
const SOONEST_SPLIT: f32 = 0.85;
/// However true its mesh, a tile counts as this many texels wrong, which keeps its maps sharp.
const LEAST_ERROR_TEXELS: f32 = 1.4;
/// The least and the most that a metre of error may matter, in metres of distance for each texel of a tile's side.
/// The upper limit bounds memory and bake time, and is reached by 4 pixels at 1080p.
pub const STRICTNESS_PER_TEXEL: [f32; 2] = [0.08, 3.35];
/// A view gets no more tiles than this, coarse ones first.
pub const MOST_TILES: usize = 1100;
/// Open water has no shape, and needs tiles only for its depth and shadows.
const FINEST_OPEN_WATER_M: f64 = 512.0;
/// Finer tiles may reach beyond a tile's samples by this share of its size, and trees by their height.
const MARGIN: (f32, f32) = (0.06, 30.0);

/// How many pixels a length of one covers at a distance of one, in the picture's corner, where it covers most.
pub fn pixels_per_radian(clip_from_view: &Mat4, height_px: u32) -> f32 {
    let (tan_x, tan_y) = (1.0 / clip_from_view[(0, 0)], 1.0 / clip_from_view[(1, 1)]);
    0.5 * height_px as f32 / tan_y * (1.0 + tan_x * tan_x + tan_y * tan_y).sqrt()
}

/// What the tree is asked. Positions are relative to `origin`.
#[derive(Clone, Copy)]
pub struct Query<'a> {
    pub origin: DVec3,
    pub eye: Vec3,
    /// `None` keeps tiles in every direction.
    pub frustum: Option<Frustum>,
    pub view_distance_m: f32,
    /// An error is too large when the eye is nearer than this many times it: pixels per radian over allowed pixels.
    pub strictness: f32,
    /// Along a tile's side.
    pub texels: usize,
    pub finest_level: u8,
    pub morphing: bool,
    /// Whether a split needs even the children that are out of sight, so that the view can turn at once.
    pub whole_families: bool,
    pub inset: Option<&'a Inset>,
}

/// What the tree needs to know of a tile that has been baked.
#[derive(Clone, Copy)]
pub struct Node {
    pub summary: Summary,
    /// Rises from 0 to 1 after a tile arrives late, and holds its morph back meanwhile.
    pub maturity: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub key: TileKey,
    /// 0 has the parent's shape and maps, and 1 the tile's own.
    pub morph: f32,
    pub distance_m: f32,
}

#[derive(Default)]
pub struct Selection {
    /// From near to far.
    pub tiles: Vec<Choice>,
    /// Tiles that the view wants and lacks, coarse ones first. Their parents stand in for them.
    pub missing: Vec<TileKey>,
    pub nodes_visited: usize,
}

struct Visit {
    key: TileKey,
    node: Node,
    excess: f32,
    morph: f32,
}

impl Query<'_> {
    /// The box of a tile's ground and water.
    fn bounds(&self, key: TileKey, [low_m, high_m]: [f32; 2]) -> Aabb {
        let ([x, z], size_m) = (key.corner(), key.size_m() as f32);
        let (x, z) = ((x - self.origin.x) as f32, (z - self.origin.z) as f32);
        Aabb { min: vec3(x, low_m.max(0.0), z), max: vec3(x + size_m, high_m.max(0.0), z + size_m) }
    }

    fn in_range(&self, bounds: &Aabb) -> bool {
        bounds.distance(vec3(self.eye.x, bounds.min.y, self.eye.z)) < self.view_distance_m
    }

    /// False only if nothing of the tile, or of any tile under it, can be seen.
    fn may_see(&self, key: TileKey, range_m: [f32; 2]) -> bool {
        let mut bounds = self.bounds(key, range_m);
        if !self.in_range(&bounds) {
            return false;
        }
        bounds.min.y = range_m[0].min(bounds.min.y);
        // A height map can hide a spike of any height between two samples.
        if let Some(inset) = self.inset.filter(|inset| inset.touches(key.corner(), key.size_m())) {
            bounds.min.y = bounds.min.y.min(inset.low_m.min(inset.high_m));
            bounds.max.y = bounds.max.y.max(inset.low_m.max(inset.high_m));
        }
        let margin_m = MARGIN.0 * key.size_m() as f32;
        (bounds.min.y, bounds.max.y) = (bounds.min.y - margin_m, bounds.max.y + margin_m);
        self.frustum.is_none_or(|frustum| frustum.sees_box(&bounds.grown(MARGIN.1)))
    }

    /// A tile's error on screen, as a share of what is allowed.
    fn excess(&self, key: TileKey, summary: &Summary) -> f32 {
        let (corner, size_m) = (self.bounds(key, [0.0; 2]).min, key.size_m() as f32);
        let (block_m, least_m) = (size_m / BLOCKS_PER_SIDE as f32, LEAST_ERROR_TEXELS * size_m / self.texels as f32);
        let of_block = |i: usize| {
            let (column, row) = (i % BLOCKS_PER_SIDE, i / BLOCKS_PER_SIDE);
            let block = summary.blocks[row][column];
            let [low_m, high_m] = block.range_m.map(|height_m| height_m.max(0.0));
            let min = corner + vec3(column as f32 * block_m, low_m, row as f32 * block_m);
            let distance_m = Aabb { min, max: vec3(min.x + block_m, high_m, min.z + block_m) }.distance(self.eye);
            block.error_m.max(least_m) / distance_m.max(0.01)
        };
        self.strictness * (0..BLOCKS_PER_SIDE.pow(2)).map(of_block).fold(0.0, f32::max)
    }

    fn roots(&self) -> impl Iterator<Item = TileKey> {
        let (x, z) = (self.origin.x + f64::from(self.eye.x), self.origin.z + f64::from(self.eye.z));
        let [first, last] = [-1.0, 1.0]
            .map(|side| side * f64::from(self.view_distance_m))
            .map(|offset_m| TileKey::containing(ROOT_LEVEL, x + offset_m, z + offset_m));
        let keys = (first.z..=last.z).flat_map(move |z| (first.x..=last.x).map(move |x| TileKey { x, z, ..first }));
        keys.filter(|&key| self.in_range(&self.bounds(key, [0.0; 2])))
    }

    /// Walks the tree breadth first. `find` gives the tiles that are there.
    pub fn select(&self, mut find: impl FnMut(TileKey) -> Option<Node>) -> Selection {
        let mut selection = Selection::default();
        let mut queue = VecDeque::new();
        for key in self.roots() {
            match find(key) {
                Some(node) => queue.push_back(Visit { key, node, excess: self.excess(key, &node.summary), morph: 1.0 }),
                None => selection.missing.push(key),
            }
        }
        while let Some(Visit { key, node, excess, morph }) = queue.pop_front() {
            selection.nodes_visited += 1;
            let range_m = node.summary.range_m();
            if !self.may_see(key, range_m) {
                continue;
            }
            let open_water = range_m[1] < -OPAQUE_DEPTH_M && key.size_m() <= FINEST_OPEN_WATER_M;
            let has_room = selection.tiles.len() + queue.len() + selection.missing.len() < MOST_TILES;
            let children = (excess > 1.0 && key.level > self.finest_level && !open_water && has_room)
                .then(|| self.children(key, &node.summary, &mut find, &mut selection.missing))
                .flatten();
            match children {
                // A tile that is still growing into its shape asks for its children, but does not yield to them.
                Some(children) if node.maturity >= 1.0 => {
                    let maturity = children.iter().map(|(_, child)| child.maturity).fold(1.0, f32::min);
                    let visit = |(key, child)| self.visit_child(key, Node { maturity, ..child }, excess);
                    queue.extend(children.into_iter().map(visit));
                }
                _ => {
                    let distance_m = self.bounds(key, range_m).distance(self.eye);
                    selection.tiles.push(Choice { key, morph, distance_m });
                }
            }
        }
        selection.tiles.sort_by(|a, b| a.distance_m.total_cmp(&b.distance_m).then(a.key.cmp(&b.key)));
        selection
    }

    /// The morph is 0 when the parent splits and 1 before the child does. In between it keeps pace with the distance,
    /// or goes faster if the blend of the two errors would otherwise exceed what is allowed.
    fn visit_child(&self, key: TileKey, node: Node, parent_excess: f32) -> Visit {
        let excess = self.excess(key, &node.summary).min(SOONEST_SPLIT * parent_excess);
        let by_distance = (1.0 - 1.0 / parent_excess) / (1.0 - MORPH_END);
        let by_error = (parent_excess - 1.0) / (parent_excess - excess);
        let morph = if self.morphing { by_distance.max(by_error).min(node.maturity) } else { 1.0 };
        Visit { key, node, excess, morph }
    }

    /// The children that may be seen, or `None` while any that is needed is missing.
    fn children(
        &self,
        key: TileKey,
        summary: &Summary,
        find: &mut impl FnMut(TileKey) -> Option<Node>,
        missing: &mut Vec<TileKey>,
    ) -> Option<Vec<(TileKey, Node)>> {
        let (mut found, missing_before) = (Vec::with_capacity(4), missing.len());
        for child in key.children() {
            let seen = self.may_see(child, summary.quarter_range_m(child.quarter()));
            if seen || self.whole_families {
                match find(child) {
                    Some(node) if seen => found.push((child, node)),
                    Some(_) => {}
                    None => missing.push(child),
                }
            }
        }
        (missing.len() == missing_before).then_some(found)
    }
}
