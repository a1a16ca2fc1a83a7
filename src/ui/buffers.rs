//! The Inspect tab: every intermediate target as a thumbnail or full screen, with the value under the pointer.

use std::collections::HashMap;

use egui::{Align2, Area, ColorImage, Id, Order, Pos2, Rect, RichText, Sense, TextureHandle, TextureOptions, Ui};

use super::MARGIN;
use super::theme::{self, FAINT, GOLD, HAIRLINE, IVORY, TEXT};
use super::widgets::{brief, note};

use crate::geometry::math::vec2;
use crate::gl::{Format, Shape, Target, TargetSpec};
use crate::stage::Stage;
use crate::stage::inspect::Subject;

/// Twice the size at which a thumbnail is shown, so that it is sharp on a dense display.
const THUMBNAIL: [u32; 2] = [280, 158];

#[derive(Default)]
pub struct Buffers {
    scene: usize,
    thumbnails: HashMap<&'static str, TextureHandle>,
    /// Reading a thumbnail back stalls the driver, so they take turns.
    turn: usize,
}

impl Buffers {
    pub fn show(&mut self, ui: &mut Ui, stage: &mut Stage) {
        if std::mem::replace(&mut self.scene, stage.current) != stage.current {
            self.thumbnails.clear();
        }
        let buffers = stage.def().all_buffers();
        self.turn = (self.turn + 1) % buffers.len();
        note(ui, "Click a buffer to see it full screen. One whose pass is idle is black.");
        egui::Grid::new("thumbnails").spacing([8.0, 6.0]).show(ui, |ui| {
            for (index, buffer) in buffers.iter().enumerate() {
                let subject = Subject::find(stage, buffer.name);
                if index == self.turn || !self.thumbnails.contains_key(buffer.name) {
                    let handle = ui.ctx().load_texture(buffer.name, thumbnail(stage, &subject), TextureOptions::LINEAR);
                    self.thumbnails.insert(buffer.name, handle);
                }
                let open = stage.inspected == Some(buffer.name);
                ui.vertical(|ui| {
                    let size = egui::Vec2::from(THUMBNAIL.map(|pixels| pixels as f32 / 2.0));
                    let image = egui::Image::new((self.thumbnails[buffer.name].id(), size)).corner_radius(4);
                    let response = ui.add(image.sense(Sense::click()).alt_text(format!("Buffer {}", buffer.name)));
                    let outline = (1.0, if open { GOLD } else { HAIRLINE });
                    ui.painter().rect_stroke(response.rect, 4.0, outline, egui::StrokeKind::Inside);
                    let value =
                        response.hover_pos().and_then(|pointer| value_under(stage, &subject, response.rect, pointer));
                    if response.on_hover_text(format!("{}\n{}", buffer.help, value.unwrap_or_default())).clicked() {
                        stage.inspected = (!open).then_some(buffer.name);
                        stage.touch();
                    }
                    ui.label(RichText::new(buffer.name).small().color(if subject.texture.is_some() {
                        TEXT
                    } else {
                        FAINT
                    }));
                });
                if index % 2 == 1 {
                    ui.end_row();
                }
            }
        });
    }
}

/// The label and the pointer's value over a buffer that the stage shows full screen.
pub fn full_screen(ui: &mut Ui, stage: &Stage) {
    let Some(buffer) = stage.def().all_buffers().into_iter().find(|buffer| stage.inspected == Some(buffer.name)) else {
        return;
    };
    let context = ui.ctx();
    let subject = Subject::find(stage, buffer.name);
    let label =
        Area::new(Id::unique("buffer")).anchor(Align2::LEFT_TOP, [MARGIN, MARGIN]).interactable(false).fade_in(false);
    label.show(context, |ui| {
        theme::glass().show(ui, |ui| {
            ui.set_max_width(360.0);
            ui.label(RichText::new(buffer.name).heading().color(IVORY));
            ui.label(buffer.help);
            let facts =
                subject.texture.as_ref().map(|texture| format!("{:?}, {:?}", texture.shape(), texture.format()));
            note(ui, format!("{}. Esc goes back.", facts.as_deref().unwrap_or("Its pass is idle")));
        });
    });
    let Some(pointer) = context.pointer_hover_pos().filter(|_| !context.is_pointer_over_egui()) else { return };
    if let Some(value) = value_under(stage, &subject, context.content_rect(), pointer) {
        let tip = Area::new(Id::unique("value")).order(Order::Tooltip).fixed_pos(pointer + egui::vec2(16.0, 16.0));
        tip.interactable(false).fade_in(false).show(context, |ui| {
            theme::glass()
                .show(ui, |ui| ui.add(egui::Label::new(RichText::new(value).monospace().color(IVORY)).extend()));
        });
    }
}

fn thumbnail(stage: &Stage, subject: &Subject) -> ColorImage {
    let target = Target::new(&stage.gpu, "thumbnail", TargetSpec::new(Shape::Flat(THUMBNAIL), Format::Rgba8));
    subject.draw(&stage.gpu, &target);
    ColorImage::from_rgb(THUMBNAIL.map(|pixels| pixels as usize), &target.color().read_picture())
}

/// The channels at `pointer`, where the buffer is shown fitted into `frame`.
fn value_under(stage: &Stage, subject: &Subject, frame: Rect, pointer: Pos2) -> Option<String> {
    let [x, y, width, height] = subject.placement([frame.width() as u32, frame.height() as u32]).map(|n| n as f32);
    let uv = vec2((pointer.x - frame.left() - x) / width, (frame.bottom() - pointer.y - y) / height);
    let inside = subject.texture.is_some() && uv.min() >= 0.0 && uv.max() <= 1.0;
    // A depth's information is in its last digits.
    let text = |value: &f32| if (0.9..1.0).contains(value) { format!("{value:.6}") } else { brief((*value).into()) };
    inside.then(|| subject.value_at(&stage.gpu, uv).iter().map(text).collect::<Vec<_>>().join("  "))
}
