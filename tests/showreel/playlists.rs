//! A playlist through `record`, `export` and `bench`.

use base64::Engine;

use crate::common::*;

const SMALL: &str = "--size 128x72 --quality low --set render.temporal=false";
const TALK: &str = r#"
format = 1
title = "Light & <shade>"

[[stops]]
scene = "shadow-map"
preset = "acne"
caption = 'Not <script>alert("this")</script>'
paused = true
duration = 1

[[stops]]
buffer = "shadow"
paused = true
duration = 1

[[stops]]
scene = "cube"
time = 2
"#;

fn with_talk() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("talk.toml", TALK);
    sandbox.run(&format!("shot shadow-map --preset acne {SMALL} --out 0.png"));
    sandbox.run(&format!("shot shadow-map --time 3 --buffer shadow {SMALL} --out 1.png"));
    sandbox.run(&format!("shot cube --time 2 {SMALL} --out 2.png"));
    sandbox
}

#[test]
fn a_video_has_each_stop_for_its_time_and_captions_only_with_ui() {
    let sandbox = with_talk();
    sandbox.run(&format!("record --playlist talk.toml {SMALL} --fps 1 --out frames"));
    assert_eq!(files_under(&sandbox.path("frames")).len(), 1 + 1 + 5);
    for stop in 0..3 {
        let frame = sandbox.picture(&format!("frames/frame-0000{stop}.png"));
        assert!(frame == sandbox.picture(&format!("{stop}.png")), "stop {stop}");
    }
    sandbox.run(&format!("record --playlist talk.toml {SMALL} --fps 1 --to 1 --ui --out words"));
    assert!(sandbox.picture("words/frame-00000.png") != sandbox.picture("0.png"));
}

#[test]
fn a_handout_has_each_stops_picture_and_its_words_as_text() {
    let sandbox = with_talk();
    let line = format!("export --playlist talk.toml {SMALL} --out new/handout");
    sandbox.run(&line);
    let page = sandbox.read("new/handout/index.html");
    assert!(
        page.contains("Light &amp; &lt;shade&gt;") && page.contains("Not &lt;script&gt;") && !page.contains("<script")
    );
    let pictures = Vec::from_iter(page.split("base64,").skip(1).map(|rest| rest.split('"').next().unwrap()));
    assert_eq!(pictures.len(), 3);
    for (stop, data) in pictures.into_iter().enumerate() {
        let picture = image::load_from_memory(&base64::prelude::BASE64_STANDARD.decode(data).unwrap()).unwrap();
        assert!(likeness(&picture.to_rgb8(), &sandbox.picture(&format!("{stop}.png")), 64) > 35.0, "stop {stop}");
    }
    sandbox.run(&line);
    sandbox.write("new/handout/index.html", "<h1>My course</h1>");
    sandbox.fails(&line, 2, &["not a handout"]);
    assert_eq!(sandbox.read("new/handout/index.html"), "<h1>My course</h1>");
}

#[test]
fn bench_reports_each_scene_of_a_playlist_once() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "talk.toml",
        "stops = [{ scene = 'cube' }, { scene = 'shadow-map' }, { scene = 'cube', paused = true }]",
    );
    let report = sandbox.json(&format!("bench --playlist talk.toml {SMALL} --frames 4 --json"));
    assert_eq!(
        Vec::from_iter(items(&report["scenes"]).iter().map(|scene| text(&scene["name"]))),
        ["cube", "shadow-map"]
    );
}

#[test]
fn a_bad_playlist_is_refused_before_any_work() {
    let sandbox = Sandbox::new();
    sandbox.write("talk.toml", TALK);
    sandbox.write("lost.toml", format!("{TALK}\n[[stops]]\nscene = 'car'\nset.car.model = 'gone.glb'"));
    sandbox.write("preset.toml", "scene = 'car'");
    sandbox.write("talk.mp4", TALK);
    let before = sandbox.contents();
    for (line, words) in [
        ("export --playlist lost.toml --out x", &["stop 4", "gone.glb"][..]),
        ("export --playlist preset.toml --out x", &["--preset"]),
        ("record --playlist ture --out x", &["\"tour\""]),
        ("record --playlist talk.mp4 --out talk.mp4", &["overwrite an input"]),
        ("record cube --playlist talk.toml --out x", &["--playlist"]),
        ("record --playlist talk.toml --preset acne --out x", &["own presets"]),
        ("play --playlist talk.toml --stop 4", &["3 stops"]),
        ("shot cube --preset talk.toml --out x.png", &["--playlist"]),
    ] {
        sandbox.fails(line, 2, words);
    }
    assert_eq!(sandbox.contents(), before);
}
