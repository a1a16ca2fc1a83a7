//! The Tune tab: a widget for every parameter, made from its declaration.

use std::path::PathBuf;
use std::task::Poll;

use egui::{
    Align, Button, CollapsingHeader, ComboBox, Context, DragValue, Label, Layout, RichText, Slider, TextEdit, Ui, vec2,
};

use super::theme::{IVORY, TEXT};
use super::widgets::{Icon, capitals, icon_button, note, switch};
use crate::framework::SceneDef;
use crate::geometry::math::DVec3;
use crate::params::{Compared, Info, Kind, Value, parse_camera};
use crate::platform::FilePicker;
use crate::stage::Stage;

const LABEL_WIDTH: f32 = 124.0;
const NUMBER_WIDTH: f32 = 70.0;
/// A range whose ends differ by this factor gets a logarithmic slider.
const WIDE_RANGE: f64 = 50.0;

#[derive(Default)]
pub struct Parameters {
    search: String,
    /// The field in which a path is being typed, and the text so far.
    typing: Option<(egui::Id, String)>,
    pub(super) picking: Option<FilePicker>,
    pub(super) sides: super::sides::Sides,
}

impl Parameters {
    pub fn show(&mut self, ui: &mut Ui, stage: &mut Stage) {
        ui.horizontal(|ui| {
            let search = ui.add(TextEdit::singleline(&mut self.search).hint_text("Search").desired_width(112.0));
            ui.ctx().accesskit_node_builder(search.id, |node| node.set_label("Search"));
            for (label, redo) in [("Undo", false), ("Redo", true)] {
                if ui.add_enabled(stage.can_undo(redo), Button::new(label)).clicked() {
                    stage.undo(redo);
                }
            }
            if ui.add_enabled(!stage.overrides().is_empty(), Button::new("Reset all")).clicked() {
                stage.reset_all();
            }
        });
        let search = self.search.trim().to_lowercase();
        let matches =
            |info: &&Info| [info.key, info.label, info.help].iter().any(|text| text.to_lowercase().contains(&search));
        let group_of = |info: &Info| info.key.split('.').next().unwrap_or_default();
        let found: Vec<&Info> = stage.def().schema.params.iter().map(|(info, _)| info).filter(matches).collect();
        let mut groups: Vec<&str> = Vec::new();
        for group in found.iter().map(|info| group_of(info)) {
            groups.extend((!groups.contains(&group)).then_some(group));
        }
        let (settings, baseline) = (stage.settings(), stage.baseline());
        for (index, group) in groups.into_iter().enumerate() {
            let members = || found.iter().filter(|info| group_of(info) == group);
            let changed = members().filter(|info| stage.overrides().contains_key(info.key)).count();
            let title = if changed > 0 { format!("{group}  ·  {changed} changed") } else { group.to_owned() };
            // A search opens every group, without disturbing how they were folded.
            let header = CollapsingHeader::new(capitals(&title)).id_salt((group, search.is_empty()));
            header.default_open(index == 0 || !search.is_empty()).show_unindented(ui, |ui| {
                members().for_each(|info| self.row(ui, stage, info, &settings[info.key], &baseline[info.key]));
            });
        }
        if found.is_empty() {
            note(ui, "No parameter matches.");
        }
        if search.is_empty() {
            scene_panel(ui, stage);
        }
    }

    pub fn show_one(&mut self, ui: &mut Ui, stage: &mut Stage, key: &str) {
        if let Ok(info) = stage.def().schema.info(key) {
            let (value, baseline) = (stage.settings()[key].clone(), stage.baseline()[key].clone());
            self.row(ui, stage, info, &value, &baseline);
        }
    }

    pub fn collect_picked_file(&mut self, context: &Context, stage: &mut Stage) {
        let Some(dialog) = &mut self.picking else { return };
        context.request_repaint_after_secs(0.1);
        if let Poll::Ready(picked) = dialog.poll() {
            self.picking = None;
            match (picked, self.sides.picking.take().zip(stage.comparison.as_mut())) {
                (Some(path), Some(((key, side), open))) if open.compared.key == key => {
                    open.compared.values[side as usize] = Value::Path(path);
                }
                (Some(path), _) => super::open_file(stage, &path),
                (None, _) => {
                    stage.say("No file was picked. A path can also be typed, or a file dropped on the window.")
                }
            }
        }
    }

    fn row(&mut self, ui: &mut Ui, stage: &mut Stage, info: &Info, old: &Value, baseline: &Value) {
        let in_force = stage.player.as_ref().and_then(|player| player.scene.in_force().remove(info.key));
        let is_automatic = stage.def().is_automatic(info.key, old);
        // An automatic slider stands at what the scene has picked, so that a drag goes on from there.
        let shown = in_force.as_ref().filter(|_| is_automatic).unwrap_or(old);
        let is_compared = stage.compared().is_some_and(|compared| compared.key == info.key);
        let mut value = shown.clone();
        ui.horizontal(|ui| {
            let changed = old != baseline;
            if !changed {
                ui.add_space(10.0 + ui.spacing().item_spacing.x);
            } else if icon_button(ui, Icon::Dot, &format!("Reset {}", info.label)).clicked() {
                value = baseline.clone();
            }
            let width =
                if let Kind::Bool | Kind::Color = info.kind { ui.available_width() - 76.0 } else { LABEL_WIDTH };
            ui.allocate_ui_with_layout(vec2(width, 20.0), Layout::left_to_right(Align::Center), |ui| {
                ui.set_min_width(width);
                let label = Label::new(RichText::new(info.label).color(if changed { IVORY } else { TEXT }));
                ui.add(label.truncate().show_tooltip_when_elided(false)).on_hover_ui(|ui| {
                    ui.label(RichText::new(info.label).color(IVORY));
                    ui.label(info.help);
                    note(ui, format!("{} = {}", info.key, stage.def().in_words(info, baseline)));
                });
            });
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                // The scroll bar floats over the right edge.
                ui.add_space(6.0);
                if icon_button(ui, Icon::Compare { is_on: is_compared }, &format!("Compare {}", info.label)).clicked() {
                    stage.compare((!is_compared).then(|| Compared::suggested(info, baseline, old)));
                    stage.touch();
                }
                if !is_compared {
                    self.control(ui, info, &mut value);
                }
            });
        });
        if value != *shown {
            stage.set(info.key, value);
        }
        if is_compared {
            self.show_sides(ui, stage, info);
        } else if let Some(in_force) = in_force {
            in_force_note(ui, stage.def(), info, in_force, is_automatic);
        }
    }

    pub(super) fn control(&mut self, ui: &mut Ui, info: &Info, value: &mut Value) {
        match (&info.kind, value) {
            (Kind::Bool, Value::Bool(on)) => drop(switch(ui, on, &format!("Switch {}", info.label))),
            (Kind::Int(range), Value::Int(whole)) => number(ui, info, whole, range.clone()),
            (Kind::Float(range) | Kind::FloatOrAuto(range), Value::Float(real)) => {
                number(ui, info, real, range.clone())
            }
            (Kind::FloatOrAuto(range), auto) => {
                let button = ui.button("auto").on_hover_text("Click to set a number");
                if button.clicked() {
                    *auto = Value::Float(*range.start());
                }
            }
            (Kind::Choice(choices), Value::Choice(chosen)) => {
                let list = ComboBox::from_id_salt((info.key, info.label))
                    .selected_text(*chosen)
                    .width(ui.available_width() - 4.0);
                list.truncate().show_ui(ui, |ui| choices.iter().for_each(|c| drop(ui.selectable_value(chosen, c, *c))));
            }
            (Kind::Color, Value::Color(color)) => {
                let mut channels: [f32; 3] = (*color).into();
                if ui.color_edit_button_rgb(&mut channels).changed() {
                    *color = channels.map(|channel| channel.clamp(0.0, 1.0)).into();
                }
            }
            (Kind::Path(extensions), Value::Path(path)) => self.path(ui, info, extensions, path),
            (Kind::Text, Value::Text(text)) => drop(ui.text_edit_singleline(text)),
            (Kind::Camera, Value::Text(text)) => {
                let place = |eye: DVec3| format!("at {:.1}, {:.1}, {:.1}", eye.x, eye.y, eye.z);
                note(ui, parse_camera(text).map_or("on the track".to_owned(), |camera| place(camera.eye)));
            }
            _ => {}
        }
    }

    /// A typed path counts once the field is left, not at every letter.
    fn path(&mut self, ui: &mut Ui, info: &Info, extensions: &[&str], path: &mut PathBuf) {
        if ui.add_enabled(self.picking.is_none(), Button::new("Open")).clicked() {
            self.picking = FilePicker::open(info.label, extensions);
        }
        let id = ui.make_persistent_id((info.key, info.label));
        let typed = self.typing.take_if(|(field, _)| *field == id);
        let mut text = typed.map_or_else(|| path.display().to_string(), |(_, text)| text);
        let field = ui.add(TextEdit::singleline(&mut text).hint_text("built in").desired_width(ui.available_width()));
        if field.lost_focus() {
            *path = text.trim().trim_matches('"').into();
        } else if field.has_focus() {
            self.typing = Some((id, text));
        }
    }
}

/// Says what the scene's script has made of the value above.
fn in_force_note(ui: &mut Ui, def: &SceneDef, info: &Info, mut in_force: Value, is_automatic: bool) {
    if let Value::Float(number) = &mut in_force {
        *number = format!("{number:.2e}").parse().unwrap_or(*number);
    }
    ui.horizontal(|ui| {
        ui.add_space(10.0 + ui.spacing().item_spacing.x);
        let now = || format!("At present {}", def.in_words(info, &in_force));
        note(ui, if is_automatic { "Automatic, until you move it".to_owned() } else { now() });
    });
}

fn number<T: egui::emath::Numeric>(ui: &mut Ui, info: &Info, value: &mut T, range: std::ops::RangeInclusive<T>) {
    let (min, max, old) = (range.start().to_f64(), range.end().to_f64(), *value);
    let unit =
        if info.unit.is_empty() || info.unit.chars().count() > 5 { String::new() } else { format!(" {}", info.unit) };
    let field = DragValue::new(value).range(range.clone()).speed((max - min) / 400.0).suffix(unit);
    // Showing a value must never round it, and a typed one counts only when it is complete.
    let field = field.custom_formatter(|number, _| shortest(number)).update_while_editing(false);
    ui.style_mut().drag_value_text_style = egui::TextStyle::Small;
    ui.add_sized([NUMBER_WIDTH, ui.spacing().interact_size.y], field);
    ui.spacing_mut().slider_width = ui.available_width().max(20.0);
    let slider = Slider::new(value, range).show_value(false).logarithmic(min > 0.0 && max / min >= WIDE_RANGE);
    let response = ui.add(slider.clamping(egui::SliderClamping::Edits));
    response.widget_info(|| egui::WidgetInfo::slider(true, value.to_f64(), format!("Slide {}", info.label)));
    if !value.to_f64().is_finite() {
        *value = old;
    }
}

/// At most four significant digits after the point.
fn shortest(number: f64) -> String {
    let rounded = if number.abs() < 1e3 { format!("{number:.3e}").parse().unwrap_or(number) } else { number.round() };
    rounded.to_string()
}

/// The scene's own plots and tables.
fn scene_panel(ui: &mut Ui, stage: &mut Stage) {
    let settings = stage.settings();
    let changes = stage.player.as_mut().map(|player| player.scene.panel(ui, &settings));
    for (key, value) in changes.into_iter().flatten() {
        stage.set(key, value);
    }
}
