//! The panels: everything that egui draws over the picture. It knows no scene by name.

mod buffers;
mod card;
mod command_line;
mod divider;
mod help;
mod inset;
mod labels;
mod lecture;
mod legend;
mod link;
mod listing;
mod page;
mod parameters;
mod presets;
mod profiler;
mod sides;
mod teach;
#[cfg(test)]
mod tests;
mod theme;
mod titles;
mod transport;
mod widgets;

use egui::{Rect, Ui};

pub use presets::open_file;

use crate::stage::Stage;

/// The gap between the window's edge and what floats in it.
const MARGIN: f32 = 14.0;
/// The tallest window, in points, in which the panels are still easy to read at their plain size.
const FULL_HEIGHT: f32 = 1080.0;

#[derive(Default)]
pub struct Panels {
    pub profiler: profiler::Profiler,
    /// Whether the host picks the quality. The presenter can switch that off and on.
    pub automatic_quality: bool,
    /// The address of the page, if this is one.
    pub site: Option<String>,
    card: card::Card,
    parameters: parameters::Parameters,
    buffers: buffers::Buffers,
    presets: presets::Presets,
    lecture: lecture::LectureTab,
    page: page::Page,
    free: Option<Rect>,
    /// How many halves the panels have been enlarged by to suit the window.
    zoom_steps: u32,
    themed: bool,
}

impl Panels {
    /// With the card folded to its header and tabs, so that a viewer's first sight is the picture.
    pub fn folded() -> Self {
        Self { card: card::Card { tab: None }, ..Self::default() }
    }

    fn site(&self) -> Option<link::Site> {
        self.site.clone().map(|address| link::Site { address, fixes_quality: !self.automatic_quality })
    }

    /// Enlarges the panels in a very tall window, such as a 4K projector's. A size that the presenter picks stays
    /// until the window changes.
    fn fit_zoom(&mut self, context: &egui::Context) {
        let height = context.content_rect().height() * context.zoom_factor();
        let steps = (2.0 * height / FULL_HEIGHT - 1.9).max(0.0) as u32;
        if std::mem::replace(&mut self.zoom_steps, steps) != steps {
            context.set_zoom_factor(1.0 + 0.5 * steps as f32);
        }
    }

    /// Call this after the stage has drawn its frame. Without `everything`, only the scene's own HUD is drawn.
    pub fn show(&mut self, ui: &mut Ui, stage: &mut Stage, everything: bool) {
        let context = ui.ctx().clone();
        if !std::mem::replace(&mut self.themed, true) {
            theme::apply(&context);
        }
        self.profiler.passes = stage.gpu.passes();
        let mut free: Rect = context.content_rect();
        if stage.inspected.is_none() {
            // A HUD keeps to the part of the window that the panels left free in the last frame.
            let room = self.free.filter(|_| everything && stage.panels_shown).unwrap_or(free);
            ui.scope_builder(egui::UiBuilder::new().max_rect(room), |ui| {
                ui.set_opacity(1.0 - stage.fade());
                divider::hud(ui, stage);
            });
        }
        let room = self.free.filter(|_| everything && stage.panels_shown).unwrap_or(free);
        labels::show(ui, stage, legend::show(ui, stage, room));
        if !everything {
            return;
        }
        self.fit_zoom(&context);
        self.parameters.collect_picked_file(&context, stage);
        let copies = context.input(|input| input.events.contains(&egui::Event::Copy)) && !context.text_edit_focused();
        if let Some(site) = self.site().filter(|_| copies && !self.page.open) {
            context.copy_text(site.link(stage));
        }
        buffers::full_screen(ui, stage);
        inset::label(&context, stage);
        divider::grip(&context, stage);
        if stage.panels_shown {
            free.max.y = transport::show(&context, stage).min.y;
            free.max.x = self.show_card(&context, stage, free).min.x;
            self.page.show(&context, stage, free);
        }
        stage
            .gpu
            .time_passes(stage.panels_shown && self.card.tab == Some(card::Tab::Profile) && self.profiler.has_clock());
        self.free = Some(free);
        // A folded card covers only its corner, so what lies below it is centred on the picture.
        let below = if self.card.tab.is_none() { free.with_max_x(context.content_rect().right()) } else { free };
        titles::show(&context, stage, below);
        titles::messages(&context, stage, free);
        if stage.help_shown {
            help::show(&context, stage);
        }
    }
}
