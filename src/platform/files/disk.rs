//! Files on a disk. `memory.rs` is the same for a browser.

use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{Component, Path, PathBuf, Prefix};
use std::sync::OnceLock;
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};

use super::leftovers::{Temporary, uninterrupted};

/// Opens `path` if it is an ordinary local file: not a URL, a network share, a folder, a pipe or a device.
pub fn open_ordinary(path: &Path) -> Result<File> {
    let (name, text) = (path.display(), path.to_string_lossy());
    let is_share_or_device =
        matches!(path.components().next(), Some(Component::Prefix(_))) && drive_letter(path).is_none();
    let remote = text.contains("://") || is_share_or_device || cfg!(unix) && text.starts_with(r"\\");
    ensure!(!remote, "{name} is not a local file; copy it to this computer first");
    // Opening a pipe would block, so look before opening.
    let metadata = fs::metadata(path).with_context(|| format!("cannot read {name}"))?;
    ensure!(metadata.is_file(), "{name} is {}", if metadata.is_dir() { "a folder" } else { "not an ordinary file" });
    File::open(path).with_context(|| format!("cannot read {name}"))
}

pub fn read_ordinary(path: &Path, max_bytes: u64) -> Result<Vec<u8>> {
    let file = open_ordinary(path)?;
    let length = file.metadata()?.len();
    ensure!(length <= max_bytes, "{} is too large: the limit is {} MB", path.display(), max_bytes >> 20);
    let mut bytes = Vec::with_capacity(length as usize);
    // The kernel's own files pass for ordinary ones of length zero, and some of them never end.
    file.take(length).read_to_end(&mut bytes).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(bytes)
}

/// A link to nothing exists too: it is somebody's.
pub fn exists(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok()
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

/// What is in `folder`, in no order; nothing if it cannot be read.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

/// Absolute, with its links followed; `None` if nothing is there.
pub fn canonical(path: &Path) -> Option<PathBuf> {
    let absolute = std::path::absolute(path).ok()?;
    let Ok(resolved) = fs::canonicalize(&absolute) else {
        // Windows cannot resolve paths on some virtual drives.
        return Some(absolute).filter(|path| cfg!(windows) && path.exists());
    };
    Some(with_drive_letter(&absolute, &resolved, |root| fs::canonicalize(root).ok()).unwrap_or(resolved))
}

/// Windows resolves a mapped drive to its share, which [`open_ordinary`] refuses. The user has mapped that one, so it
/// gets its letter back. A link to any other share does not.
fn with_drive_letter(written: &Path, resolved: &Path, resolve: impl Fn(&Path) -> Option<PathBuf>) -> Option<PathBuf> {
    let letter = drive_letter(written).filter(|_| drive_letter(resolved).is_none())?;
    let root = PathBuf::from(format!(r"\\?\{letter}:\"));
    Some(root.join(resolved.strip_prefix(resolve(&root)?).ok()?))
}

fn drive_letter(path: &Path) -> Option<char> {
    let Some(Component::Prefix(prefix)) = path.components().next() else { return None };
    let (Prefix::Disk(letter) | Prefix::VerbatimDisk(letter)) = prefix.kind() else { return None };
    Some(letter.into())
}

pub fn written(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|file| file.modified()).ok()
}

pub fn rename(from: &Path, to: &Path) -> Result<()> {
    Ok(fs::rename(from, to)?)
}

/// A file that is not there is no error.
pub fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        result => result.with_context(|| format!("cannot remove {}", path.display())),
    }
}

pub fn make_folder(folder: &Path) -> Result<()> {
    uninterrupted(|| fs::create_dir_all(folder)).with_context(|| format!("cannot make the folder {}", folder.display()))
}

/// A folder for a command's temporary files. All that `tempfile` makes from now on is inside it, and goes with it.
pub fn temporary_folder() -> Result<Temporary> {
    let made = Temporary::new(&std::env::temp_dir(), "showreel-", "", |path| fs::create_dir(path));
    let (folder, ()) = made.context("cannot make a temporary folder")?;
    let _ = tempfile::env::override_temp_dir(folder.path());
    Ok(folder)
}

pub const HAS_CACHE: bool = true;

static CACHE_FOLDER: OnceLock<PathBuf> = OnceLock::new();

/// For what can be made again.
pub fn cache_folder() -> PathBuf {
    CACHE_FOLDER.get_or_init(|| own_folder("cache", directories::ProjectDirs::cache_dir)).clone()
}

/// Puts the cache elsewhere for the rest of the process, if it has not been used yet.
pub fn use_cache_folder(folder: &Path) {
    CACHE_FOLDER.get_or_init(|| folder.to_owned());
}

pub(super) fn is_cached(path: &Path) -> bool {
    CACHE_FOLDER.get().is_some_and(|cache| path.starts_with(cache))
}

/// For what the user made: presets and scores.
pub fn data_folder() -> PathBuf {
    own_folder("data", directories::ProjectDirs::data_dir)
}

/// For what the user takes to other programs.
pub fn outbox_folder(name: &str) -> PathBuf {
    data_folder().join(name)
}

fn own_folder(name: &str, usual: fn(&directories::ProjectDirs) -> &Path) -> PathBuf {
    match std::env::var_os("SHOWREEL_HOME").filter(|home| !home.is_empty()) {
        Some(home) => Path::new(&home).join(name),
        None => directories::ProjectDirs::from("", "", "showreel")
            .map_or_else(|| Path::new(".showreel").join(name), |folders| usual(&folders).to_owned()),
    }
}

#[cfg(all(test, windows))]
mod tests {
    use super::*;

    #[test]
    fn a_mapped_drive_keeps_its_letter_and_no_other_share_gets_one() {
        let mapped = |written: &str, resolved: &str| {
            with_drive_letter(Path::new(written), Path::new(resolved), |_| {
                Some(r"\\?\UNC\school.invalid\art\me".into())
            })
        };
        let on_the_drive = r"\\?\UNC\school.invalid\art\me\car\a.png";
        for written in [r"z:\car\a.png", r"\\?\Z:\link.png"] {
            assert_eq!(mapped(written, on_the_drive), Some(r"\\?\Z:\car\a.png".into()));
        }
        assert_eq!(mapped(r"Z:\link.png", r"\\?\UNC\other.invalid\art\me\a.png"), None);
        assert_eq!(mapped(r"Z:\link.png", r"\\?\C:\a.png"), None);
        assert_eq!(mapped(r"\\school.invalid\art\me\car\a.png", on_the_drive), None);
    }
}
