//! The TOML files of a folder, which other programs may add to while this one runs.

use std::path::{Path, PathBuf};

use egui::Ui;

use crate::params::toml_file;

const RELIST_S: f64 = 1.0;

#[derive(Default)]
pub struct Listing {
    folder: PathBuf,
    files: Vec<PathBuf>,
    listed_s: f64,
}

impl Listing {
    pub fn files(&mut self, ui: &Ui, folder: &Path) -> Vec<PathBuf> {
        let now_s = ui.input(|input| input.time);
        if self.folder != folder || now_s - self.listed_s >= RELIST_S {
            *self = Self { folder: folder.to_owned(), files: toml_file::list(folder), listed_s: now_s };
        }
        self.files.clone()
    }
}
