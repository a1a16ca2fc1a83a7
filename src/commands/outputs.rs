//! The files that a command will write, held against each other and against those that it reads.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::framework::playlist::Stop;
use crate::geometry::model;
use crate::params::Value;
use crate::platform::files::paths::{FileId, files_under};
use crate::stage::{Lecture, Setup};

/// The one output that may replace an input, namely the preset that was loaded.
pub const SAVE_PRESET: &str = "--save-preset";
/// Such a file among the shaders is an earlier run's output, and no shader.
const OUTPUT_EXTENSIONS: [&str; 9] = ["png", "jpg", "jpeg", "json", "toml", "html", "mp4", "webm", "gif"];
const SHADER_FOLDER_DEPTH: usize = 3;

/// Each file with the option that names it, and its path as given.
#[derive(Default)]
pub struct Outputs(HashMap<FileId, (&'static str, PathBuf)>);

impl Outputs {
    pub fn add(&mut self, option: &'static str, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<()> {
        for path in paths {
            let path = path.as_ref();
            if let Some((other, other_path)) = self.0.insert(FileId::of(path), (option, path.to_owned())) {
                let (path, other_path) = (path.display(), other_path.display());
                bail!("{other} {other_path} and {option} {path} are the same file; give each output its own name");
            }
        }
        Ok(())
    }

    /// Fails if an output is a file that a parameter names, or one that a model brings with it.
    pub fn spare_parameters(&self, setup: &Setup) -> Result<()> {
        let of_slots = setup.slots.iter().flat_map(|slot| slot.values());
        for (key, value) in of_slots.chain(setup.lecture.playlist.stops.iter().flat_map(Stop::values)) {
            let Value::Path(path) = value else { continue };
            self.spare(key, path)?;
            // Finding them means reading the model, and a new file cannot be one of them.
            if self.0.values().any(|(_, output)| output.exists()) {
                model::side_files(path).iter().try_for_each(|file| self.spare(key, file))?;
            }
        }
        Ok(())
    }

    pub fn spare_lecture(&self, lecture: &Lecture) -> Result<()> {
        let presets = lecture.playlist.stops.iter().filter_map(Stop::preset_file);
        lecture.file.iter().chain(presets).try_for_each(|file| self.spare("--playlist", file))
    }

    pub fn spare_preset(&self, path: &Path) -> Result<()> {
        match self.0.get(&FileId::of(path)) {
            Some((SAVE_PRESET, _)) => Ok(()),
            _ => self.spare("--preset", path),
        }
    }

    pub fn spare_shaders(&self, folder: &Path) -> Result<()> {
        let is_output = |file: &&PathBuf| {
            file.extension().is_some_and(|ending| OUTPUT_EXTENSIONS.iter().any(|own| ending.eq_ignore_ascii_case(own)))
        };
        let files = files_under(folder, SHADER_FOLDER_DEPTH).unwrap_or_default();
        files.iter().filter(|file| !is_output(file)).try_for_each(|file| self.spare("--shaders", file))
    }

    fn spare(&self, reader: &str, input: &Path) -> Result<()> {
        let Some((option, output)) = self.0.get(&FileId::of(input)) else { return Ok(()) };
        let (output, input) = (output.display(), input.display());
        bail!("{option} {output} would overwrite an input: {reader} reads {input}; give the output another name")
    }
}
