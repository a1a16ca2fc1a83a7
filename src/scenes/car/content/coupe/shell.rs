//! Meshes the implicit body by casting rays from a spine inside it, and bakes its normals.
//!
//! A point of the right half has two coordinates from 0 to 1: `column` runs from tail to nose, and `elevation` from
//! below the sill to straight up. `shaders/car/body_normal.glsl` recovers both from a position.

use std::f32::consts::{FRAC_PI_2, TAU};

use super::field::Field;
use super::masks::Masks;
use super::{ARCH_HEIGHT_M, ARCH_RADIUS_M, AXLE_M};
use crate::geometry::bounds::Ray;
use crate::geometry::grid::Grid;
use crate::geometry::math::{Vec3, mix, saturate, smoothstep, vec2, vec3};
use crate::geometry::mesh::{Mesh, Vertex};
use crate::geometry::shapes;
use crate::gl::shared_constants;
use crate::platform::jobs;
use crate::scenes::car::content::material::SurfaceKind;

shared_constants! {
    "car/constants.glsl" =>
    SPINE_REAR_X: f32, SPINE_FRONT_X: f32, SPINE_Y: f32, LOWEST_ELEVATION_RAD: f32, ARCH_INNER_Z: f32,
}

const SAMPLES_PER_COLUMN: usize = 320;
/// How much length a radian of bending counts for when rows are spaced. It gathers them on the creases.
const BEND_WEIGHT_M: f32 = 0.28;
/// Elevations by columns.
const NORMAL_MAP_SIZE: [usize; 2] = [512, 1024];

/// The middle half of the columns runs along the spine; a quarter fans out round each end.
fn ray(column: f32, elevation: f32) -> Ray {
    let origin = vec3(mix(SPINE_REAR_X, SPINE_FRONT_X, saturate(2.0 * column - 0.5)), SPINE_Y, 0.0);
    let (sin_fan, cos_fan) = ((column - column.clamp(0.25, 0.75)) * TAU).sin_cos();
    let (sin, cos) = mix(LOWEST_ELEVATION_RAD, FRAC_PI_2, elevation).sin_cos();
    Ray { origin, direction: vec3(sin_fan * cos, sin, (cos_fan * cos).max(0.0)) }
}

/// Points and normals up one column, at the centres of `count` equal steps of elevation.
fn section(field: &Field, column: f32, count: usize) -> Vec<(Vec3, Vec3)> {
    let mut length = 0.0;
    let point = |i: usize| {
        let ray = ray(column, (i as f32 + 0.5) / count as f32);
        length = field.cast_near(&ray, length);
        (ray.at(length), field.normal(ray.at(length)))
    };
    (0..count).map(point).collect()
}

/// The surface's exact normals, which keep reflections flowing however coarse the mesh is.
pub fn normal_map(field: &Field) -> Grid<Vec3> {
    let [width, height] = NORMAL_MAP_SIZE;
    let column = |i: usize| section(field, (i as f32 + 0.5) / height as f32, width).into_iter().map(|point| point.1);
    Grid { width, height, cells: jobs::map_range(height, |y| Vec::from_iter(column(y))).concat() }
}

/// The elevations of one column's vertices, from the sill to the top.
fn row_elevations(field: &Field, column: f32, rows: usize) -> Vec<f32> {
    let points = section(field, column, SAMPLES_PER_COLUMN);
    let mut arc_length = vec![0.0];
    for pair in points.windows(2) {
        let step = (pair[1].0 - pair[0].0).norm() + BEND_WEIGHT_M * (pair[1].1 - pair[0].1).norm();
        arc_length.push(arc_length[arc_length.len() - 1] + step);
    }
    // Where in a rising list `value` lies, as a fractional index.
    let locate = |list: &[f32], value: f32| {
        let next = list.iter().position(|&entry| entry > value).unwrap_or(list.len() - 1).max(1);
        (next - 1, saturate((value - list[next - 1]) / (list[next] - list[next - 1])))
    };
    let sill_m = 0.125 + 0.13 * smoothstep(-1.1, -2.1, points[SAMPLES_PER_COLUMN / 4].0.x);
    let (below, share) = locate(&points.iter().map(|point| point.0.y).collect::<Vec<_>>(), sill_m);
    let (first, last) = (mix(arc_length[below], arc_length[below + 1], share), arc_length[arc_length.len() - 1]);
    let elevation = |row: usize| {
        let (below, share) = locate(&arc_length, mix(first, last, row as f32 / rows as f32));
        (below as f32 + share + 0.5) / SAMPLES_PER_COLUMN as f32
    };
    (0..rows).map(elevation).chain([1.0]).collect()
}

/// The right half. Rows are laid out on the `smooth` body, so that they run level past the ducts of the `shaped` one.
/// Its first `columns + 1` vertices are the sill.
pub fn half(smooth: &Field, shaped: &Field, columns: usize, rows: usize) -> Mesh {
    let share = |column: usize| column as f32 / columns as f32;
    let elevations: Vec<_> = jobs::map_range(columns + 1, |i| row_elevations(smooth, share(i), rows));
    shapes::grid(columns, rows, |column, row| {
        let ray = ray(share(column), elevations[column][row]);
        let position = ray.at(shaped.cast(&ray));
        Vertex::new(position, smooth.normal(position), vec2(elevations[column][row], share(column)))
    })
}

/// Negative in the opening of a wheel arch.
fn to_arch(p: Vec3) -> f32 {
    (vec2(p.x.abs() - AXLE_M, p.y - ARCH_HEIGHT_M).norm() - ARCH_RADIUS_M).max(ARCH_INNER_Z - p.z)
}

/// The least and greatest of a distance over a triangle, from a lattice of points on it.
fn range([a, b, c]: [Vec3; 3], distance: impl Fn(Vec3) -> f32) -> (f32, f32) {
    const STEPS: usize = 5;
    let lattice = (0..=STEPS).flat_map(|i| (0..=STEPS - i).map(move |j| (i as f32, j as f32)));
    let values = lattice.map(|(i, j)| distance(a + ((b - a) * i + (c - a) * j) / STEPS as f32));
    let (least, greatest) = values.fold((f32::MAX, f32::MIN), |(low, high), d| (low.min(d), high.max(d)));
    let gap = (b - a).norm().max((c - a).norm()).max((c - b).norm()) * 0.6 / STEPS as f32;
    (least - gap, greatest + gap)
}

/// The cheapest shader that can draw a triangle, or none if it lies wholly in a hole.
fn zone(corners: [Vec3; 3], masks: &Masks) -> Option<SurfaceKind> {
    // Bezels and trim reach this far beyond their outlines, smoothed edges included.
    const FRINGE_M: f32 = 0.016;
    let arch = range(corners, to_arch);
    let window = range(corners, |p| masks.window(p));
    if arch.1 < 0.0 || window.1 < -FRINGE_M || range(corners, |p| masks.opening(p)).1 < 0.0 {
        None
    } else if range(corners, |p| masks.to_end_feature(p)).0 < FRINGE_M {
        Some(if corners[0].x > 0.0 { SurfaceKind::Nose } else { SurfaceKind::Tail })
    } else if arch.0 < 0.0 || range(corners, |p| masks.to_panel_feature(p)).0 < FRINGE_M {
        Some(SurfaceKind::Panels)
    } else {
        Some(SurfaceKind::Sheet)
    }
}

/// Sorts a half shell's triangles by the shader that they need.
pub fn zones(shell: &Mesh, masks: &Masks) -> Vec<(SurfaceKind, Mesh)> {
    let zones: Vec<_> = shell.corners().map(|corners| zone(corners, masks)).collect();
    let mut pieces = Vec::from(
        [SurfaceKind::Sheet, SurfaceKind::Panels, SurfaceKind::Nose, SurfaceKind::Tail]
            .map(|surface| (surface, shell.subset(|index, _| zones[index] == Some(surface)))),
    );
    pieces.push((SurfaceKind::Glass, shell.subset(|_, corners| range(corners, |p| masks.window(p)).0 < 0.0)));
    let lenses = shell.subset(|_, corners| range(corners, |p| masks.lamp(p)).0 < 0.0);
    pieces.push((SurfaceKind::FrontLens, lenses.subset(|_, corners| corners[0].x > 0.0)));
    pieces.push((SurfaceKind::RearLens, lenses.subset(|_, corners| corners[0].x < 0.0)));
    pieces
}

/// The inside of the cabin: the shell turned inside out.
pub fn lining(shell: &Mesh, masks: &Masks) -> Mesh {
    let in_cabin = |corners: [Vec3; 3]| corners.iter().any(|p| (-1.9..0.8).contains(&p.x) && p.y > 0.45);
    shell.subset(|_, corners| in_cabin(corners) && zone(corners, masks).is_some()).flipped()
}

/// The shell with its windows and arches open, to the nearest triangle: what casts shadows.
pub fn opaque(shell: &Mesh, masks: &Masks) -> Mesh {
    shell.subset(|_, [a, b, c]| to_arch((a + b + c) / 3.0).min(masks.window((a + b + c) / 3.0)) > 0.0)
}
