//! The film: its clock, and how it gives way to a viewer.

use super::*;
use crate::framework::playlist::Playlist;
use crate::geometry::math::vec2;

const FILM: &str = r#"
[[stops]]
scene = "cube"
transition = "dip"
time = 0
duration = 1
set = { "post.exposure" = 2 }
track = [{ time = 0, eye = [0, 1, 5], target = [0, 0, 0] }, { time = 1, eye = [4, 1, 5], target = [0, 0, 0] }]

[[stops]]
caption = "Spin"
time = 1
duration = 1
track = [{ time = 0, eye = [0, 3, 5], target = [0, 0, 0] }, { time = 1, set = { "post.exposure" = 3 } }]

[[stops]]
scene = "second"
transition = "dissolve"
time = 5
duration = 2
set = { "post.exposure" = 0.1 }
"#;

fn filming(change: impl FnOnce(&mut Setup)) -> Stage {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("film.toml"), FILM).unwrap();
    cubes(|setup| {
        setup.film = Playlist::load(&folder.path().join("film.toml"), &setup.defs()).unwrap();
        (setup.first, setup.first_shot) = (0, Some(0));
        change(setup);
    })
}

fn film_s(stage: &Stage) -> f64 {
    stage.film_clock().map(|(shot_s, elapsed_s)| shot_s + elapsed_s).unwrap()
}

fn camera(stage: &Stage) -> Camera {
    stage.player.as_ref().unwrap().camera()
}

#[test]
fn the_film_keeps_time_over_cuts_scenes_and_its_end() {
    let mut stage = filming(|_| {});
    for (viewer_s, shot, scene_s) in [(0.5, 0, 0.5), (1.5, 1, 1.5), (3.0, 2, 6.0), (4.25, 0, 0.25)] {
        stage.advance_to(viewer_s);
        assert_eq!(stage.place(), Some(Place::Shot(shot)));
        assert!((film_s(&stage) - viewer_s % 4.0).abs() < 1e-6, "{viewer_s}: {}", film_s(&stage));
        assert!((stage.time() - scene_s).abs() < 1e-6, "{viewer_s}: {}", stage.time());
        assert!(stage.caption().is_none() && stage.own_overrides(stage.current).is_empty());
    }
    stage.seek_film(3.5);
    stage.wait(0.1);
    assert!((film_s(&stage) - 3.6).abs() < 0.02 && (stage.time() - 6.6).abs() < 0.02);
}

#[test]
fn a_viewer_who_touches_a_shot_stays_with_no_jump_and_loses_none_of_the_next() {
    let mut stage = filming(|_| {});
    stage.wait(0.5);
    let before = camera(&stage);
    stage.tap(Key::C);
    stage.wait(30.0);
    assert_eq!((stage.place(), camera(&stage)), (Some(Place::Shot(0)), before));
    assert!(stage.cue().unwrap().film.unwrap().stays);
    stage.resume_tour();
    stage.wait(0.1);
    assert!((film_s(&stage) - 1.1).abs() < 0.02, "{}", film_s(&stage));
}

#[test]
fn a_scene_is_told_where_the_films_camera_will_be_until_the_viewer_takes_over() {
    let mut stage = filming(|setup| setup.film.stops[0].duration_s = Some(4.0));
    let soon = |stage: &Stage| stage.player.as_ref().unwrap().placed_soon.map(|camera| camera.eye.y);
    stage.wait(0.5);
    assert_eq!((camera(&stage).eye.y, soon(&stage)), (1.0, Some(3.0)));
    stage.tap(Key::C);
    stage.wait(0.1);
    assert_eq!(soon(&stage), None);
}

#[test]
fn a_pause_holds_the_film_and_its_sound_and_does_not_end_it() {
    let mut stage = filming(|_| {});
    stage.tap(Key::P);
    stage.wait(5.0);
    assert!(stage.cue().is_none());
    stage.tap(Key::P);
    stage.wait(1.5);
    assert!((film_s(&stage) - 1.5).abs() < 1e-6);
}

#[test]
fn f2_leads_to_a_scenes_first_shot_and_f10_to_its_own_track() {
    let mut stage = filming(|_| {});
    for shot in [2, 0] {
        stage.tap(Key::F2);
        stage.wait(0.5);
        assert_eq!(stage.place(), Some(Place::Shot(shot)));
    }
    stage.tap(Key::F10);
    assert_eq!((stage.place(), stage.player.as_ref().unwrap().camera_mode), (None, CameraMode::Track));
    assert!(stage.overrides().is_empty());
}

#[test]
fn the_presenters_own_values_win_over_a_shots_and_over_its_keys() {
    let mut stage = filming(|setup| drop(setup.slots[0].overrides.insert("post.exposure", Value::Float(0.5))));
    stage.set("cube.spin", Value::Float(4.0));
    stage.resume_tour();
    for _ in 0..3 {
        stage.wait(0.6);
        let settings = stage.settings();
        assert_eq!([&settings["post.exposure"], &settings["cube.spin"]], [&Value::Float(0.5), &Value::Float(4.0)]);
    }
}

#[test]
fn a_dissolve_goes_from_the_last_picture_to_the_new_one() {
    let mut stage = filming(|_| {});
    let brightness = [1.99, 2.0, 2.4, 2.9].map(|viewer_s| {
        stage.advance_to(viewer_s);
        let picture = stage.picture();
        picture.iter().map(|value| f64::from(*value)).sum::<f64>() / picture.len() as f64
    });
    let [last, first, half, new] = brightness;
    assert!(last > new + 50.0 && (first - last).abs() < 3.0, "{brightness:?}");
    assert!((half - 0.5 * (last + new)).abs() < 8.0, "{brightness:?}");
}

#[test]
fn panels_come_with_the_mouse_and_go_again_until_the_viewer_chooses() {
    let mut stage = filming(|_| {});
    stage.let_panels_follow_mouse();
    let after = |stage: &mut Stage, seconds: f64| {
        stage.wait(seconds);
        stage.panels_shown
    };
    assert!(!after(&mut stage, 0.2));
    stage.point(vec2(0.5, 0.5), vec2(0.01, 0.0));
    assert!(after(&mut stage, 0.2) && !after(&mut stage, 5.0));
    stage.tap(Key::U);
    assert!(after(&mut stage, 5.0));
}

#[test]
fn sound_is_off_under_a_clicker_until_it_is_switched_on() {
    let mut stage = filming(|setup| setup.clicker = true);
    assert!(stage.cue().is_none());
    stage.key(Key::Control, true);
    stage.tap(Key::M);
    assert!(stage.cue().is_some() && !stage.is_touched());
}
