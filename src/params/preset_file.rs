//! A saved preset: TOML with a format version. Saving over a file keeps its comments and its line ends.

use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use toml_edit::{Array, Document, DocumentMut, Item, Table, TableLike};

use super::preset::{Preset, Reader, number};
use super::{Schema, Value};
use crate::files::{self, Draft};

/// Raise this when an older program would misread a new file, and keep reading every earlier version.
const FORMAT: i64 = 1;
const MAX_BYTES: u64 = 1 << 20;
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// `scene` is given the scene's name, if the file has one, and answers with a tag of its own and the parameters.
pub fn load<'a, T>(path: &Path, scene: impl FnOnce(Option<&str>) -> Result<(T, &'a Schema)>) -> Result<(T, Preset)> {
    let text = plain(&read(path)?);
    let read = || {
        let document = parse(&text)?;
        let (tag, schema) = scene(document.get("scene").and_then(Item::as_str))?;
        let reader = Reader { text: &text, schema, folder: path.parent().unwrap_or(Path::new("")) };
        anyhow::Ok((tag, reader.preset(document.as_table(), &["format", "scene"])?))
    };
    read().with_context(|| path.display().to_string())
}

pub fn save(path: &Path, scene: &str, preset: &Preset) -> Result<()> {
    Saving::begin(path)?.finish(scene, preset)
}

/// A preset's file that is known to be writable, and to hold nothing that saving would destroy.
pub struct Saving {
    draft: Draft,
    folder: PathBuf,
    old_text: String,
    document: DocumentMut,
}

impl Saving {
    pub fn begin(path: &Path) -> Result<Self> {
        let draft = Draft::new(path)?;
        let old_text = if path.exists() { read(path)? } else { String::new() };
        let open = || {
            let document = parse(&plain(&old_text))?.into_mut();
            let is_preset = document.is_empty()
                || ["format", "scene", "set", "camera", "time"].iter().any(|key| document.contains_key(key));
            ensure!(is_preset, "it is not a preset");
            Ok(document)
        };
        let document = open().with_context(|| format!("{} was left as it is", path.display()))?;
        Ok(Self { draft, folder: resolved(path).parent().unwrap_or(Path::new("")).to_owned(), old_text, document })
    }

    pub fn finish(mut self, scene: &str, preset: &Preset) -> Result<()> {
        let root = self.document.as_table_mut();
        put(root, "format", Some(FORMAT.into()));
        put(root, "scene", Some(scene.into()));
        put(root, "time", preset.time.map(Into::into));
        put(root, "press", (!preset.presses.is_empty()).then(|| Array::from_iter(&preset.presses).into()));
        if let Some(camera) = preset.camera {
            let table = table(root, "camera")?;
            put(table, "eye", Some(camera.eye.iter().copied().collect()));
            put(table, "target", Some(camera.target.iter().copied().collect()));
            put(table, "fov", Some(float(camera.fov_deg)));
            put(table, "roll", Some(float(camera.roll_deg)));
        } else {
            root.remove("camera");
        }
        let mut unwritten: Vec<_> =
            preset.set.iter().map(|(key, value)| (*key, to_toml(value, &self.folder))).collect();
        let set = table(root, "set")?;
        update(set, "", &mut unwritten);
        unwritten.into_iter().for_each(|(key, value)| put(set, key, Some(value)));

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
        self.draft.finish(text.as_bytes())
    }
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

fn parse(text: &str) -> Result<Document<String>> {
    let document = Document::parse(text.to_owned()).map_err(|error| {
        let line = 1 + text[..error.span().map_or(0, |span| span.start)].matches('\n').count();
        anyhow::anyhow!("line {line}: {}", error.message())
    })?;
    let format = document.get("format").map_or(Ok(1.0), number).context("format")?;
    ensure!(format <= FORMAT as f64, "its format {format} is newer than this showreel's ({FORMAT}); update showreel");
    ensure!(format >= 1.0, "there is no format {format}");
    Ok(document)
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

fn to_toml(value: &Value, folder: &Path) -> toml_edit::Value {
    match value {
        Value::Bool(on) => (*on).into(),
        Value::Int(number) => i64::from(*number).into(),
        Value::Float(number) => float(*number),
        Value::Choice(name) => (*name).into(),
        Value::Text(text) => text.into(),
        Value::Color(color) => color.iter().copied().map(float).collect(),
        Value::Path(path) if path.as_os_str().is_empty() => "".into(),
        Value::Path(path) => relative(&resolved(path), folder).to_string_lossy().replace('\\', "/").into(),
    }
}

fn float(number: f32) -> toml_edit::Value {
    super::widened(number).into()
}

/// Absolute, with the links among its folders followed, so that `..` means what it says.
fn resolved(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let folder = absolute.parent().and_then(|folder| folder.canonicalize().ok());
    folder.zip(absolute.file_name()).map_or(absolute.clone(), |(folder, name)| folder.join(name))
}

/// On another drive there is no relative path, and `path` stays as it is.
fn relative(path: &Path, folder: &Path) -> PathBuf {
    let shared = path.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    let ups = folder.components().skip(shared).map(|_| Component::ParentDir);
    if shared == 0 { path.to_owned() } else { ups.chain(path.components().skip(shared)).collect() }
}
