//! The best scores, kept in a file that is never lost: written atomically, and set aside if it cannot be read.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::platform::files;
use crate::platform::text::decode;

const FORMAT: i64 = 1;
const PLACES: usize = 10;
const MAX_BYTES: u64 = 1 << 20;

#[derive(Serialize, Deserialize)]
struct File {
    format: i64,
    scores: Vec<u32>,
}

#[derive(Debug, Default)]
pub struct Ranking {
    /// The best first.
    pub scores: Vec<u32>,
    /// What went wrong with the file, for the player to read.
    pub warning: Option<String>,
}

pub fn usual_path() -> PathBuf {
    files::data_folder().join("drone-ranking.toml")
}

impl Ranking {
    pub fn load(path: &Path) -> Self {
        Self::read(path).unwrap_or_else(|error| Self { scores: Vec::new(), warning: Some(format!("{error:#}")) })
    }

    /// The place that `score` would take, from 1. An equal score that is older stays ahead.
    pub fn place_of(&self, score: u32) -> usize {
        self.scores.partition_point(|&other| other >= score) + 1
    }

    /// Enters a score and returns its place. The file is read again first: another window may have written to it.
    pub fn enter(&mut self, path: &Path, score: u32) -> usize {
        let read = Self::read(path).map(|fresh| *self = fresh);
        let place = self.place_of(score);
        self.scores.insert(place - 1, score);
        self.scores.truncate(PLACES);
        let write = |()| {
            let text = toml::to_string(&File { format: FORMAT, scores: self.scores.clone() })?;
            files::write_atomically(path, text.as_bytes())
        };
        if let Err(error) = read.and_then(write) {
            self.warning = Some(format!("The score was not saved: {error:#}"));
        }
        place
    }

    /// After an error, whatever is at `path` must be left alone.
    fn read(path: &Path) -> Result<Self> {
        if !files::exists(path) {
            return Ok(Self::default());
        }
        let bytes = files::read_ordinary(path, MAX_BYTES)?;
        let table = toml::from_str::<toml::Table>(&decode(&bytes)).ok();
        let format = table.as_ref().and_then(|table| table.get("format")?.as_integer());
        ensure!(format <= Some(FORMAT), "{} is from a newer showreel, and is left untouched", path.display());
        match table.and_then(|table| table.try_into::<File>().ok()) {
            Some(File { mut scores, .. }) => {
                scores.sort_by_key(|&score| std::cmp::Reverse(score));
                Ok(Self { scores, warning: None })
            }
            None => {
                let kept = set_aside(path)?;
                let warning = format!("The ranking was damaged, and starts afresh. The old file is {}", kept.display());
                Ok(Self { scores: Vec::new(), warning: Some(warning) })
            }
        }
    }
}

fn set_aside(path: &Path) -> Result<PathBuf> {
    let mut names = (1..10_000).map(|n| path.with_extension(format!("damaged-{n}.toml")));
    let free = names.find(|name| !files::exists(name)).context("too many damaged rankings are kept")?;
    files::rename(path, &free).with_context(|| format!("cannot set the damaged {} aside", path.display()))?;
    Ok(free)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn the_ten_best_survive_a_restart() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new").join("ranking.toml");
        for score in [30, 120, 10, 50, 70, 90, 20, 40, 60, 80, 110, 100] {
            Ranking::default().enter(&path, score);
        }
        let ranking = Ranking::load(&path);
        assert_eq!(ranking.scores, [120, 110, 100, 90, 80, 70, 60, 50, 40, 30]);
        assert_eq!((ranking.place_of(110), ranking.warning), (3, None));
    }

    #[test]
    fn a_file_of_format_1_opens_whole() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("ranking.toml");
        fs::write(&path, include_str!("../../../../tests/fixtures/ranking-format-1.toml")).unwrap();
        let ranking = Ranking::load(&path);
        assert_eq!((ranking.scores, ranking.warning), (vec![120, 70, 10], None));
    }

    #[test]
    fn every_damaged_file_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("ranking.toml");
        let damaged: [&[u8]; 3] = [b"format = 1\nscores = [10, 2", b"\xff\xfe\x00", b"format = 1\nscores = [-5]"];
        for (n, bytes) in (1..).zip(damaged) {
            fs::write(&path, bytes).unwrap();
            let mut ranking = Ranking::default();
            ranking.enter(&path, 40);
            assert!(ranking.warning.unwrap().contains("damaged"));
            assert_eq!(fs::read(folder.path().join(format!("ranking.damaged-{n}.toml"))).unwrap(), bytes);
            assert_eq!(Ranking::load(&path).scores, [40]);
        }
    }

    #[test]
    fn a_newer_file_is_left_untouched() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("ranking.toml");
        let text = "format = 2\nscores = [{ points = 10 }]";
        fs::write(&path, text).unwrap();
        let mut ranking = Ranking::load(&path);
        ranking.enter(&path, 40);
        assert!(ranking.warning.unwrap().contains("newer"));
        assert_eq!((ranking.scores, fs::read_to_string(&path).unwrap()), (vec![40], text.to_owned()));
    }
}
