//! What runs a stage and its panels: a window, or a target in memory.

mod controls;
mod ffmpeg;
pub mod frames;
mod governor;
pub mod headless;
mod keyboard;
mod show;
pub mod video;
pub mod window;
