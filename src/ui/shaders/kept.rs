//! Edits that have not been saved. They are written as they are typed, so not even a driver's crash loses them. Each
//! run has a folder of its own, so that none replaces another.
//!
//! A later run offers them, and never applies them unasked: an edit may be what ended the last one.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::gl::{MAX_SHADER_BYTES, shader_text};
use crate::platform::files;

/// Of the folders below `shaders/`.
const MAX_DEPTH: usize = 4;

/// By the file's path under `shaders/`.
pub type Texts = BTreeMap<String, String>;

/// One run's edits, in a folder that `--shaders` can read.
pub struct EditSet {
    pub folder: PathBuf,
    pub texts: Texts,
}

#[derive(Default)]
pub struct Kept {
    /// Without one, nothing is kept.
    root: Option<PathBuf>,
    own: Option<EditSet>,
    pub earlier: Vec<EditSet>,
}

impl EditSet {
    /// A file that cannot be read is passed over, and left alone.
    fn read(folder: PathBuf) -> Self {
        let mut texts = Texts::new();
        let mut waiting = vec![(folder.clone(), String::new(), 0)];
        while let Some((inner, prefix, depth)) = waiting.pop() {
            for path in files::entries(&inner) {
                let name = format!("{prefix}{}", path.file_name().unwrap_or_default().display());
                if files::is_folder(&path) {
                    waiting.extend((depth < MAX_DEPTH).then(|| (path, format!("{name}/"), depth + 1)));
                } else if is_shader(&path) {
                    let text = files::read_ordinary(&path, MAX_SHADER_BYTES).map(|bytes| shader_text(&bytes));
                    texts.extend(text.ok().map(|text| (name, text)));
                }
            }
        }
        Self { folder, texts }
    }

    /// Makes the folder hold `texts`.
    fn write(&mut self, texts: &Texts) -> Result<()> {
        for (name, text) in texts {
            if self.texts.get(name) != Some(text) || !files::exists(&self.folder.join(name)) {
                files::write_atomically(&self.folder.join(name), text.as_bytes())?;
                self.texts.insert(name.clone(), text.clone());
            }
        }
        let gone: Vec<_> = self.texts.extract_if(.., |name, _| !texts.contains_key(name)).collect();
        gone.iter().try_for_each(|(name, _)| files::remove(&self.folder.join(name)))
    }
}

fn is_shader(path: &Path) -> bool {
    path.extension().is_some_and(|extension| ["vert", "frag", "glsl"].iter().any(|known| extension == *known))
}

impl Kept {
    pub fn under(root: PathBuf) -> Self {
        let mut earlier: Vec<EditSet> = files::entries(&root).into_iter().map(EditSet::read).collect();
        earlier.retain(|set| !set.texts.is_empty());
        earlier.sort_by(|a, b| a.folder.cmp(&b.folder));
        Self { root: Some(root), own: None, earlier }
    }

    /// These are this run's unsaved edits now.
    pub fn keep(&mut self, texts: &Texts) -> Result<()> {
        if let (Some(root), None, false) = (&self.root, &self.own, texts.is_empty()) {
            let folders = (1..1000).map(|number| root.join(format!("{number:03}")));
            let free = folders.map(EditSet::read).find(|set| set.texts.is_empty());
            self.own = Some(free.with_context(|| format!("{} is full", root.display()))?);
        }
        self.own.iter_mut().try_for_each(|own| own.write(texts))?;
        // Another run may take a folder that is empty.
        self.own.take_if(|own| own.texts.is_empty());
        Ok(())
    }

    /// Goes on with an earlier set, and returns its edits. The present ones are offered in its place.
    pub fn restore(&mut self, index: usize) -> Texts {
        let set = self.earlier.remove(index);
        let texts = set.texts.clone();
        self.earlier.extend(self.own.replace(set));
        texts
    }

    pub fn discard(&mut self, index: usize) -> Result<()> {
        self.earlier.remove(index).write(&Texts::new())
    }
}
