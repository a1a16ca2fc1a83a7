//! The film's cut.

use crate::common::*;

const BAR_S: f64 = 2.5;

#[test]
fn the_film_has_many_short_shots_on_bars_in_the_scenes_order_and_ends_on_the_terrain() {
    let shots = items(&tour()["shots"]);
    let mut end_s = 0.0;
    for shot in shots {
        let duration_s = number(&shot["duration"]);
        assert!(number(&shot["start"]) == end_s && duration_s <= 15.0 && duration_s % BAR_S == 0.0, "{shot}");
        end_s += duration_s;
    }
    assert!(shots.len() >= 30 && (150.0..=220.0).contains(&end_s) && number(&tour()["duration"]) == end_s);
    let mut visits = Vec::from_iter(shots.iter().map(|shot| text(&shot["scene"])));
    visits.dedup();
    assert_eq!(visits, ["cloth", "pool", "car", "terrain", "gallery", "drone", "terrain"]);
}

#[test]
fn with_no_scene_record_plays_the_film_with_its_title() {
    let sandbox = Sandbox::new();
    let options = "--size 320x180 --quality low --from 3 --to 3.01";
    for (what, folder) in [("", "plain"), ("--playlist tour", "named"), ("cloth", "own")] {
        sandbox.run(&format!("record {what} {options} --out {folder}"));
    }
    let [plain, named, own] = ["plain", "named", "own"].map(|name| sandbox.picture(&format!("{name}/frame-00000.png")));
    assert!(plain == named && likeness(&plain, &own, 320) < 30.0);
}

#[test]
fn a_moments_key_plays_it_from_its_start_unless_the_viewer_has_acted() {
    let sandbox = Sandbox::new();
    for (scene, keys, time_s) in [("car", "2:V", 1.0), ("pool", "2:N", 1.0), ("pool", "1:Space --press 2:N", 3.0)] {
        sandbox.run(&format!(
            "shot {scene} --press {keys} --time 3 --size 64x36 --quality low --out a.png --stats a.json"
        ));
        assert!((number(&sandbox.stats("a.json")["time"]) - time_s).abs() < 0.05, "{scene} {keys}");
    }
}
