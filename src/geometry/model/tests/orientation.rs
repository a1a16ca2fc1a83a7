//! Guessing which way is up and which is forwards.

use std::f32::consts::FRAC_PI_2;
use std::fmt::Write;

use super::super::Role;
use super::*;
use crate::geometry::math::{Mat3, rotation, transform_point};
use crate::geometry::mesh::Mesh;
use crate::geometry::shapes::{cuboid, cylinder};

/// Meshes that stand on y = 0 and face +Z, each with the lines of an OBJ that go before it.
pub type Pieces = Vec<(String, Mesh)>;

pub fn block(lines: &str, half_size: Vec3, center: Vec3) -> (String, Mesh) {
    (lines.to_owned(), cuboid(half_size).moved(center))
}

/// The same at both ends.
pub fn wagon(wheel_lines: &str) -> Pieces {
    let wheel = cylinder(0.35, 0.2, 16).transformed(&rotation(Vec3::z(), FRAC_PI_2));
    let hubs = [[-0.9, -1.3], [-0.9, 1.3], [0.9, -1.3], [0.9, 1.3]].map(|[x, z]| vec3(x, 0.35, z));
    let wheels = hubs.map(|hub| (wheel_lines.to_owned(), wheel.clone().moved(hub)));
    [block("", vec3(0.75, 0.5, 2.0), vec3(0.0, 0.8, 0.0))].into_iter().chain(wheels).collect()
}

/// As a file with these axes has them, and away from its origin.
pub fn saved(pieces: &Pieces, up: Axis, front: Axis, offset: Vec3, mtl: &str) -> Model {
    let turn = Mat3::from_columns(&[up.vector().cross(&front.vector()), up.vector(), front.vector()]);
    let mut obj = "mtllib a.mtl\n".to_owned();
    for (lines, mesh) in pieces {
        writeln!(obj, "{lines}").unwrap();
        for corners in mesh.corners() {
            for point in corners.map(|corner| turn * (corner + offset)) {
                writeln!(obj, "v {} {} {}", point.x, point.y, point.z).unwrap();
            }
            obj += "f -3 -2 -1\n";
        }
    }
    let folder = Folder::new();
    folder.write("a.mtl", format!("{mtl}\n"));
    folder.load("a.obj", obj)
}

pub fn all_turns() -> impl Iterator<Item = (Axis, Axis)> {
    Axis::ALL.into_iter().flat_map(|up| up.others().into_iter().flat_map(move |side| [(up, side), (up, -side)]))
}

pub fn guess(model: &Model) -> (Axis, Axis) {
    (model.up, model.front(model.up, Front::Guessed))
}

#[track_caller]
fn assert_found_however_turned(pieces: &Pieces, mtl: &str) {
    for (up, front) in all_turns() {
        assert_eq!(guess(&saved(pieces, up, front, vec3(7.0, 5.0, 9.0), mtl)), (up, front));
    }
}

#[test]
fn wheels_tell_up_and_names_lamps_or_a_windscreen_the_front() {
    let with = |lines: &str, z: f32| [wagon(""), vec![block(lines, vec3(0.5, 0.05, 0.02), vec3(0.0, 0.9, z))]].concat();
    assert_found_however_turned(&with("o Bumper_Front", 2.0), "");
    assert_found_however_turned(&with("g exhaust.001", -2.0), "");
    assert_found_however_turned(&with("usemtl HeadLights", 2.0), "");
    assert_found_however_turned(&with("usemtl a", -2.0), "newmtl a\nKe 1 0 0");
    assert_found_however_turned(&with("usemtl a", -2.0), "newmtl a\nKd 1 0 0");

    let mut van = wagon("");
    van[0]
        .1
        .vertices
        .iter_mut()
        .filter(|it| it.position.y > 1.0 && it.position.z > 0.0)
        .for_each(|it| it.position.z = 0.8);
    assert_found_however_turned(&van, "");
}

#[test]
fn a_body_without_wheels_has_its_cabin_on_top_and_its_bonnet_in_front() {
    let cabin =
        cuboid(vec3(0.8, 0.3, 1.1)).with(|it| it.position.z -= f32::from(it.position.y > 0.0 && it.position.z > 0.0));
    let body = block("", vec3(0.9, 0.35, 2.0), vec3(0.0, 0.35, 0.0));
    assert_found_however_turned(&vec![body, (String::new(), cabin.moved(vec3(0.0, 1.0, -0.5)))], "");
}

#[test]
fn named_feet_tell_up() {
    let figure = vec![
        block("o chest", vec3(0.3, 0.8, 0.2), vec3(0.0, 1.0, 0.0)),
        block("o LeftFoot", vec3(0.1, 0.1, 0.2), vec3(0.2, 0.1, 0.05)),
        block("o RightFoot", vec3(0.1, 0.1, 0.2), vec3(-0.2, 0.1, 0.05)),
        block("o nose", Vec3::repeat(0.05), vec3(0.0, 1.6, 0.25)),
    ];
    assert_found_however_turned(&figure, "");
}

#[test]
fn a_floor_at_zero_or_a_lone_flat_base_tells_that_z_is_up() {
    let up = |pieces: &Pieces, up: Axis, offset| saved(pieces, up, up.usual_front(), offset, "").up;
    let crate_ = vec![block("", vec3(1.0, 0.5, 2.0), vec3(0.0, 0.5, 0.0))];
    let cone =
        cylinder(1.0, 2.0, 16).with(|it| it.position = if it.position.y > 0.0 { Vec3::y() } else { it.position });
    for axis in [Axis::Y, Axis::Z] {
        assert_eq!(up(&crate_, axis, Vec3::zeros()), axis);
        assert_eq!(up(&vec![(String::new(), cone.clone())], axis, Vec3::repeat(5.0)), axis);
    }
    let plaque = vec![block("", vec3(1.0, 1.0, 0.05), vec3(0.0, 0.0, 0.05))];
    assert_eq!(up(&plaque, Axis::Y, Vec3::zeros()), Axis::Y);
}

#[test]
fn round_feet_and_rotors_are_no_wheels() {
    for (height, places) in [
        (0.0, [[-1.0, -0.4], [1.0, -0.4]].to_vec()),
        (0.5, [[-1.0, -0.4], [1.0, -0.4], [-1.0, 0.4], [1.0, 0.4]].to_vec()),
    ] {
        let discs = places.iter().map(|&[x, z]| (String::new(), cylinder(0.1, 0.02, 16).moved(vec3(x, height, z))));
        let pieces = discs.chain([block("", vec3(1.0, 0.4, 0.45), vec3(0.0, 0.5, 0.0))]).collect();
        assert_eq!(saved(&pieces, Axis::Y, Axis::Z, Vec3::repeat(5.0), "").up, Axis::Y);
    }
}

#[test]
fn a_wide_model_faces_the_hall_unless_its_long_side_is_asked_for() {
    let sign = saved(&vec![block("", vec3(2.0, 1.0, 0.1), Vec3::y())], Axis::Y, Axis::Z, Vec3::zeros(), "");
    let facing = |front| sign.standing(Axis::Y, front, ROOM_M).transform_vector(&Vec3::z()).normalize();
    assert_eq!(facing(Front::Guessed), Vec3::z());
    assert_eq!(facing(Front::Given(Axis::Y)), Vec3::z());
    assert_eq!(facing(Front::Given(Axis::MinusZ)), -Vec3::z());
    assert_eq!(facing(Front::LongSide), -Vec3::z());
}

#[test]
fn an_open_surface_shows_its_outside() {
    let model = Folder::new().load("a.obj", format!("{THREE_POINTS}f 1 3 2\n"));
    assert_eq!(guess(&model), (Axis::Y, Axis::MinusZ));
}

#[test]
fn brake_lights_end_up_at_the_tail() {
    for (end, front) in [-2.0, 2.0].into_iter().flat_map(|end| [(end, Front::Guessed), (end, Front::LongSide)]) {
        let lamp = format!("usemtl brake light\nv 0 0 {end}\nv 1 0 {end}\nv 0 1 {end}\nf 4 5 6\n");
        let model = Folder::new().load("a.obj", format!("v 0 0 -2\nv 0 0 2\nv 1 1 0\nf 1 2 3\n{lamp}"));
        assert_eq!(model.parts[1].role, Role::BrakeLight);
        let lamp = transform_point(&model.standing(Axis::Y, front, ROOM_M), vec3(0.0, 0.0, end));
        assert!((lamp.x + ROOM_M.x / 2.0).abs() < 1e-5);
    }
}
