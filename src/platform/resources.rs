//! The program's own files: shaders, scene scripts, assets and pages, named by their paths from the project's root.
//!
//! `main.rs` embeds them, so a change to one rebuilds only that file. With `SHOWREEL_SOURCE` set to a checkout they are
//! read from there, and nothing is rebuilt at all.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result};
use include_dir::{Dir, DirEntry};
use serde::de::DeserializeOwned;

use crate::platform::files;
use crate::platform::text::decode;

/// Folders, each with its path from the project's root.
pub type Embedded = &'static [(&'static str, Dir<'static>)];

const MAX_BYTES: u64 = 64 << 20;

static EMBEDDED: OnceLock<Embedded> = OnceLock::new();

pub fn embed(folders: Embedded) {
    EMBEDDED.get_or_init(|| folders);
}

/// The checkout that files are read from, if any. Unit tests have no `main`, and always read their own.
pub fn source_folder() -> Option<PathBuf> {
    if cfg!(test) {
        return Some(env!("CARGO_MANIFEST_DIR").into());
    }
    std::env::var_os("SHOWREEL_SOURCE").filter(|folder| !folder.is_empty()).map(PathBuf::from)
}

pub fn bytes(path: &str) -> Result<Cow<'static, [u8]>> {
    if let Some(root) = source_folder() {
        return Ok(files::read_ordinary(&root.join(path), MAX_BYTES)?.into());
    }
    let file = embedded().iter().find_map(|(root, folder)| folder.get_file(Path::new(path).strip_prefix(root).ok()?));
    Ok(file.with_context(|| format!("there is no file {path}"))?.contents().into())
}

pub fn text(path: &str) -> Result<String> {
    Ok(decode(&bytes(path)?).into_owned())
}

pub fn toml<T: DeserializeOwned>(path: &str) -> Result<T> {
    toml::from_str(&text(path)?).with_context(|| path.to_owned())
}

/// The paths of all files in and below one of the embedded folders, in order.
pub fn list(folder: &str) -> Vec<String> {
    let mut paths = Vec::new();
    match source_folder() {
        Some(root) => list_on_disk(&root, folder, &mut paths),
        None => embedded().iter().filter(|(root, _)| *root == folder).for_each(|(_, files)| {
            list_embedded(folder, files, &mut paths);
        }),
    }
    paths.sort();
    paths
}

fn embedded() -> Embedded {
    EMBEDDED.get().copied().unwrap_or_default()
}

fn list_on_disk(root: &Path, folder: &str, paths: &mut Vec<String>) {
    for entry in std::fs::read_dir(root.join(folder)).into_iter().flatten().flatten() {
        let path = format!("{folder}/{}", entry.file_name().display());
        if entry.path().is_dir() { list_on_disk(root, &path, paths) } else { paths.push(path) }
    }
}

fn list_embedded(root: &str, folder: &Dir, paths: &mut Vec<String>) {
    for entry in folder.entries() {
        match entry {
            DirEntry::Dir(inner) => list_embedded(root, inner, paths),
            DirEntry::File(file) => paths.push(format!("{root}/{}", file.path().display())),
        }
    }
}
