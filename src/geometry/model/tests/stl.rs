//! STL, as text and binary.

use super::*;
use crate::geometry::math::vec4;

const TETRAHEDRON: [[[f32; 3]; 3]; 4] = {
    let [o, x, y, z] = [[0.0; 3], [1.5, 0.0, 0.0], [0.0, 2.0, 0.0], [0.0, 0.0, 3.0]];
    [[o, y, x], [o, x, z], [o, z, y], [x, y, z]]
};

pub fn text() -> String {
    let facet = |corners: [[f32; 3]; 3]| {
        let vertices = corners.map(|[x, y, z]| format!("  vertex {x} {y} {z}\n")).concat();
        format!("facet normal 0 0 0\n outer loop\n{vertices} endloop\nendfacet\n")
    };
    format!("solid é\n{}endsolid é\n", TETRAHEDRON.map(facet).concat())
}

pub fn binary(header: &str, spare: [u16; 4]) -> Vec<u8> {
    let mut bytes = format!("{header:80}\x04\0\0\0").into_bytes();
    for (corners, spare) in TETRAHEDRON.iter().zip(spare) {
        bytes.extend([f32::NAN; 3].iter().chain(corners.as_flattened()).flat_map(|number| number.to_le_bytes()));
        bytes.extend(spare.to_le_bytes());
    }
    bytes
}

#[test]
fn every_way_of_saving_gives_the_same_model() {
    let folder = Folder::new();
    let clean = folder.load("a.stl", text());
    assert_eq!((clean.triangle_count, clean.size, clean.up), (4, vec3(1.5, 2.0, 3.0), Axis::Z));
    assert!(normals_match_winding(&clean));
    let mut uncounted = binary("", [0; 4]);
    uncounted[80] = 0;
    for (number, bytes) in [
        binary("", [0; 4]),
        binary("solid, says this header", [0xFFFF; 4]),
        [binary("", [0; 4]), vec![0; 70]].concat(),
        uncounted,
        latin1(&text().replace('\n', "\r\n")),
        format!("\u{FEFF}{}", text()).encode_utf16().flat_map(u16::to_le_bytes).collect(),
        format!("\u{FEFF}\n {}\0\0", text().to_uppercase().replace('\n', "\r")).into(),
        text().replace("1.5", "1,5e+000").replace("0 0 0\n outer", "nan nan nan\n outer").into(),
        text().replace("endsolid é\n", "end solid").into(),
        text().replacen("endfacet\n", "endfacet\nendsolid\nsolid\n", 1).into(),
    ]
    .into_iter()
    .enumerate()
    {
        assert_eq!(folder.load("b.STL", bytes), clean, "way {number}");
    }
}

#[test]
fn facets_have_the_colors_of_viscam_and_of_magics() {
    for (header, spare) in [("", [0xFC00, 0, 0, 0]), ("COLOR=", [0x001F, 0x8000, 0x8000, 0x8000])] {
        let mesh = Folder::new().load("a.stl", binary(header, spare)).parts.remove(0).mesh;
        let colors = [0, 1].map(|facet| mesh.vertices[mesh.triangles[facet][0] as usize].color);
        assert_eq!(colors, [vec4(1.0, 0.0, 0.0, 1.0), vec4(1.0, 1.0, 1.0, 1.0)]);
    }
}

#[test]
fn faults_are_named() {
    let folder = Folder::new();
    let whole = binary("solid", [0; 4]);
    (1..whole.len())
        .filter(|&length| length != 84)
        .for_each(|length| folder.refuses("a.stl", &whole[..length], "cut off"));
    (1..text().rfind("solid").unwrap())
        .for_each(|length| folder.refuses("a.stl", &text().as_bytes()[..length], "cut off"));
    folder.refuses("a.stl", text().replace("1.5", "x"), "line 6: `x` is not a finite number");
    folder.refuses("a.stl", "solid\nendsolid\n", "no triangles");
}
