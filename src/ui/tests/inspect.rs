//! The Inspect tab.

use egui_kittest::kittest::Queryable;

use super::{click, panels};
use crate::geometry::grid::Grid;
use crate::geometry::math::vec2;
use crate::gl::{Format, Sampling, Shape, Target, TargetSpec, Texture};
use crate::params::Value;
use crate::stage::inspect::{Subject, Texel};
use crate::stage::tests::cubes_and_a_lesson;
use crate::ui::buffers::Buffers;

#[test]
fn a_buffer_is_described_in_words_and_an_idle_one_says_why() {
    let mut panels = panels();
    click(&mut panels, "Inspect");
    click(&mut panels, "Buffer hdr");
    panels.get_by_label_contains("RGBA in 16-bit floats. Esc goes back.");
    panels.hover_at(egui::pos2(400.0, 500.0));
    panels.run_steps(3);
    let value = panels.get_by_label_contains("\nR  ").value().unwrap();
    let names: Vec<&str> = value.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(names, ["x", "R", "G", "B", "A"], "{value}");

    panels.state_mut().set("render.temporal", Value::Bool(false));
    click(&mut panels, "Buffer history");
    panels.get_by_label_contains("This frame does not use it: low quality leaves it out");
}

#[test]
fn a_texel_is_counted_from_the_upper_left_of_its_layer() {
    let stage = cubes_and_a_lesson();
    let mut subject = Subject::find(&stage, "hdr");
    // Three layers lie on a sheet of two by two. GL's rows run upwards.
    let layers = Texture::new(&stage.gpu, "layers", Shape::Array([4, 2, 3]), Format::R32F, Sampling::NEAREST);
    layers.upload(&Grid::from_fn(4, 6, |x, y| (10 * y + x) as f32).cells);
    subject.texture = Some(layers);
    let at = |u, v| subject.texel_at(&stage.gpu, vec2(u, v));
    let texel = |place, layer: &str, value| Texel { place, layer: Some(layer.into()), channels: vec![("R", value)] };
    assert_eq!(at(0.0, 1.0), Some(texel([0, 0], "layer 0", 10.0)));
    assert_eq!(at(1.0, 0.6), Some(texel([3, 1], "layer 1", 23.0)));
    assert_eq!(at(0.2, 0.4), Some(texel([1, 0], "layer 2", 51.0)));
    assert_eq!((at(0.7, 0.2), at(1.1, 0.7)), (None, None));
}

#[test]
fn one_paused_frame_renews_every_thumbnail() {
    let (mut stage, mut buffers, context) = (cubes_and_a_lesson(), Buffers::default(), egui::Context::default());
    let output = Target::new(&stage.gpu, "output", TargetSpec::hdr([64, 48]));
    let mut renewed = |paused: bool| {
        stage.paused = paused;
        stage.draw(&output);
        let mut changes = context.run_ui(Default::default(), |ui| buffers.show(ui, &mut stage)).textures_delta;
        let count = changes.set.iter().filter(|(id, _)| **id != egui::TextureId::default()).count();
        changes.clear();
        count
    };
    let all = renewed(false);
    assert!(all >= 3, "{all}");
    assert_eq!([renewed(false), renewed(true), renewed(true)], [1, all, all]);
}
