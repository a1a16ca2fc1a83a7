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
fn a_preset_holds_what_the_keys_did() {
    let sandbox = Sandbox::new();
    for (name, options) in [
        ("tapped", "--time 0.41234 --press 0.105:Space --press 0.2..0.3:Click"),
        ("tuned", "--time 0.5 --press 0.1:PageUp --press 0.2:M --press 0.3:Space --press 0.35..0.45:Left"),
        ("again", "--time 0.8 --preset tuned.toml --press 0.6:1 --press 0.7:P"),
    ] {
        sandbox.run(&format!("{QUICK} --set cloth.resolution=20 {options} --out saved.png --save-preset {name}.toml"));
        sandbox.run(&format!("{QUICK} --preset {name}.toml --out loaded.png"));
        assert!(sandbox.picture("saved.png") == sandbox.picture("loaded.png"), "{options}");
    }
    assert!(sandbox.read("tapped.toml").starts_with("format = 1"));
}

#[test]
fn a_preset_is_for_the_scene_that_the_keys_led_to_and_never_replaces_another_scenes() {
    let sandbox = Sandbox::new();
    let pool = "scene = \"pool\"\n[set]\n\"post.exposure\" = 2\n";
    sandbox.write("p.toml", pool);
    for (options, words) in [
        ("--time 3600", "for the pool scene"),
        ("--time 0 --press 9:F2", "for the pool scene"),
        ("--time 0.1 --press 0:F2", "fade"),
    ] {
        sandbox.fails(&format!("{QUICK} {options} --out a.png --save-preset p.toml"), 2, &[words]);
        assert!(sandbox.read("p.toml") == pool && !sandbox.path("a.png").exists());
    }
    sandbox.run(&format!("{QUICK} --time 1 --press 0:F2 --press 0.5:Space --out saved.png --save-preset p.toml"));
    sandbox.run("shot pool --size 96x54 --quality low --preset p.toml --out loaded.png");
    assert!(sandbox.picture("saved.png") == sandbox.picture("loaded.png"));
}

#[test]
fn a_file_of_each_format_opens_whole() {
    let sandbox = Sandbox::new();
    for fixture in [include_str!("../fixtures/preset-format-1.toml"), include_str!("../fixtures/preset-format-2.toml")]
    {
        sandbox.write("old.toml", fixture);
        sandbox.write("new.toml", "");
        sandbox.run(&format!("{QUICK} --preset old.toml --out a.png --save-preset new.toml"));
        let [old, new] = [fixture, &sandbox.read("new.toml")].map(|text| text.parse::<toml::Table>().unwrap());
        assert_eq!(old, new);
    }
}

/// A Terrarium tile with a transparent corner, and the picture of its brightness.
fn write_tile_and_its_greys(sandbox: &Sandbox) {
    let color = |x: u32, y: u32| (0x80_0000 + 2777 * (x + y * y / 16)).to_be_bytes();
    let tile = image::RgbaImage::from_fn(32, 32, |x, y| {
        let [_, red, green, blue] = color(x, y);
        [red, green, blue, if x + y < 9 { 0 } else { 255 }].into()
    });
    let greys = image::GrayImage::from_fn(32, 32, |x, y| {
        let [_, red, green, blue] = color(x, y).map(u32::from);
        [((2126 * red + 7152 * green + 722 * blue + 5000) / 10_000) as u8].into()
    });
    tile.save(sandbox.path("tile.png")).unwrap();
    greys.save(sandbox.path("greys.png")).unwrap();
}

#[test]
fn an_old_preset_shows_its_height_map_as_it_did_and_is_saved_so() {
    let sandbox = Sandbox::new();
    write_tile_and_its_greys(&sandbox);
    let old = include_str!("../fixtures/preset-format-1-height-map.toml");
    let shot = |preset: &str, options: &str| {
        sandbox.write("p.toml", preset);
        sandbox.run(&format!("shot terrain --size 64x36 --quality low --preset p.toml --out a.png {options}"));
        sandbox.picture("a.png")
    };
    let then = shot(&old.replace("tile.png", "greys.png").replace("format = 1", "format = 3"), "");
    assert!(shot(old, "--save-preset saved.toml") == then);
    assert!(sandbox.read("saved.toml").starts_with("format = 3") && shot(&sandbox.read("saved.toml"), "") == then);

    let new = include_str!("../fixtures/preset-format-3.toml");
    shot(new, "--stats a.json --save-preset new.toml");
    assert!(number(&sandbox.stats("a.json")["readouts"]["terrain.heightmap_max"]) > 900.0, "in metres");
    assert_eq!(sandbox.read("new.toml").parse::<toml::Table>(), new.parse());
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
