//! The scene's own HUD, in the room that the panels leave it.

use std::ops::Range;

use egui::layers::ShapeIdx;
use egui::{LayerId, Rect, Shape, Ui, UiBuilder, Vec2, vec2};

use super::divider;
use super::space::Space;
use crate::stage::Stage;

/// In less, a HUD's words could not be read.
const MIN_ROOM: Vec2 = vec2(150.0, 100.0);

/// The shapes that the HUD has painted in this frame.
pub struct Hud {
    layer: LayerId,
    shapes: Range<usize>,
}

impl Hud {
    pub fn paint(ui: &mut Ui, stage: &Stage, room: Rect) -> Self {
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
    /// out. Returns where the HUD wants its words and their backings.
    pub fn give_way(self, ui: &Ui, space: &Space) -> Vec<Rect> {
        let mut places = Vec::new();
        ui.ctx().graphics_mut(|layers| {
            for index in self.shapes {
                layers.entry(self.layer).mutate_shape(ShapeIdx(index), |painted| {
                    if let Shape::Text(_) | Shape::Rect(_) = painted.shape {
                        let place = painted.shape.visual_bounding_rect();
                        places.extend(place.is_positive().then_some(place));
                        if matches!(painted.shape, Shape::Text(_)) && space.is_blocked(place) {
                            painted.shape = Shape::Noop;
                        }
                    }
                });
            }
        });
        places
    }
}
