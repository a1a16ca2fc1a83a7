//! One draw in full: its mesh, shaders, state, textures and uniforms.

use std::collections::HashMap;

use egui::{ColorImage, Label, RichText, TextureHandle, TextureOptions, Ui, vec2};
use image::RgbImage;

use super::words;
use crate::gl::capture::{DrawDetails, DrawRecord, FrameLog, Given, PassRecord};
use crate::ui::theme::{FAINT, HAIRLINE, IVORY, TEXT};
use crate::ui::widgets::{note, section};

/// An array with more rows is folded.
const OPEN_ROWS: usize = 4;

/// By the sampler's name, each with the picture that it was made from.
pub type Thumbnails = HashMap<String, (RgbImage, TextureHandle)>;

pub fn show(ui: &mut Ui, log: &FrameLog, index: usize, details: &DrawDetails, thumbnails: &mut Thumbnails) {
    let (draw, pass) = (&log.draws[index], log.pass_of(index));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = 0.0;
        section(ui, "mesh and shaders");
        mesh_and_shaders(ui, draw, details);
        section(ui, "state");
        state(ui, draw, pass);
        textures(ui, details, thumbnails);
        uniforms(ui, details);
    });
}

fn mesh_and_shaders(ui: &mut Ui, draw: &DrawRecord, details: &DrawDetails) {
    fact(ui, "mesh", &words::mesh(draw));
    if !details.attributes.is_empty() {
        fact(ui, "inputs", &details.attributes.join(", "));
    }
    fact(ui, "vertex", draw.pipeline.vertex);
    fact(ui, "fragment", draw.pipeline.fragment);
    if !details.defines.is_empty() {
        let defines: Vec<_> = details.defines.iter().map(|(name, value)| format!("{name}={value}")).collect();
        fact(ui, "defines", &defines.join("  "));
    }
    fact(ui, "called at", &format!("{}:{}", draw.caller.0, draw.caller.1));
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
    ui.horizontal_top(|ui| {
        let column = ui.cursor().left() + 5.6 * egui::TextStyle::Small.resolve(ui.style()).size;
        note(ui, name);
        ui.add_space((column - ui.cursor().left()).max(0.0));
        ui.add(Label::new(RichText::new(value).small().color(if value == "off" { FAINT } else { IVORY })).wrap());
    });
}

fn textures(ui: &mut Ui, details: &DrawDetails, thumbnails: &mut Thumbnails) {
    let mut earlier = std::mem::take(thumbnails);
    for (sampler, given) in &details.uniforms {
        let Given::Texture { name, shape, format, sampling, thumbnail: Some(picture) } = given else { continue };
        if thumbnails.is_empty() {
            section(ui, "textures");
        }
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
}

fn uniforms(ui: &mut Ui, details: &DrawDetails) {
    let mut numbers: Vec<_> = details.uniforms.iter().filter_map(|(name, given)| Some((name, given.rows()?))).collect();
    // Matrices and arrays would push the short values out of sight.
    numbers.sort_by_key(|(_, rows)| rows.len() > 1);
    if !numbers.is_empty() {
        section(ui, "uniforms");
    }
    for (name, rows) in numbers {
        let title = RichText::new(name).monospace().color(FAINT);
        let value = |text: String| RichText::new(text).monospace().color(IVORY);
        match rows {
            [row] => {
                ui.horizontal_wrapped(|ui| {
                    ui.label(title);
                    ui.add(Label::new(value(words::numbers(row.iter().copied()))).extend());
                });
            }
            _ if rows.len() <= OPEN_ROWS => {
                ui.label(title);
                ui.label(value(words::table(rows)));
            }
            _ => _ = ui.collapsing(title, |ui| ui.label(value(words::table(rows)))),
        }
    }
}
