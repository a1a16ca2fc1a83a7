//! All that differs from one system to another: contexts and windows, threads, files, sound and the allocator.
#![allow(unsafe_code, reason = "making a context and tuning the process are foreign calls")]

#[cfg(not(target_arch = "wasm32"))]
mod context;
#[cfg(not(target_arch = "wasm32"))]
mod driver;
#[cfg(not(target_arch = "wasm32"))]
mod file_picker;
pub mod files;
#[cfg(not(target_arch = "wasm32"))]
mod headless;
pub mod jobs;
#[cfg(not(target_arch = "wasm32"))]
mod loader_thread;
#[cfg(not(target_arch = "wasm32"))]
mod process;
pub mod resources;
#[cfg(not(target_arch = "wasm32"))]
mod screen;
#[cfg(not(target_arch = "wasm32"))]
mod speaker;
pub mod text;
#[cfg(not(target_arch = "wasm32"))]
mod threads;
#[cfg(target_arch = "wasm32")]
pub mod web;

#[cfg(target_arch = "wasm32")]
pub use web::*;
#[cfg(not(target_arch = "wasm32"))]
pub use {
    context::DriverContext,
    file_picker::FilePicker,
    headless::headless,
    loader_thread::LoaderThread,
    process::{Priority, limit_freed_memory, return_freed_memory},
    screen::Screen,
    speaker::{SPEAKER_LATENCY_S, Source, Speaker},
    threads::{BackgroundPool, HAS_THREADS, Thread},
};

pub const IN_BROWSER: bool = cfg!(target_arch = "wasm32");
