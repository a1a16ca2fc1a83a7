//! The debugger on a stage, driven by its keys.

use image::RgbImage;

use super::*;
use crate::framework::Key;
use crate::geometry::math::{Vec2, vec2};
use crate::stage::tests::cubes;

fn frame(stage: &mut Stage) -> RgbImage {
    let output = stage.gpu.target("screen", TargetSpec::new(Shape::Flat([64, 48]), Format::Rgba8));
    stage.draw(&output);
    assert_eq!(stage.gpu.take_faults(), [""; 0]);
    output.color().read_picture()
}

fn settled(stage: &mut Stage) -> RgbImage {
    stage.paused = true;
    std::iter::repeat_with(|| frame(stage)).nth(40).unwrap()
}

fn debugger(stage: &mut Stage) -> &mut Debugger {
    stage.debugger.as_mut().unwrap()
}

#[test]
fn debugging_leaves_the_picture_and_its_history_as_they_were() {
    let run = |debugs: bool| {
        let mut stage = cubes(|_| {});
        stage.wait(1.0);
        let still = settled(&mut stage);
        let objects = stage.gpu.live_objects();
        if debugs {
            stage.open_debugger();
            assert!(frame(&mut stage) == still);
            stage.tap(Key::Click);
            for aspect in [Aspect::Color, Aspect::Depth, Aspect::Stencil, Aspect::Overdraw] {
                stage.tap(Key::Down);
                debugger(&mut stage).show_aspect(aspect);
                assert!(frame(&mut stage) != still, "{aspect:?}");
            }
            assert!(debugger(&mut stage).findings.log.passes.iter().any(|pass| pass.name == "temporal"));
            stage.close_debugger();
        }
        assert!(frame(&mut stage) == still && stage.paused);
        // The shadow map keeps the sampler through which its depths were read.
        assert_eq!(stage.gpu.live_objects(), objects + usize::from(debugs));
        stage.step_tick();
        frame(&mut stage)
    };
    assert!(run(true) == run(false));
}

#[test]
fn arrows_step_a_click_picks_and_escape_lets_go() {
    let mut stage = cubes(|_| {});
    stage.wait(1.0);
    stage.open_debugger();
    assert!(stage.paused);
    let picture = settled(&mut stage);
    let runs = debugger(&mut stage).findings.log.runs();
    let last = runs.last().unwrap().end - 1;
    let steps = [(Key::Left, Some(last)), (Key::Right, None), (Key::Right, Some(0)), (Key::Left, None)];
    for (key, draw) in steps.into_iter().chain([(Key::Down, Some(runs[0].end - 1)), (Key::Escape, None)]) {
        stage.tap(key);
        assert_eq!(debugger(&mut stage).draw, draw, "{key:?}");
    }
    assert!(stage.player.as_ref().unwrap().camera_off_track().is_none() && stage.requests.is_empty());

    stage.point(vec2(30.0 / 64.0, 1.0 - 20.0 / 48.0), Vec2::zeros());
    stage.tap(Key::Click);
    frame(&mut stage);
    let found = debugger(&mut stage);
    assert!(found.pixel == Some([30, 20]) && !found.is_busy());
    let presented = found.pixel_history().unwrap().last().unwrap().color.unwrap();
    assert_eq!(<[u8; 3]>::from(presented.xyz().map(|channel| (channel * 255.0).round() as u8)), picture[(30, 20)].0);
    let magnified = found.findings.magnified.as_ref().unwrap();
    assert!(magnified.enumerate_pixels().all(|(x, y, color)| *color == picture[(23 + x, 13 + y)]));

    stage.close_debugger();
    assert!(!stage.paused);
}
