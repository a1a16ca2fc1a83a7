//! The triangle counter: what each pass of the last frame drew.

use egui::{Color32, RichText};

use crate::framework::Readouts;
use crate::gl::Gpu;

/// Each row's label, its readout, and the start of the names of its passes.
const ROWS: [(&str, &str, &str); 8] = [
    ("direct view", "car.triangles_main", "main"),
    ("floor", "car.triangles_floor_mirror", "floor-mirror"),
    ("standing mirror", "car.triangles_standing_mirror", "standing-mirror"),
    ("floor in mirror", "car.triangles_floor_in_mirror", "floor-in-mirror"),
    ("mirror in floor", "car.triangles_mirror_in_floor", "mirror-in-floor"),
    ("cube map", "car.triangles_cube_map", "cube-map"),
    ("shadow maps", "car.triangles_shadows", "shadow-"),
    ("glow", "car.triangles_glow", "glow"),
];
const BAR_SIZE: [f32; 2] = [80.0, 6.0];
const BAR_COLOR: Color32 = Color32::from_rgb(255, 150, 50);

#[derive(Default)]
pub struct Counter {
    at_start: [u64; ROWS.len()],
    triangles: [u64; ROWS.len()],
}

/// Each row's triangles so far. They add up over the sub-frames of an open shutter.
fn totals(gpu: &Gpu) -> [u64; ROWS.len()] {
    let passes = gpu.passes();
    ROWS.map(|(_, _, name)| passes.iter().filter(|p| p.name.starts_with(name)).map(|p| p.triangles).sum())
}

impl Counter {
    pub fn start(&mut self, gpu: &Gpu) {
        self.at_start = totals(gpu);
    }

    pub fn stop(&mut self, gpu: &Gpu) {
        let at_stop = totals(gpu);
        self.triangles = std::array::from_fn(|row| at_stop[row] - self.at_start[row]);
    }

    pub fn report(&self, out: &mut Readouts) {
        out.extend(ROWS.iter().zip(self.triangles).map(|(&(_, readout, _), triangles)| (readout, triangles as f64)));
    }

    pub fn show(&self, ui: &mut egui::Ui) {
        let most = self.triangles.into_iter().max().unwrap_or(0).max(1) as f32;
        egui::Grid::new("car-triangles").min_row_height(14.0).show(ui, |ui| {
            for (&(label, ..), triangles) in ROWS.iter().zip(self.triangles) {
                ui.label(label);
                ui.label(RichText::new(format!("{triangles:>7}")).monospace());
                let (mut bar, _) = ui.allocate_exact_size(BAR_SIZE.into(), egui::Sense::hover());
                bar.set_width(bar.width() * triangles as f32 / most);
                ui.painter().rect_filled(bar, 1.0, BAR_COLOR);
                ui.end_row();
            }
        });
    }

    /// As a card in the picture's corner. It is painted outright, since a grid needs a frame to find its widths.
    pub fn paint(&self, ui: &egui::Ui) {
        let unit =
            (ui.ctx().content_rect().height() / 36.0).min((ui.max_rect().size() / egui::vec2(18.0, 12.0)).min_elem());
        let corner = ui.max_rect().left_top() + egui::vec2(unit, unit);
        let at = |x: f32, y: f32| corner + egui::vec2(x, y) * unit;
        let painter = ui.painter();
        let font = egui::FontId::proportional(0.75 * unit);
        let card = egui::Rect::from_min_max(corner, at(16.0, ROWS.len() as f32 + 2.2));
        painter.rect_filled(card, 0.3 * unit, Color32::from_black_alpha(190));
        painter.text(at(0.6, 1.0), egui::Align2::LEFT_CENTER, "Triangles per pass", font.clone(), Color32::WHITE);
        let most = self.triangles.into_iter().max().unwrap_or(0).max(1) as f32;
        for (row, (&(label, ..), triangles)) in ROWS.iter().zip(self.triangles).enumerate() {
            let y = row as f32 + 2.2;
            painter.text(at(0.6, y), egui::Align2::LEFT_CENTER, label, font.clone(), Color32::LIGHT_GRAY);
            painter.text(at(9.4, y), egui::Align2::RIGHT_CENTER, triangles, font.clone(), Color32::WHITE);
            let bar = egui::Rect::from_min_max(at(10.0, y - 0.2), at(10.0 + 5.4 * triangles as f32 / most, y + 0.2));
            painter.rect_filled(bar, 0.0, BAR_COLOR);
        }
    }
}
