//! What is built on the CPU or read from files: the room's measurements, meshes, textures, light and video.

pub mod baked_light;
pub mod fish;
pub mod layout;
pub mod light_baker;
pub mod model;
pub mod patterns;
pub mod relief;
pub mod room;
pub mod scenery;
pub mod tank;
pub mod toys;
pub mod video;
