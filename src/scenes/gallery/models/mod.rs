//! The meshes of the museum.

pub mod levels;
pub mod material;
