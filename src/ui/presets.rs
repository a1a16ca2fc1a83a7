//! The Presets tab, and opening any file that the presenter hands over.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use egui::{Button, TextEdit, Ui};

use super::widgets::{note, section, sentence};
use crate::files;
use crate::params::{Kind, Value, preset_file, unknown};
use crate::stage::Stage;

#[derive(Default)]
pub struct Presets {
    name: String,
    /// The scene whose folder was listed, and the files in it.
    saved: Option<(usize, Vec<PathBuf>)>,
}

impl Presets {
    pub fn show(&mut self, ui: &mut Ui, stage: &mut Stage) {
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
        self.saved.take_if(|(scene, _)| *scene != stage.current);
        let (_, saved) = self.saved.get_or_insert_with(|| (stage.current, list(&folder)));
        ui.horizontal_wrapped(|ui| {
            for path in saved.iter() {
                let name = path.file_stem().unwrap_or_default().display().to_string();
                if ui.button(&name).on_hover_text(path.display().to_string()).clicked() {
                    open_file(stage, path);
                    self.name = name;
                }
            }
        });
        ui.horizontal(|ui| {
            let field =
                ui.add(TextEdit::singleline(&mut self.name).hint_text("A name, or a path").desired_width(180.0));
            ui.ctx().accesskit_node_builder(field.id, |node| node.set_label("Preset name"));
            let name = self.name.trim();
            let path = folder.join(if is_toml(Path::new(name)) { name.to_owned() } else { format!("{name}.toml") });
            if ui.add_enabled(!name.is_empty(), Button::new("Save")).clicked() {
                match files::make_folder(&folder)
                    .and_then(|()| preset_file::save(&path, stage.def().name, &stage.as_preset()))
                {
                    Ok(()) => stage.say(format!("Saved: {}", path.display())),
                    Err(error) => stage.warn(format!("{error:#}")),
                }
                self.saved = None;
            }
            if ui.add_enabled(!name.is_empty(), Button::new("Load")).clicked() {
                open_file(stage, &path);
            }
        });
        note(ui, "A preset holds the changed parameters, the camera and the time.");
        if ui.button("Copy as command line").clicked() {
            ui.ctx().copy_text(command_line(stage));
            stage.say("Copied: the command that opens this view");
        }
    }
}

/// Takes a preset, or a file for whichever scene has a parameter of its kind, and goes to that scene.
pub fn open_file(stage: &mut Stage, path: &Path) {
    let opened = if is_toml(path) { open_preset(stage, path) } else { open_as_parameter(stage, path) };
    if let Err(error) = opened {
        stage.warn(format!("{error:#}"));
    }
}

fn open_preset(stage: &mut Stage, path: &Path) -> Result<()> {
    let seats = &stage.programme.seats;
    let (index, preset) = preset_file::load(path, |scene| {
        let names = || seats.iter().map(|seat| seat.def.name);
        let scene = scene.unwrap_or(stage.def().name);
        let index = names().position(|name| name.eq_ignore_ascii_case(scene));
        index.map(|index| (index, &seats[index].def.schema)).ok_or_else(|| unknown("scene", scene, names()))
    })?;
    if index == stage.current && stage.player.is_some() {
        stage.apply_preset(&preset);
    } else {
        let seat = &mut stage.programme.seats[index];
        (seat.overrides, seat.opening) = (preset.set.clone(), preset);
        stage.go_to(index, None);
    }
    Ok(())
}

fn open_as_parameter(stage: &mut Stage, path: &Path) -> Result<()> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let takes = |index: usize| {
        let params = &stage.programme.seats[index].def.schema.params;
        let fits = |kind: &Kind| matches!(kind, Kind::Path(known) if known.contains(&extension.as_str()));
        params.iter().find(|(info, _)| fits(&info.kind)).map(|(info, _)| (index, info.key))
    };
    let taker = [stage.current].into_iter().chain(0..stage.programme.seats.len()).find_map(takes);
    let (index, key) = taker.with_context(|| format!("no scene can use {}", path.display()))?;
    if index == stage.current {
        stage.set(key, Value::Path(path.to_owned()));
    } else {
        stage.programme.seats[index].overrides.insert(key, Value::Path(path.to_owned()));
        stage.go_to(index, None);
    }
    Ok(())
}

fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

fn list(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).filter(|path| is_toml(path)).collect();
    paths.sort();
    paths
}

/// The `shot` command that draws what is on show. With `play` in its place and no `--out`, it opens a window there.
pub(super) fn command_line(stage: &Stage) -> String {
    let (name, preset) = (stage.def().name, stage.as_preset());
    let mut words = vec![format!("showreel shot {name} --out {name}.png --quality {}", stage.programme.quality.name())];
    words.extend(preset.time.map(|time| format!("--time {time}")));
    words.extend(preset.camera.map(|camera| {
        let (eye, target) = (camera.eye, camera.target);
        let points = format!("{:.4},{:.4},{:.4}:{:.4},{:.4},{:.4}", eye.x, eye.y, eye.z, target.x, target.y, target.z);
        format!("--camera {points}:{}:{}", camera.fov_deg, camera.roll_deg)
    }));
    words.extend(preset.presses.iter().map(|press| format!("--press {}", quoted(press))));
    words.extend(preset.set.iter().map(|(key, value)| format!("--set {}", quoted(&format!("{key}={value}")))));
    words.join(" ")
}

fn quoted(word: &str) -> String {
    match word.chars().all(|letter| letter.is_alphanumeric() || "._-=,:/+".contains(letter)) {
        true => word.to_owned(),
        false if cfg!(windows) => format!("\"{word}\""),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}
