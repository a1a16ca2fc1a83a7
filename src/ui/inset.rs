//! The name of the buffer in the inset.

use egui::{Context, FontId, LayerId, pos2, vec2};

use super::theme::{self, IVORY};
use crate::stage::Stage;

pub fn label(context: &Context, stage: &Stage) {
    let scale = context.pixels_per_point();
    let size = (context.content_rect().size() * scale).round();
    let Some((name, [x, y, ..])) = stage.inset.zip(stage.inset_area([size.x as u32, size.y as u32])) else { return };
    let painter = context.layer_painter(LayerId::background());
    let galley = painter.layout_no_wrap(name.to_owned(), FontId::proportional(15.0), IVORY);
    let corner = pos2(x as f32, size.y - y as f32) / scale + vec2(12.0, -8.0 - galley.size().y);
    let plate = egui::Rect::from_min_size(corner, galley.size()).expand2(vec2(8.0, 4.0));
    painter.add(theme::glass().inner_margin(0).paint(plate));
    painter.galley(corner, galley, IVORY);
}
