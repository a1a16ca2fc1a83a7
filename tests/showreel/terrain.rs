//! The terrain's tile cache in every state, and height maps that it must refuse.

use std::fs;

use crate::common::*;

const QUICK: &str = "shot terrain --size 128x72 --quality low";

#[test]
fn the_cache_never_changes_the_picture() {
    let sandbox = Sandbox::new();
    let shot = |name: &str, options: &str| {
        sandbox.run(&format!("{QUICK} --out {name}.png --stats {name}.json {options}"));
        (sandbox.picture(&format!("{name}.png")), sandbox.stats(&format!("{name}.json"))["readouts"].clone())
    };
    let folder = sandbox.path("home/cache/tiles");
    let (truth, _) = shot("plain", "--set tiles.cache=false");
    assert!(!folder.exists());

    std::thread::scope(|scope| {
        for name in ["cold-a", "cold-b"] {
            let (shot, truth) = (&shot, &truth);
            scope.spawn(move || assert!(shot(name, "").0 == *truth, "two copies on a cold cache"));
        }
    });
    let (warm, readouts) = shot("warm", "");
    assert!(warm == truth && readouts["terrain.tiles_baked"] == 0, "warm: {readouts}");

    for (index, entry) in fs::read_dir(&folder).unwrap().enumerate() {
        let path = entry.unwrap().path();
        let mut bytes = fs::read(&path).unwrap();
        let middle = bytes.len() / 2;
        if index % 2 == 0 {
            bytes[middle] ^= 1
        } else {
            bytes.truncate(middle)
        }
        fs::write(path, bytes).unwrap();
    }
    let (mended, readouts) = shot("corrupt", "");
    assert!(mended == truth && readouts["terrain.tiles_from_cache"] == 0, "corrupt: {readouts}");

    fs::remove_dir_all(&folder).unwrap();
    fs::write(&folder, "a file in the folder's place").unwrap();
    assert!(shot("unwritable", "").0 == truth, "unwritable");
}

#[test]
fn a_bad_height_map_is_refused_by_name() {
    let sandbox = Sandbox::new();
    for (name, content, cause) in [("words.png", "hello", "not a readable"), ("huge.pgm", "P5 9000 9000 255 ", "8193")]
    {
        sandbox.write(name, content);
        sandbox.fails(&format!("{QUICK} --out a.png --set terrain.heightmap={name}"), 2, &[name, cause]);
    }
}
