//! The bar along the bottom: scenes, pause, single ticks, the timeline and slow motion.

use egui::{Align, Align2, ComboBox, Context, Id, Layout, Rect, Response, RichText, Sense, Ui, pos2, vec2};

use super::space::{self, Space};
use super::theme::{self, FAINT, GOLD, IVORY, WELL};
use super::widgets::{Icon, icon_button, section};
use crate::framework::CameraMode;
use crate::stage::Stage;

const NAME: &str = "transport";
const MAX_WIDTH: f32 = 1400.0;
/// A narrower bar, as on a phone, has two rows.
const ONE_ROW_WIDTH: f32 = 660.0;
/// From here on it has the Keys button, and room for the longest name of a scene.
const FULL_WIDTH: f32 = 880.0;
const SCENE_WIDTH: [f32; 2] = [96.0, 160.0];
/// A shorter timeline does without the number beside it.
const WITH_TIME_WIDTH: f32 = 170.0;
const SPEEDS: [f64; 6] = [0.05, 0.1, 0.25, 0.5, 1.0, 2.0];

pub fn show(context: &Context, stage: &mut Stage, space: &mut Space) {
    let Some(free) = space.largest() else { return };
    let room = free.shrink2(vec2(0.5 * (free.width() - MAX_WIDTH).max(0.0), 0.0));
    let frame = theme::glass().inner_margin(egui::Margin::symmetric(10, 5));
    let bar = space::panel(context, NAME, room, Align2::LEFT_BOTTOM, frame, |ui, _| {
        let is_one_row = room.width() >= ONE_ROW_WIDTH;
        let rest = |ui: &mut Ui, stage: &mut Stage| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if room.width() >= FULL_WIDTH {
                    ui.toggle_value(&mut stage.help_shown, "Keys");
                }
                modes(ui, stage);
                timeline(ui, stage);
            });
        };
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.horizontal(|ui| {
            let has_room = room.width() >= FULL_WIDTH || !is_one_row && room.width() >= 0.5 * FULL_WIDTH;
            scenes(ui, stage, SCENE_WIDTH[usize::from(has_room)]);
            ui.separator();
            clock(ui, stage);
            if is_one_row {
                rest(ui, stage);
            }
        });
        if !is_one_row {
            ui.horizontal(|ui| rest(ui, stage));
        }
    });
    space.take(bar);
    space.reserve(free.with_min_y(bar.top()));
}

pub fn is_under_pointer(context: &Context) -> bool {
    let layer = context.pointer_latest_pos().and_then(|place| context.layer_id_at(place));
    layer.is_some_and(|layer| layer.id == Id::unique(NAME))
}

fn scenes(ui: &mut Ui, stage: &mut Stage, width: f32) {
    if icon_button(ui, Icon::Previous, "Previous scene").clicked() {
        stage.step_to(stage.neighbor(-1));
    }
    let names: Vec<&str> = stage.setup.slots.iter().map(|slot| slot.def.name).collect();
    let list = ComboBox::from_id_salt("scene").width(width).selected_text(names[stage.heading()]).truncate();
    ui.allocate_ui(vec2(width, ui.available_height()), |ui| {
        list.show_ui(ui, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            for (index, name) in names.iter().enumerate() {
                if index == stage.setup.tour_length() {
                    section(ui, "lessons");
                }
                if ui.selectable_label(index == stage.heading(), *name).clicked() && index != stage.heading() {
                    stage.go_to(index);
                }
            }
        });
    });
    if icon_button(ui, Icon::Next, "Next scene").clicked() {
        stage.step_to(stage.neighbor(1));
    }
}

fn clock(ui: &mut Ui, stage: &mut Stage) {
    let (icon, label) = if stage.paused { (Icon::Play, "Play") } else { (Icon::Pause, "Pause") };
    if icon_button(ui, icon, label).clicked() {
        stage.toggle_pause();
    }
    if icon_button(ui, Icon::Step, "Step one tick").clicked() {
        stage.step_tick();
        stage.touch();
    }
    ComboBox::from_id_salt("speed").width(56.0).selected_text(format!("{}×", stage.speed)).show_ui(ui, |ui| {
        SPEEDS.into_iter().for_each(|speed| drop(ui.selectable_value(&mut stage.speed, speed, format!("{speed}×"))));
    });
}

/// From right to left.
fn modes(ui: &mut Ui, stage: &mut Stage) {
    let touring = !stage.is_touched();
    if ui.selectable_label(touring, "Tour").on_hover_text("Move on when the camera track ends").clicked() {
        if touring { stage.touch() } else { stage.resume_tour() }
    }
    let off_track = stage.player.as_ref().is_some_and(|player| player.camera_mode != CameraMode::Track);
    if ui
        .selectable_label(off_track && !stage.follows_shot(), "Free camera")
        .on_hover_text("Arrows move it; the right button turns it")
        .clicked()
    {
        stage.toggle_free_camera();
    }
    let hint = "Freeze the viewer, and see its frustum, its lights and its mirrors";
    if ui.selectable_label(stage.is_outside(), "Outside").on_hover_text(hint).clicked() {
        stage.toggle_outside();
    }
}

/// The film's while that runs, and otherwise the scene's.
fn timeline(ui: &mut Ui, stage: &mut Stage) {
    match stage.film_clock().filter(|_| !stage.is_touched()) {
        Some((shot_s, elapsed_s)) => film_timeline(ui, stage, shot_s + elapsed_s),
        None => scene_timeline(ui, stage),
    }
}

fn scene_timeline(ui: &mut Ui, stage: &mut Stage) {
    let script = &stage.def().script;
    let time_s = stage.player.as_ref().map_or(0.0, |player| player.time());
    let rail = Rail::new(ui, time_s, script.duration_s);
    if let Some(wanted_s) = rail.pointed_s() {
        stage.seek(wanted_s);
        stage.touch();
    }
    // While a seek replays, the knob waits where the bar will arrive.
    rail.paint(ui, script.track_time(time_s), script.track_time(stage.seeking().unwrap_or(time_s)));
}

fn film_timeline(ui: &mut Ui, stage: &mut Stage, time_s: f64) {
    let film = &stage.setup.film;
    let rail = Rail::new(ui, time_s, film.length_s());
    for (pair, start_s) in film.stops.windows(2).zip(film.starts_s().skip(1)) {
        if pair[0].scene != pair[1].scene {
            ui.painter().vline(rail.x(start_s), rail.place.expand(3.0).y_range(), (1.0, FAINT));
        }
    }
    rail.paint(ui, time_s, rail.pointed_s().unwrap_or(time_s));
    // A drag would load every scene on its way.
    if let Some(wanted_s) = rail.pointed_s().filter(|_| rail.response.clicked() || rail.response.drag_stopped()) {
        stage.seek_film(wanted_s);
    }
}

struct Rail {
    place: Rect,
    response: Response,
    length_s: f64,
}

impl Rail {
    fn new(ui: &mut Ui, time_s: f64, length_s: f64) -> Self {
        if ui.available_width() >= WITH_TIME_WIDTH {
            ui.label(RichText::new(format!("{time_s:6.2} s")).monospace().color(FAINT));
        }
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width().max(20.0), 20.0), Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::slider(true, time_s, "Timeline"));
        Self { place: rect.shrink2(vec2(6.0, 8.5)), response, length_s }
    }

    fn pointed_s(&self) -> Option<f64> {
        let share = (self.response.interact_pointer_pos()?.x - self.place.left()) / self.place.width();
        Some(f64::from(share.clamp(0.0, 1.0)) * self.length_s)
    }

    fn x(&self, time_s: f64) -> f32 {
        self.place.left() + self.place.width() * (time_s / self.length_s) as f32
    }

    fn paint(&self, ui: &Ui, time_s: f64, knob_s: f64) {
        ui.painter().rect_filled(self.place, 1.5, WELL);
        ui.painter().rect_filled(self.place.with_max_x(self.x(time_s)), 1.5, GOLD);
        ui.painter().circle_filled(pos2(self.x(knob_s), self.place.center().y), 5.0, IVORY);
    }
}
