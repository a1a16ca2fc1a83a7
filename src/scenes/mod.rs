//! The scenes. No scene imports another.

mod car;
mod cloth;
#[cfg(test)]
pub mod cube;
mod drone;
mod gallery;
mod pool;
mod terrain;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use crate::scene::SceneDef;

/// In the order of the tour.
pub static ALL: LazyLock<Vec<SceneDef>> = LazyLock::new(|| {
    vec![cloth::define(), pool::define(), car::define(), terrain::define(), gallery::define(), drone::define()]
});
