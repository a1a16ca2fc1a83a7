//! What moves a glTF's vertices besides its nodes: skins, morph targets and instances.

use serde_json::{Value, json};

use super::gltf::{glb, square, square_buffer};
use super::*;

/// The square with more accessors, numbered from 4: each one's type, and its floats.
fn square_with(lists: &[(&str, &[f32])], changes: &[(&str, Value)]) -> (Value, Vec<u8>) {
    let mut document = square(changes);
    let mut buffer = square_buffer();
    for (view, (kind, numbers)) in (2..).zip(lists) {
        let width = if *kind == "MAT4" { 16 } else { kind[3..].parse().unwrap() };
        let accessor = json!({"bufferView": view, "componentType": 5126, "count": numbers.len() / width, "type": kind});
        document["accessors"].as_array_mut().unwrap().push(accessor);
        let view = json!({"buffer": 0, "byteOffset": buffer.len(), "byteLength": 4 * numbers.len()});
        document["bufferViews"].as_array_mut().unwrap().push(view);
        buffer.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
    }
    (document, buffer)
}

/// Its left side is at rest. Its upper right corner follows a joint that has risen by 4, and its lower one half so.
/// A morph target pulls the origin to z = 2.
pub fn posed(changes: &[(&str, Value)]) -> (Value, Vec<u8>) {
    let joints = [0.0, 1.0, 0.0, 0.0].repeat(4);
    let weights = [[1.0, 0.0, 0.0, 0.0], [0.4, 0.4, 0.0, 0.0], [1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0]];
    let inverse_binds = [Vec3::zeros(), -Vec3::x()].map(crate::geometry::math::translation);
    let offsets = [[0.0, 0.0, 2.0], [0.0; 3], [0.0; 3], [0.0; 3]];
    let lists = [
        ("VEC4", &joints[..]),
        ("VEC4", weights.as_flattened()),
        ("MAT4", bytemuck::cast_slice(&inverse_binds)),
        ("VEC3", offsets.as_flattened()),
    ];
    let joint = json!({"translation": [1, 4, 0]});
    let own = [
        ("/nodes", json!([{"mesh": 0, "skin": 0, "scale": [9, 9, 9]}, {"children": [2]}, joint])),
        ("/scenes", json!([{"nodes": [0, 1]}])),
        ("/skins", json!([{"joints": [1, 2], "inverseBindMatrices": 6}])),
        ("/meshes/0/primitives/0/attributes", json!({"POSITION": 0, "JOINTS_0": 4, "WEIGHTS_0": 5})),
        ("/meshes/0/primitives/0/targets", json!([{"POSITION": 7}, {"POSITION": 7}])),
        ("/meshes/0/weights", json!([0, 0])),
    ];
    square_with(&lists, &[&own, changes].concat())
}

/// Two squares: one as it is, and one mirrored, turned a quarter about Z and moved.
pub fn instanced() -> (Value, Vec<u8>) {
    let half = 0.5_f32.sqrt();
    let lists: [(&str, &[f32]); 3] = [
        ("VEC3", &[0.0, 0.0, 0.0, 5.0, 0.0, 1.0]),
        ("VEC4", &[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, half, half]),
        ("VEC3", &[1.0, 1.0, 1.0, -2.0, 1.0, 1.0]),
    ];
    let instancing = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 4, "ROTATION": 5, "SCALE": 6}}});
    square_with(&lists, &[("/nodes/0/extensions", instancing), ("/nodes/0/scale", json!([10, 10, 10]))])
}

fn load_pair((document, buffer): (Value, Vec<u8>)) -> Model {
    Folder::new().load("a.glb", glb(&document, &buffer))
}

fn corners(model: &Model) -> Vec<[f32; 3]> {
    let mut corners: Vec<[f32; 3]> = model.parts[0].mesh.vertices.iter().map(|vertex| vertex.position.into()).collect();
    corners.sort_by(|a, b| a.partial_cmp(b).unwrap());
    corners.dedup();
    corners
}

#[test]
fn a_skin_follows_its_joints_and_not_its_node() {
    let expected = [[0.0, 0.0, 0.0], [0.0, 1.0, 0.0], [1.0, 2.0, 0.0], [1.0, 5.0, 0.0]];
    assert_eq!(corners(&load_pair(posed(&[]))), expected);
    assert_eq!(corners(&load_pair(posed(&[("/scenes/0/nodes", json!([0]))]))), expected, "joints outside the scene");
    let mirrored = load_pair(posed(&[("/nodes/1/scale", json!([-1, 1, 1]))]));
    assert_eq!((mirrored.size, mirrored.parts[0].mesh.vertices[0].normal), (vec3(1.0, 5.0, 0.0), Vec3::z()));
}

#[test]
fn morph_targets_have_their_nodes_weights_or_else_their_meshes() {
    let by_mesh = ("/meshes/0/weights", json!([0.5, 0.25]));
    assert_eq!(corners(&load_pair(posed(std::slice::from_ref(&by_mesh))))[0], [0.0, 0.0, 1.5]);
    assert_eq!(corners(&load_pair(posed(&[by_mesh, ("/nodes/0/weights", json!([0, -1]))])))[0], [0.0, 0.0, -2.0]);
}

#[test]
fn instances_are_placed_within_their_node() {
    let model = load_pair(instanced());
    assert_eq!(model.triangle_count, 4);
    assert!((model.size - vec3(50.0, 30.0, 10.0)).norm() < 1e-4, "{}", model.size);
    assert!(model.parts[0].mesh.vertices.iter().all(|vertex| vertex.normal.z > 0.99));
}

#[test]
fn faults_of_a_pose_are_named() {
    let folder = Folder::new();
    for (pointer, value, cause) in [
        ("/skins/0/joints", json!([1]), "joint index 1 is out of range"),
        ("/skins/0/joints", json!([1, 7]), "node index 7 is out of range"),
        ("/skins/0/joints", json!([1, 2, 1]), "fewer inverse bind matrices"),
        ("/nodes/0/skin", json!(1), "skin index 1 is out of range"),
    ] {
        let (document, buffer) = posed(&[(pointer, value)]);
        folder.refuses("a.glb", glb(&document, &buffer), cause);
    }
    let (mut document, buffer) = instanced();
    document["accessors"][5] = json!({"componentType": 5126, "count": 3_000_001, "type": "VEC4"});
    folder.refuses("a.glb", glb(&document, &buffer), "more triangles than the limit");
}
