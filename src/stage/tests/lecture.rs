//! Giving a lecture, and building one.

use super::*;
use crate::framework::playlist::Playlist;
use crate::params::toml_file;

const TALK: &str = r#"
[[stops]]
scene = "second"
caption = "One"
time = 2
paused = true
buffer = "depth"
set = { "cube.spin" = 3 }

[[stops]]
caption = "Two"
inset = "depth"
duration = 1
track = [
  { time = 0, eye = [0, 1, 5], target = [0, 0, 0] },
  { time = 1, eye = [4, 1, 5], target = [0, 0, 0], set = { "post.exposure" = 3 } },
]

[[stops]]
scene = "cube"
caption = "Three"
time = 4
duration = 1

[[stops]]
caption = "Four"
transition = "dip"
compare = { key = "post.exposure", values = [0.5, 2] }
"#;

fn lecturing(text: &str, change: impl FnOnce(&mut Setup)) -> Stage {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("talk.toml"), text).unwrap();
    cubes(|setup| {
        let playlist = Playlist::load(&folder.path().join("talk.toml"), &setup.defs()).unwrap();
        setup.start_with(Lecture::new(playlist, None));
        setup.clicker = true;
        change(setup);
    })
}

fn words(stage: &Stage) -> &str {
    stage.caption().map_or("", |caption| caption.text)
}

#[test]
fn stops_wait_for_a_key_or_go_on_at_their_time_and_leave_nothing_behind() {
    let mut stage = lecturing(TALK, |_| {});
    stage.wait(30.0);
    assert_eq!((words(&stage), stage.time(), stage.inspected), ("One", 2.0, Some("depth")));
    stage.tap(Key::PageDown);
    stage.wait(0.5);
    assert_eq!((words(&stage), stage.inspected, stage.inset), ("Two", None, Some("depth")));
    assert!((stage.time() - 2.5).abs() < 1e-6, "the clock runs on");
    assert!((stage.player.as_ref().unwrap().camera().eye.x - 2.0).abs() < 1e-6);
    assert_eq!(*stage.overrides(), [("post.exposure", Value::Float(2.0))].into());

    stage.wait(0.5);
    assert_eq!((words(&stage), stage.current, stage.time(), stage.fade(), stage.inset), ("Three", 0, 4.0, 0.0, None));
    stage.wait(1.0);
    assert_eq!((words(&stage), stage.fade(), stage.compared().is_some()), ("Four", 1.0, true));
    assert!((stage.time() - 5.0).abs() < 1e-6, "a dip within a scene does not load it again");
    stage.tap(Key::PageDown);
    stage.wait(30.0);
    assert_eq!((words(&stage), stage.fade()), ("Four", 0.0));
    stage.end_lecture();
    assert!(stage.compared().is_none() && stage.setup.slots.iter().all(|slot| slot.overrides.is_empty()));
}

#[test]
fn quick_presses_all_count_and_a_lecture_that_was_left_is_taken_up_again() {
    let mut stage = lecturing(TALK, |_| {});
    [Key::PageDown, Key::PageDown, Key::PageUp, Key::PageUp].into_iter().for_each(|key| stage.tap(key));
    stage.wait(0.1);
    assert_eq!((words(&stage), stage.fade()), ("One", 0.0));

    stage.tap(Key::Escape);
    assert!(stage.inspected.is_none() && stage.requests.is_empty());
    stage.set("post.sharpen", Value::Bool(true));
    stage.tap(Key::F2);
    stage.wait(30.0);
    assert_eq!((words(&stage), stage.current, stage.paused), ("", 0, false));
    stage.tap(Key::PageDown);
    stage.wait(0.1);
    assert_eq!((words(&stage), stage.overrides().len()), ("One", 1), "it looks as it was prepared");
    stage.end_lecture();
    assert_eq!(*stage.overrides(), [("post.sharpen", Value::Bool(true))].into());
}

#[test]
fn what_the_presenter_takes_over_stays_theirs_and_the_stop_waits() {
    let mut stage = lecturing(TALK, |_| {});
    stage.setup.audience = Audience::Person;
    stage.tap(Key::PageDown);
    stage.wait(0.25);
    stage.set("post.exposure", Value::Float(0.1));
    stage.tap(Key::C);
    stage.dolly(1.0);
    let camera = stage.player.as_ref().unwrap().camera();
    stage.wait(5.0);
    assert_eq!((words(&stage), stage.player.as_ref().unwrap().camera()), ("Two", camera));
    assert_eq!(stage.settings()["post.exposure"], Value::Float(0.1));
}

#[test]
fn odd_durations_do_not_drift_and_an_unattended_lecture_goes_round() {
    let stop = |number| format!("[[stops]]\nscene = 'cube'\ncaption = '{number}'\nduration = 0.11\n");
    let mut stage = lecturing(&String::from_iter((0..50).map(stop)), |setup| setup.unattended = true);
    stage.wait(0.11 * 49.5);
    assert_eq!(words(&stage), "49");
    stage.wait(0.11);
    assert_eq!(words(&stage), "0");
}

#[test]
fn a_stop_whose_scene_fails_does_not_end_the_lecture() {
    let text = "stops = [{ scene = 'second', caption = 'A' }, { scene = 'cube' }, { scene = 'second', caption = 'C' }]";
    let mut stage = lecturing(text, |_| {});
    stage.setup.slots[0].def = &CUBES[2];
    stage.setup.lecture.playlist.stops[1].scene = "broken";
    stage.tap(Key::PageDown);
    stage.wait(1.0);
    assert!(stage.take_failure().is_err());
    stage.tap(Key::PageDown);
    stage.wait(1.0);
    assert_eq!(words(&stage), "C");
}

#[test]
fn keys_move_the_picture_without_throwing_its_history_away() {
    let mut stage = lecturing(&TALK.replace("inset = \"depth\"", "paused = true"), |_| {});
    let output = Target::new(&stage.gpu, "output", TargetSpec::new(Shape::Flat([64, 48]), Format::Rgba8));
    stage.tap(Key::PageDown);
    for _ in 0..6 {
        stage.wait(1.0 / 60.0);
        stage.draw(&output);
    }
    assert!(!stage.is_still() && stage.time() == 2.0);
    assert!(output.color().read_picture() != stage.picture());
}

#[test]
fn a_lecture_built_from_views_shows_them_again_and_is_kept_if_it_is_not_saved() {
    let folder = tempfile::tempdir().unwrap();
    let mut stage = cubes(|_| {});
    stage.wait(1.5);
    stage.set("cube.spin", Value::Float(2.0));
    stage.wait(0.5);
    (stage.paused, stage.inset) = (true, Some("depth"));
    stage.add_stop().unwrap();
    let first = stage.picture();
    stage.dolly(3.0);
    stage.set("post.exposure", Value::Float(0.4));
    stage.add_key().unwrap();
    let last = stage.picture();

    stage.open_lecture(Lecture::default(), folder.path()).unwrap();
    let kept = toml_file::list(folder.path());
    let mut later = cubes(|setup| setup.first = 0);
    later.open_lecture_file(&kept[0], folder.path()).unwrap();
    later.wait(0.0);
    assert!(later.picture() == first);
    later.wait(4.0);
    assert!(later.picture() == last && last != first);
    assert_eq!(later.keep_unsaved_lecture(folder.path()).unwrap(), None);
}

#[test]
fn build_up_steps_drop_a_presets_settings_and_keep_the_presenters() {
    let mut stage = cubes(|_| {});
    let set = [("post.old_film", Value::Bool(true))].into();
    stage.apply_preset(&Preset { caption: "Old.".into(), set, ..Preset::default() });
    assert_eq!(words(&stage), "Old.");
    stage.set("post.exposure", Value::Float(2.0));
    stage.inspected = Some("depth");
    stage.tap(Key::Equal);
    assert_eq!(Vec::from_iter(stage.overrides().keys().copied()), ["cube.spin", "post.exposure"]);
    assert_eq!((words(&stage), stage.inspected), ("It stands.", None));
}

#[test]
fn a_pause_on_the_loading_screen_holds_the_scene() {
    let mut stage = Stage::new(Rc::new(Gpu::for_test()), setup(&CUBES[..2], 1));
    stage.tap(Key::P);
    stage.wait(1.0);
    assert_eq!((stage.paused, stage.time()), (true, 0.0));
}
