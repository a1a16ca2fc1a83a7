//! Imports point one way and scenes have one layout, as `docs/architecture.md` draws them.

use std::path::Path;

use crate::common::*;

/// Each may import only those before it. The first seven know nothing of GL.
const LAYERS: [&str; 15] = [
    "failure",
    "platform",
    "geometry",
    "trace",
    "physics",
    "params",
    "sound",
    "gl",
    "render",
    "framework",
    "scenes",
    "lessons",
    "stage",
    "ui",
    "host",
];

/// The word after each `prefix` in `source`.
fn words_after<'a>(source: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    source.split(prefix).skip(1).filter_map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next())
}

#[test]
fn imports_point_one_way_and_no_scene_knows_another() {
    let rank = |layer: &str| LAYERS.iter().position(|known| *known == layer).unwrap_or(LAYERS.len());
    let mut problems = Vec::new();
    for path in files_under(&root().join("src")) {
        let inside = path.strip_prefix(root().join("src")).unwrap().with_extension("");
        let parts: Vec<&str> = inside.iter().map(|part| part.to_str().unwrap()).collect();
        if parts.contains(&"tests") {
            continue;
        }
        let source = std::fs::read_to_string(&path).unwrap();
        let product = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let upwards = words_after(product, "crate::").filter(|&layer| {
            let names_a_scene = ["scenes", "lessons"].contains(&layer) && ![layer, "commands"].contains(&parts[0]);
            rank(layer) > rank(parts[0]) || names_a_scene
        });
        let in_a_scene = parts[0] == "scenes" && parts.len() > 2;
        let sideways = words_after(product, "crate::scenes::").filter(|&scene| in_a_scene && scene != parts[1]);
        let raw_gl = words_after(product, " glow::").filter(|_| parts[0] != "gl");
        problems.extend(upwards.chain(sideways).chain(raw_gl).map(|name| format!("{} uses {name}", inside.display())));
    }
    assert_none(&problems);
}

const SCENE_PARTS: [&str; 8] = ["mod.rs", "definition.rs", "params.rs", "sim", "content", "world", "ui", "checks"];

/// What does not belong in a scene's folder. The gallery has a folder of that layout for each of its demos.
fn strays(folder: &Path) -> Vec<String> {
    let stray = |path: std::path::PathBuf| match path.file_name().unwrap().to_str().unwrap() {
        part if SCENE_PARTS.contains(&part) => Vec::new(),
        _ if folder.ends_with("gallery") && path.is_dir() => strays(&path),
        _ => vec![format!("{} has no place in the layout", path.display())],
    };
    std::fs::read_dir(folder).unwrap().flat_map(|entry| stray(entry.unwrap().path())).collect()
}

#[test]
fn every_scene_has_the_same_folders() {
    let folders = scenes().iter().map(|scene| root().join("src/scenes").join(text(&scene["name"])));
    assert_none(&folders.flat_map(|folder| strays(&folder)).collect::<Vec<_>>());
}
