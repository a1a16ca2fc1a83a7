//! The HUD's shapes. Lengths are in units of which the picture is 900 high, so it looks alike at every size.

use std::f32::consts::{PI, TAU};

use egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

pub const NAVY: Color32 = Color32::from_rgba_premultiplied(17, 21, 48, 212);
pub const CREAM: Color32 = Color32::from_rgb(255, 248, 232);
pub const GOLD: Color32 = Color32::from_rgb(255, 200, 61);
pub const CORAL: Color32 = Color32::from_rgb(255, 92, 92);
pub const CYAN: Color32 = Color32::from_rgb(92, 228, 240);
pub const SPENT: Color32 = Color32::from_rgb(82, 88, 122);

#[derive(Clone)]
pub struct Brush {
    pub painter: Painter,
    pub picture: Rect,
    /// The part of the picture that pills keep to.
    pub free_area: Rect,
    /// Points to a unit.
    pub unit: f32,
}

impl Brush {
    pub fn new(ui: &egui::Ui) -> Self {
        let picture = ui.ctx().content_rect();
        let free_area = ui.max_rect();
        Self {
            painter: ui.painter().clone(),
            picture,
            free_area,
            unit: (picture.height() / 900.0).min(free_area.width() / 800.0).min(free_area.height() / 500.0),
        }
    }

    pub fn faded(&self, opacity: f32) -> Self {
        let mut faded = self.clone();
        faded.painter.multiply_opacity(opacity);
        faded
    }

    pub fn shifted(&self, from: Pos2, x: f32, y: f32) -> Pos2 {
        from + vec2(x, y) * self.unit
    }

    /// A pill in a corner, or at an edge, of the picture. Returns the middle of its left end.
    pub fn pill(&self, corner: Align2, size: Vec2) -> Pos2 {
        let rect = corner.align_size_within_rect(size * self.unit, self.free_area.shrink(34.0 * self.unit));
        self.rounded(rect, size.y / 2.0, NAVY);
        rect.left_center()
    }

    pub fn rounded(&self, rect: Rect, radius: f32, color: Color32) {
        self.painter.rect_filled(rect, radius * self.unit, color);
    }

    pub fn bar(&self, center: Pos2, size: Vec2, color: Color32) {
        self.rounded(Rect::from_center_size(center, size * self.unit), size.min_elem().min(18.0) / 2.0, color);
    }

    pub fn text(&self, at: Pos2, anchor: Align2, text: &str, size: f32, color: Color32) {
        self.stroked_text(at, anchor, text, size, 0.026, color);
    }

    pub fn outlined_text(&self, at: Pos2, text: &str, size: f32, color: Color32) {
        self.stroked_text(at, Align2::CENTER_CENTER, text, size, 0.09, Color32::from_rgb(58, 26, 20));
        self.stroked_text(at, Align2::CENTER_CENTER, text, size, 0.036, color);
    }

    /// Stamping a thin font round a small circle gives it the thick, round strokes of a felt pen.
    fn stroked_text(&self, at: Pos2, anchor: Align2, text: &str, size: f32, weight: f32, color: Color32) {
        const STAMPS: usize = 12;
        let height = (size * self.unit).max(1.0);
        let galley = self.painter.layout_no_wrap(text.to_owned(), FontId::proportional(height), color);
        let corner = anchor.anchor_size(at, galley.size()).min;
        // Text is drawn at whole pixels, so stamps less than a pixel apart would only smear it.
        let bold = weight * height * self.painter.pixels_per_point() > 0.7;
        let (stamps, weight) = if bold { (STAMPS, weight) } else { (1, 0.0) };
        for offset in (0..stamps).map(|i| Vec2::angled(TAU * i as f32 / STAMPS as f32)).chain([Vec2::ZERO]) {
            self.painter.galley(corner + offset * weight * height, galley.clone(), color);
        }
    }

    /// Fills an outline that can be seen whole from `center`.
    fn fill_outline(&self, center: Pos2, outline: impl Iterator<Item = Vec2>, color: Color32) {
        let points: Vec<Pos2> = outline.map(|offset| center + offset * self.unit).collect();
        let mut fan = Mesh::default();
        let count = points.len() as u32;
        points.iter().chain([&center]).for_each(|&point| fan.colored_vertex(point, color));
        (0..count).for_each(|i| fan.add_triangle(count, i, (i + 1) % count));
        self.painter.add(fan);
        self.painter.add(Shape::closed_line(points, Stroke::new(2.0 * self.unit, color)));
    }

    pub fn star(&self, center: Pos2, radius: f32) {
        let corner = |i: usize| Vec2::angled(PI * (i as f32 / 5.0 - 0.5)) * radius * [1.0, 0.52][i % 2];
        self.fill_outline(center, (0..10).map(corner), GOLD);
    }

    pub fn heart(&self, center: Pos2, radius: f32) {
        let point = |i: usize| {
            let t = TAU * (i as f32 + 0.5) / 24.0;
            let up = 13.0 * t.cos() - 5.0 * (2.0 * t).cos() - 2.0 * (3.0 * t).cos() - (4.0 * t).cos();
            vec2(16.0 * t.sin().powi(3), -up - 2.0) * radius / 16.0
        };
        self.fill_outline(center, (0..24).map(point), CORAL);
    }

    /// Four arcs with a tick in each gap.
    pub fn sight(&self, center: Pos2, radius: f32) {
        let at = |angle: f32, radius: f32| center + Vec2::angled(angle) * radius * self.unit;
        for quarter in (0..4).map(|i| i as f32 * TAU / 4.0) {
            let arc = (0..=10).map(|i| at(quarter + 0.28 + 0.101 * i as f32, radius)).collect();
            self.painter.add(Shape::line(arc, Stroke::new(3.5 * self.unit, CREAM)));
            let tick = [at(quarter, radius - 7.0), at(quarter, radius + 10.0)];
            self.painter.line_segment(tick, Stroke::new(3.5 * self.unit, GOLD));
        }
    }

    pub fn arrow(&self, center: Pos2, direction: Vec2, color: Color32) {
        let outline = [direction * 15.0, direction.rot90() * 12.0 - direction * 9.0, direction * -3.0];
        self.fill_outline(center, outline.into_iter().chain([direction.rot90() * -12.0 - direction * 9.0]), color);
    }

    /// A colour that creeps in from the picture's edges.
    pub fn edge_glow(&self, color: Color32) {
        let mut frame = Mesh::default();
        for (rect, color) in [(self.picture, color), (self.picture.shrink(200.0 * self.unit), Color32::TRANSPARENT)] {
            for corner in [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()] {
                frame.colored_vertex(corner, color);
            }
        }
        for (i, next) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
            frame.add_triangle(i, next, i + 4);
            frame.add_triangle(next, next + 4, i + 4);
        }
        self.painter.add(frame);
    }
}
