//! `--compare`, and the lesson that compares three integrators.

use crate::common::*;

#[test]
fn a_shot_has_both_simulations_and_the_divider_in_its_picture() {
    let sandbox = Sandbox::new();
    let options = "--preset integrators --time 4 --size 320x180 --quality low --stats a.json --out a.png";
    sandbox.run(&format!("shot cloth {options} --compare cloth.integrator euler rk4 --divider 0.25"));
    let compared = &sandbox.stats("a.json")["compared"];
    assert_eq!(compared["values"][0], "euler");
    let [left, right] = [0, 1].map(|side| number(&compared["readouts"][side]["cloth.explosions"]));
    assert!(left > 0.0 && right == 0.0, "{compared}");
    let picture = sandbox.picture("a.png");
    let is_line = |x: u32| (0..180).all(|y| picture[(x, y)][2] > 100);
    assert!((is_line(79) || is_line(80)) && !is_line(160));
}

#[test]
fn a_bad_comparison_names_its_cause() {
    let sandbox = Sandbox::new();
    for (options, words) in [
        ("--compare car.modle a b", &["--compare", "car.model"][..]),
        ("--compare car.brake 0 7", &["--compare", "0 to 1"]),
        ("--compare car.brake 0", &["--compare", "3 values"]),
        ("--compare car.model gone.glb gone.obj", &["car.model", "gone.glb"]),
        ("--compare car.brake 0 1 --divider 2", &["--divider", "0 to 1"]),
        ("--side-by-side", &["--compare"]),
    ] {
        sandbox.fails(&format!("shot car --out a.png {options}"), 2, words);
    }
}

#[test]
fn each_preset_of_the_integrators_fails_as_it_is_named_within_seconds_of_its_time() {
    let sandbox = Sandbox::new();
    for (preset, failures) in [("calm", 0), ("euler-fails", 1), ("midpoint-fails", 2), ("all-fail", 3)] {
        let exploded = |time: &str| {
            sandbox.run(&format!("shot integrators --preset {preset} {time} --size 64x36 --stats a.json --out a.png"));
            let stats = sandbox.stats("a.json");
            let when = |name| stats["readouts"][format!("integrators.{name}_exploded_s")].as_f64();
            (number(&stats["time"]), ["euler", "midpoint", "rk4"].map(when))
        };
        let ((start_s, at_first), (_, at_last)) = (exploded(""), exploded("--time 11.9"));
        assert_eq!(at_first, [None; 3], "{preset}");
        assert_eq!(at_last.map(|when| when.is_some()), [0, 1, 2].map(|place| place < failures), "{preset}");
        assert!(at_last.iter().flatten().all(|when_s| when_s - start_s < 5.0), "{preset}: {at_last:?}");
    }
}
