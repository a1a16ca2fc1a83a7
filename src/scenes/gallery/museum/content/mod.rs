//! What the CPU builds while the museum loads: the plan, the models, the scene graph and the baked light.

pub mod bake;
pub mod building;
mod collection;
pub mod furnish;
pub mod graph;
pub mod lettering;
pub mod models;
pub mod plan;
