//! Writing without losing: new contents grow under a hidden name, and take the old ones' place once they are whole.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::disk::{is_cached, make_folder};
use super::leftovers::{Temporary, uninterrupted};
use super::paths::{files_under, resolved, spelled_as_folder};

const PREFIX: &str = ".draft-";

/// A file being written beside its destination, which only [`Draft::finish`] replaces.
pub struct Draft {
    /// Before `temporary`, so that it is closed before it is removed.
    file: File,
    temporary: Temporary,
    /// As the user wrote it.
    name: PathBuf,
    destination: PathBuf,
}

impl Draft {
    /// Fails at once if `path` cannot be written. Its folder must exist.
    pub fn new(path: &Path) -> Result<Self> {
        let start = || -> Result<Self> {
            let destination = replaceable(path)?;
            let folder = destination.parent().context("it is a folder")?;
            ensure!(folder.is_dir(), "the folder {} does not exist", folder.display());
            let suffix = format!(".{}", destination.extension().unwrap_or_default().display());
            let (temporary, file) = Temporary::new(folder, PREFIX, &suffix, |path| File::create_new(path))?;
            if let Ok(old) = fs::metadata(&destination) {
                file.set_permissions(old.permissions())?;
            }
            Ok(Self { file, temporary, name: path.to_owned(), destination })
        };
        start().with_context(|| cannot_write(path))
    }

    /// Where another program may write the draft.
    pub fn path(&self) -> &Path {
        self.temporary.path()
    }

    pub fn finish(mut self, bytes: &[u8]) -> Result<()> {
        let mut finish = || {
            self.file.write_all(bytes)?;
            // Some disks say only now that they are full. What can be made again is not worth the wait.
            if !is_cached(&self.name) {
                self.file.sync_all()?;
            }
            uninterrupted(|| fs::rename(self.temporary.path(), &self.destination))
        };
        finish().with_context(|| cannot_write(&self.name))
    }
}

/// Files that belong together. They gather in a hidden folder, and none replaces an old one until all are whole.
pub struct DraftFolder {
    temporary: Temporary,
    destination: PathBuf,
}

impl DraftFolder {
    /// Makes `destination` if it is missing, and fails at once if it cannot be written.
    pub fn new(destination: &Path) -> Result<Self> {
        make_folder(destination)?;
        let made = Temporary::new(destination, PREFIX, "", |path| fs::create_dir(path));
        Ok(Self { temporary: made.with_context(|| cannot_write(destination))?.0, destination: destination.to_owned() })
    }

    /// Where the files are written, each as a [`Draft`].
    pub fn path(&self) -> &Path {
        self.temporary.path()
    }

    /// Moves the files into place, and removes those of `old` that none of them replaced.
    pub fn finish(self, old: &[PathBuf]) -> Result<()> {
        let mut moves = std::collections::BTreeMap::new();
        for draft in files_under(self.path(), usize::MAX).with_context(|| cannot_write(&self.destination))? {
            let path = self.destination.join(draft.strip_prefix(self.path())?);
            make_folder(path.parent().unwrap_or(&self.destination))?;
            moves.insert(replaceable(&path).with_context(|| cannot_write(&path))?, draft);
        }
        uninterrupted(|| {
            for (path, draft) in &moves {
                fs::rename(draft, path).with_context(|| cannot_write(path))?;
            }
            let mut outdated = old.iter().filter(|path| !moves.contains_key(&resolved(path)));
            outdated
                .try_for_each(|path| fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display())))
        })
    }
}

/// The file that writing to `path` replaces or makes. Writing through a symbolic link keeps the link.
pub fn replaceable(path: &Path) -> Result<PathBuf> {
    ensure!(!spelled_as_folder(path), "it names a folder");
    let destination = resolved(path);
    if let Ok(old) = fs::metadata(path).or_else(|_| fs::symlink_metadata(&destination)) {
        ensure!(old.is_file(), "it is not an ordinary file");
        ensure!(!old.permissions().readonly(), "it is read-only");
    }
    Ok(destination)
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::files::write_atomically;

    #[test]
    fn files_that_belong_together_are_replaced_together_or_not_at_all() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        let contents = || {
            let files = files_under(folder.path(), usize::MAX).unwrap();
            files.iter().map(|file| fs::read_to_string(file).unwrap()).collect::<Vec<_>>()
        };
        let drafts = || {
            let drafts = DraftFolder::new(folder.path()).unwrap();
            write_atomically(&drafts.path().join("a"), b"new a").unwrap();
            write_atomically(&drafts.path().join("b/c"), b"new c").unwrap();
            drafts
        };
        for name in ["a", "b/c/in-the-way", "other", "outdated"] {
            write_atomically(&path(name), name.as_bytes()).unwrap();
        }
        let (before, old) = (contents(), [path("a"), path("outdated")]);
        drop(drafts());
        assert!(drafts().finish(&old).is_err());
        assert_eq!(contents(), before);

        fs::remove_dir_all(path("b")).unwrap();
        drafts().finish(&old).unwrap();
        assert_eq!(contents(), ["new a", "new c", "other"]);
    }
}
