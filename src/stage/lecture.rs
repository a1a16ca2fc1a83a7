//! The lecture that is open: building it from what is on show, and its file.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use web_time::SystemTime;

use super::Stage;
use crate::framework::playlist::{Keyframe, MAX_KEYS, MAX_STOPS, Playlist, Stop};
use crate::params::limits::MAX_TIME_S;
use crate::params::preset::Preset;
use crate::params::{Settings, toml_file};
use crate::platform::files;

/// How long after the last one a new key comes.
const KEY_INTERVAL_S: f64 = 3.0;

#[derive(Clone, Default)]
pub struct Lecture {
    pub playlist: Playlist,
    /// The stop on show, or the one to come back to.
    pub place: usize,
    /// Whether the paging keys are the lecture's, and not the build-up steps'.
    pub is_on: bool,
    pub file: Option<PathBuf>,
    /// When the file was written, as of its reading or saving here.
    written: Option<SystemTime>,
    /// What can be had again.
    saved: Playlist,
}

impl Lecture {
    pub fn new(playlist: Playlist, file: Option<&Path>) -> Self {
        let (file, written) = (file.map(Path::to_owned), file.and_then(files::written));
        Self { saved: playlist.clone(), is_on: !playlist.stops.is_empty(), playlist, place: 0, file, written }
    }

    /// Where the presenter's own are saved.
    pub fn folder() -> PathBuf {
        files::data_folder().join("playlists")
    }

    pub fn is_unsaved(&self) -> bool {
        !self.playlist.stops.is_empty() && self.playlist != self.saved
    }

    /// Whether saving to `path` would replace anything but this lecture's own last version.
    pub fn would_replace(&self, path: &Path) -> bool {
        let is_own = self.file.as_deref().and_then(files::canonical) == files::canonical(path);
        files::exists(path) && !(is_own && files::written(path) == self.written)
    }
}

impl Stage {
    /// Starts a playlist, or with an empty one a new lecture. Unsaved work on the old one is kept in `folder`.
    pub fn open_lecture(&mut self, lecture: Lecture, folder: &Path) -> Result<()> {
        if let Some(path) = self.keep_unsaved_lecture(folder)? {
            self.say(format!("The lecture that you had not saved is kept: {}", path.display()));
        }
        self.end_lecture();
        self.setup.clicker |= lecture.is_on;
        self.setup.lecture = lecture;
        self.go_to_stop(0);
        Ok(())
    }

    pub fn open_lecture_file(&mut self, path: &Path, folder: &Path) -> Result<()> {
        self.open_lecture(Lecture::new(Playlist::load(path, &self.setup.defs())?, Some(path)), folder)
    }

    pub fn save_lecture(&mut self, path: &Path) -> Result<()> {
        let old = &self.setup.lecture;
        old.playlist.save(path, &self.setup.defs())?;
        self.setup.lecture =
            Lecture { place: old.place, is_on: old.is_on, ..Lecture::new(old.playlist.clone(), Some(path)) };
        Ok(())
    }

    /// Saves unsaved work under a new name in `folder`, unless a file there holds it already.
    pub fn keep_unsaved_lecture(&self, folder: &Path) -> Result<Option<PathBuf>> {
        let (lecture, defs) = (&self.setup.lecture, self.setup.defs());
        if self.setup.unattended || !lecture.is_unsaved() {
            return Ok(None);
        }
        let holds_it = |path: &PathBuf| Playlist::load(path, &defs).is_ok_and(|kept| kept == lecture.playlist);
        if let Some(path) = toml_file::list(folder).into_iter().find(holds_it) {
            return Ok(Some(path));
        }
        let path = files::free_name(folder, "unsaved", "toml")?;
        lecture.playlist.save(&path, &defs)?;
        Ok(Some(path))
    }

    /// Changes the lecture, and not the picture.
    pub fn edit_lecture(&mut self, edit: impl FnOnce(&mut Lecture)) {
        let lecture = &mut self.setup.lecture;
        edit(lecture);
        lecture.place = lecture.place.min(lecture.playlist.stops.len().saturating_sub(1));
        lecture.is_on &= !lecture.playlist.stops.is_empty();
        self.follow_edited_lecture();
    }

    /// Puts what is on show after the present stop.
    pub fn add_stop(&mut self) -> Result<()> {
        ensure!(self.setup.lecture.playlist.stops.len() < MAX_STOPS, "a lecture has at most {MAX_STOPS} stops");
        let mut stop = self.capture_stop()?;
        if self.is_lecturing() {
            // That one belongs to the stop before.
            stop.view.caption.clear();
        }
        self.edit_lecture(|lecture| {
            lecture.place = (lecture.place + 1).min(lecture.playlist.stops.len());
            lecture.playlist.stops.insert(lecture.place, stop);
        });
        Ok(())
    }

    /// Gives the present stop what is on show. Its words and its timing stay, and in the same scene its keys.
    pub fn update_stop(&mut self) -> Result<()> {
        let new = self.capture_stop()?;
        self.edit_lecture(|lecture| {
            let Some(stop) = lecture.playlist.stops.get_mut(lecture.place) else { return };
            let old = stop.clone();
            *stop = Stop {
                view: Preset { caption: old.view.caption, ..new.view },
                keys: if old.scene == new.scene { old.keys } else { Vec::new() },
                title: old.title,
                duration_s: old.duration_s,
                transition: old.transition,
                origin: old.origin,
                ..new
            };
        });
        Ok(())
    }

    /// Ends the present stop's keys with the camera as it is, and the parameters that differ from the stop's.
    pub fn add_key(&mut self) -> Result<()> {
        let lecture = &self.setup.lecture;
        let stop = lecture.playlist.stops.get(lecture.place).context("add a stop first")?;
        let player = self.player.as_ref().filter(|player| player.def.name == stop.scene);
        let player = player.with_context(|| format!("this stop is in the {} scene; go there first", stop.scene))?;
        let time_s = stop.keys.last().map_or(0.0, |key| key.time_s) + KEY_INTERVAL_S;
        ensure!(stop.keys.len() + 2 <= MAX_KEYS && time_s <= MAX_TIME_S, "this stop has no room for another key");

        let mut so_far = player.def.settings(self.setup.quality, &self.setup.slots[self.current].given);
        so_far.extend(stop.view.set.clone());
        let mut keyed = Settings::new();
        stop.keys.iter().for_each(|key| keyed.extend(key.set.clone()));
        // A parameter that moves has a value at every later key, so that it can also rest.
        let moves = |key: &str, value: &_| keyed.contains_key(key) || so_far.get(key) != Some(value);
        let set = self.settings().into_iter().filter(|(key, value)| moves(key, value)).collect();
        let mut keys = vec![Keyframe { time_s, camera: Some(player.camera()), cut: false, set }];
        if stop.view.camera.is_none() && stop.keys.is_empty() {
            let script = &player.def.script;
            let start = player.track().camera(script.track_time(stop.view.time.unwrap_or(player.time())));
            keys.insert(0, Keyframe { camera: Some(start), ..Keyframe::default() });
        }
        self.edit_lecture(|lecture| {
            let stop = &mut lecture.playlist.stops[lecture.place];
            stop.keys.extend(keys);
            stop.duration_s = stop.duration_s.map(|duration_s| duration_s.max(time_s));
        });
        Ok(())
    }

    fn capture_stop(&mut self) -> Result<Stop> {
        let player = self.player.as_ref().context("no scene is on show")?;
        if player.time() > MAX_TIME_S {
            // The same place on the track, without an hour to replay.
            self.seek(player.def.script.track_time(player.time()));
        }
        Ok(Stop {
            paused: self.paused,
            buffer: self.inspected,
            inset: self.inset,
            compared: self.compared().cloned(),
            side_by_side: self.comparison.as_ref().is_some_and(|comparison| comparison.side_by_side),
            ..Stop::new(self.def().name, self.capture_preset())
        })
    }
}
