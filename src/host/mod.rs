//! What runs a stage and its panels: a window, or a target in memory.

pub mod headless;
pub mod image_file;
