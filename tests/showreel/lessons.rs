//! What holds for every lesson. `verify` runs their checks with the scenes'.

use crate::common::*;

const MAX_LINES: usize = 150;

#[test]
fn each_is_short_has_sliders_a_check_and_a_page_and_stands_beside_a_real_technique() {
    assert_eq!(lessons().len(), 10);
    for lesson in lessons() {
        let name = text(&lesson["name"]);
        let sources: Vec<String> = items(&lesson["sources"]).iter().map(text).collect();
        let lines = |path: &String| std::fs::read_to_string(root().join(path)).unwrap().lines().count();
        let (rust, shaders): (Vec<_>, Vec<_>) = sources.iter().partition(|path| path.ends_with(".rs"));
        assert!((1..=MAX_LINES).contains(&rust.into_iter().map(lines).sum()), "{name}");
        assert!(shaders.into_iter().map(lines).sum::<usize>() > 0, "{name}");
        let is_own = |key: String| !key.starts_with("post.") && !key.starts_with("render.");
        assert!(items(&lesson["params"]).iter().any(|param| param["type"] == "float" && is_own(text(&param["key"]))));
        assert!(!items(&lesson["checks"]).is_empty() && root().join(format!("docs/lessons/{name}.md")).exists());

        let scene = scenes().iter().find(|scene| scene["name"] == lesson["scene"]).unwrap();
        let beside = items(&scene["techniques"]).iter().any(|technique| technique["toggle"] == lesson["technique"]);
        assert!(beside || name == "cube", "{name}");
    }
}

#[test]
fn each_draws_its_documented_picture_and_its_switches_show() {
    let sandbox = Sandbox::new();
    let names: Vec<String> = lessons().iter().map(|lesson| text(&lesson["name"])).collect();
    for name in &names {
        sandbox.run(&format!("shot {name} --size 400x225 --out a.png"));
        let golden = open(&root().join(format!("docs/pictures/lessons/{name}.jpg")));
        assert!(likeness(&sandbox.picture("a.png"), &golden, 100) > 30.0, "{name}");
    }
    let report = sandbox.json(&format!("compare {} --size 256x144 --json", names.join(" ")));
    for result in items(&report["techniques"]) {
        assert!(number(&result["changed_pixels"]) > 0.002 || result["on"] != result["off"], "{result}");
    }
}
