//! The panel's chart: the chosen tiles from above, in the colours of `terrain.view=levels`.

use egui::{Color32, Rect, Rgba, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::legend::level_color;
use crate::geometry::camera::Camera;
use crate::render::quadtree::SelectedTile;

/// North is up, and the circle is the view distance.
pub fn show(ui: &mut Ui, camera: &Camera, tiles: &[SelectedTile], view_distance_m: f32) {
    ui.label(format!("The quadtree from above: {} tiles", tiles.len()));
    let (response, painter) = ui.allocate_painter(Vec2::splat(ui.available_width().clamp(40.0, 280.0)), Sense::hover());
    let center = response.rect.center();
    let radius = 0.48 * response.rect.width();
    let points_per_m = radius / view_distance_m;
    painter.rect_filled(response.rect, 4.0, Color32::from_black_alpha(120));
    for selected in tiles {
        let [x, z] = selected.key.corner();
        let corner = center + vec2((x - camera.eye.x) as f32, (z - camera.eye.z) as f32) * points_per_m;
        let square = Rect::from_min_size(corner, Vec2::splat(selected.key.size_m() as f32 * points_per_m));
        let border = Stroke::new((0.1 * square.width()).min(0.6), Color32::BLACK);
        let color = level_color(selected.key.size_m(), selected.morph);
        painter.rect(square, 0.0, Rgba::from_rgb(color.x, color.y, color.z), border, StrokeKind::Inside);
    }
    painter.circle_stroke(center, radius, Stroke::new(1.0, Color32::from_white_alpha(90)));
    painter.circle_filled(center, 2.0, Color32::WHITE);
}
