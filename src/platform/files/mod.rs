//! Reading a user's files safely, writing without losing any, and where the program keeps its own.

pub mod console;
#[cfg(not(target_arch = "wasm32"))]
mod disk;
#[cfg(not(target_arch = "wasm32"))]
mod draft;
pub mod leftovers;
#[cfg(target_arch = "wasm32")]
mod memory;
pub mod paths;
pub mod picture;
pub mod zip;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

#[cfg(target_arch = "wasm32")]
pub use self::memory::*;
#[cfg(not(target_arch = "wasm32"))]
pub use self::{
    disk::*,
    draft::{Draft, DraftFolder, replaceable},
};

/// Where a browser has the files that it fetched from the folder of its page.
#[cfg(any(test, target_arch = "wasm32"))]
pub const SITE_FOLDER: &str = "/site";

/// A reader sees the old file or the new one, never a part. Missing folders are made.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    if let Some(folder) = path.parent() {
        make_folder(folder)?;
    }
    Draft::new(path)?.finish(bytes)
}

/// The first of `STEM-001.EXTENSION` and so on that `folder` does not have. The folder is made.
pub fn free_name(folder: &Path, stem: &str, extension: &str) -> Result<PathBuf> {
    make_folder(folder)?;
    let mut paths = (1..100_000).map(|number| folder.join(format!("{stem}-{number:03}.{extension}")));
    paths.find(|path| !exists(path)).with_context(|| format!("{} is full", folder.display()))
}
