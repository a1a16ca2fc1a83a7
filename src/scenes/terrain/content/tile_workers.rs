//! Where tiles come from: the disk cache if it has them, and worker threads otherwise.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use super::tile::cache::TileCache;
use super::tile::{BakeSettings, Tile, TileGeometry};
use crate::platform::{BackgroundPool, jobs};
use crate::render::quadtree::TileKey;

/// Requests are made once a frame, so each worker needs a few queued. More would go stale as the camera moves.
const REQUESTS_PER_WORKER: usize = 8;

pub struct TileRequest {
    pub key: TileKey,
    pub parent: Option<Arc<TileGeometry>>,
}

pub struct LoadedTile {
    pub key: TileKey,
    pub tile: Tile,
    pub from_cache: bool,
}

struct TileLoader {
    settings: BakeSettings,
    cache: Option<TileCache>,
}

impl TileLoader {
    fn load(&self, &TileRequest { key, ref parent }: &TileRequest) -> LoadedTile {
        if let Some(tile) = self.cache.as_ref().and_then(|cache| cache.read(key)) {
            return LoadedTile { key, tile, from_cache: true };
        }
        let tile = self.settings.bake(key, parent.as_deref());
        if let Some(cache) = &self.cache {
            cache.write(key, &tile);
        }
        LoadedTile { key, tile, from_cache: false }
    }
}

pub struct TileWorkers {
    loader: Arc<TileLoader>,
    pool: Arc<BackgroundPool>,
    pending: HashSet<TileKey>,
    sender: Sender<LoadedTile>,
    receiver: Receiver<LoadedTile>,
}

impl TileWorkers {
    pub fn new(settings: BakeSettings, cache: Option<TileCache>, pool: Arc<BackgroundPool>) -> Self {
        let (sender, receiver) = channel();
        Self { loader: Arc::new(TileLoader { settings, cache }), pool, pending: HashSet::new(), sender, receiver }
    }

    pub fn settings(&self) -> &BakeSettings {
        &self.loader.settings
    }

    pub fn has_cache(&self) -> bool {
        self.loader.cache.is_some()
    }

    /// Uses every core, and returns when all is done.
    pub fn load_now(&self, requests: Vec<TileRequest>) -> Vec<LoadedTile> {
        let loader = &self.loader;
        jobs::map(&requests, |request| loader.load(request))
    }

    /// Starts as many of `requests` as there is room for, in their order, and returns at once.
    pub fn request(&mut self, requests: impl Iterator<Item = TileRequest>) {
        for request in requests {
            if self.pending.len() >= REQUESTS_PER_WORKER * self.pool.threads() {
                return;
            }
            if self.pending.insert(request.key) {
                let loader = Arc::downgrade(&self.loader);
                let sender = self.sender.clone();
                // Requests that outlive their `TileWorkers` are dropped unbaked.
                self.pool.spawn(move || {
                    if let Some(loader) = loader.upgrade() {
                        sender.send(loader.load(&request)).ok();
                    }
                });
            }
        }
    }

    pub fn try_receive(&mut self) -> Option<LoadedTile> {
        let loaded = self.receiver.try_recv().ok()?;
        self.pending.remove(&loaded.key);
        Some(loaded)
    }
}
