//! Words over the picture: the loading screen, the title card, a step's caption and messages.

use egui::{Align2, Area, Context, FontId, Id, LayerId, Order, Painter, Pos2, Rect, RichText, pos2, vec2};

use super::MARGIN;
use super::theme::{self, ALARM, FAINT, GOLD, IVORY, TEXT, WELL};
use super::widgets::{capitals, sentence};
use crate::geometry::math::smoothstep;
use crate::render::lettering::shade;
use crate::stage::{Caption, Stage};

/// When the title card has come in, starts to go, and has gone, in seconds after the scene opens.
const TITLE_S: [f32; 3] = [0.9, 4.0, 5.0];
/// The height of the window that the type sizes are chosen for.
const DESIGN_HEIGHT: f32 = 720.0;
/// With less room beside the card, messages go across the window, this far down.
const MIN_MESSAGE_WIDTH: f32 = 260.0;
const BELOW_HEADER: f32 = 100.0;

/// `free` is the part of the window that no panel covers.
pub fn show(context: &Context, stage: &Stage, free: Rect) {
    let painter = context.layer_painter(LayerId::background());
    let screen = context.content_rect();
    if let Some((share, task)) = stage.loading() {
        let corner = title_card(&painter, stage, screen, free, 1.0);
        let rail = Rect::from_min_size(corner + vec2(0.0, 14.0), vec2(220.0, 2.0));
        painter.rect_filled(rail, 1.0, WELL);
        painter.rect_filled(rail.with_max_x(rail.left() + rail.width() * share.clamp(0.02, 1.0)), 1.0, GOLD);
        painter.text(
            rail.right_center() + vec2(12.0, 0.0),
            Align2::LEFT_CENTER,
            sentence(task),
            FontId::proportional(12.0),
            FAINT,
        );
    } else if let Some(words) = stage.caption() {
        caption(context, &words, free);
    } else if stage.inspected.is_none() && stage.comparison.is_none() {
        let age = stage.seconds_on_show() as f32;
        let arrived = if stage.heading() == stage.current && age < TITLE_S[0] { 1.0 } else { 1.0 - stage.fade() };
        let opacity = arrived * smoothstep(TITLE_S[2], TITLE_S[1], age);
        if opacity > 0.0 {
            title_card(&painter, stage, screen, free, opacity);
            context.request_repaint();
        }
    }
}

/// Returns the lower left corner of its text.
fn title_card(painter: &Painter, stage: &Stage, screen: Rect, free: Rect, opacity: f32) -> Pos2 {
    let mut painter = painter.clone();
    painter.set_opacity(opacity);
    let scale = (screen.height().min(0.75 * screen.width()) / DESIGN_HEIGHT).clamp(0.6, 3.0);
    let corner = pos2(screen.left() + 52.0 * scale, free.bottom() - 52.0 * scale);
    let behind = screen.with_min_y(corner.y - 230.0 * scale).with_max_x(screen.left() + 0.8 * screen.width());
    shade(&painter, behind, |place| 0.73 * smoothstep(0.0, 0.75, place.y) * smoothstep(1.0, 0.25, place.x));

    let script = &stage.def().script;
    let width = (free.right() - corner.x - MARGIN).clamp(80.0, 640.0 * scale);
    let number = match stage.def().lesson {
        Some(_) => "LESSON".to_owned(),
        None => format!("{:02}  /  {:02}", stage.current + 1, stage.setup.tour_length()),
    };
    let mut bottom = corner.y;
    for (text, size, color, gap) in
        [(&script.summary, 18.0, IVORY, 6.0), (&script.title, 58.0, IVORY, 2.0), (&number, 14.0, GOLD, 0.0)]
    {
        let galley = painter.layout(text.clone(), FontId::proportional(size * scale), color, width);
        bottom -= galley.size().y;
        painter.galley(pos2(corner.x, bottom), galley, color);
        bottom -= gap * scale;
    }
    painter.vline(corner.x - 16.0 * scale, bottom + 2.0..=corner.y - 2.0, (1.5 * scale, GOLD));
    corner
}

fn caption(context: &Context, caption: &Caption, free: Rect) {
    let area = Area::new(Id::unique("caption"))
        .pivot(Align2::CENTER_BOTTOM)
        .fixed_pos(free.center_bottom() - vec2(0.0, MARGIN));
    area.interactable(false).fade_in(false).show(context, |ui| {
        theme::glass().inner_margin(egui::Margin::symmetric(22, 14)).show(ui, |ui| {
            ui.set_width((free.width() - 80.0).clamp(100.0, 720.0));
            let place = caption.place.map(|(number, count)| format!("{number} / {count}    ")).unwrap_or_default();
            if !(place.is_empty() && caption.title.is_empty()) {
                ui.label(capitals(&format!("{place}{}", caption.title)).size(13.0));
            }
            if !caption.text.is_empty() {
                ui.label(RichText::new(caption.text).size(19.0).color(IVORY));
            }
        });
    });
}

pub fn messages(context: &Context, stage: &Stage, free: Rect) {
    let shader_errors = stage.gpu.shader_errors();
    if stage.notices.is_empty() && shader_errors.is_empty() {
        return;
    }
    let screen = context.content_rect();
    let free = if free.width() < MIN_MESSAGE_WIDTH { screen.with_min_y(screen.top() + BELOW_HEADER) } else { free };
    let area = Area::new(Id::unique("messages")).order(Order::Foreground).pivot(Align2::CENTER_TOP);
    area.fixed_pos(free.center_top() + vec2(0.0, MARGIN)).interactable(false).fade_in(false).show(context, |ui| {
        ui.set_width((free.width() - 2.0 * MARGIN).clamp(100.0, 760.0));
        ui.vertical_centered(|ui| {
            let errors = shader_errors.iter().take(2).map(|error| {
                let first_lines = error.lines().take(6).collect::<Vec<_>>().join("\n");
                (first_lines, FontId::monospace(13.0), ALARM)
            });
            let notices = stage.notices.iter().map(|(notice, _)| {
                (notice.text.clone(), FontId::proportional(16.0), if notice.warning { ALARM } else { IVORY })
            });
            for (text, font, color) in errors.chain(notices) {
                let galley = ui.painter().layout(text, font, color, ui.available_width() - 30.0);
                let (rect, response) = ui.allocate_exact_size(galley.size() + vec2(30.0, 16.0), egui::Sense::hover());
                response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, galley.text()));
                ui.painter().add(theme::glass().inner_margin(0).paint(rect));
                ui.painter().galley(rect.min + vec2(15.0, 8.0), galley, TEXT);
            }
        });
    });
}
