use std::sync::LazyLock;

use super::*;
use crate::framework::{Key, SceneDef};
use crate::geometry::math::{Vec3, vec3};
use crate::gl::{Format, Landmark, Shape, TargetSpec};
use crate::params::Compared;
use crate::params::preset::Preset;
use crate::stage::tests::{cubes, setup};

static LESSONS: LazyLock<Vec<SceneDef>> = LazyLock::new(|| crate::lessons::define_all().unwrap());

/// From outside, with the viewer frozen at 1, 2, 6.
fn lesson(name: &str, settings: &[(&str, &str)]) -> Stage {
    let def = LESSONS.iter().find(|def| def.name == name).unwrap();
    let mut stage = Stage::new(Rc::new(Gpu::for_test()), setup([def], 0));
    stage.wait_for_scene();
    for (key, text) in [(OUTSIDE, "true"), (FROZEN, "1,2,6:0,1,0:40")].iter().chain(settings) {
        let (key, value) = def.schema.parse(key, text).unwrap();
        stage.set(key, value);
    }
    stage.picture();
    stage
}

fn titles(stage: &Stage) -> Vec<&'static str> {
    stage.labels().map(|label| label.title).collect()
}

fn survey(stage: &Stage) -> Rc<Survey> {
    stage.rendered.as_ref().unwrap().survey.clone().unwrap()
}

fn reflected_eyes(stage: &Stage) -> Vec<Vec3> {
    let eye = |sighting: &crate::framework::Sighting| match &sighting.landmark {
        Landmark::Mirror(mirror) => Some(mirror.reflected.eye),
        _ => None,
    };
    survey(stage).sightings.iter().filter_map(eye).collect()
}

#[test]
fn the_reflected_eye_is_the_frozen_viewers_wherever_the_camera_goes() {
    let mut stage = lesson("planar-reflection", &[]);
    for _ in 0..2 {
        assert!((reflected_eyes(&stage)[0] - vec3(1.0, -2.0, 6.0)).norm() < 1e-4);
        let view = stage.rendered.as_ref().unwrap().viewpoint.view.unjittered();
        let anchor = stage.labels().find(|label| label.title == "Reflected eye").unwrap().anchor;
        assert!((anchor - view.project(vec3(1.0, -2.0, 6.0)).unwrap()).norm() < 1e-4);
        stage.dolly(-10.0);
        stage.picture();
    }
}

#[test]
fn the_figures_are_those_that_the_frame_uses() {
    let has = |name, settings: &[_], title| titles(&lesson(name, settings)).contains(&title);
    assert!(has("shadow-map", &[], "Light") && !has("shadow-map", &[("view.figures", "mirrors")], "Light"));
    assert!(has("cube-map", &[], "Cube map"));
    assert!(has("cube-map", &[("view.figures", "lights")], "Light"), "a map that was drawn while loading counts");
    assert!(!has("planar-reflection", &[("reflection.enabled", "false")], "Reflected eye"));
    assert!(has("stencil-mirror", &[], "Mirror, clip plane"));
    assert!(!has("stencil-mirror", &[("mirror.clip_plane", "false")], "Mirror, clip plane"));
    assert_eq!(reflected_eyes(&lesson("stencil-mirror", &[("mirror.nested", "false")])).len(), 2);
}

#[test]
fn the_automatic_camera_has_every_figure_in_sight_in_any_shape_of_window() {
    let stage = lesson("stencil-mirror", &[]);
    let survey = survey(&stage);
    for size in [[1024, 768], [2560, 1080], [400, 900]] {
        let view = vantage::best(&survey, size).view(size, 0.1, 100.0);
        let extent = Figures::of(&survey, view.eye).extent;
        let margins = extent.iter().map(|&point| view.project(point).unwrap()).map(|at| at.min().min(1.0 - at.max()));
        let least = margins.fold(1.0, f32::min);
        assert!((0.07..0.12).contains(&least), "{size:?}: {least}");
    }
}

#[test]
fn the_key_freezes_the_viewer_and_brings_the_camera_back_as_it_was() {
    let mut stage = cubes(|_| {});
    let placed = Camera::new(vec3(4.0, 2.0, 3.0), Vec3::y(), 30.0);
    for camera in [None, Some(placed)] {
        stage.apply_preset(&Preset { camera, ..Preset::default() });
        let viewer = stage.camera();
        stage.tap(Key::Z);
        stage.wait(1.0);
        stage.picture();
        stage.dolly(-1.0);
        let from_outside = stage.picture();
        assert_eq!(survey(&stage).camera, viewer);
        assert!((stage.camera().eye - viewer.eye).norm() > 3.0, "flying starts from the vantage point");

        let preset = stage.capture_preset();
        stage.tap(Key::Z);
        stage.picture();
        assert_eq!(stage.player.as_ref().unwrap().camera_off_track(), camera);
        assert!(stage.overrides().is_empty() && titles(&stage).is_empty());
        assert!(stage.gpu.passes().iter().all(|pass| pass.name != "outside"));
        stage.apply_preset(&preset);
        assert!(stage.picture() == from_outside);
    }
}

#[test]
fn a_person_flies_out_and_a_paused_viewer_is_drawn_only_once() {
    let mut stage = cubes(|setup| setup.audience = Audience::Person);
    let output = Target::new(&stage.gpu, "output", TargetSpec::new(Shape::Flat([64, 48]), Format::Rgba8));
    stage.paused = true;
    stage.tap(Key::Z);
    stage.draw(&output);
    let first = survey(&stage);
    assert!((stage.outside.camera().unwrap().eye - first.camera.eye).norm() < 1e-4 && !stage.is_settled());
    stage.wait(2.0);
    stage.draw(&output);
    assert!(Rc::ptr_eq(&first, &survey(&stage)) && !stage.outside.is_moving());
    assert_eq!(stage.outside.camera(), Some(vantage::best(&first, [64, 48])));
}

#[test]
fn both_sides_of_a_comparison_have_one_camera() {
    let mut stage = lesson("planar-reflection", &[]);
    let camera = stage.outside.camera();
    stage.compare(Some(Compared { key: "reflection.enabled", values: [true, false].map(Value::Bool) }));
    stage.picture();
    assert_eq!(stage.outside.camera(), camera);
    assert!(reflected_eyes(&stage).is_empty());
}

#[test]
fn a_camera_that_has_lost_the_viewer_is_told_the_way_back() {
    let mut stage = lesson("planar-reflection", &[("view.figures", "mirrors")]);
    let camera = Some(Camera::new(vec3(90.0, 2.0, 0.0), vec3(99.0, 2.0, 0.0), 40.0));
    stage.apply_preset(&Preset { camera, set: stage.overrides().clone(), ..Preset::default() });
    stage.picture();
    assert_eq!(titles(&stage), [Label::way_back(1.0).title]);
    stage.tap(Key::C);
    stage.picture();
    assert!(titles(&stage).contains(&"Viewer"));
}

#[test]
fn a_bad_viewer_is_refused_with_its_form() {
    for (text, advice) in [("1,2", "X,Y,Z:X,Y,Z"), ("1,2,3:1,2,3", "eye is its target"), ("nan,0,0:1,1,1", "numbers")] {
        assert!(format!("{:#}", LESSONS[0].schema.parse(FROZEN, text).unwrap_err()).contains(advice), "{text}");
    }
}
