//! Baked tiles on disk. The cache only ever saves time: whatever goes wrong with it, the tile is baked instead.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::SystemTime;

use bytemuck::{Pod, bytes_of, cast_slice};

use super::mesh::TileMesh;
use super::{BakeSettings, Maps, Tile, TileGeometry};
use crate::geometry::grid::Grid;
use crate::platform::files;
use crate::render::quadtree::TileKey;

/// The code that bakes a tile is part of its name, so no edit can leave a stale tile in use.
const BAKING_CODE: &[&str] = &[
    include_str!("cache.rs"),
    include_str!("horizon.rs"),
    include_str!("maps.rs"),
    include_str!("mesh.rs"),
    include_str!("mod.rs"),
    include_str!("scatter.rs"),
    include_str!("summary.rs"),
    include_str!("texels.rs"),
    include_str!("village.rs"),
    include_str!("../land/dual.rs"),
    include_str!("../land/heightmap.rs"),
    include_str!("../land/lattice.rs"),
    include_str!("../land/mod.rs"),
    include_str!("../land/stream.rs"),
    include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/terrain/constants.glsl")),
    include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/geometry/grid.rs")),
    include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/geometry/math.rs")),
    include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/geometry/noise.rs")),
    include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/render/quadtree.rs")),
];
const EXTENSION: &str = "tile";
const LARGEST_FILE_BYTES: u64 = 8 << 20;
/// The folder is trimmed whenever this share of its limit has been written, to twice this share below the limit,
/// which leaves room for a second running copy.
const TRIM_EVERY: u64 = 16;

pub struct TileCache {
    folder: PathBuf,
    limit_bytes: u64,
    /// Of the baking code and its settings.
    digest: u64,
    written_bytes: AtomicU64,
}

impl TileCache {
    pub fn new(folder: PathBuf, limit_bytes: u64, settings: &BakeSettings) -> Self {
        // Starting as if a trim were due makes the first write do one.
        let written_bytes = AtomicU64::new(limit_bytes);
        Self { folder, limit_bytes, digest: digest(&(BAKING_CODE, settings.digest())), written_bytes }
    }

    fn path(&self, key: TileKey) -> PathBuf {
        self.folder.join(format!("{:016x}_{}_{}_{}.{EXTENSION}", self.digest, key.level, key.x, key.z))
    }

    /// Covers the name as well as the content, so a file under another tile's name is refused too.
    fn checksum(&self, key: TileKey, payload: &[u8]) -> [u8; 8] {
        digest(&(self.digest, key, payload)).to_le_bytes()
    }

    pub fn read(&self, key: TileKey) -> Option<Tile> {
        let path = self.path(key);
        let bytes = files::read_ordinary(&path, LARGEST_FILE_BYTES).ok()?;
        let (payload, checksum) = bytes.split_last_chunk()?;
        let tile = (*checksum == self.checksum(key, payload)).then(|| decode(payload))??;
        // The time of last use decides what is trimmed. A read-only cache simply keeps its times.
        File::options().append(true).open(path).and_then(|file| file.set_modified(SystemTime::now())).ok();
        Some(tile)
    }

    pub fn write(&self, key: TileKey, tile: &Tile) {
        let mut bytes = encode(tile);
        bytes.extend(self.checksum(key, &bytes));
        files::write_atomically(&self.path(key), &bytes).ok();
        let length = bytes.len() as u64;
        if self.written_bytes.fetch_add(length, Ordering::Relaxed) + length >= self.limit_bytes / TRIM_EVERY {
            self.written_bytes.store(0, Ordering::Relaxed);
            self.trim(self.limit_bytes - 2 * (self.limit_bytes / TRIM_EVERY));
        }
    }

    /// Deletes the tiles that were used longest ago, and drafts that a killed program left.
    fn trim(&self, keep_bytes: u64) {
        let describe = |entry: fs::DirEntry| {
            let (path, metadata) = (entry.path(), entry.metadata().ok()?);
            (path.extension()? == EXTENSION).then_some((metadata.modified().ok()?, metadata.len(), path))
        };
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut tiles: Vec<_> = entries.filter_map(describe).collect();
        tiles.sort();
        let mut total_bytes = 0;
        for (_, length, path) in tiles.iter().rev() {
            total_bytes += length;
            if total_bytes > keep_bytes {
                fs::remove_file(path).ok();
            }
        }
    }
}

fn digest(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// A tile is a row of arrays, each after its length in bytes.
fn encode(
    Tile { geometry: TileGeometry { mesh, summary, trees, tufts, boulders, buildings }, maps }: &Tile,
) -> Vec<u8> {
    let arrays: [&[u8]; 13] = [
        cast_slice(&mesh.vertices),
        cast_slice(&mesh.indices),
        bytes_of(&mesh.ground_vertices),
        bytes_of(&mesh.part_ends),
        bytes_of(summary),
        cast_slice(trees),
        cast_slice(tufts),
        cast_slice(boulders),
        cast_slice(buildings),
        cast_slice(&maps.surface.cells),
        cast_slice(&maps.material.cells),
        cast_slice(&maps.light.cells),
        cast_slice(&maps.height.cells),
    ];
    let mut bytes = Vec::new();
    for array in arrays {
        bytes.extend((array.len() as u32).to_le_bytes());
        bytes.extend_from_slice(array);
    }
    bytes
}

fn decode(mut bytes: &[u8]) -> Option<Tile> {
    let rest = &mut bytes;
    let (vertices, indices) = (array(rest)?, array(rest)?);
    let mesh = TileMesh { vertices, indices, ground_vertices: array(rest)?.pop()?, part_ends: array(rest)?.pop()? };
    let geometry = TileGeometry {
        mesh,
        summary: array(rest)?.pop()?,
        trees: array(rest)?,
        tufts: array(rest)?,
        boulders: array(rest)?,
        buildings: array(rest)?,
    };
    let maps = Maps { surface: square(rest)?, material: square(rest)?, light: square(rest)?, height: square(rest)? };
    Some(Tile { geometry, maps })
}

fn array<T: Pod>(bytes: &mut &[u8]) -> Option<Vec<T>> {
    let (length, rest) = bytes.split_first_chunk()?;
    let (data, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    *bytes = rest;
    Some(data.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect())
}

fn square<T: Pod>(bytes: &mut &[u8]) -> Option<Grid<T>> {
    let cells = array(bytes)?;
    let side = cells.len().isqrt();
    (side * side == cells.len()).then_some(Grid { width: side, height: side, cells })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenes::terrain::content::tile::tests::{SETTINGS, ancestry};

    fn setup(limit_bytes: u64) -> (tempfile::TempDir, TileCache, TileKey, Tile) {
        let home = tempfile::tempdir().unwrap();
        let cache = TileCache::new(home.path().join("tiles"), limit_bytes, &SETTINGS);
        let (key, tile) = ancestry(6).pop().unwrap();
        (home, cache, key, tile)
    }

    #[test]
    fn every_file_that_bakes_tiles_is_part_of_their_names() {
        let content = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("src/scenes/terrain/content");
        for entry in ["land", "tile"].into_iter().flat_map(|folder| fs::read_dir(content.join(folder)).unwrap()) {
            let path = entry.unwrap().path();
            assert!(BAKING_CODE.contains(&fs::read_to_string(&path).unwrap().as_str()), "{}", path.display());
        }
    }

    #[test]
    fn a_tile_comes_back_exactly_or_not_at_all() {
        let (_home, cache, key, tile) = setup(1 << 24);
        assert_eq!(cache.read(key), None);
        cache.write(key, &tile);
        assert_eq!(cache.read(key), Some(tile));

        let good = fs::read(cache.path(key)).unwrap();
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..50 {
            let (mut bad, at) = (good.clone(), rng.usize(..good.len()));
            if rng.bool() {
                bad[at] ^= 1 << rng.u8(..8)
            } else {
                bad.truncate(at)
            }
            fs::write(cache.path(key), bad).unwrap();
            assert_eq!(cache.read(key), None);
        }
        let neighbor = TileKey { x: key.x + 1, ..key };
        fs::write(cache.path(neighbor), good).unwrap();
        assert_eq!(cache.read(neighbor), None);
    }

    #[test]
    fn other_settings_do_not_see_the_tile() {
        let (_home, cache, key, tile) = setup(1 << 24);
        cache.write(key, &tile);
        let changes: [fn(&mut BakeSettings); 6] = [
            |settings| settings.land.seed += 1,
            |settings| settings.land.erosion = 0.5,
            |settings| settings.texels = 64,
            |settings| settings.tolerance_texels = 2.0,
            |settings| settings.snow_line_m = 0.0,
            |settings| settings.tree_line_m = 0.0,
        ];
        for change in changes {
            let mut settings = SETTINGS;
            change(&mut settings);
            assert_eq!(TileCache::new(cache.folder.clone(), 1 << 24, &settings).read(key), None);
        }
    }

    #[test]
    fn the_folder_stays_under_its_limit_and_keeps_other_files() {
        const LIMIT: u64 = 2 << 20;
        let (_home, cache, key, tile) = setup(LIMIT);
        files::write_atomically(&cache.folder.join("notes.txt"), b"mine").unwrap();
        for x in 0..100 {
            cache.write(TileKey { x, ..key }, &tile);
            let used: u64 = fs::read_dir(&cache.folder).unwrap().map(|e| e.unwrap().metadata().unwrap().len()).sum();
            assert!(used <= LIMIT);
        }
        assert!(cache.read(TileKey { x: 99, ..key }).is_some() && cache.read(TileKey { x: 0, ..key }).is_none());
        assert!(cache.folder.join("notes.txt").exists());
    }

    #[test]
    fn a_folder_that_cannot_be_written_is_only_a_miss() {
        let (_home, cache, key, tile) = setup(1 << 24);
        fs::write(&cache.folder, "a file in the folder's place").unwrap();
        cache.write(key, &tile);
        assert_eq!(cache.read(key), None);
    }

    #[test]
    fn a_reader_never_misses_while_two_copies_write() {
        let (_home, cache, key, tile) = setup(1 << 24);
        cache.write(key, &tile);
        std::thread::scope(|scope| {
            for _ in 0..2 {
                let (copy, tile) = (TileCache::new(cache.folder.clone(), 1 << 24, &SETTINGS), &tile);
                scope.spawn(move || (0..30).for_each(|_| copy.write(key, tile)));
            }
            assert!((0..60).all(|_| cache.read(key).as_ref() == Some(&tile)));
        });
    }
}
