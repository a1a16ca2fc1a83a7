//! A saved preset.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use toml_edit::{Item, TableLike};

use super::key::Press;
use super::limits::MAX_TIME_S;
use super::preset::{self, Preset};
use super::reader::Reader;
use super::toml_file::{self, Parsed, Rewrite, put, stray_key};
use super::writer::Writer;
use super::{Schema, migration};
use crate::platform::files;

/// Raise this when an older program would misread a new file, and keep reading every earlier version.
const FORMAT: i64 = 3;
/// From this format on, what a preset leaves out about a model or a height map is guessed.
const GUESSING_FORMAT: i64 = 3;
/// The keys of a file, besides those of the preset in it.
const FILE_KEYS: [&str; 2] = ["format", "scene"];

/// `scene` is given the scene's name, if the file has one, and answers with a tag of its own and the parameters.
pub fn load<'a, T>(path: &Path, scene: impl FnOnce(Option<&str>) -> Result<(T, &'a Schema)>) -> Result<(T, Preset)> {
    let text = toml_file::read(path)?;
    let load = || {
        let parsed = Parsed::new(&text, FORMAT)?;
        let document = &parsed.document;
        ensure!(!document.is_empty(), "it is empty; `showreel shot SCENE --save-preset FILE.toml` writes a preset");
        ensure!(!document.contains_key("stops"), "it is a playlist, not a preset; --playlist takes it");
        let (tag, schema) = scene(document.get("scene").and_then(Item::as_str))?;
        anyhow::Ok((tag, read(&parsed, schema, path.parent().unwrap_or(Path::new("")))?))
    };
    load().with_context(|| path.display().to_string())
}

fn read(Parsed { document, format }: &Parsed, schema: &Schema, folder: &Path) -> Result<Preset> {
    let reader = Reader { text: document.raw(), schema, folder, format: *format };
    let mut preset = reader.preset(document.as_table(), &FILE_KEYS)?;
    if *format < GUESSING_FORMAT {
        preset.set.extend(migration::left_out(preset.values(), &preset.set, schema));
    }
    Ok(preset)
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

/// A preset's file that is known to be writable, and to hold nothing that saving would destroy.
pub struct Saving(Rewrite);

impl Saving {
    pub fn begin(path: &Path) -> Result<Self> {
        let file = Rewrite::begin(path, FORMAT)?;
        file.refuse(|document| {
            let camera = document.get("camera").and_then(Item::as_table_like);
            let stray = stray_key(document.as_table(), &[&preset::KEYS[..], &FILE_KEYS].concat())
                .or_else(|| stray_key(camera?, &preset::CAMERA_KEYS));
            ensure!(stray.is_none(), "it is not a preset: no preset has \"{}\"", stray.unwrap_or_default());
            Ok(())
        })?;
        Ok(Self(file))
    }

    /// Fails if the file is another scene's preset. One that names no scene is known by its parameters.
    pub fn check_scene(&self, scene: &str, schema: &Schema) -> Result<()> {
        self.0.refuse(|document| {
            if let Some(owner) = document.get("scene").and_then(Item::as_str) {
                ensure!(owner.eq_ignore_ascii_case(scene), "it is a preset for the {owner} scene, not for {scene}");
            } else if let Some(set) = document.get("set").and_then(Item::as_table_like) {
                let foreign = parameter_keys(set).into_iter().find(|key| schema.info(key).is_err());
                ensure!(foreign.is_none(), "it sets {}, which the {scene} scene lacks", foreign.unwrap_or_default());
            }
            Ok(())
        })
    }

    pub fn finish(self, scene: &str, schema: &Schema, preset: &Preset) -> Result<()> {
        self.check_scene(scene, schema)?;
        let mut file = self.0;
        let format = oldest_format(preset, &file.folder);
        let root = file.document.as_table_mut();
        put(root, "format", Some(format.into()));
        put(root, "scene", Some(scene.into()));
        // Like a comment, a caption can only have been written by hand, so an old one stays.
        if !preset.caption.is_empty() {
            put(root, "caption", Some(preset.caption.as_str().into()));
        }
        Writer { folder: &file.folder, escapes_paths: format >= 2 }.preset(root, preset, toml_edit::table)?;
        file.finish(|parsed, folder| read(parsed, schema, folder).map(drop))
    }
}

/// A file is written in the oldest format that holds it, so that it opens wherever it can.
fn oldest_format(preset: &Preset, folder: &Path) -> i64 {
    if migration::needs_guesses(preset.values()) {
        return GUESSING_FORMAT;
    }
    let writer = Writer { folder, escapes_paths: false };
    let fits_format_1 = preset.history.is_empty()
        && !preset.flown
        && preset.time.is_none_or(|time| time <= MAX_TIME_S)
        && preset.presses.iter().all(|press| Press::parse(press).is_ok())
        && preset.set.values().all(|value| writer.can_write(value));
    if fits_format_1 { 1 } else { 2 }
}

/// As `group.name`, however the file spells them.
fn parameter_keys(table: &dyn TableLike) -> Vec<String> {
    let keys = |(name, item): (&str, &Item)| match item.as_table_like() {
        Some(group) => parameter_keys(group).iter().map(|key| format!("{name}.{key}")).collect(),
        None => vec![name.to_owned()],
    };
    table.iter().flat_map(keys).collect()
}
