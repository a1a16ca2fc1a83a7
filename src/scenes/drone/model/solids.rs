//! Builders for the everyday shapes of the playroom. Each grid that they make is one patch.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};

use super::Detail;
use crate::geometry::math::{Vec2, Vec3, mix, unit_or, vec2, vec3};
use crate::geometry::mesh::{Mesh, Vertex};
use crate::geometry::shapes::{grid, lathe, surface, tube};

/// A box whose edges have the given radius, and whose two largest faces swell by `puff`.
pub fn rounded_box(size: Vec3, radius: f32, puff: f32, hide: &str, detail: Detail) -> Vec<Mesh> {
    let half = size * 0.5;
    let radius = radius.min(half.min() * 0.999);
    let arc_steps = match detail {
        Detail::Fine => [0.0, 0.02, 0.04, 0.09].iter().filter(|&&least| radius > least).count(),
        Detail::Coarse => [0.03, 0.09].iter().filter(|&&least| radius > least).count(),
    };
    let inner_lines = if puff > 0.0 { detail.pick(5, 1) } else { 0 };
    let lines = half.map(|half| half - radius).map(|flat| box_lines(flat, radius, arc_steps, inner_lines));
    // For each face: its letter, its axis, its side, and the axes that run right and up on it.
    let faces = [('x', 0, -1.0, 2, 1), ('X', 0, 1.0, 2, 1), ('y', 1, -1.0, 0, 2), ('Y', 1, 1.0, 0, 2)];
    let faces = faces.into_iter().chain([('z', 2, -1.0, 0, 1), ('Z', 2, 1.0, 0, 1)]);
    let face = |(_, axis, side, right, up): (char, usize, f32, usize, usize)| {
        let outwards = Vec3::ith(axis, side);
        let handedness = Vec3::ith(right, 1.0).cross(&Vec3::ith(up, 1.0)).dot(&outwards);
        grid(lines[right].len() - 1, lines[up].len() - 1, |column, row| {
            let on_box = outwards * half[axis]
                + Vec3::ith(right, lines[right][column] * handedness)
                + Vec3::ith(up, lines[up][row]);
            let uv = vec2(on_box[right] * handedness / size[right] + 0.5, on_box[up] / size[up] + 0.5);
            if arc_steps == 0 {
                return Vertex::new(on_box, outwards, uv);
            }
            let core = on_box.zip_map(&half, |p, half| p.clamp(radius - half, half - radius));
            let normal = unit_or(on_box - core, outwards);
            swollen(Vertex::new(core + normal * radius, normal, uv), half, puff)
        })
    };
    faces.filter(|face| !hide.contains(face.0)).map(face).collect()
}

/// Where grid lines cross one axis of a box. Tangents space them evenly once they are pulled onto the round edge.
fn box_lines(flat: f32, radius: f32, arc_steps: usize, inner_lines: usize) -> Vec<f32> {
    if arc_steps == 0 {
        return vec![-flat - radius, flat + radius];
    }
    let edge = (0..=arc_steps).map(|k| flat + radius * (k as f32 * FRAC_PI_4 / arc_steps as f32).tan());
    let inner_lines = if flat > 0.041 { inner_lines } else { 0 };
    let inner = (1..=inner_lines).map(|k| mix(-flat, flat, k as f32 / (inner_lines + 1) as f32));
    edge.clone().rev().map(|line| -line).chain(inner).chain(edge).collect()
}

fn swollen(mut vertex: Vertex, half: Vec3, puff: f32) -> Vertex {
    let thin = half.imin();
    let (a, b) = ((thin + 1) % 3, (thin + 2) % 3);
    let at = vertex.position.component_div(&half);
    let (dome_a, dome_b) = (1.0 - at[a] * at[a], 1.0 - at[b] * at[b]);
    vertex.position[thin] += puff * at[thin] * dome_a * dome_b;
    let slope = 2.0 * puff * at[thin] * vertex.normal[thin];
    vertex.normal[a] += slope * at[a] / half[a] * dome_b;
    vertex.normal[b] += slope * at[b] / half[b] * dome_a;
    vertex
}

/// The part of an ellipsoid between two latitudes in degrees.
pub fn ball(radii: Vec3, [from, to]: [f32; 2], sides: usize) -> Mesh {
    let rows = ((sides as f32 * (to - from) / 320.0 + 0.37) as usize).max(3);
    let point = |row: usize| {
        let (sin, cos) = mix(from, to, row as f32 / rows as f32).to_radians().sin_cos();
        [cos.max(0.0), sin]
    };
    lathe(&(0..=rows).map(point).collect::<Vec<_>>(), sides).with(|vertex| {
        vertex.normal = unit_or(vertex.position.component_div(&radii), Vec3::y());
        vertex.position.component_mul_assign(&radii);
    })
}

pub fn peg([bottom, top, height]: [f32; 3], sides: usize) -> Mesh {
    let bevel = 0.22 * bottom.min(top).min(height);
    let shoulder = [top - 0.3 * bevel, height - 0.3 * bevel];
    let flat = [top - bevel, height];
    lathe(&[[bottom, 0.0], [top, height - bevel], shoulder, flat, flat, [0.0, height]], sides)
}

pub fn ring([radius, half_width, half_height]: [f32; 3], sides: usize, section_sides: usize) -> Mesh {
    let point = |i: usize| {
        let (sin, cos) = (TAU * i as f32 / section_sides as f32 - PI).sin_cos();
        [radius + half_width * cos, half_height * sin]
    };
    lathe(&(0..=section_sides).map(point).collect::<Vec<_>>(), sides).smoothed()
}

/// The point of the unit superellipse at `turns` of a circle.
fn superellipse(turns: f32, exponent: f32) -> Vec2 {
    let bend = |x: f32| if x.abs() < 1e-5 { 0.0 } else { x.abs().powf(exponent).copysign(x) };
    vec2(bend((TAU * turns).cos()), bend((TAU * turns).sin()))
}

pub fn piping([half_width, half_height, exponent]: [f32; 3], radius: f32, steps: usize, sides: usize) -> Mesh {
    let point =
        |i: usize| superellipse(i as f32 / steps as f32, exponent).component_mul(&vec2(half_width, half_height));
    tube(&(0..=steps).map(|i| point(i).push(0.0)).collect::<Vec<_>>(), sides, |_| radius)
}

/// A square grid whose corners are pulled in to a superellipse, and whose middle bulges.
pub fn screen([half_width, half_height, bulge]: [f32; 3], cells: usize) -> Mesh {
    const NORM: f32 = 2.0 / 0.36;
    surface(cells, cells, |u, v| {
        let square = vec2(2.0 * u - 1.0, 2.0 * v - 1.0);
        let reach = square.abs().max();
        let round = square * reach / square.map(|x| x.abs().powf(NORM)).sum().powf(1.0 / NORM).max(1e-6);
        let dome = (1.0 - square.x * square.x) * (1.0 - square.y * square.y);
        vec3(round.x * half_width, round.y * half_height, bulge * dome)
    })
}

/// Two sheets, sewn together at an edge that curves in between its corners, with creases running from the seam.
pub fn pillow([width, height, thickness]: [f32; 3], cells: usize) -> Vec<Mesh> {
    let sheet = |side: f32| {
        surface(cells, cells, move |u, v| {
            let [u, v] = [u * side + 0.5 - 0.5 * side, v].map(|t| (PI * t - FRAC_PI_2).sin());
            let fullness = ((1.0 - u * u) * (1.0 - v * v)).max(0.0).powf(0.42);
            let creases = 1.0 + 0.16 * (1.0 - fullness) * (11.0 * v.atan2(u) + 3.0 * u).sin();
            let (x, y) = (u * width * (0.9 + 0.1 * v * v), v * height * (0.9 + 0.1 * u * u));
            vec3(x, y, side * thickness * fullness * creases) * 0.5
        })
    };
    vec![sheet(1.0), sheet(-1.0)]
}

pub fn circle(radius: f32, sides: usize) -> Vec<[f32; 2]> {
    (0..sides).map(|i| (superellipse(i as f32 / sides as f32, 1.0) * radius).into()).collect()
}

pub fn arch(radius: f32, tube_radius: f32, steps: usize, sides: usize) -> Mesh {
    let point = |i: usize| (superellipse(0.5 * i as f32 / steps as f32, 1.0) * radius).push(0.0);
    tube(&(0..=steps).map(point).collect::<Vec<_>>(), sides, |_| tube_radius)
}
