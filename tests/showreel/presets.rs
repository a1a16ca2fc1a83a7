//! Saved presets, through `--preset` and `--save-preset`.

use crate::common::*;

const QUICK: &str = "shot cloth --size 96x54 --quality low";

#[test]
fn a_saved_preset_gives_the_same_picture() {
    let sandbox = Sandbox::new();
    let view = "--time 0.5 --camera 1,1.5,4:0,1.3,0:40 --set post.exposure=1.7 --set cloth.resolution=20";
    sandbox.run(&format!("{QUICK} {view} --out saved.png --save-preset p.toml"));
    sandbox.run(&format!("{QUICK} --preset p.toml --out loaded.png"));
    sandbox.run(&format!("{QUICK} --preset p.toml --out changed.png --set post.exposure=1"));
    assert_eq!(sandbox.picture("saved.png"), sandbox.picture("loaded.png"));
    assert_ne!(sandbox.picture("saved.png"), sandbox.picture("changed.png"), "--set comes after the preset");
    sandbox.fails("shot pool --out a.png --preset p.toml", 2, &["p.toml", "for the cloth scene"]);
}

#[test]
fn a_file_of_format_1_opens_whole() {
    let sandbox = Sandbox::new();
    let fixture = include_str!("../fixtures/preset-format-1.toml");
    sandbox.write("old.toml", fixture);
    sandbox.run(&format!("{QUICK} --preset old.toml --out a.png --save-preset new.toml"));
    let [mut old, mut new] = [fixture, &sandbox.read("new.toml")].map(|text| text.parse::<toml::Table>().unwrap());
    assert!(old.remove("format").is_some() && new.remove("format").is_some());
    assert_eq!(old, new);
}

#[test]
fn a_file_of_a_newer_format_is_refused_and_left_untouched() {
    let sandbox = Sandbox::new();
    let newer = "format = 99\nscene = \"cloth\"\n[holograms]\n";
    sandbox.write("p.toml", newer);
    sandbox.fails(&format!("{QUICK} --out a.png --preset p.toml"), 2, &["newer"]);
    sandbox.fails(&format!("{QUICK} --out a.png --save-preset p.toml"), 2, &["newer", "left as it is"]);
    assert_eq!(sandbox.read("p.toml"), newer);
}

#[test]
fn presses_count_the_viewers_seconds_and_a_pause_stops_the_scenes() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{QUICK} --time 0.5 --out half.png"));
    sandbox.run(&format!("{QUICK} --time 2 --press 0.5:F9 --out paused.png"));
    sandbox.run(&format!("{QUICK} --time 1.5 --press 1:F10 --out restarted.png"));
    sandbox.run(&format!("{QUICK} --time 2 --press 0.5:P --press 1..1.5:Up --out flown.png"));
    assert_eq!(sandbox.picture("half.png"), sandbox.picture("paused.png"));
    assert_eq!(sandbox.picture("half.png"), sandbox.picture("restarted.png"));
    assert_ne!(sandbox.picture("half.png"), sandbox.picture("flown.png"), "the free camera works while paused");
}
