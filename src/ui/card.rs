//! The card at the right edge: the scene's name and counters, and the tabs.

use egui::{Align, Align2, Area, Context, Id, Layout, Rect, RichText, ScrollArea, Ui, vec2};

use super::theme::{self, FAINT, GOLD, IVORY};
use super::widgets::{brief, note, section};
use super::{MARGIN, Panels, teach};
use crate::framework::script::Quality;
use crate::stage::{Request, Stage};

const WIDTH: f32 = 296.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tab {
    Tune,
    Teach,
    Inspect,
    Profile,
    Presets,
    Lecture,
    Room,
}

pub struct Card {
    /// `None` while the card is folded to its header.
    pub tab: Option<Tab>,
}

impl Default for Card {
    fn default() -> Self {
        Self { tab: Some(Tab::Tune) }
    }
}

impl Panels {
    /// Whether a tab is open that waits for the GPU in every frame.
    pub fn slow_the_frame(&self, stage: &Stage) -> bool {
        stage.panels_shown && matches!(self.card.tab, Some(Tab::Inspect | Tab::Profile))
    }

    /// Returns the rectangle that the card covers.
    pub(super) fn show_card(&mut self, context: &Context, stage: &mut Stage, free: Rect) -> Rect {
        let area = Area::new(Id::unique("card")).anchor(Align2::RIGHT_TOP, vec2(-MARGIN, MARGIN)).fade_in(false);
        let shown = area.show(context, |ui| {
            theme::glass().show(ui, |ui| {
                ui.set_width(WIDTH);
                self.header(ui, stage);
                self.tabs(ui);
                let Some(tab) = self.card.tab else { return };
                ui.separator();
                let height = (free.max.y - ui.cursor().min.y - 2.0 * MARGIN).max(40.0);
                let scroll = ScrollArea::vertical().id_salt((tab, stage.current)).auto_shrink([false, true]);
                scroll.max_height(height).min_scrolled_height(height).show(ui, |ui| match tab {
                    Tab::Tune => self.parameters.show(ui, stage),
                    Tab::Teach => teach::show(ui, stage, &mut self.page.open),
                    Tab::Inspect => self.buffers.show(ui, stage),
                    Tab::Profile => self.profiler.show(ui, stage),
                    Tab::Presets => self.presets.show(ui, stage, self.site()),
                    Tab::Lecture => self.lecture.show(ui, stage),
                    Tab::Room => self.room(ui, stage),
                });
            });
        });
        shown.response.rect
    }

    fn header(&self, ui: &mut Ui, stage: &Stage) {
        ui.horizontal(|ui| {
            ui.label(RichText::new(&stage.def().script.title).heading().color(IVORY));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| note(ui, stage.setup.quality.name()));
        });
        let (draws, triangles) = self.profiler.totals();
        let time =
            self.profiler.frame_ms().map(|ms| format!("{ms:.1} ms  ·  {:.0} FPS  ·  ", 1e3 / ms)).unwrap_or_default();
        note(ui, format!("{time}{draws} draws  ·  {} triangles", brief(triangles as f64)));
    }

    fn tabs(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 11.0;
            for tab in [Tab::Tune, Tab::Teach, Tab::Inspect, Tab::Profile, Tab::Presets, Tab::Lecture, Tab::Room] {
                let open = self.card.tab == Some(tab);
                let text = RichText::new(format!("{tab:?}")).color(if open { GOLD } else { FAINT });
                let button = ui.add(egui::Button::new(text).frame(false));
                if open {
                    ui.painter().hline(button.rect.x_range(), button.rect.bottom() + 2.0, (1.5, GOLD));
                }
                if button.on_hover_text(if open { "Fold the panel" } else { "Open" }).clicked() {
                    self.card.tab = (!open).then_some(tab);
                }
            }
        });
    }

    fn room(&mut self, ui: &mut Ui, stage: &mut Stage) {
        section(ui, "quality");
        ui.horizontal(|ui| {
            self.automatic_quality |= ui.selectable_label(self.automatic_quality, "automatic").clicked();
            for &quality in Quality::ALL {
                let is_chosen = !self.automatic_quality && stage.setup.quality == quality;
                if ui.selectable_label(is_chosen, quality.name()).clicked() {
                    self.automatic_quality = false;
                    stage.set_quality(quality);
                }
            }
        });
        self.parameters.show_one(ui, stage, "render.scale");
        if stage.scale_share() < 1.0 {
            note(ui, format!("Drawn at {:.0}% of that scale, to keep the frame rate.", 100.0 * stage.scale_share()));
        }
        section(ui, "size of the panels");
        ui.horizontal(|ui| {
            for zoom in [0.75, 1.0, 1.25, 1.5, 2.0, 3.0] {
                if ui.selectable_label(ui.ctx().zoom_factor() == zoom, format!("{zoom}×")).clicked() {
                    ui.ctx().set_zoom_factor(zoom);
                }
            }
        });
        section(ui, "window");
        ui.horizontal_wrapped(|ui| {
            for (label, request) in [
                ("Full screen", Request::ToggleFullscreen),
                ("Screenshot", Request::Screenshot),
                ("Quit", Request::Quit),
            ] {
                if ui.button(label).clicked() {
                    stage.requests.push(request);
                }
            }
            stage.panels_shown &= !ui.button("Hide (U)").clicked();
        });
        ui.checkbox(&mut stage.setup.clicker, "Steps and stops on a clicker's keys");
        note(ui, &stage.gpu.renderer);
    }
}
