//! The Presets tab, and opening any file that the presenter hands over.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use egui::{Button, TextEdit, Ui};

use super::command_line::command_line;
use super::link::Site;
use super::listing::Listing;
use super::widgets::{note, section, sentence};
use crate::framework::playlist::is_playlist;
use crate::params::preset_file::Saving;
use crate::params::toml_file::is_toml;
use crate::params::{Kind, Value};
use crate::platform::files;
use crate::stage::{Kept, Lecture, Stage};

#[derive(Default)]
pub struct Presets {
    name: String,
    saved: Listing,
    /// `None` until they are listed.
    kept: Option<Vec<Kept>>,
    /// The scene and the file of a save that waits for the presenter's consent.
    replacing: Option<(usize, PathBuf)>,
}

impl Presets {
    pub fn show(&mut self, ui: &mut Ui, stage: &mut Stage, site: Option<Site>) {
        self.offer_kept_changes(ui, stage);
        section(ui, "built in");
        ui.horizontal_wrapped(|ui| {
            for (name, preset) in &stage.def().script.presets {
                let button = ui.button(sentence(name));
                if (if preset.caption.is_empty() { button } else { button.on_hover_text(&preset.caption) }).clicked() {
                    stage.apply_preset(preset);
                }
            }
        });

        section(ui, "yours");
        let folder = files::data_folder().join("presets").join(stage.def().name);
        let saved = self.saved.files(ui, &folder);
        ui.horizontal_wrapped(|ui| {
            for path in saved.iter() {
                let name = path.file_stem().unwrap_or_default().display().to_string();
                if ui.button(&name).on_hover_text(path.display().to_string()).clicked() {
                    open_file(stage, path);
                    self.name = name;
                }
            }
        });
        if let Err(error) = self.save_or_load(ui, stage, &folder) {
            stage.warn(format!("{error:#}"));
        }
        note(ui, "A preset holds the changed parameters, the camera, the time and what you did on the way.");
        ui.horizontal_wrapped(|ui| {
            if ui.button("Copy as command line").clicked() {
                match command_line(stage, &files::outbox_folder("copied")) {
                    Ok(line) => {
                        ui.ctx().copy_text(line);
                        stage.say("Copied: the command that opens this view");
                    }
                    Err(error) => stage.warn(format!("{error:#}")),
                }
            }
            if let Some(site) = site
                && ui.button("Copy link").on_hover_text("Ctrl+C").clicked()
            {
                ui.ctx().copy_text(site.link(stage));
            }
        });
    }

    fn offer_kept_changes(&mut self, ui: &mut Ui, stage: &mut Stage) {
        let all = self.kept.get_or_insert_with(|| stage.kept_changes(&Kept::folder()));
        if !all.is_empty() {
            section(ui, "unsaved when you quit");
        }
        all.retain(|kept| {
            let row = ui.horizontal(|ui| {
                if ui.button("Restore").clicked() {
                    stage.restore_changes(kept);
                }
                let discarded = ui.button("Discard").clicked().then(|| kept.discard());
                let changes: Vec<String> = kept.preset.set.iter().map(|(key, to)| format!("{key} = {to}")).collect();
                let age =
                    ago(files::written(&kept.path).and_then(|time| time.elapsed().ok()).unwrap_or_default().as_secs());
                let scene = stage.setup.slots[kept.slot].def.name;
                ui.label(format!("{scene}, {age}")).on_hover_text(changes.join("\n"));
                discarded
            });
            row.inner.is_none_or(|removal| removal.map_err(|error| stage.warn(format!("{error:#}"))).is_err())
        });
    }

    fn save_or_load(&mut self, ui: &mut Ui, stage: &mut Stage, folder: &Path) -> Result<()> {
        let name = self.name.trim().to_owned();
        let path = folder.join(if is_toml(Path::new(&name)) { name.clone() } else { format!("{name}.toml") });
        let row = ui.horizontal(|ui| {
            let field =
                ui.add(TextEdit::singleline(&mut self.name).hint_text("A name, or a path").desired_width(180.0));
            ui.ctx().accesskit_node_builder(field.id, |node| node.set_label("Preset name"));
            ["Save", "Load"].map(|label| ui.add_enabled(!name.is_empty(), Button::new(label)).clicked())
        });
        let [mut save, load] = row.inner;
        if load {
            open_file(stage, &path);
        }
        if save && files::exists(&path) {
            // There is no use in asking about a file that would be refused.
            Saving::begin(&path)?.check_scene(stage.def().name, &stage.def().schema)?;
            self.replacing = Some((stage.current, path.clone()));
            save = false;
        }
        self.replacing.take_if(|(scene, asked)| *scene != stage.current || *asked != path);
        if self.replacing.is_some() {
            ui.label(format!("{} exists already.", path.file_name().unwrap_or_default().display()));
            let [replace, cancel] = ui.horizontal(|ui| ["Replace", "Cancel"].map(|to| ui.button(to).clicked())).inner;
            self.replacing.take_if(|_| replace || cancel);
            save = replace;
        }
        if save {
            (self.saved, self.kept) = (Listing::default(), None);
            files::make_folder(folder)?;
            stage.save_preset(&path)?;
            stage.say(format!("Saved: {}", path.display()));
        }
        Ok(())
    }
}

fn ago(seconds: u64) -> String {
    match seconds / 60 {
        minutes @ ..120 => format!("{minutes} min ago"),
        minutes @ ..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}

/// Takes a playlist, a preset, or a file for whichever scene has a parameter of its kind, and goes to that scene.
pub fn open_file(stage: &mut Stage, path: &Path) {
    let opened = match is_toml(path) {
        true if is_playlist(path) => stage.open_lecture_file(path, &Lecture::folder()),
        true => stage.read_preset(path).map(|(slot, preset)| stage.open_preset(slot, preset)),
        false => open_as_parameter(stage, path),
    };
    if let Err(error) = opened {
        stage.warn(format!("{error:#}"));
    }
}

fn open_as_parameter(stage: &mut Stage, path: &Path) -> Result<()> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let takes = |index: usize| {
        let params = &stage.setup.slots[index].def.schema.params;
        let fits = |kind: &Kind| matches!(kind, Kind::Path(known) if known.contains(&extension.as_str()));
        params.iter().find(|(info, _)| fits(&info.kind)).map(|(info, _)| (index, info.key))
    };
    let taker = [stage.current].into_iter().chain(0..stage.setup.slots.len()).find_map(takes);
    let (index, key) = taker.with_context(|| format!("no scene can use {}", path.display()))?;
    if index == stage.current {
        stage.set(key, Value::Path(path.to_owned()));
    } else {
        stage.setup.slots[index].overrides.insert(key, Value::Path(path.to_owned()));
        stage.go_to(index);
    }
    Ok(())
}
