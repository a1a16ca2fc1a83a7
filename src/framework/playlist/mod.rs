//! A playlist: a list of stops, each a preset with how to show it. The tour, a scene's build-up and a lecture are
//! playlists. `docs/playlists.md` describes the file.

mod built_in;
mod motion;
mod read;
#[cfg(test)]
mod tests;
mod write;

use std::path::PathBuf;
use std::sync::Arc;

pub use built_in::TOUR;
pub use motion::Motion;
pub use read::is_playlist;
pub use write::check_replaceable;

use crate::geometry::camera::Camera;
use crate::params::preset::Preset;
use crate::params::{Compared, Settings, Value, choice};

/// Raise this when an older program would misread a new file, and keep reading every earlier version.
const FORMAT: i64 = 2;
/// From this format on, what a stop leaves out about a model or a height map is guessed.
const GUESSING_FORMAT: i64 = 2;
const FILE_KEYS: [&str; 3] = ["format", "title", "stops"];
pub const MAX_STOPS: usize = 1000;
pub const MAX_KEYS: usize = 1000;
/// What a stop that waits for a key is given where nobody presses one.
pub const DEFAULT_DURATION_S: f64 = 5.0;
/// A stop's clock is a sum of ticks, so times this close are the same.
pub const MARGIN_S: f64 = 1e-6;
/// The first half of a dip.
pub const FADE_OUT_S: f64 = 0.3;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Playlist {
    pub title: String,
    pub stops: Vec<Stop>,
}

choice! {
    /// How a stop follows the one before it.
    pub enum Transition { Cut => "cut", Dip => "dip", Dissolve => "dissolve" }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stop {
    pub scene: &'static str,
    /// The caption's heading.
    pub title: String,
    /// Without a time, the scene's clock runs on from the stop before.
    pub view: Preset,
    pub paused: bool,
    /// In the place of the picture.
    pub buffer: Option<&'static str>,
    /// In a corner of the picture.
    pub inset: Option<&'static str>,
    pub compared: Option<Compared>,
    /// Whether each side of the comparison shows the middle of its picture.
    pub side_by_side: bool,
    /// `None` waits for a key.
    pub duration_s: Option<f64>,
    pub transition: Transition,
    pub keys: Vec<Keyframe>,
    pub origin: Origin,
}

/// Where the camera is, or what parameters are, some time after a stop has begun.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Keyframe {
    pub time_s: f64,
    pub camera: Option<Camera>,
    /// Whether the camera jumps here.
    pub cut: bool,
    pub set: Settings,
}

/// How a stop stood in its file, so that saving changes only what was edited. It makes no two stops differ.
#[derive(Clone, Debug, Default)]
pub struct Origin(Option<Arc<AsRead>>);

#[derive(Debug)]
struct AsRead {
    stop: Stop,
    table: toml_edit::Table,
    folder: PathBuf,
    preset_file: Option<PathBuf>,
}

impl PartialEq for Origin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Transition {
    /// How long before a stop's time the one before it starts to go.
    pub fn lead_s(self) -> f64 {
        if self == Self::Dip { FADE_OUT_S } else { 0.0 }
    }
}

impl Stop {
    pub fn new(scene: &'static str, view: Preset) -> Self {
        Self {
            scene,
            title: String::new(),
            view,
            paused: false,
            buffer: None,
            inset: None,
            compared: None,
            side_by_side: false,
            duration_s: None,
            transition: Transition::Cut,
            keys: Vec::new(),
            origin: Origin::default(),
        }
    }

    /// How long it lasts where nobody presses a key.
    pub fn length_s(&self) -> f64 {
        self.duration_s.unwrap_or(DEFAULT_DURATION_S)
    }

    /// The preset's file that it was read with, if any.
    pub fn preset_file(&self) -> Option<&PathBuf> {
        self.origin.0.as_ref()?.preset_file.as_ref()
    }

    /// Each value that it gives a parameter, at any time.
    pub fn values(&self) -> impl Iterator<Item = (&'static str, &Value)> {
        self.view.values().chain(self.varied_values())
    }

    /// Those of its keys and its comparison.
    fn varied_values(&self) -> impl Iterator<Item = (&'static str, &Value)> {
        let keyed = self.keys.iter().flat_map(|key| &key.set).map(|(key, value)| (*key, value));
        let compared =
            self.compared.iter().flat_map(|compared| compared.values.iter().map(|side| (compared.key, side)));
        keyed.chain(compared)
    }
}

impl Playlist {
    /// Leaves no stop that waits for a key.
    pub fn run_alone(&mut self) {
        self.stops.iter_mut().for_each(|stop| stop.duration_s = Some(stop.length_s()));
    }

    pub fn length_s(&self) -> f64 {
        self.stops.iter().map(Stop::length_s).sum()
    }

    /// When each stop begins, where nobody presses a key.
    pub fn starts_s(&self) -> impl Iterator<Item = f64> {
        self.stops.iter().scan(0.0, |end_s, stop| Some(std::mem::replace(end_s, *end_s + stop.length_s())))
    }
}
