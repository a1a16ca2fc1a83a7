//! The names in the view from outside. Each goes to the nearest place that covers neither another nor a figure.

use std::f32::consts::TAU;

use egui::{Pos2, Rect, Stroke, Ui, Vec2, vec2};

use super::legend::{BACKING, display_color, type_scale};
use super::space::Space;
use super::theme::{IVORY, TEXT};
use crate::render::lettering::Type;
use crate::stage::Stage;

const TITLE: Type = Type::plain(20.0, IVORY);
const DETAIL: Type = Type::plain(14.0, TEXT);
/// The places that are tried lie on rings round the anchor, this far apart.
const RING_PITCH: f32 = 22.0;
const RINGS: u32 = 10;
const PLACES_PER_RING: u32 = 16;
/// Covering all of itself with another label, or with a figure, is as bad for a label as being this many rings away.
const LABEL_COST: f32 = 1000.0;
const FIGURE_COST: f32 = 25.0;

/// A name for which there is no free place is left out.
pub fn show(ui: &Ui, stage: &Stage, space: &mut Space) {
    let (screen, scale) = (ui.ctx().content_rect(), type_scale(ui));
    let at = |place: crate::geometry::math::Vec2| screen.lerp_inside(vec2(place.x, 1.0 - place.y));
    let shows = |place: Pos2| screen.contains(place) && !space.obstacles().any(|obstacle| obstacle.contains(place));
    let labels = Vec::from_iter(stage.labels().filter(|label| stage.inspected.is_none() && shows(at(label.anchor))));
    if labels.is_empty() {
        return;
    }
    let mut taken = Vec::from_iter(space.obstacles());
    let figure = |&[min, max]: &[_; 2]| Rect::from_two_pos(at(min), at(max)).expand(7.0 * scale);
    let figures = Vec::from_iter(labels.iter().flat_map(|label| &label.figures).map(figure));
    let padding = vec2(9.0, 5.0) * scale;
    let mut plates = Vec::new();
    for label in labels {
        let mut painter = ui.painter().clone();
        painter.set_opacity(label.opacity);
        let color = display_color(label.color);
        let title = painter.layout_job(Type { color, ..TITLE }.line(label.title, scale));
        let detail = painter.layout_job(DETAIL.line(&label.detail, scale));
        let height = title.size().y + if label.detail.is_empty() { 0.0 } else { detail.size().y };
        let size = vec2(title.size().x.max(detail.size().x), height) + 2.0 * padding;
        let anchor = at(label.anchor);
        let plate = place(anchor, size, screen.shrink(6.0), &taken, &figures, scale);
        if space.is_blocked(plate) {
            continue;
        }
        space.take(plate);
        taken.push(plate.expand(4.0 * scale));
        painter.line_segment([anchor, plate.clamp(anchor)], Stroke::new(3.4 * scale, BACKING.gamma_multiply(0.5)));
        painter.line_segment([anchor, plate.clamp(anchor)], Stroke::new(1.2 * scale, color));
        plates.push((painter, plate, title, detail));
    }
    // After all leaders, so that none strikes through a name.
    for (painter, plate, title, detail) in plates {
        painter.rect_filled(plate, 6.0 * scale, BACKING);
        painter.galley(plate.min + padding + vec2(0.0, title.size().y), detail, TEXT);
        painter.galley(plate.min + padding, title, IVORY);
    }
}

fn place(anchor: Pos2, size: Vec2, room: Rect, taken: &[Rect], figures: &[Rect], scale: f32) -> Rect {
    let candidate = |(ring, index): (u32, u32)| {
        let way = Vec2::angled(TAU * (index as f32 / PLACES_PER_RING as f32 - 0.25));
        // The plate touches the ring with the side or the corner that faces the anchor.
        let center = anchor + way * RING_PITCH * scale * ring as f32 + 0.5 * size * way / way.abs().max_elem();
        let inside = center.min(room.max - 0.5 * size).max(room.min + 0.5 * size);
        let plate = Rect::from_center_size(inside, size);
        let overlap = |others: &[Rect]| -> f32 {
            let share = |other: &Rect| plate.intersect(*other).size().max(Vec2::ZERO) / size;
            others.iter().map(share).map(|share| share.x * share.y).sum()
        };
        (ring as f32 + LABEL_COST * overlap(taken).sqrt() + FIGURE_COST * overlap(figures), plate)
    };
    let places = (1..=RINGS).flat_map(|ring| (0..PLACES_PER_RING).map(move |index| (ring, index)));
    places.map(candidate).min_by(|a, b| a.0.total_cmp(&b.0)).map_or(Rect::NOTHING, |(_, plate)| plate)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_of_one_place_stay_in_the_room_and_clear_of_each_other() {
        let room = Rect::from_min_size(Pos2::ZERO, vec2(1024.0, 768.0));
        for anchor in [room.center(), egui::pos2(30.0, 400.0), egui::pos2(700.0, 760.0)] {
            let figure = Rect::from_center_size(anchor, Vec2::splat(40.0));
            let mut taken = Vec::new();
            for _ in 0..7 {
                let plate = place(anchor, vec2(170.0, 50.0), room, &taken, &[figure], 1.0);
                assert!(room.contains_rect(plate) && !plate.contains(anchor));
                assert!(taken.iter().all(|other: &Rect| !other.shrink(0.01).intersects(plate)), "{anchor:?}");
                taken.push(plate);
            }
        }
    }
}
