//! The card that says what a debug view's colours mean.

use egui::{Color32, Rect, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::MARGIN;
use super::space::{self, Space};
use super::theme::{GOLD, IVORY};
use crate::framework::Legend;
use crate::geometry::math::Vec3;
use crate::params::Side;
use crate::render::lettering::Type;
use crate::stage::Stage;

const TITLE: Type = Type { size: 13.0, tracking: 0.12, color: GOLD };
const ENTRY: Type = Type::plain(18.0, IVORY);
pub const BACKING: Color32 = Color32::from_rgba_premultiplied(10, 12, 16, 215);
/// A scene's own lettering keeps to the corners, so the card starts this share of the way down.
const TOP: f32 = 0.16;

/// Type over the picture grows with the picture, whatever size the panels have.
pub fn type_scale(ui: &Ui) -> f32 {
    let size = ui.ctx().content_rect().size();
    (size.y.min(0.75 * size.x) / 720.0).max(0.55)
}

pub fn display_color(color: Vec3) -> Color32 {
    let [r, g, b] = color.map(|channel| (255.0 * channel).round() as u8).into();
    Color32::from_rgb(r, g, b)
}

/// Those of the scene on both sides of a comparison, and of a buffer that is on show.
fn legends(stage: &Stage) -> Vec<Legend> {
    let (Some(player), Some(rendered)) = (&stage.player, &stage.rendered) else { return Vec::new() };
    let scenes = Side::BOTH.into_iter().filter(|_| stage.inspected.is_none()).filter_map(|side| player.scene_on(side));
    let mut legends =
        Vec::from_iter(scenes.flat_map(|scene| scene.legends()).map(|legend| legend.graded(&rendered.image.grade)));
    legends.dedup();
    if let Some(name) = stage.inspected.or(stage.inset) {
        let buffer = stage.def().all_buffers().into_iter().find(|buffer| buffer.name == name);
        legends.extend(buffer.and_then(|buffer| Legend::of_buffer(buffer.show)));
    }
    legends
}

pub fn show(ui: &Ui, stage: &Stage, space: &mut Space) {
    let mut painter = space::painter(ui.ctx(), "legend");
    painter.set_opacity(1.0 - stage.fade());
    let scale = type_scale(ui);
    let (padding, row, swatch) = (13.0 * scale, 25.0 * scale, 16.0 * scale);
    let screen = ui.ctx().content_rect();
    let mut corner = screen.left_top() + vec2(MARGIN, TOP * screen.height());
    for legend in legends(stage) {
        let title = painter.layout_job(TITLE.line(&legend.title.to_uppercase(), scale));
        let names = Vec::from_iter(legend.entries.iter().map(|(name, _)| painter.layout_job(ENTRY.line(name, scale))));
        let width = names.iter().map(|name| 1.6 * swatch + name.size().x).fold(title.size().x, f32::max);
        let size = vec2(width, row * (names.len() as f32 + 0.8)) + Vec2::splat(2.0 * padding);
        let Some(card) = space.take_near(Rect::from_min_size(corner, size)) else { continue };
        painter.rect_filled(card, 8.0 * scale, BACKING);
        painter.galley(card.min + Vec2::splat(padding), title, GOLD);
        for (index, (name, (_, color))) in names.into_iter().zip(&legend.entries).enumerate() {
            let middle = card.min + vec2(padding + 0.5 * swatch, padding + row * (index as f32 + 1.4));
            let edge = Stroke::new(1.0, Color32::from_white_alpha(70));
            let square = Rect::from_center_size(middle, Vec2::splat(swatch));
            painter.rect(square, 3.0 * scale, display_color(*color), edge, StrokeKind::Outside);
            painter.galley(middle + vec2(1.1 * swatch, -0.5 * name.size().y), name, IVORY);
        }
        corner = card.left_bottom();
    }
}
