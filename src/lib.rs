//! A real-time graphics demo on raw OpenGL 3.3. `docs/architecture.md` is the map.

// These macros panic when they cannot write; `files::console` does not.
#![cfg_attr(not(test), deny(clippy::print_stdout, clippy::print_stderr))]
#![cfg_attr(target_arch = "wasm32", allow(dead_code, unused_imports, reason = "only the command line uses it"))]

mod commands;
mod failure;
mod framework;
mod geometry;
mod gl;
mod host;
mod lessons;
mod params;
mod physics;
mod platform;
mod render;
mod scenes;
mod sound;
mod stage;
mod trace;
mod ui;

#[cfg(target_arch = "wasm32")]
pub use commands::browser::{Demo, Sound, verify};
#[cfg(not(target_arch = "wasm32"))]
pub use commands::command_line::run;
pub use platform::resources::embed;
