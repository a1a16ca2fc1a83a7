//! The Frame tab: step through a frame's draws, and ask a pixel for its history.

mod draw;
mod history;
mod list;
mod over_picture;
mod words;

use egui::{Align, Layout, RichText, Ui};

use super::theme::{FAINT, IVORY};
use super::widgets::{Icon, icon_button, note, switch};
use crate::gl::capture::Highlight;
use crate::stage::Stage;
use crate::stage::debugger::{Aspect, Debugger};

pub use over_picture::{label, magnifier};

#[derive(Default)]
pub struct FrameTab {
    /// The draw that the lists have been scrolled to.
    revealed: Option<usize>,
    thumbnails: draw::Thumbnails,
    was_open: bool,
}

impl FrameTab {
    /// Whether the command line has set the debugger to work, so that its tab should show.
    pub fn is_called_for(&self, stage: &Stage) -> bool {
        !self.was_open && stage.is_debugged()
    }

    /// The debugger runs while its tab is chosen. With the panels hidden, it stays only while it is in use.
    pub fn follow(&mut self, stage: &mut Stage, is_chosen: bool) {
        let is_open = is_chosen && (stage.panels_shown || stage.is_debugged());
        if is_open && stage.debugger.is_none() {
            stage.open_debugger();
        } else if !is_open && self.was_open {
            stage.close_debugger();
        }
        self.was_open = is_open;
    }

    pub fn show(&mut self, ui: &mut Ui, stage: &mut Stage) {
        let Some(debugger) = stage.debugger.as_mut().filter(|debugger| !debugger.findings.log.draws.is_empty()) else {
            return note(ui, "No frame has been drawn yet.");
        };
        // The findings are those of the draw that was chosen before any click in this frame.
        let shown = debugger.chosen();
        steps(ui, debugger);
        list::scrubber(ui, debugger);
        choices(ui, debugger);
        let has_moved = std::mem::replace(&mut self.revealed, debugger.chosen()) != debugger.chosen();
        match debugger.pixel {
            Some(pixel) => history::show(ui, debugger, pixel, has_moved),
            None => list::show(ui, debugger, has_moved),
        }
        match shown.zip(debugger.findings.details.as_ref()) {
            Some((index, details)) => draw::show(ui, &debugger.findings.log, index, details, &mut self.thumbnails),
            None if debugger.pixel.is_some() => note(ui, "Click a draw to see the frame as it left it."),
            None => {
                note(ui, "Click the picture for a pixel's history. Left and Right step by draw, Up and Down by pass.")
            }
        }
        if debugger.chosen() != shown {
            ui.ctx().request_repaint();
        }
    }
}

fn steps(ui: &mut Ui, debugger: &mut Debugger) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        if icon_button(ui, Icon::Previous, "Previous pass").clicked() {
            debugger.step_pass(false);
        }
        if icon_button(ui, Icon::StepBack, "Previous draw").clicked() {
            debugger.step_draw(false);
        }
        if icon_button(ui, Icon::Step, "Next draw").clicked() {
            debugger.step_draw(true);
        }
        if icon_button(ui, Icon::Next, "Next pass").clicked() {
            debugger.step_pass(true);
        }
        ui.add_space(6.0);
        let count = debugger.findings.log.draws.len();
        let Some(draw) = debugger.chosen() else {
            ui.label(RichText::new(format!("All {count} draws")).color(IVORY));
            return;
        };
        ui.label(RichText::new(format!("Draw {} of {count}", draw + 1)).color(IVORY));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.button("Finish").on_hover_text("Show the finished picture (Esc)").clicked() {
                (debugger.draw, debugger.aspect) = (None, Aspect::Color);
            }
        });
    });
}

fn choices(ui: &mut Ui, debugger: &mut Debugger) {
    ui.horizontal_wrapped(|ui| {
        for aspect in [Aspect::Color, Aspect::Depth, Aspect::Stencil, Aspect::Overdraw] {
            if ui.selectable_label(debugger.aspect == aspect, words::aspect(aspect)).clicked() {
                debugger.show_aspect(aspect);
            }
        }
    });
    ui.horizontal_wrapped(|ui| {
        ui.label(RichText::new("Mark the draw").small().color(FAINT));
        for highlight in [Highlight::Off, Highlight::Outline, Highlight::Wireframe] {
            ui.selectable_value(&mut debugger.highlight, highlight, RichText::new(format!("{highlight:?}")).small());
        }
    });
    if debugger.findings.log.has_live_cube_map {
        ui.horizontal(|ui| {
            // The faces come first, so every draw gets another number.
            if switch(ui, &mut debugger.redraws_cube_maps, "Redraw cube maps").changed() {
                debugger.draw = None;
            }
            note(ui, "Draw the cube map's faces in this frame too");
        });
    }
}
