//! glTF and GLB, made by changing one small document.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use super::super::Wrap;
use super::*;
use crate::geometry::math::{vec2, vec4};

/// A unit square that faces +Z. Each vertex is a position, then two bytes of UV, two of padding, and a colour.
pub fn square_buffer() -> Vec<u8> {
    let mut bytes = Vec::new();
    for [x, y] in [[0_u8, 0], [1, 0], [0, 1], [1, 1]] {
        bytes.extend([x, y, 0].into_iter().flat_map(|value| f32::from(value).to_le_bytes()));
        bytes.extend([255 * x, 255 * y, 0, 0, 255, 51, 0, 255]);
    }
    // Six indices; then the index and the position of a sparse replacement, which also serves as a normal.
    bytes.extend([0, 1, 2, 2, 1, 3, 3, 0]);
    bytes.extend([1.0_f32, 4.0, 0.0].into_iter().flat_map(f32::to_le_bytes));
    bytes
}

/// The square's document, with the values at some JSON pointers replaced or added.
pub fn square(changes: &[(&str, Value)]) -> Value {
    let mut document = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}, {}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{
            "attributes": {"POSITION": 0, "TEXCOORD_0": 1, "COLOR_0": 2}, "indices": 3, "material": 0, "mode": 4
        }]}],
        "accessors": [
            {"bufferView": 0, "byteOffset": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
            {"bufferView": 0, "byteOffset": 12, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC2"},
            {"bufferView": 0, "byteOffset": 16, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC3"},
            {"bufferView": 1, "componentType": 5121, "count": 6, "type": "SCALAR"}
        ],
        "bufferViews": [
            {"buffer": 0, "byteLength": 80, "byteStride": 20}, {"buffer": 0, "byteOffset": 80, "byteLength": 20}
        ],
        "buffers": [{"byteLength": 100}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0, "sampler": 0}],
        "samplers": [{"wrapT": 33648}],
        "images": [{"uri": data_uri(&png([255, 51, 102, 255]))}]
    });
    for (pointer, value) in changes {
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        document.pointer_mut(parent).unwrap()[key] = value.clone();
    }
    document
}

pub fn sparse() -> (&'static str, Value) {
    let indices = json!({"bufferView": 1, "byteOffset": 6, "componentType": 5121});
    ("/accessors/0/sparse", json!({"count": 1, "indices": indices, "values": {"bufferView": 1, "byteOffset": 8}}))
}

pub fn data_uri(bytes: &[u8]) -> String {
    format!("data:application/octet-stream;base64,{}", STANDARD.encode(bytes))
}

pub fn glb(document: &Value, buffer: &[u8]) -> Vec<u8> {
    let mut json = document.to_string().into_bytes();
    json.resize(json.len().next_multiple_of(4), b' ');
    let word = |value: usize| (value as u32).to_le_bytes();
    let header = [*b"glTF", word(2), word(28 + json.len() + buffer.len()), word(json.len()), *b"JSON"];
    [header.as_flattened(), &json, &word(buffer.len()), b"BIN\0", buffer].concat()
}

#[track_caller]
pub fn load_square(changes: &[(&str, Value)]) -> Model {
    Folder::new().load("a.glb", glb(&square(changes), &square_buffer()))
}

#[test]
fn every_container_gives_the_same_model() {
    let clean = load_square(&[("/materials/0/name", json!("Tür"))]);
    assert_eq!((clean.triangle_count, clean.size, clean.warnings.len()), (2, vec3(1.0, 1.0, 0.0), 0));
    let vertex = clean.parts[0].mesh.vertices[1];
    assert_eq!((vertex.normal, vertex.uv, vertex.color), (Vec3::z(), vec2(1.0, 0.0), vec4(1.0, 0.2, 0.0, 1.0)));
    assert_eq!(clean.parts[0].material.maps[&Map::Color].sampler.wrap, [Wrap::Repeat, Wrap::MirroredRepeat]);

    let folder = Folder::new();
    folder.write("data/é 1.bin", square_buffer());
    folder.write("50%25.bin", square_buffer());
    let embedded = data_uri(&square_buffer());
    for uri in [&embedded, "data/%C3%A9%201.bin", "data/%E9 1.bin", r"DATA\É 1.BIN", "C:/old/data/é 1.bin", "50%25.bin"]
    {
        let text = format!("{:#}", square(&[("/materials/0/name", json!("Tür")), ("/buffers/0/uri", json!(uri))]));
        assert_eq!(folder.load("a.gltf", &text), clean);
        assert_eq!(folder.load("b.GLTF", format!("\u{FEFF}{}", text.replace('\n', "\r\n"))), clean);
        let misnamed = folder.load("misnamed.glb", latin1(&text));
        assert_eq!((&misnamed.parts[0].mesh, &*misnamed.parts[0].material.name), (&clean.parts[0].mesh, "T\u{FFFD}r"));
    }
}

#[test]
fn whole_numbers_may_be_written_as_fractions() {
    fn as_floats(value: &mut Value) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(as_floats),
            Value::Object(fields) => fields.values_mut().for_each(as_floats),
            Value::Number(number) => *value = json!(number.as_f64()),
            _ => {}
        }
    }
    let mut document = square(&[sparse()]);
    as_floats(&mut document);
    assert!(document.to_string().contains("5126.0"));
    assert_eq!(Folder::new().load("a.glb", glb(&document, &square_buffer())), load_square(&[sparse()]));
}

#[test]
fn node_transforms_are_applied_from_the_leaf_up() {
    let half = 0.5_f32.sqrt();
    let parent =
        json!({"children": [1], "translation": [10, 0, 0], "rotation": [0, 0, half, half], "scale": [2, 3, 1]});
    let mirrored = json!({"mesh": 0, "matrix": [-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 5, 1]});
    for scenes in [json!([{"nodes": [0]}]), json!([])] {
        let model = load_square(&[("/nodes", json!([parent, mirrored])), ("/scenes", scenes)]);
        let mesh = &model.parts[0].mesh;
        assert!((mesh.bounds().min - vec3(7.0, -2.0, 5.0)).norm() + (model.size - vec3(3.0, 2.0, 0.0)).norm() < 1e-5);
        assert!(mesh.vertices.iter().all(|vertex| vertex.normal == Vec3::z()) && normals_match_winding(&model));
    }
}

#[test]
fn given_normals_follow_the_inverse_transpose() {
    let model = load_square(&[
        sparse(),
        ("/meshes/0/primitives/0/attributes/NORMAL", json!(0)),
        ("/nodes/0/scale", json!([-1e-6, 4e-6, 1e-6])),
    ]);
    let vertices = &model.parts[0].mesh.vertices;
    assert!((vertices.last().unwrap().normal - vec3(-1.0, 1.0, 0.0).normalize()).norm() < 1e-6);
    assert_eq!(vertices[0].normal, Vec3::z(), "a normal of zero is made anew");
}

#[test]
fn strips_fans_and_sparse_positions_are_read() {
    let mode = |mode: u32| ("/meshes/0/primitives/0/mode", json!(mode));
    let strip = load_square(&[mode(5), ("/meshes/0/primitives/0/indices", Value::Null)]);
    assert_eq!(strip.parts[0].mesh.triangles, [[0, 1, 2], [1, 3, 2]]);
    let fan = load_square(&[mode(6)]);
    assert_eq!((fan.triangle_count, fan.parts[0].mesh.triangles[0]), (4, [0, 1, 2]));
    assert_eq!(load_square(&[sparse()]).size, vec3(1.0, 4.0, 0.0));
}

#[test]
fn a_bad_texture_is_a_warning() {
    for change in [("/images/0/uri", json!("%E9.png")), ("/images/0/uri", json!("data:,")), ("/textures", json!([{}]))]
    {
        let model = load_square(&[change]);
        assert_eq!((model.warnings.len(), first_texel(&model)), (1, None));
    }
}

#[test]
fn faults_are_named() {
    let folder = Folder::new();
    folder.write("short.bin", &square_buffer()[..50]);
    for (pointer, value, cause) in [
        ("/extensionsRequired", json!(["ACME_voxels"]), "unsupported extension ACME_voxels: look for a glTF"),
        ("/accessors/0/count", json!(4.5), "accessors[0].count"),
        ("/nodes/0/extensions", json!({"KHR_node_visibility": {"visible": false}}), "no triangles"),
        ("/asset/version", json!("1.0"), "version 1.0"),
        ("/scene", json!(1), "no triangles"),
        ("/scene", json!(2), "scene index 2 is out of range"),
        ("/nodes/0/children", json!([0]), "cycle"),
        ("/nodes/0/mesh", json!(9), "mesh index 9 is out of range"),
        ("/nodes/0/scale", json!([1e39, 1, 1]), "corrupt"),
        ("/nodes/0/scale", json!([0, 0, 0]), "no triangles"),
        ("/nodes/0/scale", json!([1e-12, 1e-12, 1]), "smaller than the limit"),
        ("/meshes/0/primitives/0/mode", json!(1), "no triangles"),
        ("/meshes/0/primitives/0/material", json!(1), "material index 1 is out of range"),
        ("/accessors/0/count", json!(3), "vertex index 3 is out of range"),
        ("/accessors/0/count", json!(5), "out of range of their buffer"),
        ("/accessors/0/count", json!(u64::MAX), "more vertices than the limit"),
        ("/accessors/3/count", json!(u64::MAX), "more triangles than the limit"),
        ("/accessors/0/type", json!("VEC2"), "does not fit"),
        ("/bufferViews/0/byteOffset", json!(u64::MAX), "out of range of its buffer"),
        ("/buffers/0/uri", json!("absent.bin"), "`absent.bin` was not found"),
        ("/buffers/0/uri", json!("short.bin"), "short.bin is cut off"),
        ("/buffers/0/uri", json!("https://example.invalid/a.bin"), "URL"),
    ] {
        folder.refuses("a.glb", glb(&square(&[(pointer, value)]), &square_buffer()), cause);
    }
    let mut buffer = square_buffer();
    buffer[..4].copy_from_slice(&f32::NAN.to_le_bytes());
    folder.refuses("a.glb", glb(&square(&[]), &buffer), "not a finite number");
}

#[test]
fn a_file_cut_anywhere_says_so() {
    let folder = Folder::new();
    for whole in [glb(&square(&[]), &square_buffer()), square(&[]).to_string().into_bytes()] {
        (4..whole.len()).for_each(|length| folder.refuses("a.glb", &whole[..length], "cut off"));
    }
}

#[test]
fn a_small_file_cannot_unfold_into_a_huge_scene() {
    let folder = Folder::new();
    let doubling = (1..60).map(|next| json!({"children": [next, next]})).chain([json!({"mesh": 0})]);
    folder.refuses("a.glb", glb(&square(&[("/nodes", doubling.collect())]), &square_buffer()), "two parents");

    let copies = square(&[
        ("/nodes", vec![json!({"mesh": 0}); 2000].into()),
        ("/scenes", json!([])),
        ("/meshes/0/primitives", vec![json!({"attributes": {"POSITION": 0}, "indices": 3}); 2000].into()),
    ]);
    folder.refuses("a.glb", glb(&copies, &square_buffer()), "more triangles than the limit");
}

#[test]
fn a_deep_hierarchy_needs_no_deep_stack() {
    let chain = (1..50_000).map(|next| json!({"children": [next]})).chain([json!({"mesh": 0})]);
    assert_eq!(load_square(&[("/nodes", chain.collect())]).triangle_count, 2);
}
