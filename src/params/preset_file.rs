//! A saved preset: TOML with a format version. Saving over a file keeps its comments and its line ends.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use toml_edit::{Array, Document, DocumentMut, Item, Table, TableLike};

use super::key::Press;
use super::limits::MAX_TIME_S;
use super::preset::{self, Preset};
use super::reader::{Reader, camera_fields, number};
use super::{Schema, Value, path_text};
use crate::platform::files::{self, Draft};

/// Raise this when an older program would misread a new file, and keep reading every earlier version.
const FORMAT: i64 = 2;
const MAX_BYTES: u64 = 16 << 20;
/// The keys of a file, besides those of the preset in it.
const FILE_KEYS: [&str; 2] = ["format", "scene"];
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// `scene` is given the scene's name, if the file has one, and answers with a tag of its own and the parameters.
pub fn load<'a, T>(path: &Path, scene: impl FnOnce(Option<&str>) -> Result<(T, &'a Schema)>) -> Result<(T, Preset)> {
    let text = plain(&read(path)?);
    let read = || {
        let (document, format) = parse(&text)?;
        ensure!(!document.is_empty(), "it is empty; `showreel shot SCENE --save-preset FILE.toml` writes a preset");
        let (tag, schema) = scene(document.get("scene").and_then(Item::as_str))?;
        let reader = Reader { text: &text, schema, folder: path.parent().unwrap_or(Path::new("")), format };
        anyhow::Ok((tag, reader.preset(document.as_table(), &FILE_KEYS)?))
    };
    read().with_context(|| path.display().to_string())
}

pub fn save(path: &Path, scene: &str, schema: &Schema, preset: &Preset) -> Result<()> {
    Saving::begin(path)?.finish(scene, schema, preset)
}

/// Saves under a name that is still free in `folder`.
pub fn save_new(folder: &Path, scene: &str, schema: &Schema, preset: &Preset) -> Result<PathBuf> {
    let path = files::free_name(folder, scene, "toml")?;
    save(&path, scene, schema, preset)?;
    Ok(path)
}

pub fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

/// The files in `folder` that may be presets, by name.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = files::entries(folder).into_iter().filter(|path| is_toml(path)).collect();
    paths.sort();
    paths
}

/// A preset's file that is known to be writable, and to hold nothing that saving would destroy.
pub struct Saving {
    draft: Draft,
    path: PathBuf,
    folder: PathBuf,
    old_text: String,
    document: DocumentMut,
}

impl Saving {
    pub fn begin(path: &Path) -> Result<Self> {
        let draft = Draft::new(path)?;
        let old_text = if files::canonical(path).is_some() { read(path)? } else { String::new() };
        let open = || {
            let document = parse(&plain(&old_text))?.0.into_mut();
            let camera = document.get("camera").and_then(Item::as_table_like);
            let stray = stray_key(document.as_table(), &[&preset::KEYS[..], &FILE_KEYS].concat())
                .or_else(|| stray_key(camera?, &preset::CAMERA_KEYS));
            ensure!(stray.is_none(), "it is not a preset: no preset has \"{}\"", stray.unwrap_or_default());
            Ok(document)
        };
        let document = open().with_context(|| left_alone(path))?;
        let folder = path_text::resolved(path).parent().unwrap_or(Path::new("")).to_owned();
        Ok(Self { draft, path: path.to_owned(), folder, old_text, document })
    }

    /// Fails if the file is another scene's preset. One that names no scene is known by its parameters.
    pub fn check_scene(&self, scene: &str, schema: &Schema) -> Result<()> {
        let check = || {
            if let Some(owner) = self.document.get("scene").and_then(Item::as_str) {
                ensure!(owner.eq_ignore_ascii_case(scene), "it is a preset for the {owner} scene, not for {scene}");
            } else if let Some(set) = self.document.get("set").and_then(Item::as_table_like) {
                let foreign = parameter_keys(set).into_iter().find(|key| schema.info(key).is_err());
                ensure!(foreign.is_none(), "it sets {}, which the {scene} scene lacks", foreign.unwrap_or_default());
            }
            Ok(())
        };
        check().with_context(|| left_alone(&self.path))
    }

    pub fn finish(mut self, scene: &str, schema: &Schema, preset: &Preset) -> Result<()> {
        self.check_scene(scene, schema)?;
        let format = if fits_format_1(preset, &self.folder) { 1 } else { FORMAT };
        let spell = |value: &Value| to_toml(value, &self.folder, format);
        let root = self.document.as_table_mut();
        put(root, "format", Some(format.into()));
        put(root, "scene", Some(scene.into()));
        // Like a comment, a caption can only have been written by hand, so an old one stays.
        if !preset.caption.is_empty() {
            put(root, "caption", Some(preset.caption.as_str().into()));
        }
        put(root, "time", preset.time.map(Into::into));
        put(root, "press", (!preset.presses.is_empty()).then(|| Array::from_iter(&preset.presses).into()));
        if let Some(camera) = &preset.camera {
            let table = table(root, "camera")?;
            camera_fields(camera).into_iter().for_each(|(key, value)| put(table, key, Some(value)));
            put(table, "flown", preset.flown.then(|| true.into()));
        } else {
            root.remove("camera");
        }
        let mut unwritten: Vec<_> = preset.set.iter().map(|(key, value)| (*key, spell(value))).collect();
        let set = table(root, "set")?;
        update(set, "", &mut unwritten);
        unwritten.into_iter().for_each(|(key, value)| put(set, key, Some(value)));
        root.remove("history");
        if !preset.history.is_empty() {
            root.insert("history", Item::Table(preset.history.to_toml(spell)));
        }

        let text = self.text();
        self.check_loads(&text, schema).with_context(|| format!("cannot save {}", self.path.display()))?;
        self.draft.finish(text.as_bytes())
    }

    /// The time to learn that a preset will not load is while what it shows is still there.
    fn check_loads(&self, text: &str, schema: &Schema) -> Result<()> {
        ensure!(text.len() as u64 <= MAX_BYTES, "it would be larger than {} MB", MAX_BYTES >> 20);
        let text = plain(text);
        let (document, format) = parse(&text)?;
        let reader = Reader { text: &text, schema, folder: &self.folder, format };
        reader.preset(document.as_table(), &FILE_KEYS).map(drop)
    }

    fn text(&self) -> String {
        let mut text = self.document.to_string();
        // A comment whose line has gone is kept at the end.
        let lost: Vec<&str> = comments(&self.old_text).filter(|comment| !text.contains(comment)).collect();
        text.extend(lost.into_iter().map(|comment| format!("{comment}\n")));
        if self.old_text.contains("\r\n") {
            text = text.replace('\n', "\r\n");
        }
        if self.old_text.starts_with(BYTE_ORDER_MARK) {
            text.insert_str(0, BYTE_ORDER_MARK);
        }
        text
    }
}

fn left_alone(path: &Path) -> String {
    format!("{} was left as it is", path.display())
}

/// A file is written in the oldest format that holds it, so that it opens wherever it can.
fn fits_format_1(preset: &Preset, folder: &Path) -> bool {
    let is_plain = |value: &Value| !matches!(value, Value::Path(path) if path_text::plain(path, folder).is_none());
    preset.history.is_empty()
        && !preset.flown
        && preset.time.is_none_or(|time| time <= MAX_TIME_S)
        && preset.presses.iter().all(|press| Press::parse(press).is_ok())
        && preset.set.values().all(is_plain)
}

fn stray_key(table: &dyn TableLike, known: &[&str]) -> Option<String> {
    table.iter().map(|(key, _)| key).find(|key| !known.contains(key)).map(str::to_owned)
}

/// As `group.name`, however the file spells them.
fn parameter_keys(table: &dyn TableLike) -> Vec<String> {
    let keys = |(name, item): (&str, &Item)| match item.as_table_like() {
        Some(group) => parameter_keys(group).iter().map(|key| format!("{name}.{key}")).collect(),
        None => vec![name.to_owned()],
    };
    table.iter().flat_map(keys).collect()
}

/// UTF-8, or what Windows editors also save: UTF-16 with a byte order mark, or Latin-1.
fn read(path: &Path) -> Result<String> {
    let bytes = files::read_ordinary(path, MAX_BYTES)?;
    let wide = |decode: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.chunks_exact(2).map(|pair| decode([pair[0], pair[1]])).collect::<Vec<_>>())
    };
    Ok(match bytes[..] {
        [0xFF, 0xFE, ..] => wide(u16::from_le_bytes),
        [0xFE, 0xFF, ..] => wide(u16::from_be_bytes),
        _ => String::from_utf8(bytes)
            .unwrap_or_else(|error| error.as_bytes().iter().map(|&byte| char::from(byte)).collect()),
    })
}

fn plain(text: &str) -> String {
    text.trim_start_matches(BYTE_ORDER_MARK).replace("\r\n", "\n").replace('\r', "\n")
}

/// The document and its format.
fn parse(text: &str) -> Result<(Document<String>, i64)> {
    let document = Document::parse(text.to_owned()).map_err(|error| {
        let line = 1 + text[..error.span().map_or(0, |span| span.start)].matches('\n').count();
        anyhow::anyhow!("line {line}: {}", error.message())
    })?;
    let format = document.get("format").map_or(Ok(1.0), number).context("format")?;
    ensure!(format <= FORMAT as f64, "its format {format} is newer than this showreel's ({FORMAT}); update showreel");
    ensure!(format >= 1.0, "there is no format {format}");
    Ok((document, format as i64))
}

/// Each line's comment: from the first `#` outside quotes.
fn comments(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| {
        let mut quote = None;
        let starts = |letter: char| {
            if quote == Some(letter) {
                quote = None;
            } else if quote.is_none() && matches!(letter, '"' | '\'') {
                quote = Some(letter);
            }
            quote.is_none() && letter == '#'
        };
        line.find(starts).map(|start| line[start..].trim_end())
    })
}

fn table<'a>(root: &'a mut Table, key: &str) -> Result<&'a mut dyn TableLike> {
    root.entry(key)
        .or_insert_with(toml_edit::table)
        .as_table_like_mut()
        .with_context(|| format!("{key} is not a table"))
}

/// Sets or removes one value. The blanks and comments round it stay.
fn put(table: &mut dyn TableLike, key: &str, value: Option<toml_edit::Value>) {
    match (table.get_mut(key).and_then(Item::as_value_mut), value) {
        (Some(old), Some(mut value)) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        (None, Some(value)) => drop(table.insert(key, Item::Value(value))),
        (_, None) => drop(table.remove(key)),
    }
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

fn to_toml(value: &Value, folder: &Path, format: i64) -> toml_edit::Value {
    match value {
        Value::Bool(on) => (*on).into(),
        Value::Int(number) => i64::from(*number).into(),
        Value::Float(number) => float(*number),
        Value::Choice(name) => (*name).into(),
        Value::Text(text) => text.into(),
        Value::Color(color) => color.iter().copied().map(float).collect(),
        Value::Path(path) if format >= 2 => path_text::escaped(path, folder).into(),
        Value::Path(path) => path_text::plain(path, folder).unwrap_or_default().into(),
    }
}

fn float(number: f32) -> toml_edit::Value {
    super::widened(number).into()
}
