//! The buffer in the inset: its place, and its name.

use egui::{Context, FontId, Rect, pos2, vec2};

use super::space::{self, Space};
use super::theme::{self, IVORY};
use crate::stage::Stage;

/// Returns where the stage has drawn the inset, if there is one.
pub fn keep_clear(context: &Context, stage: &Stage, space: &mut Space) -> Option<Rect> {
    let scale = context.pixels_per_point();
    let size = (context.content_rect().size() * scale).round();
    let [x, y, width, height] = stage.inset_area([size.x as u32, size.y as u32])?.map(|pixels| pixels as f32);
    let inset = Rect::from_min_size(pos2(x, size.y - y - height), vec2(width, height)) / scale;
    space.keep_clear(inset);
    Some(inset)
}

pub fn label(context: &Context, stage: &Stage, inset: Rect, space: &Space) {
    let painter = space::painter(context, "inset");
    let name = stage.inset.unwrap_or_default().to_owned();
    let galley = painter.layout_no_wrap(name, FontId::proportional(15.0), IVORY);
    let corner = inset.left_bottom() + vec2(12.0, -8.0 - galley.size().y);
    let plate = Rect::from_min_size(corner, galley.size()).expand2(vec2(8.0, 4.0));
    if !space.covers(plate) {
        painter.add(theme::plate(plate));
        painter.galley(corner, galley, IVORY);
    }
}
