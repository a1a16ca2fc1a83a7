//! Finds and reads the files that a model names, and notes what went wrong with them.
//!
//! A name is never handed to the system as written. It is matched, step by step, against folder listings: that
//! forgives letter case and the letters that Latin-1 loses, and cannot lead to a URL or a share.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::{limits, text};
use crate::platform::files;
use crate::platform::text::{decode, find_name, loose_key};

/// Where downloaded models keep their images when the paths inside have gone stale.
const USUAL_FOLDERS: [&[&str]; 5] = [&["textures"], &["..", "textures"], &["tex"], &["maps"], &["images"]];
const DEEPEST_PATH: usize = 32;

/// A folder's entries by their loose keys: the name as text, and the path.
type Listing = HashMap<String, Vec<(String, PathBuf)>>;

pub struct Sources {
    /// The model's own.
    folder: PathBuf,
    listings: HashMap<PathBuf, Listing>,
    bytes_left: u64,
    files_read: Vec<PathBuf>,
    warnings: Vec<String>,
}

impl Sources {
    pub fn beside(model: &Path) -> Self {
        let folder = model.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let folder = folder.to_owned();
        Self {
            folder,
            listings: HashMap::new(),
            bytes_left: limits::FILE_BYTES,
            files_read: Vec::new(),
            warnings: Vec::new(),
        }
    }

    pub fn warn(&mut self, warning: String) {
        if self.warnings.len() > limits::WARNINGS || self.warnings.contains(&warning) {
            return;
        }
        let is_full = self.warnings.len() == limits::WARNINGS;
        self.warnings.push(if is_full { "further warnings are left out".to_owned() } else { warning });
    }

    pub fn into_warnings(self) -> Vec<String> {
        self.warnings
    }

    pub fn into_files_read(self) -> Vec<PathBuf> {
        self.files_read
    }

    pub fn read(&mut self, path: &Path) -> Result<Vec<u8>> {
        self.files_read.push(path.to_owned());
        let bytes = files::read_ordinary(path, self.bytes_left)?;
        ensure!(!bytes.is_empty(), "{} is empty", path.display());
        self.bytes_left = self.bytes_left.saturating_sub(bytes.len() as u64);
        Ok(bytes)
    }

    /// The file that `written` means, in the model or in another file `named_in`.
    pub fn find(&mut self, written: &str, named_in: Option<&Path>) -> Result<PathBuf> {
        let name = written.trim().trim_matches('"').replace('\\', "/");
        let is_remote = name.starts_with("//") || name.contains("://");
        let is_absolute = name.starts_with('/') || name.get(1..3) == Some(":/");
        let steps: Vec<&str> = name.split('/').filter(|step| !matches!(*step, "" | ".")).collect();

        let folders = named_in.and_then(Path::parent).map(Path::to_owned).into_iter().chain([self.folder.clone()]);
        for folder in folders {
            if let Some(found) = self.find_near(&folder, &steps) {
                return Ok(found);
            }
        }
        if is_remote {
            bail!("`{}` is a URL or a share, which is never read: copy it beside the model", text::excerpt(written));
        }
        let as_written = Path::new(&name);
        (is_absolute && as_written.is_absolute())
            .then(|| files::canonical(as_written))
            .flatten()
            .with_context(|| format!("`{}` was not found: put it beside the model", text::excerpt(written)))
    }

    /// Tries the whole path, then ever shorter ends of it, then the bare name in the usual folders.
    fn find_near(&mut self, folder: &Path, steps: &[&str]) -> Option<PathBuf> {
        let folder = files::canonical(folder)?;
        let name = *steps.last()?;
        let ends = (steps.len().saturating_sub(DEEPEST_PATH)..steps.len()).map(|first| steps[first..].to_vec());
        let usual = USUAL_FOLDERS.iter().map(|usual| [usual, &[name][..]].concat());
        ends.chain(usual).find_map(|steps| self.walk(&folder, &steps))
    }

    fn walk(&mut self, folder: &Path, steps: &[&str]) -> Option<PathBuf> {
        let mut path = folder.to_owned();
        for &step in steps {
            if step == ".." {
                path.pop();
                continue;
            }
            let listing = self.listings.entry(path).or_insert_with_key(|folder| list(folder));
            let matches = listing.get(&loose_key(step))?;
            let (_, entry) = &matches[find_name(step, matches.iter().map(|(name, _)| name.as_str()))?];
            path = files::canonical(entry)?;
        }
        (!files::is_folder(&path)).then_some(path)
    }
}

fn list(folder: &Path) -> Listing {
    let mut listing = Listing::new();
    let mut paths = files::entries(folder);
    paths.sort();
    for path in paths {
        let name = decode(path.file_name().unwrap_or_default().as_encoded_bytes()).into_owned();
        listing.entry(loose_key(&name)).or_default().push((name, path));
    }
    listing
}
