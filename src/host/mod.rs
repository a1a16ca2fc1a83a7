//! What runs a stage and its panels: a window, a browser's canvas, or a target in memory.

#[cfg(target_arch = "wasm32")]
pub mod canvas;
#[cfg(target_arch = "wasm32")]
mod canvas_input;
mod controls;
#[cfg(not(target_arch = "wasm32"))]
mod ffmpeg;
#[cfg(not(target_arch = "wasm32"))]
pub mod frames;
#[cfg(not(target_arch = "wasm32"))]
pub mod headless;
mod keyboard;
mod live_sound;
mod pacing;
mod show;
#[cfg(not(target_arch = "wasm32"))]
pub mod tape;
#[cfg(not(target_arch = "wasm32"))]
pub mod video;
#[cfg(not(target_arch = "wasm32"))]
pub mod window;
