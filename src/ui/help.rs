//! The keys, on screen.

use egui::{Align2, Area, Context, Grid, Id, Order, RichText, ScrollArea, Ui};

use super::theme::{self, IVORY};
use super::widgets::section;
use crate::stage::{Stage, keys};

const MOUSE: [(&str, &str); 4] = [
    ("Arrows, wheel", "move; Shift is faster"),
    ("Right button", "turn; with the wheel, change speed"),
    ("Middle button", "orbit the point under the pointer"),
    ("Shift+right", "the same"),
];

pub fn show(context: &Context, stage: &Stage) {
    let listed = |bindings: &[keys::Binding], for_camera: bool| -> Vec<(String, &str)> {
        let chosen = bindings.iter().filter(|binding| binding.is_for_camera() == for_camera);
        chosen.map(|binding| (binding.names().collect::<Vec<_>>().join("  "), binding.help)).collect()
    };
    let own = stage.def().keys.iter().map(|key| (key.key.name().to_owned(), key.action));
    let camera = listed(keys::GLOBAL, true).into_iter().chain(MOUSE.map(|(keys, action)| (keys.to_owned(), action)));
    let area = Area::new(Id::unique("help")).order(Order::Foreground).anchor(Align2::CENTER_CENTER, [0.0, 0.0]);
    area.fade_in(false).default_size(context.content_rect().size()).show(context, |ui| {
        theme::glass().fill(ui.visuals().window_fill).inner_margin(22).show(ui, |ui| {
            ScrollArea::vertical().max_height(context.content_rect().height() - 80.0).show(ui, |ui| {
                ui.horizontal_top(|ui| {
                    ui.vertical(|ui| {
                        table(ui, stage.def().name, own);
                        table(ui, "camera", camera);
                        if stage.setup.clicker {
                            table(ui, "clicker", listed(keys::CLICKER, false));
                        }
                    });
                    ui.add_space(28.0);
                    ui.vertical(|ui| table(ui, "everywhere", listed(keys::GLOBAL, false)));
                });
            });
        });
    });
}

fn table<'a>(ui: &mut Ui, title: &str, rows: impl IntoIterator<Item = (String, &'a str)>) {
    section(ui, title);
    Grid::new(title).spacing([16.0, 5.0]).min_col_width(90.0).max_col_width(260.0).show(ui, |ui| {
        for (keys, action) in rows {
            ui.add(egui::Label::new(RichText::new(keys).monospace().color(IVORY)).extend());
            ui.add(egui::Label::new(action).extend());
            ui.end_row();
        }
    });
}
