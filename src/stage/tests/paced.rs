//! What a host picks for its frame rate.

use super::*;

fn drawn_width(stage: &mut Stage) -> u32 {
    stage.draw(&Target::new(&stage.gpu, "window", TargetSpec::new(Shape::Flat([64, 48]), Format::Rgba8)));
    stage.rendered.as_ref().unwrap().image.target.size()[0]
}

#[test]
fn a_paced_scale_is_drawn_but_is_no_change_and_gives_way_to_the_presenters() {
    let mut stage = cubes(|_| {});
    stage.pace(Quality::High, 0.75);
    assert_eq!(drawn_width(&mut stage), 48);
    assert!(stage.capture_preset().set.is_empty() && stage.settings() == stage.baseline());
    assert!(!stage.has_unsaved_changes(stage.current) && !stage.can_undo(false) && !stage.is_touched());
    stage.at_full_scale(|stage| assert_eq!(drawn_width(stage), 64));
    assert_eq!(drawn_width(&mut stage), 48);

    stage.set("render.scale", Value::Float(0.5));
    assert_eq!(drawn_width(&mut stage), 32);
    stage.undo(false);
    stage.set_quality(Quality::High);
    assert_eq!(drawn_width(&mut stage), 64);
}

#[test]
fn a_scene_opens_in_the_tier_that_it_had_until_one_is_chosen_for_all() {
    let mut stage = cubes(|_| {});
    let next = |stage: &mut Stage| {
        stage.tap(Key::F2);
        stage.wait(1.0);
        assert_eq!(*stage.player.as_ref().unwrap().settings(), stage.baseline());
        stage.setup.quality
    };
    stage.pace(Quality::Medium, 1.0);
    assert_eq!(next(&mut stage), Quality::Medium);
    stage.pace(Quality::High, 1.0);
    assert_eq!([next(&mut stage), next(&mut stage)], [Quality::Medium, Quality::High]);
    stage.set_quality(Quality::Low);
    assert_eq!([next(&mut stage), next(&mut stage)], [Quality::Low; 2]);
}
