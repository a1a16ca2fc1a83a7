//! A preset: a sparse set of overrides with an optional camera and time, and how one is read from TOML.

use anyhow::{Context, Result};
use toml_edit::{Item, TableLike};

use super::history::History;
use super::key::Press;
use super::limits::{MAX_SAVED_TIME_S, MAX_TIME_S, time_up_to};
use super::reader::{Reader, as_table, number, switch, text};
use super::{Settings, Value};
use crate::geometry::camera::Camera;

pub(super) const KEYS: [&str; 6] = ["caption", "time", "camera", "press", "set", "history"];
pub(super) const CAMERA_KEYS: [&str; 5] = ["eye", "target", "fov", "roll", "flown"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Preset {
    pub caption: String,
    pub time: Option<f64>,
    pub camera: Option<Camera>,
    /// Whether `camera` is the free camera, which a scene may expose otherwise than a placed one.
    pub flown: bool,
    /// The scene's own keys, as `--press` spells them, replayed on the way to `time`.
    pub presses: Vec<String>,
    pub set: Settings,
    pub history: History,
}

impl Preset {
    /// Each value that it gives a parameter, at any time.
    pub fn values(&self) -> impl Iterator<Item = (&'static str, &Value)> {
        let earlier = self.history.changes.iter().flat_map(|change| &change.before);
        self.set.iter().chain(earlier).map(|(key, value)| (*key, value))
    }

    /// For a viewer who asks for another moment than the preset's own. An earlier one is reached without the history,
    /// which would show the parameters as they were before they were tuned.
    pub fn show_from(&mut self, time: f64) {
        if self.time.is_some_and(|own| time < own) {
            self.history = History::default();
        }
    }
}

impl Reader<'_> {
    /// `others` are the keys of `table` that the caller reads itself.
    pub fn preset(&self, table: &dyn TableLike, others: &[&str]) -> Result<Preset> {
        self.allow_only(table, &[&KEYS, others].concat())?;
        let latest_s = if self.format >= 2 { MAX_SAVED_TIME_S } else { MAX_TIME_S };
        let press = |value: &toml_edit::Value| {
            text(&Item::Value(value.clone())).and_then(|press| Press::parse_up_to(&press, latest_s).map(|_| press))
        };
        let presses = |item: &Item| item.as_array().context("expected a list")?.iter().map(press).collect();
        let part = |key: &str| table.get(key).map(|item| self.at(table, key, as_table(item))).transpose();
        let camera = part("camera")?;
        let mut flown = None;
        if let Some(camera) = camera {
            self.allow_only(camera, &CAMERA_KEYS)?;
            flown = self.field(camera, "flown", switch)?;
        }
        Ok(Preset {
            caption: self.field(table, "caption", text)?.unwrap_or_default(),
            time: self.field(table, "time", |item| time_up_to(number(item)?, latest_s))?,
            camera: camera.map(|camera| self.camera(camera)).transpose()?,
            flown: flown.unwrap_or(false),
            presses: self.field(table, "press", presses)?.unwrap_or_default(),
            set: part("set")?.map(|set| self.settings(set, "")).transpose()?.unwrap_or_default(),
            history: part("history")?.map(|history| History::read(self, history)).transpose()?.unwrap_or_default(),
        })
    }
}
