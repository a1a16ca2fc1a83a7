//! A rig whose court lacks some kinds of surface, so that they cannot get in a measurement's way.

use std::ops::{Deref, DerefMut};

use crate::framework::check::Rig;
use crate::scenes::pool::Pool;
use crate::scenes::pool::content::court::{Chunk, SurfaceKind};

/// All checks share one loaded scene, so dropping this makes the court whole again.
pub struct PartialCourt<'a> {
    rig: Rig<'a, Pool>,
    all_chunks: [Vec<Chunk>; 2],
}

impl<'a> PartialCourt<'a> {
    pub fn new(mut rig: Rig<'a, Pool>, kept: &[SurfaceKind]) -> Self {
        let pool = rig.scene();
        let all_chunks = pool.assets.courts.each_ref().map(|court| court.chunks.clone());
        for court in &mut pool.assets.courts {
            court.chunks.retain(|chunk| kept.contains(&chunk.kind));
        }
        pool.environment.invalidate();
        Self { rig, all_chunks }
    }
}

impl Drop for PartialCourt<'_> {
    fn drop(&mut self) {
        let pool = self.rig.scene();
        for (court, chunks) in pool.assets.courts.iter_mut().zip(&mut self.all_chunks) {
            court.chunks = std::mem::take(chunks);
        }
        pool.environment.invalidate();
    }
}

impl<'a> Deref for PartialCourt<'a> {
    type Target = Rig<'a, Pool>;

    fn deref(&self) -> &Self::Target {
        &self.rig
    }
}

impl DerefMut for PartialCourt<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.rig
    }
}
