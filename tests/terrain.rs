//! The terrain through the built program: a viewer's height map, and a tile cache in every state.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;

/// A small picture in `home`, which also holds the cache.
fn shot(home: &Path, name: &str, settings: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_showreel"));
    command.args(["shot", "terrain", "--size", "128x72", "--quality", "low"]).env("SHOWREEL_HOME", home);
    command.arg("--out").arg(home.join(format!("{name}.png"))).arg("--stats").arg(home.join(format!("{name}.json")));
    command.args(settings.iter().flat_map(|setting| ["--set", setting])).output().unwrap()
}

/// The picture's bytes and the readouts.
fn picture(home: &Path, name: &str, settings: &[&str]) -> (Vec<u8>, Value) {
    let output = shot(home, name, settings);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let stats: Value = serde_json::from_slice(&fs::read(home.join(format!("{name}.json"))).unwrap()).unwrap();
    (fs::read(home.join(format!("{name}.png"))).unwrap(), stats["readouts"].clone())
}

#[test]
fn the_cache_never_changes_the_picture() {
    let home = tempfile::tempdir().unwrap();
    let (home, folder) = (home.path(), home.path().join("cache/tiles"));
    let (truth, _) = picture(home, "plain", &["tiles.cache=false"]);
    assert!(!folder.exists());

    std::thread::scope(|scope| {
        for name in ["cold-a", "cold-b"] {
            let truth = &truth;
            scope.spawn(move || assert!(picture(home, name, &[]).0 == *truth, "two copies on a cold cache"));
        }
    });
    let (warm, readouts) = picture(home, "warm", &[]);
    assert!(warm == truth && readouts["terrain.tiles_baked"].as_f64() == Some(0.0), "warm: {readouts}");

    for (i, entry) in fs::read_dir(&folder).unwrap().enumerate() {
        let path = entry.unwrap().path();
        let mut bytes = fs::read(&path).unwrap();
        let middle = bytes.len() / 2;
        if i % 2 == 0 {
            bytes[middle] ^= 1
        } else {
            bytes.truncate(middle)
        }
        fs::write(path, bytes).unwrap();
    }
    let (mended, readouts) = picture(home, "corrupt", &[]);
    assert!(mended == truth && readouts["terrain.tiles_from_cache"].as_f64() == Some(0.0), "corrupt: {readouts}");

    fs::remove_dir_all(&folder).unwrap();
    fs::write(&folder, "a file in the folder's place").unwrap();
    assert!(picture(home, "unwritable", &[]).0 == truth, "unwritable");
}

#[test]
fn a_bad_height_map_is_refused_by_name() {
    let home = tempfile::tempdir().unwrap();
    for (name, content, cause) in [("words.png", "hello", "not a readable"), ("huge.pgm", "P5 9000 9000 255 ", "8193")]
    {
        let path = home.path().join(name);
        fs::write(&path, content).unwrap();
        let output = shot(home.path(), "never", &[&format!("terrain.heightmap={}", path.display())]);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && message.contains(name) && message.contains(cause), "{message}");
    }
}

#[test]
fn sample_height_maps_report_their_range() {
    let Some(samples) = std::env::var_os("SHOWREEL_SAMPLES").map(PathBuf::from) else {
        return eprintln!("skipped: SHOWREEL_SAMPLES does not name a folder of samples");
    };
    let home = tempfile::tempdir().unwrap();
    let expected: Value = serde_json::from_slice(&fs::read(samples.join("expected.json")).unwrap()).unwrap();
    let maps: Vec<_> = expected.as_object().unwrap().iter().filter(|(name, _)| name.starts_with("height/")).collect();
    assert!(!maps.is_empty());
    for (name, facts) in maps {
        let setting = format!("terrain.heightmap={}", samples.join(name).display());
        let (_, readouts) = picture(home.path(), "map", &[&setting]);
        for end in ["min", "max"] {
            assert_eq!(readouts[format!("terrain.heightmap_{end}")].as_f64(), facts[end].as_f64(), "{name}");
        }
    }
}
