//! Changes that no preset holds. They are kept on quitting, each set in a file of its own, so that none replaces
//! another. A file goes when it is discarded, or when it was restored and its changes have been written anew.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Lecture, Stage};
use crate::params::preset::Preset;
use crate::params::{Settings, Value, toml_file};
use crate::platform::files;

/// The overrides of one scene that can be had again: those of the command line, or of a preset.
pub(super) struct Saved {
    pub overrides: Settings,
    /// The kept file that the present changes grew from.
    restored: Option<PathBuf>,
}

/// One scene's changes from an earlier run.
#[derive(Clone)]
pub struct Kept {
    pub path: PathBuf,
    pub slot: usize,
    pub preset: Preset,
}

impl Saved {
    pub fn new(overrides: Settings) -> Self {
        Self { overrides, restored: None }
    }

    pub fn follow_preset(&mut self, set: &Settings) {
        self.overrides.retain(|_, value| matches!(value, Value::Path(_)));
        self.overrides.extend(set.clone());
        self.restored = None;
    }
}

impl Kept {
    pub fn folder() -> PathBuf {
        files::data_folder().join("unsaved")
    }

    pub fn discard(&self) -> Result<()> {
        files::remove(&self.path)
    }
}

impl Stage {
    /// The newest first. A file that cannot be read is passed over, and left alone.
    pub fn kept_changes(&self, folder: &Path) -> Vec<Kept> {
        let read = |path: PathBuf| {
            let (slot, preset) = self.read_preset(&path).ok()?;
            Some(Kept { path, slot, preset })
        };
        let mut kept: Vec<Kept> = toml_file::list(folder).into_iter().filter_map(read).collect();
        kept.reverse();
        kept.sort_by_cached_key(|kept| files::written(&kept.path).map(Reverse));
        kept
    }

    /// They count as unsaved again.
    pub fn restore_changes(&mut self, kept: &Kept) {
        self.open_preset(kept.slot, kept.preset.clone());
        self.setup.slots[kept.slot].of_preset.clear();
        self.saved[kept.slot] = Saved { overrides: Settings::new(), restored: Some(kept.path.clone()) };
    }

    /// For quitting: keeps the lecture and the scenes' changes, each in its folder.
    pub fn keep_unsaved_work(&mut self) -> Result<()> {
        let lecture = self.keep_unsaved_lecture(&Lecture::folder());
        self.keep_unsaved_changes(&Kept::folder()).and(lecture.map(drop))
    }

    /// It tries every scene, and returns the first error.
    pub fn keep_unsaved_changes(&mut self, folder: &Path) -> Result<()> {
        let unsaved = (0..self.saved.len()).filter(|&slot| self.has_unsaved_changes(slot));
        let results: Vec<Result<()>> = unsaved.map(|slot| self.keep(folder, slot)).collect();
        results.into_iter().collect()
    }

    /// What the visitors of an unattended tour change is not the presenter's work.
    pub(super) fn has_unsaved_changes(&self, slot: usize) -> bool {
        let own = self.own_overrides(slot);
        !self.setup.unattended && !own.is_empty() && own != self.saved[slot].overrides
    }

    /// The present changes are in a preset now.
    pub(super) fn mark_saved(&mut self) -> Result<()> {
        let saved = Saved::new(self.own_overrides(self.current));
        std::mem::replace(&mut self.saved[self.current], saved).restored.map_or(Ok(()), |path| files::remove(&path))
    }

    fn keep(&self, folder: &Path, slot: usize) -> Result<()> {
        let mut preset = Preset { set: self.own_overrides(slot), ..Preset::default() };
        if self.kept_changes(folder).iter().any(|kept| kept.slot == slot && kept.preset.set == preset.set) {
            return Ok(());
        }
        if let Some(player) = self.player.as_ref().filter(|_| slot == self.current) {
            // The same place on the track, without an hour to replay.
            preset.time = Some(player.def.script.track_time(player.time()));
            preset.camera = player.camera_off_track();
        }
        self.save_new_preset(folder, slot, &preset)?;
        self.saved[slot].restored.as_deref().map_or(Ok(()), files::remove)
    }
}
