//! Chooses the tiles of an endless land for a view, after chunked level of detail (Ulrich 2002).
//!
//! The land is a grid of root tiles without end, of which those within the view distance take part. A tile splits into
//! its four children when its error would cover too many pixels, and they then morph from its shape to their own as the
//! eye comes nearer. What a tile is made of, and how it is drawn, is the caller's business.

use std::collections::VecDeque;

use crate::geometry::bounds::Aabb;
use crate::geometry::frustum::Frustum;
use crate::geometry::math::{DVec3, Mat4, Vec3, Vec4, vec3, vec4};

const LEAF_SIZE_M: f64 = 8.0;
/// Roots are 32,768 m wide.
pub const ROOT_LEVEL: u8 = 12;
/// Children have their own shape by this share of the distance at which their parent split.
const MORPH_END: f32 = 0.6;
/// Children never split before this share of that distance, so that their morph always takes some time.
const SOONEST_SPLIT: f32 = 0.85;
/// A view gets no more tiles than this, coarse ones first.
pub const MOST_TILES: usize = 1100;

/// Names a tile: level 0 is the finest, and `x` and `z` count tiles of that level from the origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TileKey {
    pub level: u8,
    pub x: i64,
    pub z: i64,
}

impl TileKey {
    pub fn containing(level: u8, x: f64, z: f64) -> Self {
        let size_m = Self { level, x: 0, z: 0 }.size_m();
        Self { level, x: (x / size_m).floor() as i64, z: (z / size_m).floor() as i64 }
    }

    pub fn size_m(self) -> f64 {
        LEAF_SIZE_M * f64::from(1_u32 << self.level)
    }

    /// The north-west corner.
    pub fn corner(self) -> [f64; 2] {
        [self.x as f64 * self.size_m(), self.z as f64 * self.size_m()]
    }

    pub fn parent(self) -> Option<Self> {
        (self.level < ROOT_LEVEL).then(|| Self { level: self.level + 1, x: self.x >> 1, z: self.z >> 1 })
    }

    pub fn children(self) -> [Self; 4] {
        [0, 1, 2, 3].map(|i| Self { level: self.level - 1, x: 2 * self.x + (i & 1), z: 2 * self.z + (i >> 1) })
    }

    /// Which quarter of its parent this is: 0 or 1 along each axis.
    pub fn quarter(self) -> [usize; 2] {
        [(self.x & 1) as usize, (self.z & 1) as usize]
    }
}

/// What the tree needs to know of a tile.
pub trait Tile: Copy {
    /// The lowest and the highest point of it that shows.
    fn heights_m(&self) -> [f32; 2];

    /// The angle that its error covers at `eye`: how far it is off the true land, over the distance.
    fn angular_error(&self, bounds: &Aabb, eye: Vec3) -> f32;

    /// A box round all that may be drawn within `key`, however far that splits. `key` is this tile or a child of it,
    /// and `bounds` is that key's square at this tile's heights.
    fn culling_bounds(&self, _key: TileKey, bounds: Aabb) -> Aabb {
        bounds
    }

    fn can_split(&self) -> bool {
        true
    }

    /// For a tile that arrived late, this rises from 0 to 1, and holds its morph back meanwhile.
    fn fade_in(&self) -> f32 {
        1.0
    }
}

/// What the tree is asked. Positions are relative to `origin`.
#[derive(Clone, Copy)]
pub struct Query {
    pub origin: DVec3,
    pub eye: Vec3,
    /// `None` keeps tiles in every direction.
    pub frustum: Option<Frustum>,
    pub view_distance_m: f32,
    /// An error is too large when the eye is nearer than this many times it: pixels per radian over allowed pixels.
    pub strictness: f32,
    pub finest_level: u8,
    pub morphing: bool,
    /// Whether a split needs even the children that are out of sight, so that the view can turn at once.
    pub whole_families: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct SelectedTile {
    pub key: TileKey,
    /// 0 has the parent's shape, and 1 the tile's own.
    pub morph: f32,
    pub distance_m: f32,
}

impl SelectedTile {
    /// `u_tile` of `include/quadtree.glsl`, for positions that are relative to `origin`.
    pub fn uniform(&self, origin: DVec3) -> Vec4 {
        let [x, z] = self.key.corner();
        vec4((x - origin.x) as f32, (z - origin.z) as f32, self.key.size_m() as f32, self.morph)
    }
}

#[derive(Default)]
pub struct Selection {
    /// From near to far.
    pub tiles: Vec<SelectedTile>,
    /// Tiles that the view wants and lacks, coarse ones first. Their parents stand in for them.
    pub missing: Vec<TileKey>,
    pub nodes_visited: usize,
}

struct Node<T> {
    key: TileKey,
    tile: T,
    /// The screen-space error, as a share of what is allowed.
    error: f32,
    morph: f32,
    fade_in: f32,
}

/// How many pixels a length of one covers at a distance of one, in the picture's corner, where it covers most.
pub fn pixels_per_radian(clip_from_view: &Mat4, height_px: u32) -> f32 {
    let (tan_x, tan_y) = (1.0 / clip_from_view[(0, 0)], 1.0 / clip_from_view[(1, 1)]);
    0.5 * height_px as f32 / tan_y * (1.0 + tan_x * tan_x + tan_y * tan_y).sqrt()
}

impl Query {
    /// Walks the tree breadth first. `find` gives the tiles that are there.
    pub fn select<T: Tile>(&self, find: &mut dyn FnMut(TileKey) -> Option<T>) -> Selection {
        let mut selection = Selection::default();
        let mut queue = VecDeque::new();
        for key in self.roots() {
            match find(key) {
                Some(tile) => {
                    let error = self.screen_error(key, &tile);
                    queue.push_back(Node { key, tile, error, morph: 1.0, fade_in: tile.fade_in() });
                }
                None => selection.missing.push(key),
            }
        }
        while let Some(Node { key, tile, error, morph, fade_in }) = queue.pop_front() {
            selection.nodes_visited += 1;
            if !self.may_see(key, &tile) {
                continue;
            }
            let has_room = selection.tiles.len() + queue.len() + selection.missing.len() < MOST_TILES;
            let splits = error > 1.0 && key.level > self.finest_level && tile.can_split() && has_room;
            match splits.then(|| self.children(key, &tile, find, &mut selection.missing)).flatten() {
                // A tile that is still growing into its shape asks for its children, but does not yield to them.
                Some(children) if fade_in >= 1.0 => {
                    let fade_in = children.iter().map(|(_, child)| child.fade_in()).fold(1.0, f32::min);
                    queue.extend(children.into_iter().map(|(key, child)| self.child_node(key, child, error, fade_in)));
                }
                _ => {
                    let distance_m = self.bounds(key, tile.heights_m()).distance(self.eye);
                    selection.tiles.push(SelectedTile { key, morph, distance_m });
                }
            }
        }
        selection.tiles.sort_by(|a, b| a.distance_m.total_cmp(&b.distance_m).then(a.key.cmp(&b.key)));
        selection
    }

    /// The roots within the view distance. As the eye moves, new ones come into it: that makes the land endless.
    fn roots(&self) -> impl Iterator<Item = TileKey> {
        let eye = self.origin + self.eye.cast();
        let [first, last] = [-1.0, 1.0]
            .map(|side| side * f64::from(self.view_distance_m))
            .map(|offset_m| TileKey::containing(ROOT_LEVEL, eye.x + offset_m, eye.z + offset_m));
        let keys = (first.z..=last.z).flat_map(move |z| (first.x..=last.x).map(move |x| TileKey { x, z, ..first }));
        keys.filter(|&key| self.in_range(key))
    }

    /// The children that may be seen, or `None` while any that is needed is missing.
    fn children<T: Tile>(
        &self,
        key: TileKey,
        tile: &T,
        find: &mut dyn FnMut(TileKey) -> Option<T>,
        missing: &mut Vec<TileKey>,
    ) -> Option<Vec<(TileKey, T)>> {
        let missing_before = missing.len();
        let mut found = Vec::with_capacity(4);
        for child in key.children() {
            let seen = self.may_see(child, tile);
            if seen || self.whole_families {
                match find(child) {
                    Some(tile) if seen => found.push((child, tile)),
                    Some(_) => {}
                    None => missing.push(child),
                }
            }
        }
        (missing.len() == missing_before).then_some(found)
    }

    /// The morph is 0 when the parent splits and 1 before the child does. In between it keeps pace with the distance,
    /// or goes faster if the blend of the two errors would otherwise exceed what is allowed.
    fn child_node<T: Tile>(&self, key: TileKey, tile: T, parent_error: f32, fade_in: f32) -> Node<T> {
        let error = self.screen_error(key, &tile).min(SOONEST_SPLIT * parent_error);
        let by_distance = (1.0 - 1.0 / parent_error) / (1.0 - MORPH_END);
        let by_error = (parent_error - 1.0) / (parent_error - error);
        let morph = if self.morphing { by_distance.max(by_error).min(fade_in) } else { 1.0 };
        Node { key, tile, error, morph, fade_in }
    }

    fn screen_error(&self, key: TileKey, tile: &impl Tile) -> f32 {
        self.strictness * tile.angular_error(&self.bounds(key, tile.heights_m()), self.eye)
    }

    /// False only if nothing within `key`, which is `tile` or a child of it, can be seen.
    fn may_see(&self, key: TileKey, tile: &impl Tile) -> bool {
        let in_view =
            |frustum: Frustum| frustum.sees_box(&tile.culling_bounds(key, self.bounds(key, tile.heights_m())));
        self.in_range(key) && self.frustum.is_none_or(in_view)
    }

    fn in_range(&self, key: TileKey) -> bool {
        self.bounds(key, [self.eye.y; 2]).distance(self.eye) < self.view_distance_m
    }

    fn bounds(&self, key: TileKey, [low_m, high_m]: [f32; 2]) -> Aabb {
        let [x, z] = key.corner();
        let min = vec3((x - self.origin.x) as f32, low_m, (z - self.origin.z) as f32);
        Aabb { min, max: vec3(min.x + key.size_m() as f32, high_m, min.z + key.size_m() as f32) }
    }
}
