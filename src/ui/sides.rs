//! The rows under a compared parameter: a value for each side, and how the sides are arranged.

use egui::{Align, Layout, RichText, Ui};

use super::parameters::Parameters;
use super::theme::GOLD;
use crate::params::{Compared, Info, Side};
use crate::stage::{Comparison, Stage};

const INDENT: f32 = 26.0;
const NAME_WIDTH: f32 = 44.0;

#[derive(Default)]
pub struct Sides {
    /// The values while the pointer is down. Each new value of a simulated parameter would start a replay.
    draft: Option<Compared>,
    /// The parameter and the side for which a file is being picked.
    pub picking: Option<(&'static str, Side)>,
}

impl Parameters {
    pub(super) fn show_sides(&mut self, ui: &mut Ui, stage: &mut Stage, info: &Info) {
        let is_simulated = stage.def().simulated.contains(&info.key);
        let Some(comparison) = &mut stage.comparison else { return };
        let draft = self.sides.draft.take().filter(|draft| draft.key == comparison.compared.key);
        let mut compared = draft.unwrap_or_else(|| comparison.compared.clone());
        for (side, label) in Side::BOTH.into_iter().zip(["Left", "Right"]) {
            let was_picking = self.picking.is_some();
            ui.horizontal(|ui| {
                ui.add_space(INDENT);
                let width = ui.label(RichText::new(label).color(GOLD)).rect.width();
                ui.add_space((NAME_WIDTH - width).max(0.0));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.add_space(INDENT);
                    self.control(ui, &Info { label, ..info.clone() }, &mut compared.values[side as usize]);
                });
            });
            if self.picking.is_some() && !was_picking {
                self.sides.picking = Some((info.key, side));
            }
        }
        if is_simulated && compared != comparison.compared && ui.input(|input| input.pointer.any_down()) {
            self.sides.draft = Some(compared);
        } else {
            comparison.compared = compared;
        }
        arrangement(ui, comparison);
    }
}

pub fn arrangement(ui: &mut Ui, comparison: &mut Comparison) {
    ui.horizontal(|ui| {
        ui.add_space(INDENT);
        for (label, help, side_by_side) in [
            ("Wipe", "One view, which changes at the divider", false),
            ("Side by side", "The middle of the view, twice", true),
        ] {
            ui.selectable_value(&mut comparison.side_by_side, side_by_side, label).on_hover_text(help);
        }
        if ui.button("Swap").on_hover_text("The values change sides").clicked() {
            comparison.compared.values.reverse();
        }
    });
}
