//! What the debugger draws over the picture: a label with the legend, and the magnifier.

use egui::{Align2, Color32, Context, Id, Rect, RichText, Sense, StrokeKind, TextStyle, Ui, vec2};

use super::words;
use crate::gl::capture::Highlight;
use crate::stage::Stage;
use crate::stage::debugger::{Aspect, Debugger, Legend, MAGNIFIED_PIXELS};
use crate::ui::space::{self, Space};
use crate::ui::theme::{self, ALARM, FAINT, GOLD, HAIRLINE, IVORY};
use crate::ui::widgets::{capitals, note};

const LABEL_WIDTH: f32 = 314.0;
/// The side of a pixel in the magnifier, and the gap between the magnifier and its pixel.
const MAGNIFIED_SIDE: f32 = 10.0;
const MAGNIFIER_GAP: f32 = 22.0;

pub fn label(context: &Context, stage: &Stage, space: &mut Space) {
    const NAME: &str = "debugged";
    let Some(debugger) = &stage.debugger else { return };
    if debugger.is_busy() {
        context.request_repaint();
    }
    let has_legend = debugger.findings.legend.is_some();
    if debugger.chosen().is_none() && !has_legend {
        return;
    }
    let last_height = context.memory(|memory| memory.area_rect(Id::unique(NAME))).map_or(0.0, |rect| rect.height());
    let fit = |_| Some((vec2(LABEL_WIDTH + theme::glass().total_margin().sum().x, last_height.ceil()), ()));
    // Only a legend is worth shortening the tab for, which tells all the rest.
    let place = space.unwanted().find(Align2::LEFT_TOP, fit);
    if let Some((place, ())) = place.or_else(|| space.find(Align2::LEFT_BOTTOM, fit).filter(|_| has_legend)) {
        space::panel(context, NAME, place, Align2::LEFT_TOP, theme::glass(), |ui, _| describe(ui, debugger));
        space.take(place);
    }
}

fn describe(ui: &mut Ui, debugger: &Debugger) {
    ui.spacing_mut().item_spacing.y = 3.0;
    let findings = &debugger.findings;
    let chosen = debugger.chosen().map(|draw| (draw, findings.log.pass_of(draw)));
    if let Some((draw, pass)) = chosen {
        ui.label(capitals(&format!("draw {} of {}  ·  {}", draw + 1, findings.log.draws.len(), pass.name)));
    }
    if findings.aspect == Aspect::Overdraw {
        ui.label(RichText::new("Overdraw").heading().color(IVORY));
        let mean = findings.legend.as_ref().map_or(0.0, |legend| legend.mean);
        let until = if chosen.is_some() { " so far" } else { "" };
        ui.label(format!("Fragments written to a pixel{until}: {mean:.2} on average"));
    } else if let Some((_, pass)) = chosen {
        let aspect = words::aspect(findings.aspect).to_lowercase();
        ui.label(RichText::new(format!("{}: {aspect}", words::target(&pass.target))).heading().color(IVORY));
        note(ui, words::storage(&pass.target));
        if findings.aspect != debugger.aspect && debugger.aspect != Aspect::Color {
            note(ui, format!("This target has no {}.", words::aspect(debugger.aspect).to_lowercase()));
        }
        if debugger.highlight != Highlight::Off {
            ui.horizontal(|ui| {
                ui.label(RichText::new("Outlined: drawn.").small().color(GOLD));
                ui.label(RichText::new("Hatched: rejected.").small().color(ALARM));
            });
        }
    }
    findings.legend.iter().for_each(|legend| swatches(ui, legend));
}

/// Each colour with its number, over its share of the picture.
fn swatches(ui: &mut Ui, legend: &Legend) {
    let font = TextStyle::Small.resolve(ui.style());
    let cell = vec2(LABEL_WIDTH / legend.colors.len() as f32, 1.9 * font.size);
    ui.add_space(2.0);
    let (rect, _) = ui.allocate_exact_size(vec2(LABEL_WIDTH, cell.y + 1.4 * font.size), Sense::hover());
    for (value, (&[r, g, b], share)) in legend.colors.iter().zip(legend.shares).enumerate() {
        let chip = Rect::from_min_size(rect.min + vec2(cell.x * value as f32, 0.0), cell - vec2(2.0, 0.0));
        let color = Color32::from_rgb(r, g, b);
        ui.painter().rect(chip, 3.0, color, (1.0, HAIRLINE), StrokeKind::Inside);
        let number = format!("{value}{}", if value + 1 == legend.colors.len() { "+" } else { "" });
        let ink = if color.intensity() > 0.5 { Color32::BLACK } else { IVORY };
        ui.painter().text(chip.center(), Align2::CENTER_CENTER, number, font.clone(), ink);
        let percent = match 100.0 * share {
            0.0 => String::new(),
            ..1.0 => "<1%".to_owned(),
            percent => format!("{percent:.0}%"),
        };
        ui.painter().text(chip.center_bottom() + vec2(0.0, 2.0), Align2::CENTER_TOP, percent, font.clone(), FAINT);
    }
}

pub fn magnifier(context: &Context, stage: &Stage, space: &mut Space) {
    let Some(Debugger { pixel: Some(pixel), findings, .. }) = &stage.debugger else { return };
    let ([x, y], size, Some(picture)) = (*pixel, findings.size, &findings.magnified) else { return };
    let painter = context.layer_painter(egui::LayerId::background());
    let screen = context.viewport_rect();
    let place = screen.lerp_inside(vec2((x as f32 + 0.5) / size[0] as f32, (y as f32 + 0.5) / size[1] as f32));
    let font = TextStyle::Monospace.resolve(&context.global_style());
    let side = MAGNIFIED_PIXELS as f32 * MAGNIFIED_SIDE;
    let outer = vec2(side + 12.0, side + 16.0 + 1.3 * font.size);
    let beside = [Align2::LEFT_TOP, Align2::RIGHT_TOP, Align2::LEFT_BOTTOM, Align2::RIGHT_BOTTOM]
        .map(|align| align.anchor_size((place - MAGNIFIER_GAP * align.to_sign()).round(), outer));
    let free = beside.into_iter().find(|frame| screen.contains_rect(*frame) && !space.is_blocked(*frame));
    space.reserve(Rect::from_center_size(place, egui::Vec2::splat(MAGNIFIER_GAP)));
    let Some(frame) = space.take_near(free.unwrap_or(beside[0])) else { return };
    let corner = frame.min.round();
    let towards = frame.shrink(4.0).clamp(place);
    // Dark under light shows on any picture.
    for stroke in [(4.5, Color32::BLACK), (2.0, IVORY)] {
        painter.line_segment([place + (towards - place).normalized() * 7.0, towards], stroke);
        painter.circle_stroke(place, 7.0 - 0.5 * stroke.0, stroke);
    }
    painter.add(theme::glass().inner_margin(0).corner_radius(6).paint(frame));

    let cell = |x: u32, y: u32| {
        let offset = vec2(x as f32, y as f32) * MAGNIFIED_SIDE + vec2(6.0, 6.0);
        Rect::from_min_size(corner + offset, egui::Vec2::splat(MAGNIFIED_SIDE))
    };
    // A mesh has no smoothed edges, which would show as seams.
    let mut mesh = egui::Mesh::default();
    for (x, y, image::Rgb([r, g, b])) in picture.enumerate_pixels() {
        mesh.add_colored_rect(cell(x, y), Color32::from_rgb(*r, *g, *b));
    }
    painter.add(mesh);
    let all = cell(0, 0).union(cell(MAGNIFIED_PIXELS - 1, MAGNIFIED_PIXELS - 1));
    for corner in (1..MAGNIFIED_PIXELS).map(|line| cell(line, line).min) {
        painter.vline(corner.x, all.y_range(), (1.0, Color32::from_black_alpha(28)));
        painter.hline(all.x_range(), corner.y, (1.0, Color32::from_black_alpha(28)));
    }
    let middle = MAGNIFIED_PIXELS / 2;
    painter.rect_stroke(cell(middle, middle), 0.0, (3.0, Color32::BLACK), StrokeKind::Outside);
    painter.rect_stroke(cell(middle, middle), 0.0, (1.5, IVORY), StrokeKind::Outside);
    let [r, g, b] = picture[(middle, middle)].0;
    let (left, right) = (frame.left_bottom() + vec2(7.0, -5.0), frame.right_bottom() + vec2(-7.0, -5.0));
    painter.text(left, Align2::LEFT_BOTTOM, format!("{x},{y}"), font.clone(), FAINT);
    painter.text(right, Align2::RIGHT_BOTTOM, format!("#{r:02X}{g:02X}{b:02X}"), font, IVORY);
}
