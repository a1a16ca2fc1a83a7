//! What a model may cost. Each limit is checked before the memory that it guards is taken.

use anyhow::{Result, ensure};

use super::advice::SIMPLIFY;

/// With every instance of a mesh counted.
pub const TRIANGLES: usize = 6_000_000;
/// Of positions, normals and texture coordinates each.
pub const VERTICES: usize = 3 * TRIANGLES;
/// Each one in use is a draw call in every pass.
pub const MATERIALS: usize = 10_000;
/// For the model's own file, and again for all the files that it names.
pub const FILE_BYTES: u64 = 2 << 30;
/// What all of a model's Draco and meshopt data unpacks to.
pub const UNPACKED_BYTES: usize = 1 << 30;
/// Each vertex counts once for every morph target that has a weight.
pub const MORPHED_VERTICES: usize = 200_000_000;
/// Of four joints each, for one vertex. Further ones are left out.
pub const JOINT_SETS: u32 = 4;

/// Squares of these must still fit in an `f32`.
pub const LARGEST_COORDINATE: f32 = 1e12;
pub const SMALLEST_SIZE: f32 = 1e-9;

/// Ear clipping is not linear in a face's corners.
pub const CONCAVE_CORNERS: usize = 10_000;

pub const IMAGE_PIXELS: u64 = 8192 * 8192;
/// Of all images: as their files have them, which takes time, and once scaled down, which takes memory.
pub const DECODED_PIXELS: u64 = 24 * IMAGE_PIXELS;
pub const KEPT_PIXELS: u64 = 8 * IMAGE_PIXELS;
/// Of one material. A shader has sixteen samplers, and the lights take six.
pub const MAPS: usize = 10;
/// Larger images are scaled down to this many pixels a side.
pub const TEXTURE_SIDE: u32 = 2048;

pub const WARNINGS: usize = 20;

pub fn check(count: usize, limit: usize, what: &str) -> Result<()> {
    ensure!(count <= limit, "it has more {what} than the limit of {limit}: {SIMPLIFY}");
    Ok(())
}

/// A limit on a sum.
pub struct Budget {
    spent: usize,
    limit: usize,
    what: &'static str,
}

impl Budget {
    pub fn new(limit: usize, what: &'static str) -> Self {
        Self { spent: 0, limit, what }
    }

    pub fn left(&self) -> usize {
        self.limit.saturating_sub(self.spent)
    }

    pub fn spend(&mut self, amount: usize) -> Result<()> {
        self.spent = self.spent.saturating_add(amount);
        check(self.spent, self.limit, self.what)
    }
}
