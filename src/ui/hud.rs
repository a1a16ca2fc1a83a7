//! The scene's own HUD, in the room that the panels leave it.

use std::ops::Range;

use egui::layers::ShapeIdx;
use egui::{LayerId, Rect, Shape, Ui, UiBuilder, Vec2, vec2};

use super::space::Space;
use super::{MARGIN, divider};
use crate::stage::Stage;

/// In less, a HUD's words could not be read.
const MIN_ROOM: Vec2 = vec2(150.0, 100.0);

/// The shapes that the HUD has painted in this frame.
pub struct Hud {
    layer: LayerId,
    shapes: Range<usize>,
}

impl Hud {
    pub fn paint(ui: &mut Ui, stage: &Stage, space: &Space) -> Self {
        let room = space.highest().map_or(ui.ctx().content_rect(), |room| room.expand(MARGIN));
        let layer = ui.layer_id();
        let painted = |ui: &Ui| ui.ctx().graphics_mut(|layers| layers.entry(layer).next_idx().0);
        let first = painted(ui);
        let fits = room.size().max(MIN_ROOM) == room.size() || room.contains_rect(ui.ctx().content_rect().shrink(1.0));
        if stage.shows_picture() && fits {
            ui.scope_builder(UiBuilder::new().max_rect(room), |ui| {
                ui.set_opacity(1.0 - stage.fade());
                divider::hud(ui, stage);
            });
        }
        Self { layer, shapes: first..painted(ui) }
    }

    /// Words that belong to a place in the picture cannot move aside, so those that are covered, even in part, are left
    /// out, and so is a backing that has no others. Returns where the HUD wants its words and their backings.
    pub fn give_way(self, ui: &Ui, space: &Space) -> Vec<Rect> {
        ui.ctx().graphics_mut(|layers| {
            let list = layers.entry(self.layer);
            let (mut words, mut backings) = (Vec::new(), Vec::new());
            for (index, painted) in list.all_entries().enumerate().take(self.shapes.end).skip(self.shapes.start) {
                match painted.shape {
                    Shape::Text(_) => words.push((index, painted.shape.visual_bounding_rect())),
                    Shape::Rect(_) => backings.push((index, painted.shape.visual_bounding_rect())),
                    _ => {}
                }
            }
            let places = words.iter().chain(&backings).map(|(_, place)| *place).filter(Rect::is_positive).collect();
            let (covered, shown): (Vec<_>, Vec<_>) = words.into_iter().partition(|(_, place)| space.is_blocked(*place));
            let holds = |backing: Rect, words: &[(usize, Rect)]| words.iter().any(|(_, at)| backing.contains_rect(*at));
            backings.retain(|(_, backing)| holds(*backing, &covered) && !holds(*backing, &shown));
            covered.iter().chain(&backings).for_each(|(index, _)| list.reset_shape(ShapeIdx(*index)));
            places
        })
    }
}
