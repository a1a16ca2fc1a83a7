//! The panels.

use crate::stage::Stage;

#[derive(Default)]
pub struct Desk;

impl Desk {
    pub fn show(&mut self, ui: &mut egui::Ui, stage: &mut Stage, _panels: bool) {
        if let Some(player) = &stage.player {
            player.scene.hud(ui);
        }
    }
}
