//! The lettering over the x-ray: counts, labels, and the frames of its two insets.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, StrokeKind, pos2, vec2};

use super::{Diagnosis, VERDICT_COLOURS, Xray};
use crate::geometry::math::{Vec2, Vec3, mix, saturate, smoothstep, srgb_encode};
use crate::geometry::view::View;
use crate::scenes::gallery::models::Shape;
use crate::scenes::gallery::models::levels::LEVEL_COUNT;
use crate::scenes::gallery::sculptures::Sculpture;

/// Rectangles are left, bottom, width and height, as shares of the picture.
const VIEWER_INSET: [f32; 4] = [0.02, 0.175, 0.23, 0.23];
pub const LEVELS_INSET: [f32; 4] = [0.715, 0.175, 0.265, 0.17];
const NAMES: [&str; 7] =
    ["outside frustum", "not in PVS", "behind portals", "below horizon", "behind hi-Z", "too small", "drawn"];
const INK: Color32 = Color32::from_rgb(228, 232, 240);
const FAINT_INK: Color32 = Color32::from_rgb(175, 188, 208);
const BRASS: Color32 = Color32::from_rgb(215, 190, 130);
const NIGHT: Color32 = Color32::from_rgb(5, 9, 20);

/// Where the viewer's own picture is: all of the frame at first, and an inset soon after the camera has left.
pub fn viewer_inset(amount: f32) -> [f32; 4] {
    std::array::from_fn(|i| mix([0.0, 0.0, 1.0, 1.0][i], VIEWER_INSET[i], smoothstep(0.0, 0.4, amount)))
}

pub fn is_legible(amount: f32) -> bool {
    amount > 0.7
}

pub struct Legend {
    amount: f32,
    revealed: f32,
    /// The exhibits that each test removed, and those that are left.
    exhibits: [u64; 7],
    level_triangles: [u32; LEVEL_COUNT],
    /// Names, and where they point, from the lower left.
    labels: Vec<(&'static str, Vec2)>,
}

/// 12345 as "12,345".
pub fn thousands(n: u64) -> String {
    if n < 1000 { n.to_string() } else { format!("{},{:03}", thousands(n / 1000), n % 1000) }
}

fn swatch(colour: Vec3) -> Color32 {
    let [r, g, b] =
        (colour / colour.max() * saturate(2.5 * colour.max())).map(|c| (255.0 * srgb_encode(c)) as u8).into();
    Color32::from_rgb(r, g, b)
}

struct Sheet {
    painter: Painter,
    picture: Rect,
    /// One nine-hundredth of the height of a wide picture.
    unit: f32,
}

impl Sheet {
    fn at(&self, x: f32, y: f32) -> Pos2 {
        self.picture.lerp_inside(vec2(x, 1.0 - y))
    }

    fn text(&self, at: Pos2, anchor: Align2, text: &str, size: f32, colour: Color32) -> Rect {
        self.painter.text(at, anchor, text, FontId::proportional((size * self.unit).round().max(2.0)), colour)
    }

    fn inset(&self, [x, y, width, height]: [f32; 4], caption: &str) -> Rect {
        let frame = Rect::from_two_pos(self.at(x, y), self.at(x + width, y + height));
        let strip = Rect::from_min_size(frame.left_bottom(), vec2(frame.width(), 33.0 * self.unit));
        self.painter.rect_filled(strip, 0.0, NIGHT.gamma_multiply(0.86));
        self.painter.rect_stroke(frame, 0.0, Stroke::new(1.5 * self.unit, BRASS), StrokeKind::Outside);
        self.text(strip.left_center() + vec2(8.0 * self.unit, 0.0), Align2::LEFT_CENTER, caption, 20.0, INK);
        frame
    }

    /// A name at the end of a bent line, which leads away from the middle of the picture.
    fn label(&self, name: &str, uv: Vec2) {
        let (side, anchor) = if uv.x < 0.45 { (-1.0, Align2::RIGHT_BOTTOM) } else { (1.0, Align2::LEFT_BOTTOM) };
        let point = self.at(uv.x, uv.y);
        let bend = point + if side < 0.0 { vec2(-50.0, 110.0) } else { vec2(85.0, 45.0) } * self.unit;
        let backing = self.painter.add(egui::Shape::Noop);
        let text = self
            .text(bend + vec2(8.0 * side, -4.0) * self.unit, anchor, name, 20.0, INK)
            .expand2(vec2(8.0, 4.0) * self.unit);
        self.painter.set(backing, egui::Shape::rect_filled(text, 0.0, NIGHT.gamma_multiply(0.8)));
        self.painter
            .line(vec![point, bend, pos2(bend.x + side * text.width(), bend.y)], Stroke::new(1.4 * self.unit, INK));
    }

    fn shade_bottom(&self) {
        let mut mesh = egui::Mesh::default();
        for (row, (y, opacity)) in (0..).zip([(0.18, 0.0), (0.1, 0.92), (0.0, 0.92)]) {
            [0.0, 1.0].into_iter().for_each(|x| mesh.colored_vertex(self.at(x, y), NIGHT.gamma_multiply(opacity)));
            if row > 0 {
                mesh.add_triangle(2 * row - 2, 2 * row - 1, 2 * row);
                mesh.add_triangle(2 * row - 1, 2 * row, 2 * row + 1);
            }
        }
        self.painter.add(mesh);
    }
}

impl Legend {
    pub fn new(diagnosis: &Diagnosis, camera: &View, amount: f32, viewer_is_still: bool) -> Self {
        let (culled, catalogue) = (diagnosis.culled, &diagnosis.museum.catalogue);
        let on_screen = |(name, point)| Some((name, camera.project(point)?));
        Self {
            amount,
            revealed: diagnosis.revealed,
            exhibits: std::array::from_fn(|i| culled.outcomes.get(i).map_or(culled.kept, |test| test.removed).exhibits),
            level_triangles: catalogue.0[catalogue.index_of(Shape::Sculpture(Sculpture::Trefoil))].triangles,
            labels: Xray::landmarks(diagnosis, viewer_is_still).into_iter().filter_map(on_screen).collect(),
        }
    }

    pub fn paint(&self, ui: &egui::Ui) {
        let picture = ui.max_rect();
        let mut sheet = Sheet {
            painter: ui.painter().clone(),
            picture,
            unit: (picture.height() / 900.0).min(picture.width() / 1600.0),
        };
        sheet.painter.set_opacity(smoothstep(0.7, 0.95, self.amount));
        sheet.shade_bottom();
        for (name, uv) in
            self.labels.iter().filter(|(_, uv)| (0.05..0.95).contains(&uv.x) && (0.15..1.0).contains(&uv.y))
        {
            sheet.label(name, *uv);
        }
        sheet.inset(viewer_inset(self.amount), "what the viewer sees");
        let levels = sheet.inset(LEVELS_INSET, "triangles at each level of detail");
        for (level, triangles) in self.level_triangles.into_iter().enumerate() {
            let at = levels.lerp_inside(vec2(0.14 + 0.24 * level as f32, 0.97));
            sheet.text(at, Align2::CENTER_BOTTOM, &thousands(triangles.into()), 19.0, INK);
        }

        let shown = |column: usize| column + 1 == NAMES.len() || self.revealed > column as f32;
        let undecided: u64 =
            (0..NAMES.len()).filter(|&column| !shown(column)).map(|column| self.exhibits[column]).sum();
        for column in (0..NAMES.len()).filter(|&column| shown(column)) {
            let corner = sheet.at(0.03 + 0.14 * column as f32, 0.088);
            let count = self.exhibits[column] + if column + 1 == NAMES.len() { undecided } else { 0 };
            sheet.painter.rect_filled(
                Rect::from_min_size(corner, vec2(5.0, 56.0) * sheet.unit),
                0.0,
                swatch(VERDICT_COLOURS[column]),
            );
            sheet.text(corner + vec2(17.0, -5.0) * sheet.unit, Align2::LEFT_TOP, &thousands(count), 33.0, INK);
            sheet.text(corner + vec2(17.0, 34.0) * sheet.unit, Align2::LEFT_TOP, NAMES[column], 20.0, FAINT_INK);
        }
    }
}
