//! The stage's rules, on a tour of two cubes.

mod comparison;
mod film;
mod flight;
mod lecture;
mod loading;
mod paced;
mod presets;
mod unsaved;

use std::sync::LazyLock;

use super::*;
use crate::framework::script::Quality;
use crate::framework::{CameraMode, KeyDef, KeyEffect, Lesson};
use crate::geometry::camera::Camera;
use crate::gl::{Format, Gpu, Shape, Target, TargetSpec};
use crate::lessons::cube;
use crate::params::preset::Preset;
use crate::params::{Settings, Value};
use crate::platform::resources;

const STEPS: &str = r#"
[[steps]]
name = "still"
caption = "It stands."
set = { "cube.spin" = 0 }
[[steps]]
name = "sharp"
caption = "It is sharp."
time = 2
set = { "post.sharpen" = true }
"#;

fn cube_def(name: &'static str) -> SceneDef {
    use crate::framework::{BufferDef, Show, Technique};
    SceneDef {
        keys: vec![KeyDef::new(Key::PageUp, "faster", KeyEffect::Multiply("cube.spin", 2.0))],
        buffers: vec![BufferDef::new("shadow", Show::Depth, "The sun's depth.")],
        techniques: vec![Technique { name: "old film", toggle: "post.old_film", preset: "sharp", ..Technique::SWITCH }],
        ..SceneDef::scripted::<cube::Cube>(name, &(resources::text("scenes/lessons/cube.toml").unwrap() + STEPS))
            .unwrap()
    }
}

static CUBES: LazyLock<[SceneDef; 4]> = LazyLock::new(|| {
    let broken = SceneDef { prepare: |_, _| anyhow::bail!("no cube today"), ..cube_def("broken") };
    let beside = Lesson { sources: &[], scene: "second", technique: Some("post.old_film") };
    let lesson = SceneDef { lesson: Some(beside), ..cube_def("lesson") };
    [SceneDef { lesson: None, ..cube::define().unwrap() }, cube_def("second"), broken, lesson]
});

pub fn setup(defs: impl IntoIterator<Item = &'static SceneDef>, first: usize) -> Setup {
    let slots = defs.into_iter().map(|def| SceneSlot::new(def, Preset::default())).collect();
    Setup { touring: true, ..Setup::new(slots, first, Quality::Low) }
}

/// Opens on the second cube, which has keys, steps, a buffer and a technique.
pub fn cubes(change: impl FnOnce(&mut Setup)) -> Stage {
    let mut setup = setup(&CUBES[..2], 1);
    change(&mut setup);
    let mut stage = Stage::new(Rc::new(Gpu::for_test()), setup);
    stage.wait_for_scene();
    stage
}

/// The same two cubes, and a lesson that the second offers.
pub fn cubes_and_a_lesson() -> Stage {
    cubes(|list| list.slots.extend(setup([&CUBES[3]], 0).slots))
}

impl Stage {
    pub fn tap(&mut self, key: Key) {
        self.key(key, true);
        self.key(key, false);
    }

    pub fn wait(&mut self, seconds: f64) {
        self.advance_to(self.viewer_s + seconds);
    }

    pub fn picture(&mut self) -> image::RgbImage {
        let output = Target::new(&self.gpu, "output", TargetSpec::new(Shape::Flat([64, 48]), Format::Rgba8));
        self.forget_frames();
        self.draw(&output);
        output.color().read_picture()
    }

    pub fn time(&self) -> f64 {
        self.player.as_ref().unwrap().time()
    }
}

#[test]
fn a_scene_left_alone_gives_way_and_a_touched_one_stays() {
    let mut stage = cubes(|_| {});
    stage.wait(11.0);
    assert_eq!(stage.current, 0, "the tour wraps round");
    assert!((stage.time() - 1.0).abs() < 0.02, "each scene takes just its duration");
    stage.tap(Key::C);
    stage.wait(30.0);
    assert_eq!(stage.current, 0);
}

#[test]
fn changes_survive_leaving_a_scene_and_can_be_undone() {
    let mut stage = cubes(|_| {});
    stage.tap(Key::PageUp);
    assert_eq!(stage.notices[0].0.text, "Spin: 2 rad/s");
    for _ in 0..2 {
        stage.tap(Key::F2);
        stage.wait(1.0);
        assert_eq!(stage.overrides().len(), stage.current);
    }
    assert_eq!(stage.player.as_ref().unwrap().settings()["cube.spin"], Value::Float(2.0));
    stage.undo(false);
    assert!(stage.overrides().is_empty());
    stage.undo(true);
    assert_eq!(stage.settings()["cube.spin"], Value::Float(2.0));
}

#[test]
fn a_clicker_pages_through_steps_and_its_other_keys_do_nothing() {
    let mut stage = cubes(|setup| (setup.clicker, setup.slots[0].def) = (true, &CUBES[1]));
    for key in [Key::F5, Key::Escape, Key::Period, Key::B] {
        stage.tap(key);
    }
    assert!(stage.requests.is_empty() && !stage.paused && !stage.is_touched());
    for (key, place) in
        [(Key::PageDown, (1, 0)), (Key::PageDown, (1, 1)), (Key::PageDown, (0, 0)), (Key::PageUp, (1, 1))]
    {
        stage.tap(key);
        stage.wait(1.0);
        assert_eq!((stage.current, stage.place()), (place.0, Some(Place::Step(place.1))));
    }
    assert_eq!(stage.overrides().len(), 2, "a step adds to the one before it");
    stage.leave_stop();
    assert!(stage.setup.slots.iter().all(|slot| slot.overrides.is_empty()));
}

#[test]
fn an_unattended_tour_returns_after_a_viewer_walks_away() {
    let mut stage = cubes(|setup| setup.unattended = true);
    for key in [Key::PageUp, Key::P, Key::C] {
        stage.tap(key);
    }
    stage.wait(59.0);
    assert_eq!(stage.current, 1);
    stage.wait(2.0);
    assert_eq!((stage.current, stage.paused), (0, false));
    assert_eq!(stage.player.as_ref().unwrap().camera_mode, CameraMode::Track);
    assert!(stage.setup.slots[1].overrides.is_empty());
}

#[test]
fn a_scene_that_fails_to_load_is_reported_and_passed() {
    let mut stage = cubes(|setup| setup.slots[1].def = &CUBES[2]);
    assert_eq!(stage.take_failure().unwrap_err().message(), "no cube today");
    Key::all().filter(|key| ![Key::F2, Key::F12].contains(key)).take(30).for_each(|key| stage.tap(key));
    stage.resume_tour();
    stage.wait(7.0);
    assert!(stage.current == 0 && stage.player.is_some());
}

#[test]
fn a_paused_picture_settles_and_then_stays_and_a_change_leaves_no_ghost() {
    let mut stage = cubes(|_| {});
    let output = Target::new(&stage.gpu, "output", TargetSpec::new(Shape::Flat([64, 48]), Format::Rgba8));
    let frame = |stage: &mut Stage| {
        stage.wait(1.0 / 30.0);
        stage.draw(&output);
        output.color().read_picture()
    };
    let first = frame(&mut stage);
    stage.tap(Key::P);
    let frames_drawn = (1..100).find(|_| frame(&mut stage) != first && stage.is_still());
    assert!(frames_drawn.is_some_and(|frames| (32..=36).contains(&frames)), "{frames_drawn:?}");
    assert!(frame(&mut stage) == frame(&mut stage));

    let elsewhere = Camera::new([2.0, 3.0, -4.0].into(), [0.0; 3].into(), 40.0);
    let changes: [&dyn Fn(&mut Stage); 3] =
        [&|stage| stage.seek(4.0), &|stage| stage.set("post.exposure", Value::Float(0.5)), &|stage| {
            stage.player.as_mut().unwrap().place_camera(Some(elsewhere))
        }];
    for change in changes {
        change(&mut stage);
        let after = frame(&mut stage);
        assert!(!stage.is_still());
        stage.forget_frames();
        assert!(after == frame(&mut stage), "the frame after a change owes nothing to those before it");
    }
}

#[test]
fn time_pauses_steps_slows_and_seeks() {
    let mut stage = cubes(|_| {});
    stage.speed = 0.25;
    stage.wait(2.0);
    stage.tap(Key::Period);
    stage.wait(1.0);
    assert!((stage.time() - 31.0 / 60.0).abs() < 1e-6);
    stage.seek(0.2);
    assert!((stage.time() - 0.2).abs() < 1e-6);
}

/// Real time, so the clock runs until the scene has come.
#[cfg(target_os = "linux")]
fn wait_for_slot(stage: &mut Stage, slot: usize) {
    while stage.current != slot || stage.player.is_none() {
        stage.wait(0.05);
        stage.take_failure().unwrap();
        std::thread::sleep(Duration::from_millis(2));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_scene_from_a_loader_context_brings_its_context_and_its_shaders_and_draws_the_same() {
    let picture = |stage: &mut Stage| {
        stage.seek(1.0);
        stage.paused = true;
        stage.wait(1.0);
        stage.picture()
    };
    let mut stage = cubes(|setup| setup.audience = Audience::Benchmark);
    let in_front = picture(&mut stage);
    stage.use_loader_context([64, 48]);
    // The second visit changes its mind on the way, and so abandons a scene that is loading.
    for detour in [false, true] {
        let old = Rc::downgrade(&stage.gpu);
        let slot = stage.neighbor(1);
        if detour {
            stage.set_quality(Quality::High);
            stage.wait(0.1);
            stage.set_quality(Quality::Low);
        }
        stage.tap(Key::F2);
        wait_for_slot(&mut stage, slot);
        assert!(old.upgrade().is_none(), "the old context has gone");
        assert!(stage.gpu.shader_variants().len() >= 4, "shaders are compiled before the first frame");
        assert!(picture(&mut stage) == in_front);
        assert_eq!(stage.gpu.fault_count(), 0);
    }
}
