//! A pixel's history: the clears and draws that reached it, under their targets.

use egui::{Align, Align2, Color32, Layout, Rect, Response, RichText, StrokeKind, TextStyle, Ui, pos2, vec2};

use super::list::{clickable, reveal, row_height, shortened_if};
use super::words;
use crate::geometry::math::Vec4;
use crate::gl::capture::{PassRecord, PixelEvent, Rejection};
use crate::stage::debugger::Debugger;
use crate::ui::theme::{ALARM, FAINT, IVORY, TEXT};
use crate::ui::widgets::{capitals, note};

pub fn show(ui: &mut Ui, debugger: &mut Debugger, [x, y]: [u32; 2], has_moved: bool) {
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
    shortened_if(debugger.chosen().is_some(), ui, |ui| {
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
                row(ui, debugger.swatch(&pass.target, color), ["cleared", "", &words::color(color)], false);
            }
            for event in own {
                let response = event_row(ui, debugger, pass, event);
                if has_moved && debugger.chosen() == Some(event.draw) {
                    reveal(&response);
                }
                if response.clicked() {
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
    let is_chosen = debugger.chosen() == Some(event.draw);
    let response = match event.rejection {
        Some(test) => rejected_row(ui, &title, test, is_chosen),
        None => {
            let color = event.color.filter(|_| draw.pipeline.color_write);
            let depth = event.depth.filter(|_| draw.pipeline.depth_write).map(|depth| format!("depth {depth:.5}"));
            let stencil = pass.stencil.and_then(words::stencil_write).map(|write| format!("{write} to the stencil"));
            let written: Vec<String> = color.map(words::color).into_iter().chain(depth).chain(stencil).collect();
            let swatch = color.and_then(|color| debugger.swatch(&pass.target, color));
            row(ui, swatch, [&title, &pass.name, &written.join("  ·  ")], is_chosen)
        }
    };
    response.on_hover_ui(|ui| {
        let left = event.color.map(|color| format!("RGBA  {}", words::numbers(color.iter().map(|n| f64::from(*n)))));
        let lines = left.into_iter().chain(event.depth.map(|depth| format!("depth {depth}")));
        let verdict = match event.rejection {
            None => "It passed every test.",
            Some(Rejection::Depth) => "It failed the depth test.",
            Some(Rejection::Stencil) => "It failed the stencil test, which comes before the depth test.",
            Some(Rejection::Culling) => "Its triangles here face the way that is culled.",
        };
        ui.label(format!("{title}, in the pass {}. {verdict}", pass.name));
        note(ui, "The target then held");
        lines.for_each(|line| _ = ui.label(RichText::new(line).monospace()));
    })
}

/// It left nothing, so one line will do.
fn rejected_row(ui: &mut Ui, title: &str, test: Rejection, is_chosen: bool) -> Response {
    let verdict = if test == Rejection::Culling { "culled".to_owned() } else { format!("fails {}", test.name()) };
    let (rect, response) = clickable(ui, row_height(ui), &format!("{title}: {verdict}"), is_chosen);
    let cross = Rect::from_center_size(pos2(chip(ui, rect).center().x, rect.center().y), vec2(7.0, 7.0));
    ui.painter().line_segment([cross.left_top(), cross.right_bottom()], (1.5, ALARM));
    ui.painter().line_segment([cross.left_bottom(), cross.right_top()], (1.5, ALARM));
    first_line(ui, rect, (title, if is_chosen { IVORY } else { FAINT }), (&verdict, ALARM));
    response
}

/// A swatch, and beside it a title with its pass, over what was written.
fn row(ui: &mut Ui, swatch: Option<[u8; 3]>, [title, pass, written]: [&str; 3], is_chosen: bool) -> Response {
    let (rect, response) = clickable(ui, 2.0 * row_height(ui) - 4.0, &format!("{title}: {written}"), is_chosen);
    let (chip, font) = (chip(ui, rect), TextStyle::Small.resolve(ui.style()));
    let fill = swatch.map_or(Color32::TRANSPARENT, |[r, g, b]| Color32::from_rgb(r, g, b));
    ui.painter().rect(chip, 4.0, fill, (1.0, FAINT.gamma_multiply(0.5)), StrokeKind::Inside);
    first_line(ui, rect, (title, IVORY), (pass, FAINT));
    let corner = pos2(chip.right() + 8.0, rect.bottom() - 3.0);
    ui.painter().with_clip_rect(rect).text(corner, Align2::LEFT_BOTTOM, written, font, TEXT);
    response
}

fn chip(ui: &Ui, row: Rect) -> Rect {
    Rect::from_min_size(row.min + vec2(4.0, 4.0), egui::Vec2::splat(2.0 * row_height(ui) - 12.0))
}

fn first_line(ui: &Ui, row: Rect, left: (&str, Color32), right: (&str, Color32)) {
    let (font, top) = (TextStyle::Small.resolve(ui.style()), row.top() + 2.5);
    let end = ui.painter().text(pos2(row.right() - 4.0, top), Align2::RIGHT_TOP, right.0, font.clone(), right.1);
    let before_end = ui.painter().with_clip_rect(row.with_max_x(end.left() - 6.0));
    before_end.text(pos2(chip(ui, row).right() + 8.0, top), Align2::LEFT_TOP, left.0, font, left.1);
}
