//! The scenes. No scene imports another.

mod cube;
mod drone;

use std::sync::LazyLock;

use crate::scene::SceneDef;

/// In the order of the tour.
pub static ALL: LazyLock<Vec<SceneDef>> = LazyLock::new(|| vec![cube::define(), drone::define()]);
