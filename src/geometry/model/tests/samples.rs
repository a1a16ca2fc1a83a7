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
fn downloaded_models_stand_face_forwards_and_have_their_paint() {
    let Some(folder) = samples() else { return };
    for (name, triangles, front, paint) in [
        ("found/Miata/scene.gltf", 32_046, Axis::MinusZ, "Paint"),
        ("found/saloon.glb", 16_161, Axis::Z, ""),
        ("found/coupe-draco.glb", 652_573, Axis::Z, "paint"),
        ("found/tokyo-draco.glb", 141_800, Axis::Z, ""),
        ("found/AlphaBlendModeTest.glb", 61, Axis::Z, ""),
        ("found/ClearCoatTest/ClearCoatTest.gltf", 37_116, Axis::Z, ""),
        ("found/Unlit/UnlitTest.gltf", 88, Axis::Z, ""),
        ("found/Fox/Fox.gltf", 576, Axis::Z, ""),
        ("made/wide-front.gltf", 24, Axis::Z, ""),
        ("made/paint-on-headlights.gltf", 36, Axis::Z, ""),
    ] {
        let model = load(&folder.join(name)).unwrap();
        let painted = model.parts.iter().filter(|part| part.role == super::super::Role::Paint);
        let painted: String = painted.map(|part| part.material.name.as_str()).collect();
        let found = (model.triangle_count, orientation::guess(&model), painted.as_str());
        assert_eq!(found, (triangles, (Axis::Y, front), paint), "{name}");
    }
}

#[test]
fn real_cars_are_set_right_by_their_shape_alone() {
    let Some(folder) = samples() else { return };
    // The saloon is a cartoon whose windscreen is steeper than its back.
    for (name, has_sleek_nose) in [("found/Miata/scene.gltf", true), ("found/saloon.glb", false)] {
        let model = load(&folder.join(name)).unwrap();
        let to_z = crate::geometry::math::rotation(Vec3::y(), -std::f32::consts::FRAC_PI_2);
        let place = to_z * model.standing(Axis::Y, Front::Guessed, ROOM_M);
        let pieces = model.parts.into_iter().map(|part| (String::new(), part.mesh.transformed(&place))).collect();
        for (up, front) in [(Axis::Y, Axis::MinusX), (Axis::Z, Axis::X), (Axis::MinusX, Axis::Y)] {
            let bare = orientation::saved(&pieces, up, front, Vec3::repeat(9.0), "");
            assert_eq!(bare.up, up, "{name}");
            assert!(!has_sleek_nose || bare.front(up, Front::Guessed) == front, "{name}");
        }
    }
}

#[test]
fn posed_and_packed_samples_have_their_size() {
    let Some(folder) = samples() else { return };
    for (name, triangles, size) in [
        ("made/skinned.gltf", 24, vec3(1.8, 1.7, 4.0)),
        ("made/instanced.gltf", 48, vec3(3.0, 1.0, 5.0)),
        ("made/box-draco.glb", 12, vec3(1.8, 1.2, 4.0)),
        ("made/box-meshopt.glb", 12, vec3(1.8, 1.2, 4.0)),
        ("gltf/Box_Draco.glb", 12, Vec3::repeat(1.0)),
    ] {
        let model = load(&folder.join(name)).unwrap();
        assert!((model.size - size).norm() < 2e-3 && normals_match_winding(&model), "{name}: {}", model.size);
        assert_eq!((model.triangle_count, model.warnings.len()), (triangles, 0), "{name}");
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

#[test]
fn the_saloons_lamps_are_yellow_in_front_and_red_behind() {
    let Some(folder) = samples() else { return };
    let model = load(&folder.join("found/saloon.glb")).unwrap();
    let Part { mesh, material, role } = model.parts.iter().find(|part| part.material.name == "BodyEmission").unwrap();
    assert_eq!(*role, super::super::Role::Other);
    let glows = |is_in_front: bool| {
        let triangles = mesh.triangles.iter().map(|triangle| triangle.map(|index| &mesh.vertices[index as usize]));
        let at_that_end = triangles.filter(|[a, ..]| (a.position.z > mesh.bounds().center().z) == is_in_front);
        Vec::from_iter(at_that_end.map(|corners| material.emission_at(corners)))
    };
    let is_red = |glow: &Vec3| glow.x > 0.5 && glow.y < 0.2 * glow.x;
    let is_yellow = |glow: &Vec3| glow.y > 0.5 && glow.z < 0.5 * glow.y;
    assert!(glows(true).iter().any(is_yellow) && !glows(true).iter().any(is_red), "{:?}", glows(true));
    assert!(glows(false).iter().any(is_red), "{:?}", glows(false));
}

#[test]
fn only_the_middle_column_of_the_clear_coat_sample_is_coated() {
    let Some(folder) = samples() else { return };
    let model = load(&folder.join("found/ClearCoatTest/ClearCoatTest.gltf")).unwrap();
    assert_eq!(model.warnings, [""; 0]);
    for Part { material, .. } in &model.parts {
        assert_eq!(material.coat == 1.0, material.name.ends_with("_Coated"), "{}", material.name);
    }
    let with = |map: Map| model.parts.iter().filter(|part| part.material.maps.contains_key(&map)).count();
    assert_eq!([Map::Coat, Map::CoatRoughness, Map::CoatNormal, Map::Normal].map(with), [1, 1, 2, 6]);
}
