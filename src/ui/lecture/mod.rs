//! The Lecture tab: opening a playlist, building one from what is on show, and saving it.

mod stop;

use std::path::{Path, PathBuf};

use anyhow::Result;
use egui::{Button, Label, RichText, TextEdit, Ui};

use super::listing::Listing;
use super::theme::FAINT;
use super::widgets::{note, section, sentence};
use crate::framework::playlist::{Playlist, Stop, check_replaceable};
use crate::params::toml_file::is_toml;
use crate::platform::files;
use crate::stage::{Lecture, Stage};

#[derive(Default)]
pub struct LectureTab {
    saved: Listing,
    /// What is typed for the file. Left empty, the lecture's own file or its title serves.
    name: String,
    /// The file of a save that waits for the presenter's consent.
    replacing: Option<PathBuf>,
    /// The last stop that was removed, with its place.
    removed: Option<(usize, Stop)>,
}

impl LectureTab {
    pub fn show(&mut self, ui: &mut Ui, stage: &mut Stage) {
        let outcomes = [self.stops(ui, stage), self.save(ui, stage), self.open(ui, stage)];
        for error in outcomes.into_iter().filter_map(Result::err) {
            stage.warn(format!("{error:#}"));
        }
    }

    fn stops(&mut self, ui: &mut Ui, stage: &mut Stage) -> Result<()> {
        let count = stage.setup.lecture.playlist.stops.len();
        let mut outcome = Ok(());
        if count == 0 {
            note(ui, "Set up a view, in any scene or lesson, and add it. A clicker then steps through the stops.");
        } else {
            field(ui, TextEdit::singleline(&mut stage.setup.lecture.playlist.title), "The lecture's title");
        }
        for index in 0..count {
            let lecture = &stage.setup.lecture;
            let Some(stop) = lecture.playlist.stops.get(index) else { break };
            let is_present = index == lecture.place;
            let words = [&stop.title, &stop.view.caption].into_iter().find(|words| !words.is_empty());
            let text = format!("{:02}   {}", index + 1, words.map_or("", |words| words.lines().next().unwrap_or("")));
            let row = Button::selectable(is_present, text).right_text(RichText::new(stop.scene).small().color(FAINT));
            if ui.add(row.truncate().min_size([ui.available_width(), 0.0].into())).clicked() {
                stage.go_to_stop(index);
            }
            if is_present {
                outcome = ui.indent("stop", |ui| stop::show(ui, stage, &mut self.removed)).inner;
            }
        }
        let added = ui.horizontal_wrapped(|ui| {
            let add = ui.button("Add this view").on_hover_text("As a new stop after the marked one").clicked();
            if self.removed.is_some() && ui.button("Undo the removal").clicked() {
                stage.edit_lecture(|lecture| {
                    let Some((place, stop)) = self.removed.take() else { return };
                    lecture.place = place.min(lecture.playlist.stops.len());
                    lecture.playlist.stops.insert(lecture.place, stop);
                });
            }
            if count > 0 && ui.button("Start").on_hover_text("From the first stop, without the panels").clicked() {
                (stage.setup.clicker, stage.panels_shown) = (true, false);
                stage.go_to_stop(0);
            }
            let end = "The paging keys go back to the build-up steps";
            if stage.setup.lecture.is_on && ui.button("End").on_hover_text(end).clicked() {
                stage.end_lecture();
            }
            if add { stage.add_stop() } else { Ok(()) }
        });
        outcome.and(added.inner)
    }

    fn save(&mut self, ui: &mut Ui, stage: &mut Stage) -> Result<()> {
        let lecture = &stage.setup.lecture;
        if lecture.playlist.stops.is_empty() {
            return Ok(());
        }
        section(ui, if lecture.is_unsaved() { "not saved yet" } else { "file" });
        let path = self.path(lecture);
        let hint = path.file_name().unwrap_or_default().display().to_string();
        let row = ui.horizontal(|ui| {
            let save = ui.button("Save").on_hover_text(path.display().to_string()).clicked();
            let name = ui.add(TextEdit::singleline(&mut self.name).hint_text(hint).desired_width(f32::INFINITY));
            ui.ctx().accesskit_node_builder(name.id, |node| node.set_label("Lecture's file"));
            save
        });
        let mut save = row.inner;
        if save && lecture.would_replace(&path) {
            // There is no use in asking about a file that would be refused.
            check_replaceable(&path)?;
            (self.replacing, save) = (Some(path.clone()), false);
        }
        self.replacing.take_if(|asked| *asked != path);
        if self.replacing.is_some() {
            let name = path.file_name().unwrap_or_default().display();
            ui.add(Label::new(format!("{name} holds another lecture, or was changed elsewhere.")).wrap());
            let [replace, cancel] = ui.horizontal(|ui| ["Replace", "Cancel"].map(|to| ui.button(to).clicked())).inner;
            self.replacing.take_if(|_| replace || cancel);
            save = replace;
        }
        if save {
            files::make_folder(&Lecture::folder())?;
            stage.save_lecture(&path)?;
            stage.say(format!("Saved: {}", path.display()));
            (self.saved, self.name) = Default::default();
        }
        Ok(())
    }

    fn path(&self, lecture: &Lecture) -> PathBuf {
        let words = lecture.playlist.title.split(|letter: char| !letter.is_alphanumeric());
        let of_title = Vec::from_iter(words.filter(|word| !word.is_empty()).take(8)).join("-").to_lowercase();
        let name = match (self.name.trim(), &lecture.file) {
            ("", Some(file)) => return file.clone(),
            ("", None) if of_title.is_empty() => "lecture",
            ("", None) => &of_title,
            (typed, _) => typed,
        };
        Lecture::folder().join(if is_toml(Path::new(name)) { name.to_owned() } else { format!("{name}.toml") })
    }

    fn open(&mut self, ui: &mut Ui, stage: &mut Stage) -> Result<()> {
        let (folder, defs) = (Lecture::folder(), stage.setup.defs());
        let mut chosen = None;
        section(ui, "built in");
        ui.horizontal_wrapped(|ui| {
            for name in Playlist::lecture_names() {
                if ui.button(sentence(&name)).clicked() {
                    chosen = Some(Playlist::find(&name, &defs).map(|playlist| Lecture::new(playlist, None)));
                }
            }
        });
        section(ui, "yours");
        ui.horizontal_wrapped(|ui| {
            for path in self.saved.files(ui, &folder) {
                let name = path.file_stem().unwrap_or_default().display().to_string();
                if ui.button(name).on_hover_text(path.display().to_string()).clicked() {
                    chosen = Some(Playlist::load(&path, &defs).map(|playlist| Lecture::new(playlist, Some(&path))));
                }
            }
            if !stage.setup.lecture.playlist.stops.is_empty() && ui.button("New").clicked() {
                chosen = Some(Ok(Lecture::default()));
            }
        });
        note(ui, "A playlist's file also opens when it is dropped on the window.");
        let Some(lecture) = chosen.transpose()? else { return Ok(()) };
        *self = Self::default();
        stage.open_lecture(lecture, &folder)
    }
}

/// A text field as wide as the panel, named by its hint. Returns whether it was changed.
fn field(ui: &mut Ui, edit: TextEdit, hint: &str) -> bool {
    let response = ui.add(edit.id_salt(hint).hint_text(hint).desired_width(f32::INFINITY));
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_label(hint));
    response.changed()
}
