//! The Profile tab: frame times, what each pass costs, and the scene's readouts.

use std::collections::VecDeque;

use egui::{Align2, FontId, Rect, Sense, Ui, pos2, vec2};
use egui_plot::{Line, Plot, PlotPoints};

use super::theme::{DEEP_GOLD, FAINT, GOLD, TEXT};
use super::widgets::{brief, note, section};
use crate::gl::PassStats;
use crate::stage::Stage;

const PLOTTED_FRAMES: usize = 240;
/// The frame time on show is the mean of this many, so that it can be read.
const AVERAGED_FRAMES: usize = 20;

#[derive(Default)]
pub struct Profiler {
    /// Of the frame that the stage has just drawn.
    pub(super) passes: Vec<PassStats>,
    frames_ms: VecDeque<f64>,
}

impl Profiler {
    /// Only a window has frame times: a picture in a file must not depend on the clock.
    pub fn record_frame(&mut self, ms: f64) {
        self.frames_ms.push_back(ms);
        self.frames_ms.drain(..self.frames_ms.len().saturating_sub(PLOTTED_FRAMES));
    }

    pub(super) fn has_clock(&self) -> bool {
        !self.frames_ms.is_empty()
    }

    pub(super) fn frame_ms(&self) -> Option<f64> {
        let count = self.frames_ms.len().min(AVERAGED_FRAMES);
        self.has_clock().then(|| self.frames_ms.iter().rev().take(count).sum::<f64>() / count as f64)
    }

    /// Draw calls and triangles.
    pub(super) fn totals(&self) -> (u64, u64) {
        self.passes
            .iter()
            .fold((0, 0), |(draws, triangles), pass| (draws + pass.draw_calls, triangles + pass.triangles))
    }

    pub(super) fn show(&self, ui: &mut Ui, stage: &Stage) {
        section(ui, "frame time, ms");
        let points: PlotPoints = self.frames_ms.iter().enumerate().map(|(i, ms)| [i as f64, *ms]).collect();
        let plot = Plot::new("frame times").height(84.0).include_y(0.0).include_y(20.0).show_axes([false, true]);
        plot.show_grid([false, true]).allow_drag(false).allow_zoom(false).allow_scroll(false).show_x(false).show(
            ui,
            |plot| {
                plot.line(Line::new("frame", points).color(GOLD).fill(0.0));
            },
        );

        section(ui, "passes");
        row(ui, ["", "draws", "triangles", "ms"], 0.0, FAINT);
        let slowest = self.passes.iter().map(|pass| pass.ms).fold(1e-6, f64::max);
        for PassStats { name, target, size: [width, height], draw_calls, triangles, ms } in &self.passes {
            let cells = [name, &draw_calls.to_string(), &brief(*triangles as f64), &format!("{ms:.2}")];
            row(ui, cells.map(String::as_str), (ms / slowest) as f32, TEXT)
                .on_hover_text(format!("{target}, {width}x{height}"));
        }
        note(ui, "While this tab is open every pass is waited for, which slows the frame a little.");

        section(ui, "readouts");
        for (name, value) in stage.player.iter().flat_map(|player| player.scene.readouts()) {
            row(ui, [name, "", "", &brief(value)], 0.0, TEXT);
        }
    }
}

/// A name and three right-aligned cells, over a bar that fills `share` of the row.
fn row(ui: &mut Ui, cells: [&str; 4], share: f32, color: egui::Color32) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width() - 6.0, 17.0), Sense::hover());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, cells[0]));
    let bar = Rect::from_min_size(rect.min, vec2(rect.width() * share, rect.height()));
    ui.painter().rect_filled(bar, 3.0, DEEP_GOLD.gamma_multiply(0.6));
    let font = FontId::proportional(13.5);
    ui.painter().text(rect.left_center() + vec2(4.0, 0.0), Align2::LEFT_CENTER, cells[0], font.clone(), color);
    for (cell, inset) in cells[1..].iter().zip([116.0, 52.0, 4.0]) {
        ui.painter().text(pos2(rect.right() - inset, rect.center().y), Align2::RIGHT_CENTER, cell, font.clone(), color);
    }
    response
}
