//! Standing a model on the floor, and guessing its paint and its brake lights.

use super::super::Role;
use super::super::Role::{BrakeLight, Other, Paint};
use super::orientation::{block, saved, wagon};
use super::*;
use crate::geometry::bounds::Aabb;
use crate::geometry::math::transform_point;

/// A triangle of the given size for each material: its name, and its lines in the MTL.
fn roles(materials: &[(&str, f32, &str)]) -> Vec<Role> {
    let folder = Folder::new();
    let (mut obj, mut mtl) = ("mtllib a.mtl\n".to_owned(), String::new());
    let mut left = 0.0;
    for (name, size, lines) in materials {
        obj += &format!("usemtl {name}\nv {left} 0 0\nv {} 0 0\nv {left} {size} 0\nf -3 -2 -1\n", left + size);
        left += size;
        mtl += &format!("newmtl {name}\n{lines}\n");
    }
    folder.write("a.png", png([9; 4]));
    folder.write("a.mtl", mtl);
    folder.load("a.obj", obj).parts.iter().map(|part| part.role).collect()
}

#[test]
fn names_tell_paint_and_brake_lights() {
    let names = ["CarPaint.001", "TailLight", "brake_disc", "headlight", "detail_light", "rim_paint", "Body"];
    assert_eq!(roles(&names.map(|name| (name, 1.0, "Kd 0.5"))), [Paint, BrakeLight, Other, Other, Other, Other, Other]);
    let materials = [("Body", 1.0, ""), ("underbody", 2.0, ""), ("lamp", 1.0, "Kd 1 0 0")];
    assert_eq!(roles(&materials), [Paint, Other, BrakeLight]);
}

#[test]
fn without_names_color_and_area_tell() {
    let materials = [("a", 9.0, "Kd 0.02"), ("b", 8.0, "d 0.5"), ("c", 7.0, "Kd 0 0 1"), ("d", 1.0, "Ke 1 0 0")];
    assert_eq!(roles(&materials), [Other, Other, Paint, BrakeLight]);
    assert_eq!(roles(&[("a", 1.0, "")]), [Paint]);
}

#[test]
fn lamps_glass_and_tyres_are_never_paint() {
    for (name, lines) in [
        ("body_lights", ""),
        ("Headlamp paint", ""),
        ("BodyGlass", ""),
        ("Windshield", ""),
        ("Reifen", ""),
        ("body", "Ke 1 1 1"),
        ("body", "d 0.5"),
    ] {
        assert_eq!(roles(&[(name, 9.0, lines), ("b", 1.0, "Kd 0"), ("c", 1.0, "Kd 0")]), [Other; 3], "{name}");
    }
    assert_eq!(roles(&[("LightBlue paint", 1.0, "")]), [Paint]);

    // A black car, on which only nameless wheels and a nameless window are bright.
    let window = block("usemtl b", vec3(0.6, 0.01, 0.8), vec3(0.0, 1.3, 0.0));
    let mut car = [wagon("usemtl a"), vec![window]].concat();
    car[0].0 = "usemtl c".into();
    let painted = |body: &str| {
        let model = saved(&car, Axis::Y, Axis::Z, Vec3::zeros(), &format!("newmtl a\nnewmtl b\nnewmtl c\n{body}"));
        model.parts.iter().map(|part| part.role).collect::<Vec<_>>()
    };
    assert_eq!(painted("Kd 0.01"), [Other; 3]);
    assert_eq!(painted("Kd 0 0 1"), [Paint, Other, Other]);
}

#[test]
fn paint_does_not_hide_a_models_only_colors() {
    assert_eq!(roles(&[("body", 1.0, "map_Kd a.png")]), [Other]);
    assert_eq!(roles(&[("a", 1.0, "Kd 0 0 1")]), [Other]);
}

#[test]
fn material_names_can_be_listed() {
    let faces = ["a, b", "A B", "a b 2", ""].map(|name| format!("usemtl {name}\nf 1 2 3\n")).concat();
    let model = Folder::new().load("a.obj", THREE_POINTS.to_owned() + &faces);
    let names: Vec<_> = model.parts.iter().map(|part| &part.material.name).collect();
    assert_eq!(names, ["a b", "A B 2", "a b 2 2", "default"]);
}

#[test]
fn any_model_stands_centered_on_the_floor_and_fills_the_room() {
    let (x, y, z) = (Vec3::x(), Vec3::y(), Vec3::z());
    let axes = [(Axis::X, x), (Axis::Y, y), (Axis::Z, z)];
    let axes = axes.into_iter().chain([(Axis::MinusX, -x), (Axis::MinusY, -y), (Axis::MinusZ, -z)]);
    for (axis, up) in axes {
        for size in [vec3(2.0, 1.0, 5.0), vec3(1.0, 1.0, 0.0), vec3(0.0, 3e-8, 1e-8), vec3(4e10, 1e9, 2e10)] {
            let points =
                [vec3(1.0, 1.0, 1.0), vec3(2.0, 1.0, 2.0), vec3(1.0, 2.0, 2.0)].map(|p| p.component_mul(&size));
            let text = points.map(|p| format!("v {} {} {}\n", p.x, p.y, p.z)).concat() + "f 1 2 3\n";
            let standing = Folder::new().load("a.obj", text).standing(axis, Front::Guessed, ROOM_M);
            let stood = Aabb::of(points.map(|point| transform_point(&standing, point)));
            assert!(vec3(stood.center().x, stood.min.y, stood.center().z).norm() < 1e-5);
            assert!((stood.size().component_div(&ROOM_M).max() - 1.0).abs() < 1e-5);
            assert!(stood.size().x >= stood.size().z - 1e-5);
            assert!((standing.transform_vector(&up).normalize() - y).norm() < 1e-6);
            assert!(standing.cast::<f64>().determinant() > 0.0);
        }
    }
}
