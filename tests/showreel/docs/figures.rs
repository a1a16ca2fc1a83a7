//! The measurements behind the docs' tables.

use serde_json::{Value, json};

use super::{figure, updating};
use crate::common::*;

fn measure() {
    let sandbox = Sandbox::new();
    let store = |name: &str, value: Value| {
        std::fs::create_dir_all(root().join("docs/figures")).unwrap();
        std::fs::write(root().join(format!("docs/figures/{name}.json")), format!("{value:#}\n")).unwrap();
    };
    for (quality, frames) in [("low", 120), ("medium", 24), ("high", 12)] {
        store(
            &format!("bench-{quality}"),
            sandbox.json(&format!("bench --quality {quality} --frames {frames} --json")),
        );
    }
    store("checks", sandbox.json("verify --json"));
    sandbox.run("shot all --out high --stats high.json");
    sandbox.run("shot all --out low --quality low");
    let mut frames = sandbox.stats("high.json");
    for (name, stats) in frames.as_object_mut().unwrap() {
        let [high, low] = ["high", "low"].map(|quality| sandbox.picture(&format!("{quality}/{name}.png")));
        stats.as_object_mut().unwrap().shift_remove("draws");
        stats["low_to_high_db"] = json!(likeness(&high, &low, 320));
    }
    store("frames", frames);
}

#[test]
fn there_is_a_figure_for_every_scene_and_check() {
    if updating("figures") {
        measure();
    }
    let names = |list: &[Value]| list.iter().map(|entry| text(&entry["name"])).collect::<Vec<_>>();
    for quality in ["low", "medium", "high"] {
        assert_eq!(names(items(&figure(&format!("bench-{quality}"))["scenes"])), names(scenes()));
    }
    let measured = figure("checks");
    for check in scenes().iter().flat_map(|scene| items(&scene["checks"])) {
        let stored = items(&measured["checks"]).iter().find(|stored| stored["name"] == check["name"]);
        assert!(stored.is_some_and(|stored| stored["limit"] == check["limit"]), "run scripts/docs figures for {check}");
    }
}
