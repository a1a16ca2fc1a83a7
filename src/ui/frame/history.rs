//! A pixel's history: the clears and draws that reached it, under their targets.

use egui::{Align, Align2, Color32, Layout, Rect, Response, RichText, StrokeKind, TextStyle, Ui, pos2, vec2};

use super::list::{clickable, row_height};
use super::words;
use crate::geometry::math::Vec4;
use crate::gl::capture::{PassRecord, PixelEvent, Rejection};
use crate::stage::debugger::Debugger;
use crate::ui::theme::{ALARM, FAINT, HAIRLINE, IVORY, TEXT};
use crate::ui::widgets::{capitals, note};

pub fn show(ui: &mut Ui, debugger: &mut Debugger, [x, y]: [u32; 2]) {
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        ui.label(capitals(&format!("pixel {x}, {y}")));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.button("All draws").on_hover_text("Let the pixel go (Esc)").clicked() {
                debugger.pixel = None;
            }
        });
    });
    let Some(events) = debugger.pixel_history() else { return note(ui, "Waiting for the GPU.") };
    let log = &debugger.findings.log;
    let mut clicked = None;
    let mut is_empty = true;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut heading = "";
        for (index, pass) in log.passes.iter().enumerate().filter(|(_, pass)| debugger.follows(&pass.target)) {
            let own: Vec<_> = events.iter().filter(|event| log.draws[event.draw].pass == index).collect();
            // A scissor may have kept a clear from the pixel.
            let clear = pass.clear_color.filter(|_| pass.scissor.is_none());
            if own.is_empty() && clear.is_none() {
                continue;
            }
            if std::mem::replace(&mut heading, &pass.target.name) != pass.target.name {
                ui.add_space(if std::mem::take(&mut is_empty) { 0.0 } else { 4.0 });
                note(ui, format!("in {}", words::target(&pass.target)));
            }
            if let Some(color) = clear.map(Vec4::from) {
                row(ui, debugger.swatch(&pass.target, color), ["cleared", "", &words::color(color)], TEXT, false);
            }
            for event in own {
                if event_row(ui, debugger, pass, event).clicked() {
                    clicked = Some(event.draw);
                }
            }
        }
    });
    if is_empty {
        note(ui, "Nothing in this frame reached this pixel.");
    }
    debugger.draw = clicked.or(debugger.draw);
}

fn event_row(ui: &mut Ui, debugger: &Debugger, pass: &PassRecord, event: &PixelEvent) -> Response {
    let draw = &debugger.findings.log.draws[event.draw];
    let title = format!("{}  {}", event.draw + 1, draw.shader());
    let depth = event.depth.map(|depth| format!("depth {depth:.5}"));
    let color = event.color.filter(|_| draw.pipeline.color_write);
    let outcome = match event.rejection {
        Some(Rejection::Culling) => "culled: it faces the other way".to_owned(),
        Some(test) => format!("rejected by the {} test", test.name()),
        None => {
            let color = color.map_or("no colour".to_owned(), words::color);
            Vec::from_iter([color].into_iter().chain(depth.filter(|_| draw.pipeline.depth_write))).join("  ·  ")
        }
    };
    let swatch = color.filter(|_| event.rejection.is_none()).and_then(|color| debugger.swatch(&pass.target, color));
    let ink = if event.rejection.is_some() { ALARM } else { TEXT };
    let response = row(ui, swatch, [&title, &pass.name, &outcome], ink, debugger.chosen() == Some(event.draw));
    response.on_hover_ui(|ui| {
        let left = event.color.map(|color| format!("RGBA  {}", words::numbers(color.iter().map(|n| f64::from(*n)))));
        let lines = left.into_iter().chain(event.depth.map(|depth| format!("depth {depth}")));
        note(ui, "What the target held after this draw");
        lines.for_each(|line| _ = ui.label(RichText::new(line).monospace()));
    })
}

/// A swatch, and beside it a title with the pass over the outcome. Without a colour the swatch is struck out.
fn row(ui: &mut Ui, swatch: Option<[u8; 3]>, texts: [&str; 3], ink: Color32, is_chosen: bool) -> Response {
    let [title, pass, outcome] = texts;
    let line = row_height(ui) - 5.0;
    let (rect, response) = clickable(ui, 2.0 * line + 6.0, &format!("{title}: {outcome}"), is_chosen);
    let (painter, font) = (ui.painter(), TextStyle::Small.resolve(ui.style()));
    let chip = Rect::from_min_size(rect.min + vec2(4.0, 4.0), egui::Vec2::splat(rect.height() - 8.0));
    match swatch {
        Some([r, g, b]) => _ = painter.rect_filled(chip, 4.0, Color32::from_rgb(r, g, b)),
        None => _ = painter.line_segment([chip.shrink(5.0).left_bottom(), chip.shrink(5.0).right_top()], (1.5, ink)),
    }
    painter.rect_stroke(chip, 4.0, (1.0, HAIRLINE), StrokeKind::Inside);
    let (left, top) = (chip.right() + 8.0, rect.top() + 3.0);
    let end = painter.text(pos2(rect.right() - 4.0, top), Align2::RIGHT_TOP, pass, font.clone(), FAINT);
    let before_end = painter.with_clip_rect(rect.with_max_x(end.left() - 4.0));
    before_end.text(pos2(left, top), Align2::LEFT_TOP, title, font.clone(), IVORY);
    painter.with_clip_rect(rect).text(pos2(left, top + line), Align2::LEFT_TOP, outcome, font, ink);
    response
}
