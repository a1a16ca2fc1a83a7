//! The text of a shader: coloured, with line numbers, and with each error under its line.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::text::{CCursor, CCursorRange};
use egui::{
    Align, Align2, Color32, Event, FontId, Frame, Galley, Id, Key, Margin, Rect, ScrollArea, Sense, Shape, TextBuffer,
    TextEdit, Ui, WidgetInfo, pos2, vec2,
};

use super::highlight::highlight;
use crate::ui::theme::{ALARM, IVORY};

const FONT: FontId = FontId::monospace(14.0);
const GUTTER: i8 = 38;
const INDENT: &str = "    ";
const NUMBER_COLOR: Color32 = Color32::from_rgb(122, 130, 144);
const ERROR_TINT: Color32 = Color32::from_rgb(66, 24, 22);
const ERROR_PADDING: f32 = 3.0;

pub struct Code<'a> {
    pub name: &'a str,
    pub text: &'a mut String,
    /// By line, from 1.
    pub errors: BTreeMap<usize, String>,
    /// A line to scroll to, and to put the cursor on.
    pub go_to: Option<usize>,
}

impl Code<'_> {
    /// Returns whether the text has changed.
    pub fn show(self, ui: &mut Ui, height: f32) -> bool {
        let well = Frame::new().fill(ui.visuals().extreme_bg_color).corner_radius(5);
        let scroll = ScrollArea::vertical().id_salt(self.name).auto_shrink(false);
        let scroll = scroll.max_height(height).min_scrolled_height(height);
        well.show(ui, |ui| scroll.show(ui, |ui| self.edit(ui, height)).inner).inner
    }

    fn edit(self, ui: &mut Ui, height: f32) -> bool {
        let id = Id::unique(("shader", self.name));
        if ui.memory(|memory| memory.has_focus(id)) {
            indent_as_typed(ui, id, self.text);
        }
        let width = ui.available_width();
        let message_width = width - f32::from(GUTTER) - 12.0;
        let message =
            |text: &String| ui.painter().layout(text.clone(), FontId::proportional(14.5), ALARM, message_width);
        let messages: Messages = self.errors.iter().map(|(line, text)| (*line, message(text))).collect();
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, wrap_width: f32| {
            let mut job = highlight(text.as_str(), &FONT, ui.fonts_mut(|fonts| fonts.glyph_width(&FONT, ' ')));
            job.wrap.max_width = wrap_width;
            make_room(ui.painter().layout_job(job), &messages)
        };
        let tints = ui.painter().add(Shape::Noop);
        let frame = Frame::new().inner_margin(Margin { left: GUTTER, right: 8, top: 5, bottom: 5 });
        let field = TextEdit::multiline(self.text).id(id).font(FONT).lock_focus(true).frame(frame);
        let mut shown = field.min_size(vec2(width, height)).layouter(&mut layouter).show(ui);
        ui.ctx().accesskit_node_builder(id, |node| node.set_label("Shader text"));

        let across = shown.response.rect.x_range();
        let cursor = shown.cursor_range.map(|range| shown.galley.pos_from_cursor(range.primary).center().y);
        let mut tinted = Vec::new();
        for (number, (top, bottom)) in (1..).zip(lines(&shown.galley)) {
            let line = Rect::from_x_y_ranges(across, shown.galley_pos.y + top..=shown.galley_pos.y + bottom);
            let has_cursor = cursor.is_some_and(|y| (top..bottom).contains(&y));
            if let Some(message) = messages.get(&number) {
                let place =
                    Rect::from_min_size(pos2(shown.galley_pos.x, line.bottom() + ERROR_PADDING), message.size());
                tinted.push(Shape::rect_filled(line.with_max_y(place.bottom() + ERROR_PADDING), 0, ERROR_TINT));
                ui.painter().galley(place.min, message.clone(), ALARM);
                let label = format!("Under line {number}: {}", message.text());
                ui.interact(place, id.with(number), Sense::hover())
                    .widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, &label));
            } else if has_cursor {
                tinted.push(Shape::rect_filled(line, 0, Color32::from_white_alpha(9)));
            }
            if ui.is_rect_visible(line) {
                let plain = if has_cursor { IVORY } else { NUMBER_COLOR };
                let color = if messages.contains_key(&number) { ALARM } else { plain };
                ui.painter().text(pos2(shown.galley_pos.x - 8.0, line.top()), Align2::RIGHT_TOP, number, FONT, color);
            }
            if self.go_to == Some(number) {
                ui.scroll_to_rect_animation(line, Some(Align::Center), egui::style::ScrollAnimation::none());
                let start = shown.galley.cursor_from_pos(vec2(0.0, top + 1.0));
                shown.state.cursor.set_char_range(Some(CCursorRange::one(start)));
                shown.state.clone().store(ui.ctx(), id);
                shown.response.request_focus();
            }
        }
        ui.painter().set(tints, tinted);
        let changed = shown.response.changed();
        // Pasted text may have Windows' line ends.
        if changed {
            self.text.retain(|letter| letter != '\r');
        }
        changed
    }
}

/// By the line that each stands under.
type Messages = BTreeMap<usize, Arc<Galley>>;

/// The top and the bottom of each line, which may be wrapped into several rows.
fn lines(galley: &Galley) -> impl Iterator<Item = (f32, f32)> {
    let lines = galley.rows.split_inclusive(|row| row.ends_with_newline);
    lines.map(|rows| (rows[0].rect().top(), rows[rows.len() - 1].rect().bottom()))
}

/// Opens a gap under each line that has a message.
fn make_room(mut galley: Arc<Galley>, messages: &Messages) -> Arc<Galley> {
    if !messages.is_empty() {
        let (spread, mut gaps) = (Arc::make_mut(&mut galley), 0.0);
        for (number, rows) in (1..).zip(spread.rows.split_inclusive_mut(|row| row.ends_with_newline)) {
            rows.iter_mut().for_each(|row| row.pos.y += gaps);
            gaps += messages.get(&number).map_or(0.0, |message| (message.size().y + 2.0 * ERROR_PADDING).ceil());
        }
        spread.rect.max.y += gaps;
        spread.mesh_bounds.max.y += gaps;
    }
    galley
}

/// Makes Tab type spaces, as the shaders have, and starts a new line where the last one started.
fn indent_as_typed(ui: &Ui, id: Id, text: &str) {
    let range = TextEdit::load_state(ui.ctx(), id).and_then(|state| state.cursor.char_range());
    let [cursor, _]: [CCursor; 2] = range.unwrap_or_default().sorted_cursors();
    let before: String = text.chars().take(cursor.index.0).collect();
    let line = before.rsplit('\n').next().unwrap_or_default();
    let deeper = if line.ends_with('{') { INDENT } else { "" };
    let new_line = format!("\n{}{deeper}", &line[..line.len() - line.trim_start().len()]);
    let waiting: Vec<Event> = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_default();
    let later = ui.input_mut(|input| {
        input.events.splice(..0, waiting);
        // In a slow frame, earlier keys may still move the cursor. Then Enter and the rest wait for the next frame.
        let is_typed = |event: &Event| matches!(event, Event::Key { pressed: true, .. } | Event::Text(_));
        let is_enter = |event: &Event| matches!(event, Event::Key { key: Key::Enter, pressed: true, .. });
        let second = input.events.iter().position(is_typed).map_or(0, |first| first + 1);
        let enter = input.events[second..].iter().position(is_enter);
        let later = enter.map(|enter| input.events.split_off(second + enter));
        for event in &mut input.events {
            match event {
                Event::Key { key: Key::Tab, pressed: true, modifiers, .. } if modifiers.is_none() => {
                    *event = Event::Text(INDENT.to_owned());
                }
                _ if is_enter(event) => *event = Event::Paste(new_line.clone()),
                _ => {}
            }
        }
        later
    });
    if let Some(later) = later {
        ui.data_mut(|data| data.insert_temp(id, later));
        ui.ctx().request_repaint();
    }
}
