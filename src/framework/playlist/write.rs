//! Saving a playlist. A stop that came from a file keeps its comments, and its spelling of all that was not edited.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use toml_edit::{Array, ArrayOfTables, InlineTable, Item, Table};

use super::{FILE_KEYS, FORMAT, GUESSING_FORMAT, Keyframe, Playlist, Stop, Transition};
use crate::framework::SceneDef;
use crate::params::preset::Preset;
use crate::params::reader::camera_fields;
use crate::params::toml_file::{Rewrite, lines, put, stray_key};
use crate::params::writer::Writer;
use crate::params::{Compared, migration};

/// Fails unless `path` is free, or holds a playlist that this program can write over.
pub fn check_replaceable(path: &Path) -> Result<()> {
    begin(path).map(drop)
}

fn begin(path: &Path) -> Result<Rewrite> {
    let file = Rewrite::begin(path, FORMAT)?;
    file.refuse(|document| {
        let stray = stray_key(document.as_table(), &FILE_KEYS);
        ensure!(stray.is_none(), "it is not a playlist: no playlist has \"{}\"", stray.unwrap_or_default());
        Ok(())
    })?;
    Ok(file)
}

impl Playlist {
    pub fn save(&self, path: &Path, defs: &[&'static SceneDef]) -> Result<()> {
        let mut file = begin(path)?;
        let writer = Writer { folder: &file.folder, escapes_paths: false };
        let write = |(index, stop): (usize, &Stop)| {
            write_stop(stop, &writer).with_context(|| format!("cannot save {}: stop {}", path.display(), index + 1))
        };
        let stops = self.stops.iter().enumerate().map(write).collect::<Result<ArrayOfTables>>()?;
        let root = file.document.as_table_mut();
        // The oldest format that holds it, so that it opens wherever it can.
        let guesses = migration::needs_guesses(self.stops.iter().flat_map(Stop::values));
        put(root, "format", Some(if guesses { GUESSING_FORMAT } else { 1 }.into()));
        put(root, "title", words(&self.title));
        root.remove("stops");
        root.insert("stops", Item::ArrayOfTables(stops));
        file.finish(|parsed, folder| Self::read(parsed, folder, defs).map(drop))
    }
}

fn write_stop(stop: &Stop, writer: &Writer) -> Result<Table> {
    if let Some((key, path)) = stop.values().find(|(_, value)| !writer.can_write(value)) {
        bail!("the name of {key}'s file {path} holds a backslash or is not Unicode; rename the file");
    }
    let origin = stop.origin.0.as_deref();
    let mut table = origin.map(|origin| origin.table.clone()).unwrap_or_default();
    forget_positions(&mut table);
    // In another folder, the paths that it spelled lead elsewhere.
    let names_files = stop.preset_file().is_some() || stop.values().any(|(_, value)| value.is_file());
    let old = origin.filter(|origin| origin.folder == writer.folder || !names_files).map(|origin| &origin.stop);
    let differs = |same: &dyn Fn(&Stop) -> bool| !old.is_some_and(same);
    let uncaptioned = |stop: &Stop| (stop.scene, Preset { caption: String::new(), ..stop.view.clone() });
    let has_new_view = differs(&|old| uncaptioned(old) == uncaptioned(stop));

    // It may have had its scene from the stop that stood before it.
    put(&mut table, "scene", Some(stop.scene.into()));
    if differs(&|old| old.title == stop.title) {
        put(&mut table, "title", words(&stop.title));
    }
    if has_new_view {
        table.remove("preset");
    }
    if has_new_view || differs(&|old| old.view.caption == stop.view.caption) {
        let hides_presets = table.contains_key("preset").then(|| "".into());
        put(&mut table, "caption", words(&stop.view.caption).or(hides_presets));
    }
    if has_new_view {
        writer.preset(&mut table, &stop.view, || toml_edit::value(InlineTable::new()))?;
        table.retain(|key, item| key != "set" || item.as_table_like().is_some_and(|set| !set.is_empty()));
    }
    if differs(&|old| old.paused == stop.paused) {
        put(&mut table, "paused", stop.paused.then(|| true.into()));
    }
    if differs(&|old| (old.buffer, old.inset) == (stop.buffer, stop.inset)) {
        put(&mut table, "buffer", stop.buffer.map(Into::into));
        put(&mut table, "inset", stop.inset.map(Into::into));
    }
    if differs(&|old| old.compared == stop.compared && old.side_by_side == stop.side_by_side) {
        put(
            &mut table,
            "compare",
            stop.compared.as_ref().map(|compared| write_compared(compared, stop.side_by_side, writer).into()),
        );
    }
    if differs(&|old| old.duration_s == stop.duration_s) {
        put(&mut table, "duration", stop.duration_s.map(Into::into));
    }
    if differs(&|old| old.transition == stop.transition) {
        put(&mut table, "transition", (stop.transition != Transition::Cut).then(|| stop.transition.name().into()));
    }
    // The keys may have had their field of view from the stop's camera.
    if differs(&|old| old.keys == stop.keys && old.view.camera == stop.view.camera) {
        put(&mut table, "track", lines(stop.keys.iter().map(|key| write_key(key, writer))));
    }
    Ok(table)
}

fn write_compared(compared: &Compared, side_by_side: bool, writer: &Writer) -> InlineTable {
    let mut table = InlineTable::from_iter([("key", compared.key)]);
    table.insert("values", Array::from_iter(compared.values.iter().map(|value| writer.value(value))).into());
    table.extend(side_by_side.then_some(("side_by_side", true)));
    table
}

fn write_key(key: &Keyframe, writer: &Writer) -> InlineTable {
    let mut table = InlineTable::from_iter([("time", key.time_s)]);
    table.extend(key.camera.iter().flat_map(camera_fields));
    table.extend(key.cut.then_some(("cut", true)));
    table.extend((!key.set.is_empty()).then(|| ("set", writer.settings(&key.set))));
    table
}

fn words(text: &str) -> Option<toml_edit::Value> {
    (!text.is_empty()).then(|| text.into())
}

/// A table remembers its place in its file, and would go back there whatever the order of the stops.
fn forget_positions(table: &mut Table) {
    table.set_position(None);
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(inner) => forget_positions(inner),
            Item::ArrayOfTables(list) => list.iter_mut().for_each(forget_positions),
            _ => {}
        }
    }
}
