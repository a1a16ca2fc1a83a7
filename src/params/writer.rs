//! Presets, cameras and values as TOML: what [`Reader`](super::reader::Reader) reads.

use std::path::Path;

use anyhow::{Context, Result};
use toml_edit::{Array, InlineTable, Item, Table, TableLike};

use super::preset::Preset;
use super::reader::camera_fields;
use super::toml_file::put;
use super::{Settings, Value, path_text, widened};

pub struct Writer<'a> {
    /// What relative paths start from.
    pub folder: &'a Path,
    /// Whether a path's odd bytes are written as `%XX`.
    pub escapes_paths: bool,
}

impl Writer<'_> {
    /// Makes `root` say `preset`, but for its caption. A camera or a `set` that it lacks starts as `empty`.
    pub fn preset(&self, root: &mut Table, preset: &Preset, empty: fn() -> Item) -> Result<()> {
        put(root, "time", preset.time.map(Into::into));
        put(root, "press", (!preset.presses.is_empty()).then(|| Array::from_iter(&preset.presses).into()));
        if let Some(camera) = &preset.camera {
            let table = part(root, "camera", empty)?;
            camera_fields(camera).into_iter().for_each(|(key, value)| put(table, key, Some(value)));
            put(table, "flown", preset.flown.then(|| true.into()));
        } else {
            root.remove("camera");
        }
        let mut unwritten: Vec<_> = preset.set.iter().map(|(key, value)| (*key, self.value(value))).collect();
        let set = part(root, "set", empty)?;
        update(set, "", &mut unwritten);
        unwritten.into_iter().for_each(|(key, value)| put(set, key, Some(value)));
        root.remove("history");
        if !preset.history.is_empty() {
            root.insert("history", Item::Table(preset.history.to_toml(self)));
        }
        Ok(())
    }

    pub fn settings(&self, settings: &Settings) -> InlineTable {
        settings.iter().map(|(key, value)| (*key, self.value(value))).collect()
    }

    /// Whether [`Self::value`] can spell it.
    pub fn can_write(&self, value: &Value) -> bool {
        self.escapes_paths || !matches!(value, Value::Path(path) if path_text::plain(path, self.folder).is_none())
    }

    pub fn value(&self, value: &Value) -> toml_edit::Value {
        match value {
            Value::Bool(on) => (*on).into(),
            Value::Int(number) => i64::from(*number).into(),
            Value::Float(number) => widened(*number).into(),
            Value::Choice(name) => (*name).into(),
            Value::Text(text) => text.into(),
            Value::Color(color) => color.iter().copied().map(widened).collect(),
            Value::Path(path) if self.escapes_paths => path_text::escaped(path, self.folder).into(),
            Value::Path(path) => path_text::plain(path, self.folder).unwrap_or_default().into(),
        }
    }
}

fn part<'a>(root: &'a mut Table, key: &str, empty: fn() -> Item) -> Result<&'a mut dyn TableLike> {
    root.entry(key).or_insert_with(empty).as_table_like_mut().with_context(|| format!("{key} is not a table"))
}

/// Rewrites or removes the parameters that the file has, however it spells their keys.
fn update(table: &mut dyn TableLike, prefix: &str, unwritten: &mut Vec<(&str, toml_edit::Value)>) {
    for name in table.iter().map(|(name, _)| name.to_owned()).collect::<Vec<_>>() {
        let key = format!("{prefix}{name}");
        match table.get_mut(&name).and_then(Item::as_table_like_mut) {
            Some(group) => update(group, &format!("{key}."), unwritten),
            None => put(table, &name, unwritten.extract_if(.., |(own, _)| *own == key).next().map(|(_, value)| value)),
        }
    }
}
