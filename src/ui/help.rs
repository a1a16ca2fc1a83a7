//! The keys, on screen.

use egui::{Align2, Context, Grid, Rect, RichText, Ui, vec2};

use super::space::{self, Space};
use super::theme::{self, IVORY};
use super::widgets::section;
use crate::stage::{Stage, keys};

const MOUSE: [(&str, &str); 4] = [
    ("Arrows, wheel", "move; Shift is faster"),
    ("Right button", "turn; with the wheel, change speed"),
    ("Middle button", "orbit the point under the pointer"),
    ("Shift+right", "the same"),
];
const MAX_WIDTH: f32 = 1000.0;
const MIN_HEIGHT: f32 = 160.0;
/// With less, the tables stand one below the other.
const TWO_COLUMNS_WIDTH: f32 = 800.0;
/// The keys' share of a table's width.
const KEYS_SHARE: f32 = 0.36;

/// The column that the help would like. It takes the place of all but the bar and the messages.
pub fn claim(space: &mut Space) -> Option<Rect> {
    let column = space.largest().map(|room| room.shrink2(vec2(0.5 * (room.width() - MAX_WIDTH).max(0.0), 0.0)))?;
    space.claim(column, MIN_HEIGHT);
    Some(column)
}

pub fn show(context: &Context, stage: &Stage, room: Rect) {
    let listed = |bindings: &[keys::Binding], for_camera: bool| -> Vec<(String, &str)> {
        let chosen = bindings.iter().filter(|binding| binding.is_for_camera() == for_camera);
        chosen.map(|binding| (binding.names().collect::<Vec<_>>().join("  "), binding.help)).collect()
    };
    let own = stage.def().keys.iter().map(|key| (key.key.name().to_owned(), key.action));
    let camera = listed(keys::GLOBAL, true).into_iter().chain(MOUSE.map(|(keys, action)| (keys.to_owned(), action)));
    space::panel(context, "help", room, Align2::LEFT_TOP, theme::glass().inner_margin(16), |ui, bottom| {
        let count = if room.width() < TWO_COLUMNS_WIDTH { 1 } else { 2 };
        space::scroll_to(ui, bottom).show(ui, |ui| {
            ui.columns(count, |columns| {
                let first = &mut columns[0];
                table(first, stage.def().name, own);
                table(first, "camera", camera);
                if stage.setup.clicker {
                    table(first, "clicker", listed(keys::CLICKER, false));
                }
                table(&mut columns[count - 1], "everywhere", listed(keys::GLOBAL, false));
            });
        });
    });
}

fn table<'a>(ui: &mut Ui, title: &str, rows: impl IntoIterator<Item = (String, &'a str)>) {
    const GAP: f32 = 12.0;
    section(ui, title);
    let width = (ui.available_width() - 2.0 * GAP).max(0.0);
    Grid::new(title).spacing([GAP, 3.0]).show(ui, |ui| {
        for (keys, action) in rows {
            let keys = RichText::new(keys).monospace().color(IVORY);
            for (text, share) in [(keys, KEYS_SHARE), (action.into(), 1.0 - KEYS_SHARE)] {
                ui.vertical(|ui| {
                    ui.set_width(share * width);
                    ui.add(egui::Label::new(text).wrap());
                });
            }
            ui.end_row();
        }
    });
}
