//! The frame's draws: as a bar to scrub along, and as a list under their passes.

use std::ops::Range;

use egui::{Align2, Color32, Rect, Response, ScrollArea, Sense, TextStyle, Ui, WidgetInfo, pos2, vec2};

use crate::stage::debugger::Debugger;
use crate::ui::theme::{DEEP_GOLD, FAINT, GOLD, IVORY, TEXT, WELL};
use crate::ui::widgets::{brief, section};

const SHORT_LIST_ROWS: f32 = 7.5;
/// On the bar, a pass is as long as its draws and this many more, so that one of a single draw can be hit.
const PASS_PADDING: f32 = 2.0;

/// One stretch for each pass.
pub fn scrubber(ui: &mut Ui, debugger: &mut Debugger) {
    let log = &debugger.findings.log;
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width() - 6.0, 18.0), Sense::click_and_drag());
    let done = debugger.chosen().map_or(log.draws.len(), |draw| draw + 1);
    response.widget_info(|| WidgetInfo::slider(true, done as f64, "Draws"));
    let runs = log.runs();
    let unit = rect.width() / (log.draws.len() as f32 + PASS_PADDING * runs.len() as f32);
    let pointer = response.interact_pointer_pos().or(response.hover_pos());
    let (mut left, mut pointed, mut knob) = (rect.left(), 0, rect.right());
    for run in runs {
        let width = (run.len() as f32 + PASS_PADDING) * unit;
        let stretch = Rect::from_min_size(pos2(left, rect.top() + 5.0), vec2((width - 1.5).max(0.5), 8.0));
        let filled = done.saturating_sub(run.start).min(run.len()) as f32 / run.len() as f32;
        let is_current = debugger.chosen().is_some_and(|draw| run.contains(&draw));
        let front = stretch.left() + stretch.width() * filled;
        ui.painter().rect_filled(stretch, 1.5, WELL);
        ui.painter().rect_filled(stretch.with_max_x(front), 1.5, if is_current { GOLD } else { DEEP_GOLD });
        knob = if is_current { front } else { knob };
        if let Some(pointer) = pointer.filter(|pointer| pointer.x >= left) {
            pointed = (run.start + ((pointer.x - left) / width * run.len() as f32) as usize).min(run.end - 1);
        }
        left += width;
    }
    ui.painter().rect_filled(Rect::from_center_size(pos2(knob, rect.center().y), vec2(3.0, 18.0)), 1.5, IVORY);
    if response.interact_pointer_pos().is_some() {
        debugger.draw = Some(pointed);
    } else {
        response.on_hover_text_at_pointer(format!("{}  {}", pointed + 1, log.pass_of(pointed).name));
    }
}

/// Only the pass of the chosen draw is unfolded. `has_moved` is whether that draw is another than before.
pub fn show(ui: &mut Ui, debugger: &mut Debugger, has_moved: bool) {
    section(ui, "passes and draws");
    let chosen = debugger.chosen();
    let rows = |ui: &mut Ui| {
        let log = &debugger.findings.log;
        for run in log.runs() {
            let is_unfolded = chosen.is_some_and(|draw| run.contains(&draw));
            let triangles: u64 = log.draws[run.clone()].iter().map(|draw| draw.triangles).sum();
            let cells = [&numbers(&run), &log.pass_of(run.start).name, &brief(triangles as f64)];
            let ink = if is_unfolded { GOLD } else { IVORY };
            if row(ui, cells.map(String::as_str), 0.0, ink, false).clicked() {
                debugger.draw = Some(run.end - 1);
            }
            for index in run.filter(|_| is_unfolded) {
                let draw = &log.draws[index];
                let cells = [&(index + 1).to_string(), draw.shader(), &brief(draw.triangles as f64)];
                let response = row(ui, cells, 10.0, TEXT, chosen == Some(index));
                if has_moved && chosen == Some(index) {
                    reveal(&response);
                }
                if response.clicked() {
                    debugger.draw = Some(index);
                }
            }
        }
    };
    shortened_if(chosen.is_some(), ui, rows);
}

/// While a draw's details need the room below it, a list scrolls by itself.
pub fn shortened_if(is_short: bool, ui: &mut Ui, rows: impl FnOnce(&mut Ui)) {
    let rows = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        rows(ui);
    };
    if is_short {
        let height = SHORT_LIST_ROWS * row_height(ui);
        let scroll = ScrollArea::vertical().id_salt("draws").auto_shrink([false, true]);
        scroll.max_height(height).min_scrolled_height(height).show(ui, rows);
    } else {
        ui.scope(rows);
    }
}

pub fn reveal(row: &Response) {
    row.scroll_to_me_animation(Some(egui::Align::Center), egui::style::ScrollAnimation::none());
}

fn numbers(run: &Range<usize>) -> String {
    if run.len() == 1 { run.end.to_string() } else { format!("{}–{}", run.start + 1, run.end) }
}

pub fn row_height(ui: &Ui) -> f32 {
    ui.text_style_height(&TextStyle::Small) + 5.0
}

/// The numbers, a name and the triangles.
fn row(ui: &mut Ui, [numbers, name, triangles]: [&str; 3], indent: f32, ink: Color32, is_chosen: bool) -> Response {
    let (rect, response) = clickable(ui, row_height(ui), &format!("{numbers} {name}"), is_chosen);
    if ui.is_rect_visible(rect) {
        let font = TextStyle::Small.resolve(ui.style());
        let (faint, ink) = if is_chosen { (IVORY, IVORY) } else { (FAINT, ink) };
        let at = |x: f32| pos2(x, rect.center().y);
        let column = rect.left() + 4.4 * font.size;
        let end = ui.painter().text(at(rect.right() - 4.0), Align2::RIGHT_CENTER, triangles, font.clone(), faint);
        ui.painter().text(at(column), Align2::RIGHT_CENTER, numbers, font.clone(), faint);
        let painter = ui.painter().with_clip_rect(rect.with_max_x(end.left() - 6.0));
        painter.text(at(column + 8.0 + indent), Align2::LEFT_CENTER, name, font, ink);
    }
    response
}

/// A row's room, with its background.
pub fn clickable(ui: &mut Ui, height: f32, label: &str, is_chosen: bool) -> (Rect, Response) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width() - 6.0, height), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, label));
    if is_chosen || response.hovered() {
        ui.painter().rect_filled(rect, 3.0, if is_chosen { DEEP_GOLD } else { WELL });
    }
    (rect, response)
}
