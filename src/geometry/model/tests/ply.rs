//! PLY, as text and in both byte orders.

use super::*;
use crate::geometry::math::{vec2, vec4};

const HEADER: &str = "ply\nformat ascii 1.0\ncomment by é\nelement vertex 4\n\
                      property float x\nproperty float y\nproperty double z\n\
                      property uchar red\nproperty uchar green\nproperty uchar blue\n\
                      element face 1\nproperty list uchar int vertex_indices\nend_header\n";
/// A dart: its third corner is concave.
const CORNERS: [[f32; 2]; 4] = [[4.0, 0.0], [0.0, 4.0], [0.5, 0.5], [0.0, -4.0]];

pub fn text() -> String {
    format!("{HEADER}{}4 1 2 3 0\n", CORNERS.map(|[x, y]| format!("{x} {y} 0 255 0 0\n")).concat())
}

pub fn binary(is_big_endian: bool) -> Vec<u8> {
    let format = if is_big_endian { "binary_big_endian" } else { "binary_little_endian" };
    let word = |bits: u32| if is_big_endian { bits.to_be_bytes() } else { bits.to_le_bytes() };
    let mut bytes = HEADER.replace("ascii", format).into_bytes();
    for [x, y] in CORNERS {
        bytes.extend([&word(x.to_bits())[..], &word(y.to_bits()), &[0; 8], &[255, 0, 0]].concat());
    }
    bytes.push(4);
    bytes.extend([1, 2, 3, 0].map(word).concat());
    bytes
}

fn triangle(vertex_properties: &str, vertex: &str, face_properties: &str, face: &str) -> String {
    format!(
        "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n\
         {vertex_properties}element face 1\nproperty list uchar uint vertex_index\n{face_properties}end_header\n\
         0 0 0 {vertex}\n1 0 0 {vertex}\n0 1 0 {vertex}\n3 0 1 2 {face}\n"
    )
}

#[test]
fn every_way_of_saving_gives_the_same_model() {
    let folder = Folder::new();
    let clean = folder.load("a.ply", text());
    assert_eq!((clean.triangle_count, clean.size, area(&clean)), (2, vec3(4.0, 8.0, 0.0), 14.0));
    assert_eq!(clean.parts[0].mesh.vertices[0].color, vec4(1.0, 0.0, 0.0, 1.0));
    let others = "element none 999999999999\nelement tag 1\nproperty list uchar float a\nelement vertex";
    for (number, bytes) in [
        binary(false),
        binary(true),
        latin1(&text().replace('\n', "\r\n")),
        format!("\u{FEFF}{}", text().replace('\n', " \n\n")).into(),
        text().replace('\n', "\r").replace("0.5", ".5").into(),
        text().replace("comment by", "Made by").replace("0.5", "0,5").into(),
        text().replace("uchar red", "float red").into(),
        text().replace("element vertex", others).replace("end_header\n", "end_header\n2 7 7\n").into(),
        text().replace("end_header", "element edge 5\nproperty int a\nend_header").into(),
    ]
    .into_iter()
    .enumerate()
    {
        assert_eq!(folder.load("b.PLY", bytes), clean, "way {number}");
    }
}

#[test]
fn normals_face_colors_and_strips_are_read() {
    let folder = Folder::new();
    let first = |text: String| folder.load("a.ply", text).parts[0].mesh.vertices[0];
    let normals = "property float nx\nproperty float ny\nproperty float nz\n";
    assert_eq!(first(triangle(normals, "0 2 0", "", "")).normal, Vec3::y());
    assert_eq!(first(triangle(normals, "nan nan nan", "", "")).normal, Vec3::z());
    let colors = "property float red\nproperty float green\nproperty float blue\n";
    assert_eq!(first(triangle("", "", colors, "0 1 0")).color, vec4(0.0, 1.0, 0.0, 1.0));

    let strips = text().replace("element face", "element tristrips").replace("4 1 2 3 0", "8 1 2 0 3 -1 0 1 2");
    let model = folder.load("a.ply", strips);
    assert_eq!((model.triangle_count, area(&model)), (3, 20.0));
    assert!(model.parts[0].mesh.vertices.iter().all(|vertex| vertex.normal == Vec3::z()));
}

#[test]
fn a_texture_lies_on_the_vertices_or_on_the_corners() {
    let folder = Folder::new();
    folder.write("a scan.png", png([1, 2, 3, 255]));
    for text in [
        triangle("property float s\nproperty float t\n", "0.25 1", "", ""),
        triangle("", "", "property list uchar float texcoord\n", "6 0.25 1 0 0 0 0"),
    ] {
        let model =
            folder.load("a.ply", text.replace("element vertex", "comment TextureFile A Scan.png\nelement vertex"));
        assert_eq!((first_texel(&model), model.parts[0].mesh.vertices[0].uv), (Some([1, 2, 3, 255]), vec2(0.25, 1.0)));
    }
}

#[test]
fn faults_are_named() {
    let folder = Folder::new();
    for (old, new, cause) in [
        ("4 1 2 3 0", "3 1 2 4", "face 0: index 4 is out of range"),
        ("4 1 2 3 0", "-3 1 2 3", "`-3` is no length"),
        ("4 0 0 255", "nan 0 0 255", "not a finite number"),
        ("face 1", "face 0", "cloud of points"),
        ("face 1", "face 6000001", "more triangles than the limit"),
        ("vertex 4", "vertex 18000001", "more vertices than the limit"),
        ("float x", "float w", "no `x`, `y` and `z`"),
        ("float x", "quaternion x", "corrupt or no PLY"),
    ] {
        folder.refuses("a.ply", text().replace(old, new), cause);
    }
    for whole in [text().trim_end().into(), binary(false)] {
        (1..whole.len()).for_each(|length| folder.refuses("a.ply", &whole[..length], "cut off"));
    }
}
