//! The public sample models and height maps, through the whole program.

use std::path::PathBuf;

use serde_json::Value;

use crate::common::*;

fn samples(wanted: impl Fn(&str) -> bool) {
    let Some(folder) = std::env::var_os("SHOWREEL_SAMPLES").map(PathBuf::from) else {
        return eprintln!("skipped: SHOWREEL_SAMPLES does not name the folder of sample files");
    };
    let expected: Value = serde_json::from_slice(&std::fs::read(folder.join("expected.json")).unwrap()).unwrap();
    let chosen: Vec<_> = expected.as_object().unwrap().iter().filter(|(name, _)| wanted(name)).collect();
    assert!(!chosen.is_empty());
    let sandbox = Sandbox::new();
    for (name, truth) in chosen {
        let (scene, key) =
            if name.starts_with("height") { ("terrain", "terrain.heightmap") } else { ("car", "car.model") };
        let mut command =
            sandbox.command(&format!("shot {scene} --time 0 --size 96x54 --quality low --out a.png --stats a.json"));
        command.arg("--set").arg(format!("{key}={}", folder.join(name).display()));
        if let Some(word) = truth["refuse"].as_str() {
            fail(&mut command, 2, &[word]);
            continue;
        }
        succeed(&mut command);
        let stats = sandbox.stats("a.json");
        assert!(stats["gl_errors"] == 0 && stats["non_finite_pixels"] == 0, "{name}: {stats}");
        for (readout, value) in [
            ("terrain.heightmap_min", &truth["min"]),
            ("terrain.heightmap_max", &truth["max"]),
            ("car.model_triangles", &truth["triangles"]),
            ("car.model_size_x", &truth["size"][0]),
            ("car.model_size_y", &truth["size"][1]),
            ("car.model_size_z", &truth["size"][2]),
        ] {
            let right = value.as_f64().is_none_or(|value| (number(&stats["readouts"][readout]) - value).abs() < 1e-4);
            assert!(right, "{name}: {readout} is {}, not {value}", stats["readouts"][readout]);
        }
    }
}

#[test]
fn some_samples_give_their_expected_readouts() {
    samples(|name| ["Draco", "truck-quantized", "concave", "height/"].iter().any(|part| name.contains(part)));
}

#[test]
#[ignore = "long: loads a scene for each file"]
fn all_samples_give_their_expected_readouts() {
    samples(|_| true);
}
