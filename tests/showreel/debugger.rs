//! `shot --draws`, `--pixel` and `--overdraw`, and the draws in `--stats`.

use serde_json::Value;

use crate::common::*;

const MIRRORS: &str = "shot stencil-mirror --size 160x90 --quality low";

#[test]
fn the_draws_add_up_to_the_counters_and_the_last_one_is_the_picture() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{MIRRORS} --out plain.png"));
    sandbox.run(&format!("{MIRRORS} --out asked.png --stats stats.json --pixel 70,40"));
    let stats = sandbox.stats("stats.json");
    let draws = items(&stats["draws"]);
    assert_eq!(draws.len() as f64, number(&stats["draw_calls"]));
    for pass in items(&stats["passes"]) {
        let own = || draws.iter().filter(|draw| draw["pass"] == pass["name"]);
        assert_eq!(own().count() as f64, number(&pass["draw_calls"]));
        assert_eq!(own().map(|draw| number(&draw["triangles"])).sum::<f64>(), number(&pass["triangles"]));
    }
    sandbox.run(&format!("{MIRRORS} --out last.png --draws {}", draws.len()));
    let plain = sandbox.picture("plain.png");
    assert!(sandbox.picture("asked.png") == plain && sandbox.picture("last.png") == plain);

    let history = items(&stats["pixel_history"]);
    assert!(history.iter().all(|event| draws[number(&event["draw"]) as usize - 1]["pass"] == event["pass"]));
    let presented = items(&history.last().unwrap()["color"]).iter().map(|channel| (number(channel) * 255.0).round());
    assert_eq!(Vec::from_iter(presented.take(3)), plain[(70, 40)].0.map(f64::from));
}

#[test]
fn the_stencil_keeps_a_reflection_from_a_pixel_unless_it_is_switched_off() {
    let sandbox = Sandbox::new();
    let stencil_rejects = |options: &str| {
        sandbox.run(&format!("{MIRRORS} --out a.png --stats stats.json --pixel 4,85 {options}"));
        let is_rejected = |event: &Value| event["pass"] == "mirror" && event["rejected"] == "stencil";
        items(&sandbox.stats("stats.json")["pixel_history"]).iter().any(is_rejected)
    };
    assert!(stencil_rejects("") && !stencil_rejects("--set mirror.stencil=false"));
}

/// This lesson never clears its colour, since its sky covers what is left.
#[test]
fn a_frame_that_is_partly_drawn_shows_nothing_of_the_frame_before() {
    let sandbox = Sandbox::new();
    let shot = "shot cube --size 64x48 --quality low";
    sandbox.run(&format!("{shot} --out plain.png"));
    sandbox.run(&format!("{shot} --out asked.png --pixel 1,1 --stats stats.json"));
    assert!(sandbox.picture("asked.png") == sandbox.picture("plain.png"));
    let stats = sandbox.stats("stats.json");
    let sky = items(&stats["draws"]).iter().position(|draw| draw["shader"] == "lessons/sky.frag").unwrap();
    assert_eq!(number(&stats["pixel_history"][0]["draw"]), sky as f64 + 1.0);
    sandbox.run(&format!("{shot} --out before.png --draws {sky}"));
    assert!(sandbox.picture("before.png")[(1, 1)].0 == [0; 3] && sandbox.picture("plain.png")[(1, 1)].0 != [0; 3]);
}

#[test]
fn a_shadow_maps_last_draw_is_its_buffer_and_its_texels_have_histories() {
    let sandbox = Sandbox::new();
    let shot = "shot shadow-map --size 128x128 --quality low";
    sandbox.run(&format!("{shot} --out buffer.png --buffer shadow --stats stats.json"));
    let last =
        1 + items(&sandbox.stats("stats.json")["draws"]).iter().rposition(|draw| draw["target"] == "shadow").unwrap();
    sandbox.run(&format!("{shot} --out draw.png --draws {last} --pixel 64,64 --stats stats.json"));
    assert!(likeness(&sandbox.picture("buffer.png"), &sandbox.picture("draw.png"), 128) > 40.0);
    let stats = sandbox.stats("stats.json");
    let history = items(&stats["pixel_history"]);
    assert!(!history.is_empty() && history.iter().all(|event| event["target"] == "shadow"), "{history:?}");
}

#[test]
fn a_draw_or_a_pixel_that_is_not_there_gets_a_message_and_no_file() {
    let sandbox = Sandbox::new();
    for (options, words) in [
        ("--draws 0", "counted from 1"),
        ("--draws -3", "counted from 1"),
        ("--draws 9999 --stats a.json", "draws; give 1 to"),
        ("--pixel 160,0 --stats a.json", "give 0,0 to 159,89"),
        ("--pixel -1,4 --stats a.json", "two whole numbers"),
        ("--pixel 4,4", "--stats"),
    ] {
        sandbox.fails(&format!("{MIRRORS} --out a.png {options}"), 2, &[words]);
    }
    assert!(sandbox.contents().is_empty());
}
