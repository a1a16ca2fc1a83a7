//! The HUD: the three energies on one logarithmic plot, and a name over each banner.

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, Ui, Vec2, pos2, vec2};

use super::TrialParams;
use super::banner::{Banner, EXPLODED};
use crate::framework::TICK_S;
use crate::geometry::math::Vec3;
use crate::geometry::view::View;
use crate::render::lettering::{GOLD, IVORY, TEXT, Type};

/// Sizes are in points of a picture of this height.
const DESIGN_HEIGHT: f32 = 720.0;
const PLATE: Color32 = Color32::from_rgba_premultiplied(10, 12, 17, 236);
const RULE: Color32 = Color32::from_rgb(54, 59, 72);
/// The banners' dyes, lightened to be read on the plate.
const INKS: [Color32; 3] =
    [Color32::from_rgb(255, 112, 100), Color32::from_rgb(255, 200, 80), Color32::from_rgb(84, 220, 215)];
/// Each curve is thinner than the one under it, so all three show while they agree.
const WIDTHS: [f32; 3] = [10.0, 6.0, 2.5];
const LOWEST_ENERGY: f32 = 0.25;
const PLATE_HEIGHT: f32 = 252.0;
const MARGIN: f32 = 14.0;
/// The column with the step. A narrow plate does without it.
const STEP_WIDTH: f32 = 190.0;
const MIN_PLOT_WIDTH: f32 = 400.0;
const NAME_ABOVE_M: f32 = 0.14;

const HEADING: Type = Type { size: 16.0, tracking: 0.1, color: GOLD };
const AXIS: Type = Type::plain(18.0, TEXT);

struct Pen<'a> {
    painter: &'a Painter,
    scale: f32,
}

impl Pen<'_> {
    /// `offset` is in design points.
    fn write(&self, kind: Type, text: &str, align: Align2, at: Pos2, offset: Vec2) -> Rect {
        let galley = self.painter.layout_job(kind.line(text, self.scale));
        let rect = align.anchor_size(at + offset * self.scale, galley.size());
        self.painter.galley(rect.min, galley, kind.color);
        rect
    }

    fn stroke(&self, width: f32, color: Color32) -> Stroke {
        Stroke::new(width * self.scale, color)
    }
}

pub fn show(ui: &Ui, banners: &[Banner; 3], params: &TrialParams, view: Option<&View>) {
    let picture = ui.ctx().content_rect();
    let scale = picture.height().min(0.75 * picture.width()) / DESIGN_HEIGHT;
    let pen = Pen { painter: ui.painter(), scale };
    for banner in banners {
        let above = view.and_then(|view| view.project(banner.top() + Vec3::y() * NAME_ABOVE_M));
        above.inspect(|uv| name(&pen, picture.lerp_inside(vec2(uv.x, 1.0 - uv.y)), banner, params));
    }
    let room = ui.max_rect().shrink(MARGIN * scale);
    let plate = room.with_max_y(room.top() + PLATE_HEIGHT * scale);
    pen.painter.rect_filled(plate, 12.0 * scale, PLATE);
    let step = milliseconds(params.step_ms, 3);
    let (mut left, mut heading) = (plate.left(), format!("ENERGY AT A STEP OF {step}"));
    if plate.width() > (STEP_WIDTH + MIN_PLOT_WIDTH) * scale {
        let middle = pos2(left + 0.5 * STEP_WIDTH * scale, plate.center().y);
        pen.write(HEADING, "ONE STEP", Align2::CENTER_CENTER, middle, vec2(0.0, -42.0));
        pen.write(Type::plain(44.0, IVORY), &step, Align2::CENTER_CENTER, middle, Vec2::ZERO);
        pen.write(AXIS, "for all three", Align2::CENTER_CENTER, middle, vec2(0.0, 42.0));
        left += STEP_WIDTH * scale;
        pen.painter.vline(left, plate.shrink(18.0 * scale).y_range(), pen.stroke(1.0, RULE));
        heading = "ENERGY, AS A MULTIPLE OF THE START".to_owned();
    }
    let area =
        Rect::from_min_max(pos2(left, plate.top()) + vec2(68.0, 49.0) * scale, plate.max - vec2(34.0, 36.0) * scale);
    if area.is_positive() {
        pen.write(HEADING, &heading, Align2::LEFT_BOTTOM, area.left_top(), vec2(0.0, -17.0));
        plot(&pen, area, banners, params.length_s.max(banners[0].age_s()));
    }
}

fn plot(pen: &Pen, area: Rect, banners: &[Banner; 3], length_s: f32) {
    let at = |time_s: f32, energy: f32| {
        let height = (energy.max(LOWEST_ENERGY) / LOWEST_ENERGY).ln() / (EXPLODED / LOWEST_ENERGY).ln();
        area.lerp_inside(vec2(time_s / length_s, 1.0 - height))
    };
    for energy in [1.0, 10.0, EXPLODED] {
        // No true motion gets above the first of these.
        let color = if energy == 1.0 { TEXT.gamma_multiply(0.6) } else { RULE };
        pen.painter.hline(area.x_range(), at(0.0, energy).y, pen.stroke(1.2, color));
        pen.write(AXIS, &format!("{energy}×"), Align2::RIGHT_CENTER, at(0.0, energy), vec2(-12.0, 0.0));
    }
    let fits = |every_s: &usize| area.width() * *every_s as f32 / length_s > 70.0 * pen.scale;
    for second in (0..=length_s as usize).step_by([1, 2, 5, 10, 20].into_iter().find(fits).unwrap_or(60)) {
        let foot = at(second as f32, 0.0);
        pen.painter.vline(foot.x, area.y_range(), pen.stroke(1.0, RULE.gamma_multiply(0.6)));
        pen.write(AXIS, &format!("{second} s"), Align2::CENTER_TOP, foot, vec2(0.0, 6.0));
    }
    for ((banner, ink), width) in banners.iter().zip(INKS).zip(WIDTHS) {
        let point = |(tick, energy): (usize, &f32)| at(tick as f32 * TICK_S, *energy);
        let points: Vec<Pos2> = banner.energies.iter().enumerate().map(point).collect();
        let Some(&end) = points.last() else { continue };
        // A mitred joint would throw spikes where a curve turns straight up.
        let segment = |pair: &[Pos2]| Shape::line_segment([pair[0], pair[1]], pen.stroke(width, ink));
        pen.painter.extend(points.windows(2).map(segment));
        pen.painter.extend(points.iter().map(|&joint| Shape::circle_filled(joint, 0.5 * width * pen.scale, ink)));
        if banner.exploded_s().is_some() {
            burst(pen, end, ink);
        } else {
            pen.painter.circle_filled(end, (0.5 * width + 3.5) * pen.scale, ink);
        }
    }
}

/// Ends a curve that has left the plot.
fn burst(pen: &Pen, center: Pos2, ink: Color32) {
    pen.painter.circle_filled(center, 13.0 * pen.scale, ink);
    for arm in [vec2(5.0, 5.0), vec2(5.0, -5.0)].map(|arm| arm * pen.scale) {
        pen.painter.line_segment([center - arm, center + arm], pen.stroke(3.0, PLATE));
    }
}

fn name(pen: &Pen, foot: Pos2, banner: &Banner, params: &TrialParams) {
    let (ink, limit_ms) = (INKS[banner.entrant.place], banner.limit_ms(params));
    let (color, verdict) = match banner.exploded_s() {
        Some(then_s) => (ink, format!("exploded at {then_s:.1} s")),
        None if limit_ms < 0.01 => (IVORY, "no stable step".to_owned()),
        None => (IVORY, format!("limit near {}", milliseconds(limit_ms, 2))),
    };
    let plate = Align2::CENTER_BOTTOM.anchor_size(foot, vec2(184.0, 64.0) * pen.scale);
    pen.painter.rect_filled(plate, 10.0 * pen.scale, PLATE);
    pen.write(Type::plain(28.0, ink), banner.entrant.name, Align2::CENTER_CENTER, foot, vec2(0.0, -43.0));
    pen.write(Type::plain(19.0, color), &verdict, Align2::CENTER_CENTER, foot, vec2(0.0, -17.0));
}

fn milliseconds(time_ms: f32, digits: usize) -> String {
    format!("{} ms", format!("{time_ms:.*e}", digits - 1).parse().unwrap_or(time_ms))
}
