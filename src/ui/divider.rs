//! A comparison over the picture: each side's HUD, the divider, the sides' labels, and the grip that moves them.

use std::sync::Arc;

use egui::emath::TSTransform;
use egui::{
    Align2, Area, Color32, Context, CursorIcon, Galley, Id, Order, Painter, Pos2, Rect, Sense, Shape, Ui, UiBuilder,
    pos2, vec2,
};

use super::space::{self, Space};
use super::theme::{ALARM, GLASS, GOLD, IVORY};
use crate::framework::SceneDef;
use crate::params::{Compared, Side, Value};
use crate::render::lettering::Type;
use crate::stage::{Comparison, Stage};

/// Sizes are in points of a picture of this height, and grow with it: a hall must read them at any size of the panels.
const DESIGN_HEIGHT: f32 = 720.0;
const NAME: Type = Type { size: 17.0, tracking: 0.09, color: GOLD };
const VALUE: Type = Type::plain(38.0, IVORY);
const TROUBLE: Type = Type::plain(22.0, ALARM);
const LABEL_TOP: f32 = 58.0;
/// The shares of their size at which the labels are tried, in turn.
const LABEL_SHARES: [f32; 3] = [1.0, 0.75, 0.55];
const LABEL_GAP: f32 = 12.0;
const PADDING: egui::Vec2 = vec2(18.0, 11.0);
const MAX_VALUE_LETTERS: usize = 22;

/// The scene's HUD within `ui.max_rect()`. In a comparison each side has its own, and the divider lies over both.
pub fn hud(ui: &mut Ui, stage: &Stage) {
    let Some(player) = &stage.player else { return };
    let Some(comparison) = stage.shown_comparison() else {
        player.scene.hud(ui);
        return line(ui.painter(), stage);
    };
    let (picture, room) = (ui.ctx().content_rect(), ui.max_rect());
    for side in Side::BOTH {
        // It is painted where the side's picture was before its shift, and then moved with that.
        let shift = vec2(comparison.shift(side) * picture.width(), 0.0);
        let area = area_of(comparison, side, picture);
        let room = if comparison.side_by_side && room.intersects(area) { room.intersect(area) } else { room };
        let mut ui = ui.new_child(UiBuilder::new().id_salt(side as usize).max_rect(room.translate(-shift)));
        ui.set_clip_rect(area.translate(-shift));
        let first = ui.painter().add(Shape::Noop);
        player.scene_on(side).inspect(|scene| scene.hud(&mut ui));
        let (end, layer) = (ui.painter().add(Shape::Noop), ui.layer_id());
        let moved = TSTransform::from_translation(shift);
        ui.ctx().graphics_mut(|layers| layers.entry(layer).transform_range(first, end, moved));
    }
    line(ui.painter(), stage);
}

/// Lets the pointer drag the divider.
pub fn grip(context: &Context, stage: &mut Stage) {
    let Some(comparison) = stage.comparison.as_mut().filter(|_| stage.inspected.is_none()) else { return };
    let picture = context.content_rect();
    let center = pos2(area_of(comparison, Side::Left, picture).right(), picture.center().y);
    let grip = Rect::from_center_size(center, vec2(28.0, picture.height()));
    let area = Area::new(Id::unique("divider")).order(Order::Background).fixed_pos(grip.min);
    area.constrain(false).fade_in(false).show(context, |ui| {
        let response = ui.allocate_rect(grip, Sense::drag()).on_hover_cursor(CursorIcon::ResizeHorizontal);
        response.widget_info(|| egui::WidgetInfo::slider(true, comparison.divider.into(), "Divider"));
        if let Some(pointer) = response.interact_pointer_pos() {
            comparison.divider = ((pointer.x - picture.left()) / picture.width()).clamp(0.01, 0.99);
        }
        if stage.panels_shown || response.hovered() {
            ui.painter().circle(center, 11.0, GLASS, (1.5, IVORY));
            for offset in [-2.5, 2.5] {
                ui.painter().vline(center.x + offset, center.y - 4.0..=center.y + 4.0, (1.0, IVORY));
            }
        }
    });
}

fn area_of(comparison: &Comparison, side: Side, picture: Rect) -> Rect {
    let [from, to] = comparison.span(side).map(|share| picture.left() + share * picture.width());
    picture.with_min_x(from).with_max_x(to)
}

fn scale_of(picture: Rect) -> f32 {
    picture.height().min(0.75 * picture.width()) / DESIGN_HEIGHT
}

fn line(painter: &Painter, stage: &Stage) {
    let Some(comparison) = &stage.comparison else { return };
    let picture = painter.ctx().content_rect();
    let (x, scale) = (area_of(comparison, Side::Left, picture).right(), scale_of(picture));
    // The dark edges keep it in sight on a bright picture.
    painter.vline(x, picture.y_range(), ((6.0 * scale).max(3.0), Color32::from_black_alpha(90)));
    painter.vline(x, picture.y_range(), ((2.5 * scale).max(1.0), IVORY));
}

/// The sides' labels flank the divider. Where a panel is in the way they move as a pair, and so keep their order.
pub fn labels(ui: &Ui, stage: &Stage, space: &mut Space) {
    let (Some(comparison), Some(player), true) = (&stage.comparison, &stage.player, stage.shows_picture()) else {
        return;
    };
    let mut painter = space::painter(ui.ctx(), "sides");
    painter.set_opacity(1.0 - stage.fade());
    let picture = ui.ctx().content_rect();
    let top = pos2(area_of(comparison, Side::Left, picture).right(), picture.top() + LABEL_TOP * scale_of(picture));
    for scale in LABEL_SHARES.map(|share| share * scale_of(picture)) {
        let labels = Side::BOTH.map(|side| {
            let trouble = player.scene_on(side).map_or(Some("loading".to_owned()), |scene| scene.trouble());
            Label::new(&painter, top, side, label_lines(stage.def(), &comparison.compared, side, trouble), scale)
        });
        let wish = labels[0].plate.union(labels[1].plate);
        if let Some(place) = space.take_near(wish) {
            return labels.into_iter().for_each(|label| label.paint(&painter, place.min - wish.min, scale));
        }
    }
}

struct Label {
    plate: Rect,
    align: Align2,
    lines: Vec<Arc<Galley>>,
}

impl Label {
    /// `top` is on the divider.
    fn new(painter: &Painter, top: Pos2, side: Side, lines: Vec<(Type, String)>, scale: f32) -> Self {
        let lines: Vec<_> = lines.iter().map(|(kind, text)| painter.layout_job(kind.line(text, scale))).collect();
        let size =
            lines.iter().fold(vec2(0.0, 0.0), |size, line| vec2(size.x.max(line.size().x), size.y + line.size().y));
        let (align, away) = if side == Side::Left { (Align2::RIGHT_TOP, -1.0) } else { (Align2::LEFT_TOP, 1.0) };
        let plate = align.anchor_size(top + vec2(away * LABEL_GAP * scale, 0.0), size + 2.0 * PADDING * scale);
        Self { plate, align, lines }
    }

    fn paint(self, painter: &Painter, shift: egui::Vec2, scale: f32) {
        let plate = self.plate.translate(shift);
        painter.rect_filled(plate, 10.0 * scale, GLASS);
        let mut place = self.align.pos_in_rect(&plate.shrink2(PADDING * scale));
        for line in self.lines {
            let rect = self.align.anchor_size(place, line.size());
            painter.galley(rect.min, line, IVORY);
            place.y = rect.bottom();
        }
    }
}

fn label_lines(def: &SceneDef, compared: &Compared, side: Side, trouble: Option<String>) -> Vec<(Type, String)> {
    let (key, value) = compared.setting(side);
    let Ok(info) = def.schema.info(key) else { return Vec::new() };
    // A label such as "Size" means something only under its group.
    let group = key.split('.').next().unwrap_or_default().replace('_', " ");
    let is_plain = info.label.to_lowercase().contains(&group) || ["post", "render", def.name].contains(&group.as_str());
    let name = if is_plain { info.label.to_owned() } else { format!("{group} · {}", info.label) };
    let mut words = match &value {
        Value::Path(path) => path.file_name().map_or("built in".into(), |name| name.to_string_lossy().into_owned()),
        Value::Text(text) if text.is_empty() => "empty".to_owned(),
        Value::Color(color) => {
            let [red, green, blue, _] = Color32::from(egui::Rgba::from_rgb(color.x, color.y, color.z)).to_array();
            format!("#{red:02X}{green:02X}{blue:02X}")
        }
        value => def.in_words(info, value),
    };
    if let Some((cut, _)) = words.char_indices().nth(MAX_VALUE_LETTERS) {
        words.replace_range(cut.., "…");
    }
    [(NAME, name.to_uppercase()), (VALUE, words)].into_iter().chain(trouble.map(|text| (TROUBLE, text))).collect()
}
