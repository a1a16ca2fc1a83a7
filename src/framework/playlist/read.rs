//! A playlist from TOML. A mistake names its stop and its line.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use toml_edit::{InlineTable, Item, Table, TableLike};

use super::{
    AsRead, FILE_KEYS, FORMAT, GUESSING_FORMAT, Keyframe, MAX_KEYS, MAX_STOPS, Origin, Playlist, Stop, Transition,
};
use crate::framework::SceneDef;
use crate::geometry::camera::Camera;
use crate::params::limits::{MAX_TIME_S, checked_time};
use crate::params::preset::Preset;
use crate::params::reader::{Reader, as_table, number, switch, tables, text};
use crate::params::toml_file::{self, Parsed, put};
use crate::params::writer::Writer;
use crate::params::{Compared, Schema, Settings, migration, path_text, preset_file, unknown};

/// Besides those of a preset.
const STOP_KEYS: [&str; 10] =
    ["scene", "preset", "title", "paused", "buffer", "inset", "compare", "duration", "transition", "track"];
const CAMERA_KEYS: [&str; 4] = ["eye", "target", "fov", "roll"];
/// A stop lasts at least a few ticks, so that none is skipped.
const MIN_DURATION_S: f64 = 0.05;

/// Tells a playlist's file from a preset's, even if it holds a mistake.
pub fn is_playlist(path: &Path) -> bool {
    let parsed = toml_file::read(path).and_then(|text| Parsed::new(&text, i64::MAX));
    parsed.is_ok_and(|parsed| parsed.document.contains_key("stops") || parsed.document.contains_key("title"))
}

impl Playlist {
    pub fn load(path: &Path, defs: &[&'static SceneDef]) -> Result<Self> {
        let text = toml_file::read(path)?;
        let load = || Self::read(&Parsed::new(&text, FORMAT)?, &toml_file::folder_of(path), defs);
        load().with_context(|| path.display().to_string())
    }

    pub(super) fn read(parsed: &Parsed, folder: &Path, defs: &[&'static SceneDef]) -> Result<Self> {
        let root = parsed.document.as_table();
        // A stop holds a preset of format 1: its paths have no escapes.
        let reader = Reader { text: parsed.document.raw(), schema: &Schema::default(), folder, format: 1 };
        ensure!(root.contains_key("stops") || !root.contains_key("scene"), "it is a preset; --preset takes it");
        reader.allow_only(root, &FILE_KEYS)?;
        let listed = root.get("stops").map(|stops| reader.at(root, "stops", tables(stops, "stops"))).transpose()?;
        let listed = listed.filter(|stops| !stops.is_empty()).context("it has no stop; each begins with [[stops]]")?;
        ensure!(listed.len() <= MAX_STOPS, "it has {} stops, and the limit is {MAX_STOPS}", listed.len());

        let editable = parsed.document.clone().into_mut().remove("stops").unwrap_or_default();
        let mut stops: Vec<Stop> = Vec::new();
        for (table, mut editable) in listed.into_iter().zip(editable.into_array_of_tables().unwrap_or_default()) {
            let before = stops.last().map(|stop| stop.scene);
            let read = read_stop(&reader, table, before, defs);
            let ReadStop { mut stop, preset_file, former } =
                read.with_context(|| format!("stop {}", stops.len() + 1))?;
            if parsed.format < GUESSING_FORMAT {
                spell_out(&former, &mut editable, folder);
                stop.view.set.extend(former);
            }
            let as_read = AsRead { stop: stop.clone(), table: editable, folder: folder.to_owned(), preset_file };
            stops.push(Stop { origin: Origin(Some(Arc::new(as_read))), ..stop });
        }
        Ok(Self { title: reader.field(root, "title", text)?.unwrap_or_default(), stops })
    }
}

/// Saved in a newer format, a stop must say what its old one implied.
fn spell_out(former: &Settings, stop: &mut Table, folder: &Path) {
    let writer = Writer { folder, escapes_paths: false };
    for (key, value) in former {
        if let Some(set) = stop.entry("set").or_insert(toml_edit::value(InlineTable::new())).as_table_like_mut() {
            put(set, key, Some(writer.value(value)));
        }
    }
}

struct ReadStop {
    stop: Stop,
    preset_file: Option<PathBuf>,
    /// What format 1 implied for the files that the stop itself names. Its preset's file has a format of its own.
    former: Settings,
}

fn read_stop(
    reader: &Reader,
    table: &dyn TableLike,
    scene_before: Option<&str>,
    defs: &[&'static SceneDef],
) -> Result<ReadStop> {
    let find = |name: &str| {
        let found = defs.iter().copied().find(|def| def.name.eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| unknown("scene", name, defs.iter().map(|def| def.name)))
    };
    let named = reader.field(table, "scene", |item| find(&text(item)?))?;
    let implied = || named.map_or_else(|| find(scene_before.context("it names no scene")?), Ok);
    let preset = reader.field(table, "preset", |item| {
        let name = text(item)?;
        if toml_file::as_path(&name).is_none() {
            let def = implied()?;
            return Ok((def, def.script.preset(&name)?.clone(), None));
        }
        let path = path_text::read(&name, reader.folder, false)?;
        let (def, preset) = preset_file::load(&path, |scene| {
            let def = scene.map_or_else(implied, find)?;
            ensure!(named.is_none_or(|named| named.name == def.name), "it is for the {} scene", def.name);
            Ok((def, &def.schema))
        })?;
        Ok((def, preset, Some(path)))
    })?;
    let (def, base, preset_file) = preset.map_or_else(|| anyhow::Ok((implied()?, Preset::default(), None)), Ok)?;

    let reader = Reader { schema: &def.schema, ..*reader };
    let own = reader.preset(table, &STOP_KEYS)?;
    let view = overlaid(base, own.clone(), table);
    let (buffer, inset) = read_buffers(&reader, table, def)?;
    let duration = |item: &Item| {
        let seconds = number(item).ok().filter(|seconds| (MIN_DURATION_S..=MAX_TIME_S).contains(seconds));
        seconds.with_context(|| format!("expected a number of seconds from {MIN_DURATION_S} to {MAX_TIME_S}"))
    };
    let transition = |item: &Item| {
        let name = text(item)?;
        let found = Transition::ALL.iter().copied().find(|known| known.name().eq_ignore_ascii_case(&name));
        found.ok_or_else(|| unknown("transition", &name, Transition::ALL.iter().map(|known| known.name())))
    };
    let comparison = reader.field(table, "compare", |item| read_comparison(&reader, as_table(item)?))?;
    let stop = Stop {
        title: reader.field(table, "title", text)?.unwrap_or_default(),
        paused: reader.field(table, "paused", switch)?.unwrap_or(false),
        buffer,
        inset,
        side_by_side: matches!(comparison, Some((_, true))),
        compared: comparison.map(|(compared, _)| compared),
        duration_s: reader.field(table, "duration", duration)?,
        transition: reader.field(table, "transition", transition)?.unwrap_or(Transition::Cut),
        keys: read_keys(&reader, table, view.camera)?,
        ..Stop::new(def.name, view)
    };
    let former = migration::left_out(own.values().chain(stop.varied_values()), &stop.view.set, &def.schema);
    Ok(ReadStop { stop, preset_file, former })
}

/// `own` was read from `table`, which tells what it leaves to `base`.
fn overlaid(mut base: Preset, own: Preset, table: &dyn TableLike) -> Preset {
    own.time.inspect(|&time| base.show_from(time));
    base.set.extend(own.set);
    Preset {
        caption: if table.contains_key("caption") { own.caption } else { base.caption },
        time: own.time.or(base.time),
        flown: if own.camera.is_some() { own.flown } else { base.flown },
        camera: own.camera.or(base.camera),
        presses: if table.contains_key("press") { own.presses } else { base.presses },
        history: if table.contains_key("history") { own.history } else { base.history },
        set: base.set,
    }
}

type Buffer = Option<&'static str>;

/// The one that fills the screen, and the inset. `inset = true` makes an inset of `buffer`.
fn read_buffers(reader: &Reader, table: &dyn TableLike, def: &SceneDef) -> Result<(Buffer, Buffer)> {
    let find = |item: &Item| {
        let (name, all) = (text(item)?, def.all_buffers());
        let names = || all.iter().map(|buffer| buffer.name);
        names().find(|known| known.eq_ignore_ascii_case(&name)).ok_or_else(|| unknown("buffer", &name, names()))
    };
    let buffer = reader.field(table, "buffer", find)?;
    let both = reader.field(table, "inset", |item| match item.as_bool() {
        Some(true) => Ok((None, Some(buffer.context("write the name of a buffer")?))),
        Some(false) => Ok((buffer, None)),
        None => Ok((buffer, Some(find(item)?))),
    })?;
    Ok(both.unwrap_or((buffer, None)))
}

/// With whether it is side by side.
fn read_comparison(reader: &Reader, table: &dyn TableLike) -> Result<(Compared, bool)> {
    reader.allow_only(table, &["key", "values", "side_by_side"])?;
    let key = reader.schema.info(&text(table.get("key").context("it has no key")?)?)?.key;
    let values = table.get("values").and_then(Item::as_array).map(Vec::from_iter);
    let Some(&[left, right]) = values.as_deref() else { bail!("write values = [LEFT, RIGHT]") };
    let values = [reader.value(key, left)?.1, reader.value(key, right)?.1];
    let side_by_side = table.get("side_by_side").map_or(Some(false), Item::as_bool);
    Ok((Compared { key, values }, side_by_side.context("side_by_side is true or false")?))
}

/// A key that leaves out its field of view or its roll has that of the `camera` before it.
fn read_keys(reader: &Reader, stop: &dyn TableLike, mut camera: Option<Camera>) -> Result<Vec<Keyframe>> {
    let Some(track) = stop.get("track") else { return Ok(Vec::new()) };
    let mut keys: Vec<Keyframe> = Vec::new();
    for table in reader.at(stop, "track", tables(track, "stops.track"))? {
        ensure!(keys.len() < MAX_KEYS, "its track has more than {MAX_KEYS} keys");
        reader.allow_only(table, &[&["time", "cut", "set"], &CAMERA_KEYS[..]].concat())?;
        let time_s = reader.field(table, "time", |item| checked_time(number(item)?))?;
        let mut key = Keyframe {
            time_s: reader.at(stop, "track", time_s.context("a key of the track has no time"))?,
            camera: None,
            cut: reader.field(table, "cut", switch)?.unwrap_or(false),
            set: reader.field(table, "set", |item| reader.settings(as_table(item)?, ""))?.unwrap_or_default(),
        };
        if CAMERA_KEYS.iter().any(|name| table.contains_key(name)) {
            let own = reader.camera(table)?;
            let from = |name: &str| camera.filter(|_| !table.contains_key(name)).unwrap_or(own);
            camera = Some(Camera { fov_deg: from("fov").fov_deg, roll_deg: from("roll").roll_deg, ..own });
            key.camera = camera;
        }
        let follows = |last: &Keyframe| key.time_s > last.time_s || key.time_s == last.time_s && key.cut;
        if !keys.last().is_none_or(follows) {
            return reader.at(table, "time", Err(anyhow::anyhow!("this key is not later than the one before it")));
        }
        keys.push(key);
    }
    Ok(keys)
}
