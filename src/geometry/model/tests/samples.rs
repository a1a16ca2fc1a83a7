//! Public sample models, from the folder that `SHOWREEL_SAMPLES` names.

use std::io::Write;
use std::path::PathBuf;

use super::*;

fn samples() -> Option<PathBuf> {
    let folder = std::env::var_os("SHOWREEL_SAMPLES").map(PathBuf::from);
    if folder.is_none() {
        // Unlike `eprintln!`, this is not captured by the test runner.
        writeln!(std::io::stderr(), "skipping a test of sample models: SHOWREEL_SAMPLES is not set").unwrap();
    }
    folder
}

#[test]
fn every_sample_gives_its_expected_result() {
    let Some(folder) = samples() else { return };
    let all: serde_json::Value = serde_json::from_slice(&fs::read(folder.join("expected.json")).unwrap()).unwrap();
    let models: Vec<_> = all.as_object().unwrap().iter().filter(|(name, _)| !name.ends_with(".png")).collect();
    assert!(!models.is_empty());
    for (name, expected) in models {
        let loaded = load(&folder.join(name));
        if let Some(word) = expected["refuse"].as_str() {
            assert!(loaded.unwrap_err().root_cause().to_string().contains(word), "{name}");
            continue;
        }
        let model = loaded.unwrap();
        assert_sound(&model);
        assert_eq!(model.triangle_count, expected["triangles"], "{name}");
        for (axis, &size) in model.size.iter().enumerate() {
            assert!((f64::from(size) - expected["size"][axis].as_f64().unwrap()).abs() < 1e-5, "{name}: {size}");
        }
        assert!(name.starts_with("obj") || model.warnings.is_empty(), "{name}: {:?}", model.warnings);
    }
}

#[test]
fn concave_samples_keep_their_area() {
    let Some(folder) = samples() else { return };
    for (name, expected) in [("obj/concave_polygon.obj", 0.2455), ("obj/wallhole.obj", 721.42)] {
        let model = load(&folder.join(name)).unwrap();
        assert!((area(&model) / expected - 1.0).abs() < 3e-4, "{name}: {}", area(&model));
        assert!(normals_match_winding(&model), "{name}");
    }
}

#[test]
fn the_quantized_truck_looks_like_the_truck() {
    let Some(folder) = samples() else { return };
    let [plain, quantized] = ["truck/vehicle-truck-red.glb", "truck-quantized.glb"]
        .map(|name| load(&folder.join("gltf").join(name)).unwrap().parts.remove(0));
    assert!(plain.material.maps.contains_key(&Map::Color));
    let [plain_map, quantized_map] = [&plain, &quantized].map(|part| &part.material.maps[&Map::Color]);
    assert!(plain_map.image == quantized_map.image);
    for vertex in &quantized.mesh.vertices {
        assert!(plain.mesh.vertices.iter().any(|twin| {
            (twin.position - vertex.position).norm() < 1e-3
                && (twin.normal - vertex.normal).norm() < 0.02
                && (plain_map.image_from_uv * twin.uv.push(1.0) - quantized_map.image_from_uv * vertex.uv.push(1.0))
                    .norm()
                    < 1e-3
        }));
    }
}
