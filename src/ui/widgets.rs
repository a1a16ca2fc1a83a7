//! The few widgets that egui lacks. Its fonts have no transport symbols, so those are drawn.

use egui::{Color32, Rect, Response, RichText, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, vec2};

use super::theme::{DEEP_GOLD, FAINT, GOLD, IVORY, TEXT, WELL};

#[derive(Clone, Copy)]
pub enum Icon {
    Previous,
    Play,
    Pause,
    Step,
    StepBack,
    Next,
    /// Marks a changed value.
    Dot,
    /// A frame in two halves.
    Compare {
        is_on: bool,
    },
}

pub fn icon_button(ui: &mut Ui, icon: Icon, label: &str) -> Response {
    let width = match icon {
        Icon::Dot => 10.0,
        Icon::Compare { .. } => 14.0,
        _ => 24.0,
    };
    let (rect, response) = ui.allocate_exact_size(vec2(width, 20.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, label));
    let color = if response.hovered() { GOLD } else { TEXT };
    let at = |x: f32, y: f32| rect.center() + vec2(x, y);
    let arrow = |from: f32, to: f32| {
        Shape::convex_polygon(vec![at(from, -5.5), at(to, 0.0), at(from, 5.5)], color, Stroke::NONE)
    };
    let bar =
        |x: f32, width: f32| Shape::rect_filled(Rect::from_center_size(at(x, 0.0), vec2(width, 11.0)), 0.5, color);
    ui.painter().extend(match icon {
        Icon::Previous => vec![arrow(7.0, 0.0), arrow(0.0, -7.0)],
        Icon::Play => vec![arrow(-4.0, 6.0)],
        Icon::Pause => vec![bar(-3.0, 3.0), bar(3.0, 3.0)],
        Icon::Step => vec![arrow(-5.0, 2.0), bar(4.0, 2.0)],
        Icon::StepBack => vec![arrow(5.0, -2.0), bar(-4.0, 2.0)],
        Icon::Next => vec![arrow(-7.0, 0.0), arrow(0.0, 7.0)],
        Icon::Compare { is_on } => {
            let color = if is_on || response.hovered() { GOLD } else { FAINT };
            let frame = Rect::from_center_size(at(0.0, 0.0), vec2(12.0, 10.0));
            let half = Shape::rect_filled(frame.with_max_x(frame.center().x), 1.0, color);
            vec![Shape::rect_stroke(frame, 1.5, (1.0, color), egui::StrokeKind::Inside), half]
        }
        Icon::Dot => vec![Shape::circle_filled(at(0.0, 0.0), 3.0, if response.hovered() { IVORY } else { GOLD })],
    });
    response.on_hover_text(label)
}

pub fn switch(ui: &mut Ui, on: &mut bool, label: &str) -> Response {
    let (rect, mut response) = ui.allocate_exact_size(vec2(30.0, 16.0), Sense::click());
    if response.clicked() {
        *on = !*on;
        response.mark_changed();
    }
    response.widget_info(|| WidgetInfo::selected(egui::Role::CheckBox, true, *on, label));
    let (x, well, knob): (f32, Color32, Color32) =
        if *on { (rect.right() - 8.0, DEEP_GOLD, GOLD) } else { (rect.left() + 8.0, WELL, FAINT) };
    ui.painter().rect_filled(rect, 8.0, well);
    ui.painter().circle_filled(pos2(x, rect.center().y), 5.5, if response.hovered() { IVORY } else { knob });
    response
}

/// Spaced capitals, for the title of a section.
pub fn capitals(text: &str) -> RichText {
    RichText::new(text.replace('_', " ").to_uppercase()).size(13.0).extra_letter_spacing(1.3).color(GOLD)
}

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(capitals(title));
}

pub fn note(ui: &mut Ui, text: impl Into<String>) {
    ui.label(RichText::new(text).small().color(FAINT));
}

/// A number in few characters: 0.0123, 48.2, 9120, 48.2k, 1.31M.
pub fn brief(value: f64) -> String {
    match value.abs() {
        size if size >= 1e6 => format!("{:.2}M", value / 1e6),
        size if size >= 1e4 => format!("{:.1}k", value / 1e3),
        size if size >= 1e2 || size.fract() == 0.0 => format!("{value:.0}"),
        size if size >= 1.0 => format!("{value:.2}"),
        size if size >= 1e-3 => format!("{value:.4}"),
        _ => format!("{value:.1e}"),
    }
}

/// `flat-water` as `Flat water`.
pub fn sentence(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '-' || letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
