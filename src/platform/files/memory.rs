//! Files in a browser: `disk.rs` and `draft.rs` over a map in memory.
//!
//! What is written to the data folder also goes to the browser's storage, and a file without a folder is downloaded.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use web_time::{Duration, SystemTime, UNIX_EPOCH};

use crate::platform::page::{self, Change, Message};

/// Baking a tile is quicker than asking the page for it.
pub const HAS_CACHE: bool = false;

#[derive(Clone)]
struct File {
    bytes: Arc<[u8]>,
    written: SystemTime,
}

thread_local! {
    static FILES: RefCell<BTreeMap<PathBuf, File>> = RefCell::default();
    /// Those of the site that were asked for and have not been fetched, from its folder.
    static MISSED: RefCell<BTreeSet<PathBuf>> = RefCell::default();
    static CHANGED: Cell<bool> = const { Cell::new(false) };
    /// During a [`dry_run`], what the storage would have been told.
    static HELD_BACK: RefCell<Option<Vec<Change>>> = const { RefCell::new(None) };
}

/// A file that the viewer has handed over. It lasts until the page is closed.
pub fn receive(path: &Path, bytes: Vec<u8>) {
    put(path, Some(File { bytes: bytes.into(), written: SystemTime::now() }));
}

/// Takes over what the storage holds, or what another tab has changed in it.
pub fn follow(change: Change) {
    let written = UNIX_EPOCH + Duration::from_millis(change.written_ms);
    put(Path::new(&change.path), change.text.map(|text| File { bytes: text.into_bytes().into(), written }));
}

/// What `work` would change in the storage. The files stay as they are.
pub fn dry_run(work: impl FnOnce()) -> Vec<Change> {
    let before = FILES.with_borrow(Clone::clone);
    HELD_BACK.set(Some(Vec::new()));
    work();
    FILES.set(before);
    CHANGED.set(false);
    HELD_BACK.take().unwrap_or_default()
}

/// Whether a file has changed since the last call or [`dry_run`].
pub fn take_changed() -> bool {
    CHANGED.take()
}

pub fn take_missed_site_files() -> BTreeSet<PathBuf> {
    MISSED.take()
}

pub fn open_ordinary(path: &Path) -> Result<Cursor<Arc<[u8]>>> {
    if let (None, Ok(on_site)) = (get(path), plain(path).strip_prefix(super::SITE_FOLDER)) {
        MISSED.with_borrow_mut(|missed| missed.insert(on_site.to_owned()));
        bail!("this site has no file {}", on_site.display());
    }
    let missing = || format!("cannot read {}: a page has only the files that were dropped on it", path.display());
    Ok(Cursor::new(get(path).with_context(missing)?.bytes))
}

pub fn read_ordinary(path: &Path, max_bytes: u64) -> Result<Vec<u8>> {
    let bytes = open_ordinary(path)?.into_inner();
    ensure!(bytes.len() as u64 <= max_bytes, "{} is too large: the limit is {} MB", path.display(), max_bytes >> 20);
    Ok(bytes.to_vec())
}

pub fn exists(path: &Path) -> bool {
    get(path).is_some() || is_folder(path)
}

/// A folder is there while it holds a file.
pub fn is_folder(path: &Path) -> bool {
    !entries(path).is_empty()
}

pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let folder = plain(folder);
    let entry = |path: &PathBuf| Some(folder.join(path.strip_prefix(&folder).ok()?.components().next()?));
    let mut entries: Vec<PathBuf> = FILES.with_borrow(|files| files.keys().filter_map(entry).collect());
    entries.dedup();
    entries
}

pub fn canonical(path: &Path) -> Option<PathBuf> {
    exists(path).then(|| plain(path))
}

pub fn written(path: &Path) -> Option<SystemTime> {
    Some(get(path)?.written)
}

pub fn rename(from: &Path, to: &Path) -> Result<()> {
    Draft::new(to)?.finish(&read_ordinary(from, u64::MAX)?)?;
    remove(from)
}

pub fn remove(path: &Path) -> Result<()> {
    store(Change { path: plain(path).display().to_string(), text: None, written_ms: 0 });
    Ok(())
}

pub fn make_folder(_folder: &Path) -> Result<()> {
    Ok(())
}

pub fn cache_folder() -> PathBuf {
    "/cache".into()
}

pub fn data_folder() -> PathBuf {
    "/data".into()
}

pub fn outbox_folder(_name: &str) -> PathBuf {
    PathBuf::new()
}

pub struct Draft(PathBuf);

impl Draft {
    pub fn new(path: &Path) -> Result<Self> {
        let path = plain(path);
        if path.parent() != Some(Path::new("")) && !path.starts_with(data_folder()) {
            bail!("cannot write {}: in a browser, give a name without a folder", path.display());
        }
        Ok(Self(path))
    }

    pub fn finish(self, bytes: &[u8]) -> Result<()> {
        let path = self.0.display().to_string();
        if self.0.starts_with(data_folder()) {
            let written_ms = UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64;
            store(Change { path, text: Some(String::from_utf8(bytes.to_vec())?), written_ms });
        } else {
            page::download(&path, bytes);
            // The name is taken, so that the next download gets another.
            receive(&self.0, Vec::new());
        }
        Ok(())
    }
}

fn store(change: Change) {
    follow(change.clone());
    HELD_BACK.with_borrow_mut(|held_back| match held_back {
        Some(changes) => changes.push(change),
        None => page::send(&Message::Store { changes: &[change] }),
    });
}

fn get(path: &Path) -> Option<File> {
    FILES.with_borrow(|files| files.get(&plain(path)).cloned())
}

fn put(path: &Path, file: Option<File>) {
    CHANGED.set(true);
    FILES.with_borrow_mut(|files| match file {
        Some(file) => files.insert(plain(path), file),
        None => files.remove(&plain(path)),
    });
}

/// Without `.` and `..`.
fn plain(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for step in path.components() {
        match step {
            Component::CurDir => {}
            Component::ParentDir => drop(plain.pop()),
            step => plain.push(step),
        }
    }
    plain
}
