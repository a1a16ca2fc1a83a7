//! All that differs from one system to another: contexts and windows, threads, files and the allocator.
#![allow(unsafe_code, reason = "making a context and tuning the process are foreign calls")]

mod context;
mod driver;
pub mod files;
mod headless;
pub mod jobs;
mod loader_thread;
mod process;
pub mod resources;
mod screen;
mod threads;

pub use context::DriverContext;
pub use headless::headless;
pub use loader_thread::LoaderThread;
pub use process::{Priority, limit_freed_memory, return_freed_memory};
pub use screen::Screen;
pub use threads::{BackgroundPool, HAS_THREADS, Thread};
