//! The film's own type: its title, and a small line that names the technique of a shot.

use egui::{Align2, Painter, Rect, Ui, pos2, vec2};

use super::space::Space;
use crate::geometry::math::smoothstep;
use crate::render::lettering::{GOLD, IVORY, Type, shade};
use crate::stage::Stage;

/// The height of the picture that the sizes are chosen for.
const DESIGN_HEIGHT: f32 = 720.0;
const TITLE: Type = Type { size: 76.0, tracking: 0.42, color: IVORY };
const SUBTITLE: Type = Type { size: 15.0, tracking: 0.32, color: GOLD };
const TECHNIQUE: Type = Type { size: 14.0, tracking: 0.24, color: IVORY };
/// From the picture's lower left corner to the technique's.
const INSET: f32 = 34.0;
/// Words come in over the first two of these seconds of a shot, and go over the other two before its end.
const TITLE_FADE_S: [f32; 4] = [0.6, 2.2, 1.6, 0.3];
const TECHNIQUE_FADE_S: [f32; 4] = [0.3, 0.7, 0.5, 0.15];
/// A technique is named for no longer than this.
const TECHNIQUE_S: f64 = 4.0;

pub fn show(ui: &Ui, stage: &Stage, space: &mut Space) {
    let Some((shot, elapsed_s)) = stage.shot().filter(|_| stage.shows_picture()) else { return };
    let screen = ui.ctx().content_rect();
    let scale = screen.height().min(0.75 * screen.width()) / DESIGN_HEIGHT;
    let has_title = !shot.title.is_empty();
    let (fade_s, length_s) =
        if has_title { (TITLE_FADE_S, shot.length_s()) } else { (TECHNIQUE_FADE_S, shot.length_s().min(TECHNIQUE_S)) };
    let arrived = smoothstep(fade_s[0], fade_s[1], elapsed_s as f32);
    let opacity = arrived * smoothstep(fade_s[3], fade_s[2], (length_s - elapsed_s) as f32) * (1.0 - stage.fade());
    let mut painter = ui.painter().clone().with_clip_rect(screen);
    painter.set_opacity(opacity);
    if opacity > 0.0 && has_title {
        title(&painter, &shot.title, &shot.view.caption, scale);
    } else if opacity > 0.0 && !shot.view.caption.is_empty() {
        technique(&painter, &shot.view.caption, scale, space);
    }
}

fn title(painter: &Painter, title: &str, subtitle: &str, scale: f32) {
    let middle = painter.clip_rect().center();
    let behind = Rect::from_center_size(middle, vec2(1200.0, 440.0) * scale);
    shade(painter, behind, |place| 0.55 * smoothstep(0.5, 0.1, (place - vec2(0.5, 0.5)).length()));
    for (style, text, below) in [(TITLE, title, -14.0), (SUBTITLE, subtitle, 58.0)] {
        let line = painter.layout_job(style.line(&text.to_uppercase(), scale));
        painter.galley(middle + vec2(0.0, below * scale) - 0.5 * line.size(), line, style.color);
    }
    painter.hline(middle.x - 36.0 * scale..=middle.x + 36.0 * scale, middle.y + 34.0 * scale, (scale, GOLD));
}

fn technique(painter: &Painter, text: &str, scale: f32, space: &mut Space) {
    let line = painter.layout_job(TECHNIQUE.line(&text.to_uppercase(), scale));
    let size = line.size() + vec2(INSET + 30.0, INSET) * scale;
    let Some((place, ())) = space.find(Align2::LEFT_BOTTOM, |room| (room.max(size) == room).then_some((size, ())))
    else {
        return;
    };
    space.take(place);
    let words = Rect::from_min_size(pos2(place.right() - line.size().x, place.top()), line.size());
    let behind = words.expand2(vec2(150.0, 55.0) * scale);
    shade(painter, behind, |place| 0.5 * smoothstep(0.5, 0.15, (place - vec2(0.5, 0.5)).length()));
    painter.hline(words.left() - 30.0 * scale..=words.left() - 10.0 * scale, words.center().y, (1.5 * scale, GOLD));
    painter.galley(words.min, line, IVORY);
}
