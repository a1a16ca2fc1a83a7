//! The controls of the lecture's present stop.

use anyhow::Result;
use egui::{Button, ComboBox, DragValue, TextEdit, Ui};

use super::field;
use crate::framework::playlist::{Keyframe, Stop, Transition};
use crate::params::limits::MAX_TIME_S;
use crate::stage::Stage;
use crate::ui::widgets::note;

/// The least time between two keys, and the shortest stop.
const GAP_S: f64 = 0.1;

/// A stop that is removed goes to `removed`.
pub fn show(ui: &mut Ui, stage: &mut Stage, removed: &mut Option<(usize, Stop)>) -> Result<()> {
    let (place, count) = (stage.setup.lecture.place, stage.setup.lecture.playlist.stops.len());
    let before = stage.setup.lecture.playlist.stops[place].clone();
    let mut stop = before.clone();
    field(ui, TextEdit::singleline(&mut stop.title), "Heading");
    field(ui, TextEdit::multiline(&mut stop.view.caption).desired_rows(2), "Caption");
    timing(ui, &mut stop);
    inset(ui, stage, &mut stop);
    keys(ui, &mut stop.keys);
    if stop != before {
        if stop.scene == stage.def().name {
            (stage.inset, stage.paused) =
                (stop.inset, if stop.paused == before.paused { stage.paused } else { stop.paused });
        }
        stage.edit_lecture(|lecture| lecture.playlist.stops[place] = stop);
    }

    let buttons = [
        ("Earlier", place > 0, "Swap it with the stop before it"),
        ("Later", place + 1 < count, "Swap it with the stop after it"),
        ("Remove", true, "Take it out of the lecture"),
        ("Update", true, "Give it the view that is on show"),
        ("Add camera key", true, "Fly the camera or move a slider first: the stop will glide there"),
    ];
    let row = ui.horizontal_wrapped(|ui| {
        buttons.map(|(label, can, help)| ui.add_enabled(can, Button::new(label)).on_hover_text(help).clicked())
    });
    let [earlier, later, remove, update, add_key] = row.inner;
    if earlier || later {
        stage.edit_lecture(|lecture| {
            lecture.place = if earlier { place - 1 } else { place + 1 };
            lecture.playlist.stops.swap(place, lecture.place);
        });
    } else if remove {
        if stage.is_lecturing() {
            stage.leave_stop();
        }
        stage.edit_lecture(|lecture| *removed = Some((place, lecture.playlist.stops.remove(place))));
    } else if update {
        stage.update_stop()?;
    } else if add_key {
        stage.add_key()?;
    }
    Ok(())
}

fn timing(ui: &mut Ui, stop: &mut Stop) {
    ui.horizontal_wrapped(|ui| {
        ui.checkbox(&mut stop.paused, "Paused");
        for (transition, label) in [(Transition::Dip, "From black"), (Transition::Dissolve, "Dissolve")] {
            let mut is_on = stop.transition == transition;
            if ui.checkbox(&mut is_on, label).changed() {
                stop.transition = if is_on { transition } else { Transition::Cut };
            }
        }
    });
    ui.horizontal_wrapped(|ui| {
        let mut goes_on = stop.duration_s.is_some();
        if ui.checkbox(&mut goes_on, "Goes on by itself").changed() {
            let keys_end_s = stop.keys.last().map_or(0.0, |key| key.time_s);
            stop.duration_s = goes_on.then(|| stop.length_s().max(keys_end_s));
        }
        if let Some(duration_s) = &mut stop.duration_s {
            ui.add(seconds(duration_s, GAP_S, MAX_TIME_S).prefix("after "));
        }
    });
}

fn inset(ui: &mut Ui, stage: &Stage, stop: &mut Stop) {
    let Some(slot) = stage.setup.find(stop.scene) else { return };
    ui.horizontal(|ui| {
        let label = ui.label("Inset");
        let choice = ComboBox::from_id_salt("inset").selected_text(stop.inset.unwrap_or("none")).show_ui(ui, |ui| {
            ui.selectable_value(&mut stop.inset, None, "none");
            for buffer in stage.setup.slots[slot].def.all_buffers() {
                ui.selectable_value(&mut stop.inset, Some(buffer.name), buffer.name).on_hover_text(buffer.help);
            }
        });
        choice.response.labelled_by(label.id);
    });
}

fn keys(ui: &mut Ui, keys: &mut Vec<Keyframe>) {
    let mut removed = None;
    for index in 0..keys.len() {
        let earliest_s = index.checked_sub(1).map_or(0.0, |before| keys[before].time_s + GAP_S);
        let latest_s = keys.get(index + 1).map_or(MAX_TIME_S, |next| next.time_s - GAP_S);
        let key = &mut keys[index];
        ui.horizontal(|ui| {
            let time = seconds(&mut key.time_s, earliest_s, latest_s.max(earliest_s)).prefix("Key at ");
            ui.add_enabled(earliest_s <= latest_s, time);
            if ui.small_button("Delete").clicked() {
                removed = Some(index);
            }
            let moved = Vec::from_iter(key.camera.map(|_| "camera").into_iter().chain(key.set.keys().copied()));
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            note(ui, moved.join(", "));
        });
    }
    if let Some(index) = removed {
        keys.remove(index);
    }
}

/// A value from a file is left as it is until it is dragged.
fn seconds(value: &mut f64, from: f64, to: f64) -> DragValue<'_> {
    DragValue::new(value).range(from..=to).clamp_existing_to_range(false).speed(0.05).max_decimals(2).suffix(" s")
}
