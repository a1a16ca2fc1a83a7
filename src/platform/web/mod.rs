//! A browser. The program runs in one worker, which has no threads, no files and no window: it asks the [`page`].

mod context;
pub mod page;
mod threads;

use std::path::PathBuf;
use std::task::Poll;

pub use context::{DriverContext, LoaderThread};
pub use threads::{BackgroundPool, HAS_THREADS, Priority, Thread, run_waiting_jobs};

/// WebAssembly's memory never shrinks.
pub fn return_freed_memory() {}

/// There is never one to poll: the page shows the dialog, and hands over what was picked as if it had been dropped.
pub enum FilePicker {}

impl FilePicker {
    /// It shows all files, as a model's textures must be picked with it.
    pub fn open(_label: &str, _extensions: &[&str]) -> Option<Self> {
        page::send(&page::Message::Pick);
        None
    }

    pub fn poll(&mut self) -> Poll<Option<PathBuf>> {
        match *self {}
    }
}
