//! The techniques, one to a file. None of them knows a scene.

pub mod bloom;
pub mod depth_of_field;
pub mod diagram;
pub mod environment;
pub mod film;
pub mod filtering;
pub mod flare;
pub mod footprint;
pub mod lettering;
pub mod light;
pub mod motion;
pub mod occlusion;
pub mod packed_history;
pub mod planar_mirror;
pub mod quads;
pub mod quadtree;
pub mod resolve;
pub mod shadow;
pub mod silk;
pub mod sprites;
pub mod stencil_mirror;
pub mod surface;
pub mod temporal;
pub mod thumbnail;
pub mod volume_light;
pub mod water;
