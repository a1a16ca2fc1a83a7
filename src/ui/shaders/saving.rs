//! Saves the edited shaders as a folder that `--shaders` reads. A browser downloads that folder as an archive.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use egui::{Button, TextEdit, Ui};

use super::edits::Edits;
use super::kept::Texts;
use crate::gl::{MAX_SHADER_BYTES, shader_text};
use crate::platform::files;
use crate::stage::Stage;

#[derive(Default)]
pub struct Saving {
    folder: String,
    /// The folder in which files wait for consent to be replaced, and their names.
    asking: Option<(PathBuf, Vec<String>)>,
    /// What this run has saved. That is replaced without asking.
    written: BTreeMap<PathBuf, String>,
}

impl Saving {
    pub fn show(&mut self, ui: &mut Ui, stage: &mut Stage, edits: &mut Edits, in_browser: bool) {
        let has_edits = edits.files.keys().any(|name| edits.is_edited(name));
        let row = ui.horizontal(|ui| {
            if !in_browser {
                return self.offer_folder(ui, stage, edits, has_edits);
            }
            let button = ui.add_enabled(has_edits, Button::new("Download the edits"));
            if button.clicked() { download(stage, &edits.texts()) } else { Ok(()) }
        });
        if let Err(error) = row.inner {
            stage.warn(format!("{error:#}"));
        }
    }

    fn offer_folder(&mut self, ui: &mut Ui, stage: &mut Stage, edits: &mut Edits, has_edits: bool) -> Result<()> {
        if let Some((folder, names)) = self.asking.take() {
            let [replace, cancel] = ["Replace", "Cancel"].map(|label| ui.button(label).clicked());
            ui.add(egui::Label::new(format!("The folder has another {}", names.join(", "))).truncate());
            if replace {
                return self.save(stage, edits, &folder);
            }
            self.asking = (!cancel).then_some((folder, names));
            return Ok(());
        }
        let usual = stage.gpu.shader_files().folder.unwrap_or_else(|| files::data_folder().join("shaders"));
        let save = ui.add_enabled(has_edits, Button::new("Save to")).on_hover_text("A folder that --shaders reads");
        let field = TextEdit::singleline(&mut self.folder).hint_text(usual.display().to_string());
        let field = ui.add(field.desired_width(ui.available_width()));
        ui.ctx().accesskit_node_builder(field.id, |node| node.set_label("Shader folder"));
        if !save.clicked() {
            return Ok(());
        }
        let typed = self.folder.trim().trim_matches('"');
        let folder = if typed.is_empty() { usual } else { typed.into() };
        edits.read_originals(stage);
        let names = self.at_risk(edits, &folder);
        if names.is_empty() {
            return self.save(stage, edits, &folder);
        }
        self.asking = Some((folder, names));
        Ok(())
    }

    /// The edited files of which `folder` holds a version that the editor has not seen.
    fn at_risk(&self, edits: &Edits, folder: &Path) -> Vec<String> {
        let is_unseen = |name: &String| {
            let (path, file) = (folder.join(name), &edits.files[name]);
            let there = files::read_ordinary(&path, MAX_SHADER_BYTES).ok().map(|bytes| shader_text(&bytes));
            let seen = [Some(&file.text), Some(&file.original).filter(|_| !file.is_outdated), self.written.get(&path)];
            files::exists(&path) && there.is_none_or(|there| !seen.contains(&Some(&there)))
        };
        edits.texts().into_keys().filter(is_unseen).collect()
    }

    fn save(&mut self, stage: &mut Stage, edits: &mut Edits, folder: &Path) -> Result<()> {
        for (name, text) in edits.texts() {
            files::write_atomically(&folder.join(&name), text.as_bytes())?;
            self.written.insert(folder.join(name), text);
        }
        stage.say(format!("Saved: showreel play --shaders {}", folder.display()));
        edits.read_originals(stage);
        edits.kept.keep(&Texts::new())
    }
}

/// The page is not told whether a download arrives, so the edits stay kept.
fn download(stage: &mut Stage, texts: &Texts) -> Result<()> {
    let path = files::free_name(&files::outbox_folder("shaders"), "shaders", "zip")?;
    let archive = files::zip::archive(texts.iter().map(|(name, text)| (name.as_str(), text.as_bytes())));
    files::write_atomically(&path, &archive)?;
    stage.say(format!("Downloaded: {}. Unpacked, it is a folder that --shaders reads.", path.display()));
    Ok(())
}
