//! The Inspect tab: every intermediate target as a thumbnail or full screen, with the value under the pointer.

use std::collections::HashMap;

use egui::{
    Align2, Area, Color32, ColorImage, Id, Label, Order, Pos2, Rect, RichText, Sense, TextStyle, TextureHandle,
    TextureOptions, Ui, WidgetInfo,
};

use super::plates::{Spot, paragraph};
use super::space::Space;
use super::theme::{self, FAINT, GOLD, HAIRLINE, IVORY, TEXT, WELL};
use super::widgets::{brief, note};
use crate::framework::BufferDef;
use crate::framework::script::Quality;
use crate::geometry::math::vec2;
use crate::gl::{Format, Shape, Target, TargetSpec};
use crate::stage::Stage;
use crate::stage::inspect::Subject;

/// Twice the size at which a thumbnail is shown, so that it is sharp on a dense display.
const THUMBNAIL: [u32; 2] = [300, 168];

#[derive(Default)]
pub struct Buffers {
    /// Of those that were in sight in the last pass, and that pass's number.
    thumbnails: HashMap<&'static str, TextureHandle>,
    pass: u64,
}

impl Buffers {
    pub fn show(&mut self, ui: &mut Ui, stage: &mut Stage) {
        let pass = ui.ctx().cumulative_pass_nr();
        let mut old = std::mem::take(&mut self.thumbnails);
        // Reading a thumbnail back stalls the driver, so in a running show they take turns. A paused window stops
        // drawing, and any frame may be its last.
        if std::mem::replace(&mut self.pass, pass) + 1 != pass || stage.paused || stage.player.is_none() {
            old.clear();
        }
        let buffers = stage.def().all_buffers();
        let in_sight: Vec<&str> =
            buffers.iter().map(|buffer| buffer.name).filter(|name| old.contains_key(name)).collect();
        if !in_sight.is_empty() {
            old.remove(in_sight[pass as usize % in_sight.len()]);
        }
        note(ui, "Click a buffer to see it full screen.");
        for pair in buffers.chunks(2) {
            ui.horizontal_top(|ui| {
                for buffer in pair {
                    ui.vertical(|ui| self.cell(ui, stage, buffer, old.remove(buffer.name)));
                }
            });
        }
    }

    fn cell(&mut self, ui: &mut Ui, stage: &mut Stage, buffer: &BufferDef, old: Option<TextureHandle>) {
        let size = egui::Vec2::from(THUMBNAIL.map(|pixels| pixels as f32 / 2.0));
        ui.set_width(size.x);
        ui.spacing_mut().item_spacing.y = 2.0;
        let (rect, mut response) = ui.allocate_exact_size(size, Sense::click());
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, format!("Buffer {}", buffer.name)));
        ui.add(Label::new(RichText::new(buffer.name).small()).truncate());
        let open = stage.inspected == Some(buffer.name);
        if ui.is_rect_visible(rect) {
            let subject = Subject::find(stage, buffer.name);
            if subject.texture.is_some() {
                let fresh = || ui.ctx().load_texture(buffer.name, thumbnail(stage, &subject), TextureOptions::LINEAR);
                let handle = old.unwrap_or_else(fresh);
                egui::Image::new((handle.id(), size)).corner_radius(4).paint_at(ui, rect);
                self.thumbnails.insert(buffer.name, handle);
            } else {
                ui.painter().rect_filled(rect, 4.0, WELL.gamma_multiply(0.5));
                let hint = format!("Not in use now,\nat {} quality", stage.setup.quality.name());
                let font = TextStyle::Small.resolve(ui.style());
                ui.painter().text(rect.center(), Align2::CENTER_CENTER, hint, font, FAINT);
            }
            ui.painter().rect_stroke(rect, 4.0, (1.0, if open { GOLD } else { HAIRLINE }), egui::StrokeKind::Inside);
            let pointer = response.hover_pos();
            response = response.on_hover_ui(|ui| {
                ui.label(buffer.help);
                note(ui, facts(stage, &subject));
                if let Some(value) = pointer.and_then(|pointer| value_under(stage, &subject, rect, pointer)) {
                    ui.label(value);
                }
            });
        }
        if response.clicked() {
            stage.inspected = (!open).then_some(buffer.name);
            stage.touch();
        }
    }
}

/// The label and the pointer's value over a buffer that the stage shows full screen.
pub fn full_screen(ui: &Ui, stage: &Stage, space: &mut Space) {
    let Some(name) = stage.inspected else { return };
    let Some(buffer) = stage.def().all_buffers().into_iter().find(|buffer| buffer.name == name) else { return };
    let context = ui.ctx();
    let subject = Subject::find(stage, name);
    let color: Color32 = if subject.texture.is_some() { FAINT } else { GOLD };
    let label = vec![
        paragraph(name, 21.0, IVORY),
        paragraph(buffer.help, 15.5, TEXT),
        paragraph(format!("{} Esc goes back.", facts(stage, &subject)), 14.0, color),
    ];
    let (max_size, padding) = (egui::vec2(400.0, f32::INFINITY), egui::vec2(14.0, 10.0));
    Spot { name: "buffer", align: Align2::LEFT_TOP, min_width: 220.0, max_size, padding }.show(ui, space, &[label]);

    let Some(pointer) = context.pointer_hover_pos().filter(|_| !context.is_pointer_over_egui()) else { return };
    if let Some(value) = value_under(stage, &subject, context.content_rect(), pointer) {
        let tip = Area::new(Id::unique("value")).order(Order::Tooltip).fixed_pos(pointer + egui::vec2(16.0, 16.0));
        tip.interactable(false).fade_in(false).show(context, |ui| {
            theme::glass().show(ui, |ui| ui.add(Label::new(value).extend()));
        });
    }
}

/// The buffer's size and format, or why it is black.
fn facts(stage: &Stage, subject: &Subject) -> String {
    match (subject.describe(), stage.setup.quality) {
        (Some(description), _) => format!("{description}."),
        (None, quality) if Quality::ALL.last() == Some(&quality) => {
            "This frame does not use it: its effect is switched off, or not in view.".to_owned()
        }
        (None, quality) => format!(
            "This frame does not use it: {} quality leaves it out (see the Room tab), or its effect is switched off or \
             not in view.",
            quality.name()
        ),
    }
}

fn thumbnail(stage: &Stage, subject: &Subject) -> ColorImage {
    let target = Target::new(&stage.gpu, "thumbnail", TargetSpec::new(Shape::Flat(THUMBNAIL), Format::Rgba8));
    subject.draw(&stage.gpu, &target);
    ColorImage::from_rgb(THUMBNAIL.map(|pixels| pixels as usize), &target.color().read_picture())
}

/// The texel at `pointer` and its channels, where the buffer is shown fitted into `frame`.
fn value_under(stage: &Stage, subject: &Subject, frame: Rect, pointer: Pos2) -> Option<RichText> {
    let [x, y, width, height] = subject.placement([frame.width() as u32, frame.height() as u32]).map(|n| n as f32);
    let uv = vec2((pointer.x - frame.left() - x) / width, (frame.bottom() - pointer.y - y) / height);
    let texel = subject.texel_at(&stage.gpu, uv)?;
    let [x, y] = texel.place;
    let place = format!("x {x}, y {y}{}", texel.layer.map(|layer| format!(", {layer}")).unwrap_or_default());
    // A depth's information is in its last digits.
    let channel = |&(name, value): &(&str, f32)| match name {
        "depth" => format!("{name}  {value:.6}"),
        _ => format!("{name}  {}", brief(value.into())),
    };
    let lines: Vec<String> = [place].into_iter().chain(texel.channels.iter().map(channel)).collect();
    Some(RichText::new(lines.join("\n")).monospace().size(15.0).color(IVORY))
}
