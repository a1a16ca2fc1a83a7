//! One skinned, coloured ring: plain, as Google's Draco encoder packs it, and as gltfpack does.

use serde_json::{Value, json};

use super::gltf::glb;
use super::*;

const PLAIN: &[u8] = include_bytes!("../../../../tests/fixtures/ring.glb");
pub const DRACO: &[u8] = include_bytes!("../../../../tests/fixtures/ring-draco.glb");
pub const MESHOPT: &[u8] = include_bytes!("../../../../tests/fixtures/ring-meshopt.glb");

/// A GLB's JSON and its buffer.
pub fn split(glb: &[u8]) -> (Value, Vec<u8>) {
    let end = 20 + u32::from_le_bytes(glb[12..16].try_into().unwrap()) as usize;
    (serde_json::from_slice(&glb[20..end]).unwrap(), glb[end + 8..].to_vec())
}

#[test]
fn packed_files_give_the_plain_files_vertices() {
    let folder = Folder::new();
    let plain = folder.load("a.glb", PLAIN);
    for packed in [DRACO, MESHOPT].map(|bytes| folder.load("a.glb", bytes)) {
        assert_eq!((packed.triangle_count, packed.warnings.len()), (80, 0));
        assert!((area(&packed) / area(&plain) - 1.0).abs() < 1e-3 && normals_match_winding(&packed));
        for vertex in &packed.parts[0].mesh.vertices {
            assert!(plain.parts[0].mesh.vertices.iter().any(|twin| {
                (twin.position - vertex.position).norm() < 5e-3
                    && (twin.normal - vertex.normal).norm() < 0.02
                    && (twin.uv - vertex.uv).norm() < 2e-3
                    && (twin.color - vertex.color).norm() < 0.01
            }));
        }
    }
}

#[test]
fn limits_apply_before_unpacking() {
    let folder = Folder::new();
    let (mut document, buffer) = split(MESHOPT);
    document["bufferViews"][0]["extensions"]["EXT_meshopt_compression"]["count"] = json!(1_000_000_000);
    folder.refuses("a.glb", glb(&document, &buffer), "more bytes of unpacked geometry than the limit");

    // The JSON still says 80 faces. After the stream's header, vertices become 2^22, and faces and symbols 2^23.
    let (document, mut buffer) = split(DRACO);
    let counts = buffer.windows(5).position(|word| word == b"DRACO").unwrap() + 12;
    assert_eq!(buffer[counts + 1], 80);
    let attributes = buffer[counts + 2];
    buffer.splice(counts..counts + 4, [0x80, 0x80, 0x80, 2, 0x80, 0x80, 0x80, 4, attributes, 0x80, 0x80, 0x80, 4]);
    folder.refuses("a.glb", glb(&document, &buffer), "its Draco data is past the limit");
}

#[test]
fn a_damaged_stream_names_its_kind_and_a_cure() {
    for (whole, cause) in [(DRACO, "its Draco data is corrupt"), (MESHOPT, "its meshopt data is corrupt")] {
        let (document, buffer) = split(whole);
        let wiped = glb(&document, &vec![0; buffer.len()]);
        Folder::new().refuses("a.glb", &wiped, cause);
        Folder::new().refuses("a.glb", &wiped, "Download it again");
    }
}
