//! The techniques that two or more scenes share.

pub mod bloom;
pub mod depth_of_field;
pub mod film;
pub mod filtering;
pub mod flare;
pub mod lettering;
pub mod probe;
pub mod quads;
pub mod reflection;
pub mod resolve;
pub mod shadow;
pub mod silk;
pub mod sprites;
