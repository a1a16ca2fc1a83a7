//! The panels, driven as a presenter would.

mod inspect;
mod layout;
mod shaders;

use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::command_line::command_line;
use super::{Panels, open_file};
use crate::framework::Key;
use crate::gl::{Format, Shape, Target, TargetSpec};
use crate::params::Value;
use crate::stage::Stage;
use crate::stage::tests::cubes_and_a_lesson;

type Driver = Harness<'static, Stage>;

fn panels() -> Driver {
    drive(Panels::default(), cubes_and_a_lesson())
}

/// On the smallest projector that the panels are made for.
fn drive(mut panels: Panels, stage: Stage) -> Driver {
    let output = Target::new(&stage.gpu, "output", TargetSpec::new(Shape::Flat([64, 48]), Format::Rgba8));
    let frame = move |ui: &mut egui::Ui, stage: &mut Stage| {
        stage.draw(&output);
        panels.show(ui, stage, true);
    };
    Harness::builder().with_size([1024.0, 768.0]).build_ui_state(frame, stage)
}

fn click(panels: &mut Driver, label: &str) {
    panels.get_by_label(label).click();
    panels.run_steps(3);
}

fn type_into(panels: &mut Driver, label: &str, text: &str) {
    click(panels, label);
    panels.get_by_label(label).type_text(text);
    panels.run_steps(3);
}

#[test]
fn a_parameter_is_found_changed_marked_reset_and_restored() {
    let mut panels = panels();
    assert!(panels.query_by_label("Switch Old film").is_none() && panels.query_by_label("Reset Spin").is_none());
    click(&mut panels, "Slide Spin");
    assert_ne!(panels.state().settings()["cube.spin"], Value::Float(1.0));
    click(&mut panels, "Reset Spin");
    assert!(panels.state().overrides().is_empty());

    type_into(&mut panels, "Search", "sepia");
    assert!(panels.query_by_label("Slide Spin").is_none());
    click(&mut panels, "Switch Old film");
    click(&mut panels, "Reset all");
    assert!(panels.state().overrides().is_empty());
    click(&mut panels, "Undo");
    assert_eq!(panels.state().settings()["post.old_film"], Value::Bool(true));
}

#[test]
fn steps_show_their_captions_and_the_divider_is_dragged() {
    let mut panels = panels();
    click(&mut panels, "Teach");
    click(&mut panels, "02   Sharp");
    panels.get_by_label("It is sharp.");
    assert_eq!(panels.state().time(), 2.0);

    click(&mut panels, "Compare");
    let (from, to) = (panels.get_by_label("Divider").rect().center(), egui::pos2(256.0, 384.0));
    for event in [Driver::hover_at, Driver::drag_at] {
        event(&panels, from);
        panels.run_steps(2);
    }
    panels.hover_at(to);
    panels.run_steps(2);
    assert!((panels.state().comparison.as_ref().unwrap().divider - 0.25).abs() < 0.02);

    let stage = panels.state_mut();
    let output = Target::new(&stage.gpu, "both", TargetSpec::new(Shape::Flat([64, 48]), Format::Rgba8));
    stage.draw(&output);
    let picture = output.color().read(0);
    let is_blue = |x: usize| picture[[x, 42]].z > picture[[x, 42]].x;
    assert!(is_blue(12) && !is_blue(20), "the sky is blue where old film is off, and sepia where it is on");
}

#[test]
fn any_parameter_is_compared_without_typing_and_the_command_line_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let mut panels = panels();
    click(&mut panels, "Compare Spin");
    let first = panels.state().compared().unwrap().clone();
    assert!(first.key == "cube.spin" && first.values[0] != first.values[1]);
    click(&mut panels, "Slide Left");
    let left = panels.state().compared().unwrap().values[0].clone();
    assert_ne!(left, first.values[0]);
    click(&mut panels, "Swap");
    click(&mut panels, "Side by side");
    let line = command_line(panels.state_mut(), folder.path()).unwrap();
    assert!(line.ends_with(&format!(" --compare cube.spin 1 {left} --side-by-side")), "{line}");
    assert!(panels.state().overrides().is_empty());
    click(&mut panels, "Compare Spin");
    assert!(panels.state().compared().is_none());
}

#[test]
fn a_lesson_is_offered_beside_its_technique_and_stands_outside_the_tour() {
    let mut panels = panels();
    let arrives_at = |panels: &mut Driver, seconds: f64| {
        panels.state_mut().wait(seconds);
        panels.run_steps(3);
        panels.state().def().name
    };
    click(&mut panels, "Teach");
    click(&mut panels, "Lesson: Cube");
    assert_eq!(arrives_at(&mut panels, 30.0), "lesson", "it waits for the viewer");
    click(&mut panels, "Back to the second");
    assert_eq!(arrives_at(&mut panels, 1.0), "second");
    click(&mut panels, "Lesson: Cube");
    assert_eq!(arrives_at(&mut panels, 1.0), "lesson");
    for name in ["second", "cube", "second"] {
        click(&mut panels, "Next scene");
        assert_eq!(arrives_at(&mut panels, 1.0), name);
    }
}

#[test]
fn buffers_open_full_screen_and_the_profiler_lists_the_passes() {
    let mut panels = panels();
    click(&mut panels, "Inspect");
    click(&mut panels, "Buffer shadow");
    assert_eq!(panels.state().inspected, Some("shadow"));
    panels.hover_at(egui::pos2(400.0, 500.0));
    panels.run_steps(3);
    let value = panels.get_by_label_contains("\ndepth  ").value().unwrap();
    assert!((0.3..0.9).contains(&value.rsplit(' ').next().unwrap().parse::<f32>().unwrap()), "{value}");
    click(&mut panels, "Profile");
    panels.get_by_label("grade");
}

#[test]
fn the_transport_pauses_steps_and_scrubs() {
    let mut panels = panels();
    click(&mut panels, "Step one tick");
    assert!(panels.state().paused && panels.state().time() == 1.0 / 60.0);
    click(&mut panels, "Timeline");
    assert!((panels.state().time() - 5.0).abs() < 0.1);
    click(&mut panels, "Play");
    assert!(!panels.state().paused);
}

#[test]
fn a_preset_is_saved_and_loaded_and_a_bad_file_only_shows_a_message() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    let mut panels = panels();
    panels.state_mut().set("cube.spin", Value::Float(2.5));
    panels.state_mut().seek(3.0);
    click(&mut panels, "Presets");
    type_into(&mut panels, "Preset name", path.to_str().unwrap());
    click(&mut panels, "Save");
    panels.state_mut().reset_all();
    panels.state_mut().restart();
    click(&mut panels, "Load");
    let line = "showreel shot second --out second.png --quality low --time 3 --set cube.spin=2.5";
    assert_eq!(command_line(panels.state_mut(), folder.path()).unwrap(), line);

    std::fs::write(&path, "[set]\ncube.spn = 1\n").unwrap();
    open_file(panels.state_mut(), &path);
    panels.run_steps(3);
    panels.get_by_label_contains("line 2: unknown parameter \"cube.spn\"; did you mean \"cube.spin\"?");
    assert_eq!(command_line(panels.state_mut(), folder.path()).unwrap(), line);
}

#[test]
fn a_preset_is_replaced_only_with_consent_and_never_by_another_scenes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    let read = || std::fs::read_to_string(&path).unwrap();
    let mut panels = panels();
    click(&mut panels, "Presets");
    type_into(&mut panels, "Preset name", path.to_str().unwrap());

    std::fs::write(&path, "scene = 'cube'").unwrap();
    click(&mut panels, "Save");
    panels.get_by_label_contains("it is a preset for the cube scene");
    assert!(panels.query_by_label("Replace").is_none() && read() == "scene = 'cube'");

    std::fs::write(&path, "time = 7").unwrap();
    click(&mut panels, "Save");
    click(&mut panels, "Cancel");
    assert!(panels.query_by_label("Replace").is_none() && read() == "time = 7");
    click(&mut panels, "Save");
    click(&mut panels, "Replace");
    assert!(read().contains("time = 0"), "{}", read());
}

#[test]
fn a_command_line_has_every_digit_and_names_a_preset_for_what_options_cannot_say() {
    let folder = tempfile::tempdir().unwrap();
    let mut stage = cubes_and_a_lesson();
    stage.key(Key::Left, true);
    stage.wait(0.123456);
    let line = command_line(&mut stage, folder.path()).unwrap();
    let eye = stage.player.as_ref().unwrap().camera().eye;
    assert!(line.contains(&format!("--time 0.123456 --camera {},{},{}:", eye.x, eye.y, eye.z)), "{line}");
    assert!(line.ends_with(" --press 0.123456:Up"), "{line}");

    stage.tap(Key::PageUp);
    let line = command_line(&mut stage, folder.path()).unwrap();
    assert!(line.contains("--set cube.spin=2 --preset ") && line.contains("second-001.toml"), "{line}");
    assert_eq!(stage.read_preset(&folder.path().join("second-001.toml")).unwrap().1, stage.capture_preset());
}

#[test]
fn a_lecture_is_built_ordered_captioned_and_saved_with_clicks() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("talk.toml");
    let mut panels = panels();
    click(&mut panels, "Lecture");
    for time in [1.0, 2.0, 3.0] {
        panels.state_mut().seek(time);
        click(&mut panels, "Add this view");
    }
    type_into(&mut panels, "Caption", "Third, and then second");
    for label in ["Earlier", "Add camera key", "Remove", "Undo the removal"] {
        click(&mut panels, label);
    }
    type_into(&mut panels, "Lecture's file", path.to_str().unwrap());
    click(&mut panels, "Save");
    let saved = crate::framework::playlist::Playlist::load(&path, &panels.state().setup.defs()).unwrap();
    let stops = saved.stops.iter().map(|stop| (stop.view.time.unwrap(), &*stop.view.caption, stop.keys.len()));
    assert!(stops.eq([(1.0, "", 0), (3.0, "Third, and then second", 2), (2.0, "", 0)]), "{saved:?}");

    // Somebody else's later work is not written over unasked.
    let file = std::fs::File::options().append(true).open(&path).unwrap();
    file.set_modified(std::time::UNIX_EPOCH).unwrap();
    click(&mut panels, "Save");
    click(&mut panels, "Cancel");
    assert_eq!(file.metadata().unwrap().modified().unwrap(), std::time::UNIX_EPOCH);
}
