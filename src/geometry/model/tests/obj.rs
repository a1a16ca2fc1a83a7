//! OBJ and MTL, clean and as people save them.

use std::f32::consts::TAU;
use std::fmt::Write;

use super::super::{Opacity, Wrap, limits};
use super::*;
use crate::geometry::math::{vec2, vec4};

#[test]
fn files_as_people_save_them_load_as_clean_ones_do() {
    let obj = format!("mtllib é b.mtl\n# Modèle C:\\\nusemtl Rouge foncé\n{CUBE}v 0.5 0.5 0.5\n");
    let mtl = "newmtl Rouge foncé\nKd 0.5 0.25 0\n";
    let clean = Folder::new();
    clean.write("é b.mtl", mtl);
    let clean = clean.load("a.obj", &obj);
    assert_eq!((clean.triangle_count, clean.size, clean.warnings.len()), (12, Vec3::repeat(2.0), 0));
    assert_eq!(clean.parts[0].material.name, "Rouge foncé");
    assert_eq!(clean.parts[0].material.base_color, vec3(0.5, 0.25, 0.0));

    let ways: [fn(&str) -> Vec<u8>; 11] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{FEFF}{text}").into(),
        latin1,
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| text.trim_end().into(),
        |text| text.replace('\n', " \t\n\n  ").replace(" 0", "\t0").into(),
        |text| text.replace("0.", "0,").into(),
        |text| text.replace(" 0 ", " \\\r\n0 ").into(),
        |text| text.replace("0\n", "0 # 1 2 3\n").into(),
    ];
    for (number, save) in ways.iter().enumerate() {
        let folder = Folder::new();
        folder.write("É B.MTL", save(mtl));
        let mut model = folder.load("A.OBJ", save(&obj));
        let name = &mut model.parts[0].material.name;
        *name = name.replace('\u{FFFD}', "é");
        assert_eq!(model, clean, "way {number}");
    }

    let mixed = Folder::new();
    mixed.write("é b.mtl", latin1(mtl));
    assert_eq!(mixed.load("a.obj", &obj), clean);
}

#[test]
fn what_a_download_brings_instead_of_a_model_is_named() {
    let folder = Folder::new();
    folder.refuses("a.obj", "\n<!DOCTYPE html><html>", "it is a web page");
    folder.refuses("a.glb", "PK\x03\x04", "it is an archive: unpack it");
    folder.refuses("a.zip", "PK\x03\x04", "unpack it");
    folder.refuses("a.blend", "BLENDER", "convert it to GLB with Blender");
}

#[test]
fn faults_are_named_with_their_line() {
    let folder = Folder::new();
    for (ending, cause) in [
        ("f 1 2 4\n", "line 4: index 4 is out of range: the file has 3 positions"),
        ("f 0 1 2\n", "line 4: index 0 is out of range"),
        ("f -4 1 2\n", "index -4 is out of range"),
        ("f 1 2 4294967297\n", "out of range"),
        ("f 1/7 2/7 3/7\n", "0 texture coordinates"),
        ("f 1//2 2//2 3//2\n", "0 normals"),
        ("f 1 2 x\n", "`x` is not a vertex index"),
        ("v 1 nan 2\nf 1 2 3\n", "line 4: `nan` is not a finite number"),
        ("v 1 1e39 2\nf 1 2 3\n", "not a finite number"),
        ("v 1 1e30 2\nf 1 2 4\n", "within the limit"),
        ("f 1 2 3\nv 1 2", "cut off in line 5"),
        ("f 1 2 3\nf 1 2", "cut off"),
        ("vn 0 0 1\nf 1//1 2//1 3/", "cut off"),
        ("f 1 2 3\n\0\0\0", "corrupt"),
        ("l 1 2 3\np 1\n", "no triangles"),
        ("f 1 2 2\n", "no triangles with any area"),
    ] {
        folder.refuses("a.obj", format!("{THREE_POINTS}{ending}"), cause);
    }
    folder.refuses("a.obj", "", "empty");
    folder.refuses("a.obj", "version https://git-lfs.github.com/spec/v1\n", "Git LFS");
    folder.refuses("a.fbx", CUBE, ".gltf, .glb, .obj, .stl or .ply");
}

#[test]
fn limits_are_stated() {
    let folder = Folder::new();
    let many = format!("{THREE_POINTS}f 1 2{}\n", " 3".repeat(limits::TRIANGLES + 1));
    folder.refuses("a.obj", many, "more triangles than the limit of 6000000");
    let many: String = (0..=limits::MATERIALS).map(|number| format!("usemtl {number}\nf 1 2 3\n")).collect();
    folder.refuses("a.obj", THREE_POINTS.to_owned() + &many, "more materials");
    folder.refuses("a.obj", star(limits::CONCAVE_CORNERS + 2, 0.5, 0), "corners in one concave face");
}

#[test]
fn odd_but_harmless_files_load() {
    let text = format!("usemtl\nf 1/0/1 2/0/1 3/0/1\nf 1 2\nf 1 1 2\nvn -1.#IND 0 0\n{THREE_POINTS}v 9 9 9 1\nl 1 4\n");
    let model = Folder::new().load("a.obj", text);
    assert_eq!((model.triangle_count, model.size), (2, vec3(1.0, 1.0, 0.0)));
    assert_eq!(model.parts[0].mesh.triangles.len(), 1);
    assert_eq!(model.parts[0].mesh.vertices[0].normal, Vec3::z());
    assert_eq!(model.warnings, ["faces with fewer than three corners are left out"]);
}

/// One face whose radius alternates between 1 and `inner`, across the given axis.
fn star(corners: usize, inner: f32, axis: usize) -> String {
    let mut text = String::new();
    for corner in 0..corners {
        let (sin, cos) = (TAU * corner as f32 / corners as f32).sin_cos();
        let radius = [1.0, inner][corner % 2];
        let [x, y, z] = [3, 4, 5].map(|k| [0.0, radius * cos, radius * sin][(k - axis) % 3]);
        writeln!(text, "v {x} {y} {z}").unwrap();
    }
    text + "f" + &(1..=corners).map(|index| format!(" {index}")).collect::<String>() + "\n"
}

#[test]
fn polygons_keep_their_area_and_their_front() {
    for (corners, inner, axis) in [(6, 0.2, 0), (10, 0.4, 1), (400, 0.5, 2), (50_000, 1.0, 1)] {
        let model = Folder::new().load("a.obj", star(corners, inner, axis));
        let exact = corners as f32 * inner * (TAU / corners as f32).sin() / 2.0;
        assert_eq!(model.triangle_count, corners - 2);
        assert!((area(&model) / exact - 1.0).abs() < 1e-3, "{corners} corners");
        assert!(corners > 400 || model.parts[0].mesh.vertices.iter().all(|vertex| vertex.normal[axis] > 0.999));
    }
    for (face, front) in [("1 2 3 4", 1.0), ("2 3 4 1", 1.0), ("4 3 2 1", -1.0), ("3 2 1 4", -1.0)] {
        let dart = Folder::new().load("a.obj", format!("v 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 3 0\nf {face}\n"));
        assert_eq!(area(&dart), 4.0);
        assert!(dart.parts[0].mesh.vertices.iter().all(|vertex| vertex.normal.z == front));
    }
}

#[test]
fn corners_that_add_no_area_still_count() {
    // A dart with a corner written twice, and a spike of no width out to y = 9.
    let model = Folder::new().load("a.obj", "v 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 3 0\nv 2 9 0\nf 1 2 2 3 4 5 4\n");
    assert_eq!((model.triangle_count, model.size, area(&model)), (5, vec3(4.0, 9.0, 0.0), 4.0));
}

#[test]
fn a_long_outline_keeps_the_hole_that_it_bridges_to() {
    let rings = star(800, 0.5, 2);
    let (vertices, _) = rings.split_once('f').unwrap();
    let (outer, inner) = ((0..=400).map(|k| 2 * (k % 400) + 1), (0..=400).rev().map(|k| 2 * (k % 400) + 2));
    let mut face: Vec<String> = outer.chain(inner).map(|index| index.to_string()).collect();
    for _ in 0..2 {
        let ring = Folder::new().load("a.obj", format!("{vertices}f {}\n", face.join(" ")));
        assert!((area(&ring) - 0.75 * TAU / 2.0).abs() < 1e-3, "{}", area(&ring));
        face.reverse();
    }
}

#[test]
fn a_long_outline_that_crosses_itself_is_fanned() {
    let corners = 1000;
    let point = |k| TAU * k as f32 / corners as f32;
    let eight =
        (0..corners).map(point).map(|t| format!("v {:.5} {:.5} 0\n", t.sin() * (2.0 + t.sin()), (2.0 * t).sin()));
    let face: String = (1..=corners).map(|index| format!(" {index}")).collect();
    let model = Folder::new().load("a.obj", format!("{}f{face}\n", eight.collect::<String>()));
    assert_eq!(model.triangle_count, corners - 2);
    let first = model.parts[0].mesh.vertices[0].position;
    assert!(model.parts[0].mesh.corners().all(|corners| corners[0] == first));
}

#[test]
fn normals_crease_above_forty_degrees_at_any_scale() {
    for (degrees, scale, normal_count) in [(39.0_f32, 1.0, 3), (41.0, 1.0, 2), (39.0, 1e-7, 3), (41.0, 1e9, 2)] {
        let (sin, cos) = degrees.to_radians().sin_cos();
        // The two sides have their own vertices and materials, as along a seam.
        let points =
            [(0.0, 0.0, 0.0), (0.0, 1.0, 0.0), (-1.0, 0.0, 0.0), (-0.0, 0.0, 0.0), (cos, 0.0, sin), (0.0, 1.0, 0.0)];
        let text = points.map(|(x, y, z)| format!("v {} {} {}\n", x * scale, y * scale, z * scale)).concat();
        let model = Folder::new().load("a.obj", text + "f 1 2 3\nusemtl other\nf 4 5 6\n");
        let vertices = model.parts.iter().flat_map(|part| &part.mesh.vertices);
        let mut tilts: Vec<f32> = vertices.map(|v| (v.normal.z.min(1.0).acos().to_degrees() * 2.0).round()).collect();
        tilts.sort_by(f32::total_cmp);
        tilts.dedup();
        assert_eq!(tilts.len(), normal_count, "{degrees} degrees: {tilts:?}");
    }
    let cube = Folder::new().load("a.obj", CUBE);
    assert_eq!(cube.parts[0].mesh.vertices.len(), 24);
    assert!(cube.parts[0].mesh.vertices.iter().all(|v| v.normal.dot(&v.position.add_scalar(-1.0)) == 1.0));
}

#[test]
fn vertex_colors_are_srgb() {
    for (full, half) in [("1", "0.50196"), ("255", "128")] {
        let model = Folder::new().load("a.obj", format!("v 0 0 0\nv 1 0 0 {full} {half} 0\nv 0 1 0\nf 1 2 3\n"));
        let colors: Vec<_> = model.parts[0].mesh.vertices.iter().map(|vertex| vertex.color).collect();
        assert!((colors[1] - vec4(1.0, 0.2159, 0.0, 1.0)).norm() < 1e-3);
        assert_eq!([colors[0], colors[2]], [vec4(1.0, 1.0, 1.0, 1.0); 2]);
    }
}

#[test]
fn materials_are_translated() {
    let folder = Folder::new();
    folder.write("my map.png", png([1, 2, 3, 255]));
    folder.write("a.mtl", "newmtl A\nKd 0 0 0\nmap_Kd -o 0.5 0.25 -clamp on -s 2 3 1 my map.png -bm 1\n");
    folder.write("b.mtl", "newmtl b\nKd 0.5\nTr 0.75\nKe 2 0 0\nNs 30\nPm 1\nnewmtl unused\nmap_Kd absent.png\n");
    let faces = "vt 1 1\nusemtl a\nf 1/1 2/1 3/1\nusemtl b\nf 1 2 3\nusemtl c\nf 1 2 3\n";
    let model = folder.load("a.obj", format!("mtllib a.mtl b.mtl\n{THREE_POINTS}{faces}"));
    assert_eq!(model.warnings, ["the material `c` is not defined in any MTL file"]);

    let [a, b] = [0, 1].map(|index| &model.parts[index].material);
    assert_eq!((first_texel(&model), a.base_color), (Some([1, 2, 3, 255]), Vec3::repeat(1.0)));
    assert_eq!(a.maps[&Map::Color].sampler.wrap, [Wrap::ClampToEdge; 2]);
    assert_eq!(
        (a.maps[&Map::Color].image_from_uv * model.parts[0].mesh.vertices[0].uv.push(1.0)).xy(),
        vec2(2.5, 1.0 - 3.25)
    );
    assert_eq!((b.base_color, b.alpha, b.opacity), (Vec3::repeat(0.5), 0.25, Opacity::Blended));
    assert_eq!((b.emission, b.roughness, b.metallic), (vec3(2.0, 0.0, 0.0), 0.5, 1.0));
}

#[test]
fn a_missing_library_is_one_warning() {
    let folder = Folder::new();
    let obj = format!("mtllib old.mtl\nusemtl a\n{CUBE}");
    let warnings = folder.load("new.obj", &obj).warnings;
    assert!(matches!(&warnings[..], [warning] if warning.contains("`old.mtl` was not found")), "{warnings:?}");
    folder.write("new.mtl", "newmtl a\nKd 0 1 0\n");
    assert_eq!(folder.load("new.obj", &obj).parts[0].material.base_color, Vec3::y());
}
