//! Words over the picture: the loading screen, the title card, a step's caption and messages.

use egui::text::LayoutJob;
use egui::{Align2, FontId, Painter, Rect, Ui, Vec2, pos2, vec2};

use super::plates::{Plate, Spot, paragraph};
use super::space::Space;
use super::theme::{ALARM, FAINT, GOLD, IVORY, WELL};
use super::widgets::sentence;
use crate::geometry::math::smoothstep;
use crate::render::lettering::shade;
use crate::stage::{Caption, Stage};

/// When the title card has come in, starts to go, and has gone, in seconds after the scene opens.
const TITLE_S: [f32; 3] = [0.9, 4.0, 5.0];
/// The height of the window that the title's type sizes are chosen for.
const DESIGN_HEIGHT: f32 = 720.0;
/// To the left of the title and below it, at that height.
const TITLE_INSET: f32 = 42.0;
/// With less room beside the card, the caption goes under it.
pub const MIN_CAPTION_WIDTH: f32 = 400.0;

pub fn caption(ui: &Ui, stage: &Stage, space: &mut Space) {
    let Some(Caption { place, title, text }) = stage.caption().filter(|_| stage.loading().is_none()) else { return };
    let heading = place.map(|(number, count)| format!("{number} / {count}    ")).unwrap_or_default() + title;
    // It is read from the back of a hall, so its size goes by the window's, and hardly by the panels'.
    let screen = ui.ctx().content_rect().size();
    let size = (screen.y / 33.0).min(screen.x / 24.0).clamp(14.0, 32.0);
    let mut title = paragraph(heading.to_uppercase(), 0.66 * size, GOLD);
    title.sections.iter_mut().for_each(|section| section.format.extra_letter_spacing = 1.3);
    let spot = Spot {
        name: "caption",
        align: Align2::CENTER_BOTTOM,
        min_width: MIN_CAPTION_WIDTH.min(0.8 * screen.x),
        max_size: vec2(38.0 * size, 0.36 * screen.y),
        padding: vec2(0.9, 0.55) * size,
    };
    let plate = [title, paragraph(text, size, IVORY)].into_iter().filter(|words| !words.text.is_empty());
    spot.show(ui, space, &[plate.collect()]);
}

/// Notices, and with `with_shader_errors` what does not compile. The oldest give way if there is no room for all.
pub fn messages(ui: &Ui, stage: &Stage, space: &mut Space, with_shader_errors: bool) {
    let errors = stage.gpu.shader_errors().into_iter().filter(|_| with_shader_errors).take(2).map(|error| {
        let first_lines = error.lines().take(6).collect::<Vec<_>>().join("\n");
        LayoutJob::simple(first_lines, FontId::monospace(14.0), ALARM, f32::INFINITY)
    });
    let notices = stage
        .notices
        .iter()
        .map(|(notice, _)| paragraph(&notice.text, 17.0, if notice.warning { ALARM } else { IVORY }));
    let reloading = stage.reloading().map(|(_, task)| paragraph(format!("{}…", sentence(task)), 17.0, IVORY));
    let plates: Vec<Plate> = errors.chain(notices).chain(reloading).map(|words| vec![words]).collect();
    let max_size = vec2(760.0, 0.3 * ui.ctx().content_rect().height());
    Spot { name: "messages", align: Align2::CENTER_TOP, min_width: 260.0, max_size, padding: vec2(15.0, 8.0) }
        .show(ui, space, &plates);
}

/// The scene's name, while it loads and for a moment after.
pub fn title(ui: &Ui, stage: &Stage, space: &mut Space) {
    let mut painter = ui.painter().clone().with_clip_rect(ui.ctx().content_rect());
    if let Some((share, task)) = stage.loading().or(stage.reloading()) {
        if stage.holds_picture() || stage.player.is_some() {
            let screen = painter.clip_rect();
            painter.hline(screen.left()..=screen.left() + share * screen.width(), screen.bottom() - 2.0, (4.0, GOLD));
        } else if let Some(below) = title_card(&painter, stage, space) {
            progress(&painter, below, share, task);
        }
    } else if stage.caption().is_none()
        && !stage.is_in_film()
        && stage.inspected.is_none()
        && stage.comparison.is_none()
        && !stage.is_debugged()
    {
        let age = stage.seconds_on_show() as f32;
        let arrived = if stage.heading() == stage.current && age < TITLE_S[0] { 1.0 } else { 1.0 - stage.fade() };
        let opacity = arrived * smoothstep(TITLE_S[2], TITLE_S[1], age);
        if opacity > 0.0 {
            painter.set_opacity(opacity);
            title_card(&painter, stage, space);
            ui.ctx().request_repaint();
        }
    }
}

/// Returns the strip below its text.
fn title_card(painter: &Painter, stage: &Stage, space: &mut Space) -> Option<Rect> {
    let screen = painter.clip_rect();
    let script = &stage.def().script;
    let number = match stage.def().lesson {
        Some(_) => "LESSON".to_owned(),
        None => format!("{:02}  /  {:02}", stage.current + 1, stage.setup.tour_length()),
    };
    let lay_out = |room: Vec2, scale: f32| {
        let (inset, width) = (TITLE_INSET * scale, (room.x - TITLE_INSET * scale).min(640.0 * scale).floor());
        let lines = [(&number, 14.0, GOLD), (&script.title, 58.0, IVORY), (&script.summary, 18.0, IVORY)].map(
            |(text, size, color)| painter.layout(text.clone(), FontId::proportional(size * scale), color, width - 1.0),
        );
        let height: f32 = lines.iter().map(|line| line.size().y + 3.0 * scale).sum();
        (width >= 400.0 * scale).then_some((vec2(inset + width, height + inset), (lines, scale)))
    };
    let full = (screen.height().min(0.75 * screen.width()) / DESIGN_HEIGHT).clamp(0.7, 3.0);
    let (place, (lines, scale)) = [full, 0.8 * full, 0.65 * full]
        .into_iter()
        .find_map(|scale| space.find(Align2::LEFT_BOTTOM, |room| lay_out(room, scale)))?;
    space.take(place);

    let behind = screen.with_min_y(place.top() - 110.0 * scale).with_max_x(screen.left() + 0.8 * screen.width());
    shade(painter, behind, |place| 0.73 * smoothstep(0.0, 0.75, place.y) * smoothstep(1.0, 0.25, place.x));
    let mut corner = place.min + vec2(TITLE_INSET * scale, 0.0);
    for line in lines {
        painter.galley(corner, line.clone(), IVORY);
        corner.y += line.size().y + 3.0 * scale;
    }
    painter.vline(corner.x - 16.0 * scale, place.top() + 2.0..=corner.y - 5.0 * scale, (1.5 * scale, GOLD));
    Some(Rect::from_min_max(corner, place.max))
}

fn progress(painter: &Painter, strip: Rect, share: f32, task: &str) {
    let rail = Rect::from_min_size(pos2(strip.left(), strip.center().y - 1.0), vec2(0.35 * strip.width(), 2.0));
    painter.rect_filled(rail, 1.0, WELL);
    painter.rect_filled(rail.with_max_x(rail.left() + rail.width() * share.clamp(0.02, 1.0)), 1.0, GOLD);
    let font = FontId::proportional((0.36 * strip.height()).round());
    painter.text(rail.right_center() + vec2(12.0, 0.0), Align2::LEFT_CENTER, sentence(task), font, FAINT);
}
