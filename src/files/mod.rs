//! Reading a user's files safely, writing without losing any, and where the program keeps its own.

pub mod picture;

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Component, Path, PathBuf, Prefix};
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};

/// Opens `path` if it is an ordinary local file: not a URL, a network share, a folder, a pipe or a device.
pub fn open_ordinary(path: &Path) -> Result<File> {
    let (name, text) = (path.display(), path.to_string_lossy());
    let special = |part: Component| match part {
        Component::Prefix(prefix) => !matches!(prefix.kind(), Prefix::Disk(_) | Prefix::VerbatimDisk(_)),
        _ => false,
    };
    let remote = text.contains("://") || path.components().any(special) || cfg!(unix) && text.starts_with(r"\\");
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
    file.take(length).read_to_end(&mut bytes).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(bytes)
}

/// A file being written beside its destination, which only [`Draft::finish`] replaces.
pub struct Draft {
    file: tempfile::NamedTempFile,
    destination: PathBuf,
}

impl Draft {
    /// Fails at once if `destination` cannot be written. Its folder must exist.
    pub fn new(destination: &Path) -> Result<Self> {
        let start = || -> Result<Self> {
            // Writing through a symbolic link keeps the link.
            let destination = fs::canonicalize(destination).unwrap_or_else(|_| destination.to_owned());
            let old = fs::metadata(&destination).ok();
            ensure!(old.as_ref().is_none_or(fs::Metadata::is_file), "it is not an ordinary file");
            ensure!(old.as_ref().is_none_or(|old| !old.permissions().readonly()), "it is read-only");
            let folder = destination.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
            ensure!(folder.is_dir(), "the folder {} does not exist", folder.display());
            let suffix = format!(".{}", destination.extension().unwrap_or_default().display());
            let create = |path: &Path| File::create_new(path);
            let file = tempfile::Builder::new().prefix(".draft-").suffix(&suffix).make_in(folder, create)?;
            if let Some(old) = old {
                file.as_file().set_permissions(old.permissions())?;
            }
            Ok(Self { file, destination })
        };
        start().with_context(|| format!("cannot write {}", destination.display()))
    }

    /// Where another program may write the draft.
    pub fn path(&self) -> &Path {
        self.file.path()
    }

    pub fn finish(mut self, bytes: &[u8]) -> Result<()> {
        let failed = format!("cannot write {}", self.destination.display());
        self.file.write_all(bytes).with_context(|| failed.clone())?;
        self.file.persist(&self.destination).map(drop).map_err(|error| error.error).context(failed)
    }
}

/// A reader sees the old file or the new one, never a part. Missing folders are made.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    if let Some(folder) = path.parent() {
        make_folder(folder)?;
    }
    Draft::new(path)?.finish(bytes)
}

pub fn make_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))
}

static CACHE_FOLDER: OnceLock<PathBuf> = OnceLock::new();

/// For what can be made again.
pub fn cache_folder() -> PathBuf {
    CACHE_FOLDER.get_or_init(|| own_folder("cache", directories::ProjectDirs::cache_dir)).clone()
}

/// Puts the cache elsewhere for the rest of the process, if it has not been used yet.
pub fn use_cache_folder(folder: &Path) {
    CACHE_FOLDER.get_or_init(|| folder.to_owned());
}

/// For what the user made: presets, scores, screenshots.
pub fn data_folder() -> PathBuf {
    own_folder("data", directories::ProjectDirs::data_dir)
}

fn own_folder(name: &str, usual: fn(&directories::ProjectDirs) -> &Path) -> PathBuf {
    match std::env::var_os("SHOWREEL_HOME").filter(|home| !home.is_empty()) {
        Some(home) => Path::new(&home).join(name),
        None => directories::ProjectDirs::from("", "", "showreel")
            .map_or_else(|| Path::new(".showreel").join(name), |folders| usual(&folders).to_owned()),
    }
}
