//! One draw in full: its mesh, shaders, state, textures and uniforms.

use std::collections::HashMap;

use egui::{Align, ColorImage, Label, Layout, RichText, TextStyle, TextureHandle, TextureOptions, Ui, vec2};
use image::RgbImage;

use super::words;
use crate::gl::capture::{DrawDetails, DrawRecord, FrameLog, Given, PassRecord};
use crate::ui::space;
use crate::ui::theme::{FAINT, HAIRLINE, IVORY, TEXT};
use crate::ui::widgets::note;

/// An array with more rows is folded.
const OPEN_ROWS: usize = 4;
/// With less room than this, the whole tab scrolls.
const MIN_HEIGHT: f32 = 130.0;

/// By the sampler's name, each with the picture that it was made from.
type Thumbnails = HashMap<String, (RgbImage, TextureHandle)>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Part {
    Mesh,
    #[default]
    State,
    Textures,
    Uniforms,
}

#[derive(Default)]
pub struct DrawView {
    part: Part,
    thumbnails: Thumbnails,
    /// A shader whose name has been clicked.
    pub to_edit: Option<&'static str>,
}

impl DrawView {
    /// It scrolls by itself above `bottom`, so that the buttons that step stay in reach.
    pub fn show(&mut self, ui: &mut Ui, log: &FrameLog, index: usize, details: &DrawDetails, bottom: f32) {
        let (draw, pass) = (&log.draws[index], log.pass_of(index));
        ui.separator();
        ui.horizontal(|ui| {
            for part in [Part::State, Part::Mesh, Part::Textures, Part::Uniforms] {
                ui.selectable_value(&mut self.part, part, format!("{part:?}"));
            }
        });
        let scroll = space::scroll_to(ui, bottom.max(ui.cursor().top() + MIN_HEIGHT));
        scroll.id_salt(self.part).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.spacing_mut().interact_size.y = 0.0;
            match self.part {
                Part::State => state(ui, draw, pass),
                Part::Mesh => self.mesh_and_shaders(ui, draw, details),
                Part::Textures => textures(ui, details, &mut self.thumbnails),
                Part::Uniforms => uniforms(ui, details),
            }
        });
    }

    fn mesh_and_shaders(&mut self, ui: &mut Ui, draw: &DrawRecord, details: &DrawDetails) {
        fact(ui, "mesh", &words::mesh(draw));
        if !details.attributes.is_empty() {
            fact(ui, "inputs", &details.attributes.join(", "));
        }
        for (stage, file) in [("vertex", draw.pipeline.vertex), ("fragment", draw.pipeline.fragment)] {
            beside(ui, stage, |ui| {
                if ui.link(RichText::new(file).small()).on_hover_text("Edit it").clicked() {
                    self.to_edit = Some(file);
                }
            });
        }
        fact(ui, "called at", &format!("{}:{}", draw.caller.0, draw.caller.1));
        if !details.defines.is_empty() {
            let defines: Vec<_> = details.defines.iter().map(|(name, value)| format!("{name}={value}")).collect();
            fact(ui, "defines", &defines.join("  "));
        }
    }
}

fn state(ui: &mut Ui, draw: &DrawRecord, pass: &PassRecord) {
    let pipeline = &draw.pipeline;
    fact(ui, "target", &format!("{}, {}", words::target(&pass.target), words::storage(&pass.target)));
    fact(ui, "viewport", &words::rectangle(pass.viewport));
    if let Some(scissor) = pass.scissor {
        fact(ui, "scissor", &words::rectangle(scissor));
    }
    fact(ui, "depth", &words::depth(pipeline, pass));
    fact(ui, "stencil", &words::stencil(pass.stencil));
    fact(ui, "blend", words::blend(pipeline));
    fact(ui, "cull", &words::cull(pipeline.cull, pass.is_mirrored));
    fact(ui, "clip plane", &pass.clip_plane.map_or("off".to_owned(), words::plane));
}

fn fact(ui: &mut Ui, name: &str, value: &str) {
    let ink = if value == "off" { FAINT } else { IVORY };
    beside(ui, name, |ui| _ = ui.label(RichText::new(value).small().color(ink)));
}

fn beside(ui: &mut Ui, name: &str, value: impl FnOnce(&mut Ui)) {
    ui.horizontal_top(|ui| {
        let column = ui.cursor().left() + 5.2 * TextStyle::Small.resolve(ui.style()).size;
        note(ui, name);
        ui.add_space((column - ui.cursor().left()).max(0.0));
        ui.vertical(value);
    });
}

fn textures(ui: &mut Ui, details: &DrawDetails, thumbnails: &mut Thumbnails) {
    let mut earlier = std::mem::take(thumbnails);
    for (sampler, given) in &details.uniforms {
        let Given::Texture { name, shape, format, sampling, thumbnail: Some(picture) } = given else { continue };
        let size = [picture.width() as usize, picture.height() as usize];
        let thumbnail = earlier.remove(sampler).filter(|(old, _)| old == picture).unwrap_or_else(|| {
            let image = ColorImage::from_rgb(size, picture);
            (picture.clone(), ui.ctx().load_texture(sampler, image, TextureOptions::LINEAR))
        });
        let image = |scale: f32| {
            egui::Image::new((thumbnail.1.id(), vec2(size[0] as f32, size[1] as f32) * scale)).corner_radius(4)
        };
        ui.horizontal_top(|ui| {
            let response = ui.add(image(0.5).alt_text(format!("Texture {sampler}")));
            ui.painter().rect_stroke(response.rect, 4.0, (1.0, HAIRLINE), egui::StrokeKind::Inside);
            response.on_hover_ui(|ui| _ = ui.add(image(2.0)));
            ui.vertical(|ui| {
                ui.label(RichText::new(sampler).monospace().color(IVORY));
                ui.label(RichText::new(name).small().color(TEXT));
                note(ui, format!("{}, {}, {}", words::shape(*shape), words::format(*format), words::filter(*sampling)));
            });
        });
        ui.add_space(2.0);
        thumbnails.insert(sampler.clone(), thumbnail);
    }
    if thumbnails.is_empty() {
        note(ui, "Its shaders read no texture.");
    }
}

fn uniforms(ui: &mut Ui, details: &DrawDetails) {
    let mut numbers: Vec<_> = details.uniforms.iter().filter_map(|(name, given)| Some((name, given.rows()?))).collect();
    // Matrices and arrays would push the short values out of sight.
    numbers.sort_by_key(|(_, rows)| rows.len() > 1);
    if numbers.is_empty() {
        note(ui, "Its shaders use no numbers from outside.");
    }
    for (name, rows) in numbers {
        let title = RichText::new(name).small().color(FAINT);
        let table = || Label::new(RichText::new(words::table(rows)).monospace().color(IVORY)).extend();
        match rows {
            [row] => {
                let size = vec2(ui.available_width() - 6.0, ui.text_style_height(&TextStyle::Small));
                ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
                    ui.label(RichText::new(words::numbers(row.iter().copied())).small().color(IVORY));
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(title).truncate()));
                });
            }
            _ if rows.len() <= OPEN_ROWS => {
                ui.label(title);
                ui.add(table());
            }
            _ => _ = ui.collapsing(title, |ui| ui.add(table())),
        }
    }
}
