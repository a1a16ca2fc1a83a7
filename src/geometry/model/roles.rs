//! Guesses which materials of a car are its paint and its brake lights.

use super::Part;
use super::material::Map;
use super::names::Name;
use super::orientation::{Axis, Clues};
use crate::geometry::math::{Vec3, Vec4, area_vector};

/// Tyres and trim are darker than this, in their brightest channel.
const DARKEST_PAINT: f32 = 0.06;
/// What glows more than this all over is a lamp.
const BRIGHTEST_PAINT_GLOW: f32 = 0.2;
/// With fewer materials than body, tyres and glass, paint would hide most of the colours that the author chose.
const FEWEST_MATERIALS_OF_A_CAR: usize = 3;
/// Of what is seen from the six sides. A car's windows, its tyres and its lamps each cover less.
const SMALLEST_PAINT_SHARE: f32 = 0.2;
const LARGEST_LAMP_SHARE: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Paint,
    BrakeLight,
    Other,
}

/// Names decide where there are telling ones; otherwise colour and area do.
pub fn guess(parts: &mut [Part], clues: &Clues, up: Axis) {
    let names: Vec<Name> = parts.iter().map(|part| Name::new(&part.material.name)).collect();
    guess_brake_lights(parts, &names);
    guess_paint(parts, &names, clues, up);
}

fn guess_brake_lights(parts: &mut [Part], names: &[Name]) {
    let areas: Vec<f64> = parts.iter().map(|part| part.mesh.corners().map(|t| area_vector(t).norm()).sum()).collect();
    let largest_lamp = LARGEST_LAMP_SHARE * areas.iter().sum::<f64>();
    let looks_red = |part: &Part| is_red(part.material.base_color) || is_red(mean_glow(part));
    let _ = assign(parts, Role::BrakeLight, |index, part| names[index].says_brake_light(looks_red(part)))
        || assign(parts, Role::BrakeLight, |index, part| areas[index] < largest_lamp && is_red(mean_glow(part)));
}

fn guess_paint(parts: &mut [Part], names: &[Name], clues: &Clues, up: Axis) {
    let mut wheel_vertices = vec![0; parts.len()];
    for wheel in clues.wheels(up) {
        wheel_vertices[wheel.part] += wheel.vertex_count;
    }
    let may_be_paint = |index: usize, part: &Part| {
        let is_tyre = 2 * wheel_vertices[index] > part.mesh.vertices.len();
        let is_lamp =
            part.role != Role::Other || part.material.is_unlit || mean_glow(part).max() > BRIGHTEST_PAINT_GLOW;
        !(is_tyre || is_lamp || part.material.is_see_through() || names[index].rules_out_paint())
    };
    // A texture or vertex colours often cover the wheels and windows too.
    let is_plain = |index: usize, part: &Part| may_be_paint(index, part) && has_one_color(part);
    // On anything but a car, a texture that is called paint is the picture itself.
    let is_vehicle = clues.vehicle_length(parts, up).is_some();
    let is_named = assign(parts, Role::Paint, |index, part| {
        names[index].says_paint() && may_be_paint(index, part) && (is_vehicle || has_one_color(part))
    }) || assign(parts, Role::Paint, |index, part| names[index].says_body() && is_plain(index, part));

    let is_uncolored = parts.iter().all(|part| has_one_color(part) && part.material.base_color == Vec3::repeat(1.0));
    if !is_named && (is_uncolored || parts.len() >= FEWEST_MATERIALS_OF_A_CAR) {
        let shares = clues.shares_seen(parts);
        let most_seen = (0..parts.len())
            .filter(|&index| shares[index] >= SMALLEST_PAINT_SHARE)
            .filter(|&index| parts[index].material.base_color.max() > DARKEST_PAINT && is_plain(index, &parts[index]))
            .max_by(|&a, &b| shares[a].total_cmp(&shares[b]));
        assign(parts, Role::Paint, |index, _| Some(index) == most_seen);
    }
}

/// Whether any part got the role.
fn assign(parts: &mut [Part], role: Role, fits: impl Fn(usize, &Part) -> bool) -> bool {
    for (index, part) in parts.iter_mut().enumerate() {
        if fits(index, part) {
            part.role = role;
        }
    }
    parts.iter().any(|part| part.role == role)
}

pub fn is_red(color: Vec3) -> bool {
    color.x > 0.1 && color.y.max(color.z) < 0.2 * color.x
}

/// Over some of its triangles.
fn mean_glow(Part { mesh, material, .. }: &Part) -> Vec3 {
    const SAMPLES: usize = 256;
    let sampled = mesh.triangles.iter().step_by(mesh.triangles.len().div_ceil(SAMPLES));
    let count = sampled.len() as f32;
    let glows = sampled.map(|triangle| material.emission_at(triangle.map(|index| &mesh.vertices[index as usize])));
    glows.sum::<Vec3>() / count
}

fn has_one_color(part: &Part) -> bool {
    !part.material.maps.contains_key(&Map::Color)
        && part.mesh.vertices.iter().all(|vertex| vertex.color == Vec4::repeat(1.0))
}
