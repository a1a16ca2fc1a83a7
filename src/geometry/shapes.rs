//! Builders for the shapes that scenes are made of. All face outwards and sit about the origin.

use std::f32::consts::{PI, TAU};

use super::math::{Vec2, Vec3, tangents, unit_or, vec2, vec3};
use super::mesh::{Mesh, Vertex};

/// The triangles of a grid of `columns` by `rows` cells whose vertices are stored row by row.
pub fn grid_triangles(columns: usize, rows: usize) -> Vec<[u32; 3]> {
    let stride = columns as u32 + 1;
    let cells = (0..rows as u32).flat_map(|row| (0..columns as u32).map(move |column| row * stride + column));
    cells.flat_map(|i| [[i, i + 1, i + stride + 1], [i, i + stride + 1, i + stride]]).collect()
}

/// A grid of cells from `vertex(column, row)`. It faces the side from which columns run right and rows run up.
pub fn grid(columns: usize, rows: usize, mut vertex: impl FnMut(usize, usize) -> Vertex) -> Mesh {
    let indices = (0..=rows).flat_map(|row| (0..=columns).map(move |column| (column, row)));
    Mesh {
        vertices: indices.map(|(column, row)| vertex(column, row)).collect(),
        triangles: grid_triangles(columns, rows),
    }
}

/// A smooth parametric surface `point(u, v)` over the unit square.
pub fn surface(columns: usize, rows: usize, point: impl Fn(f32, f32) -> Vec3) -> Mesh {
    grid(columns, rows, |column, row| {
        let uv = vec2(column as f32 / columns as f32, row as f32 / rows as f32);
        Vertex::new(point(uv.x, uv.y), Vec3::y(), uv)
    })
    .smoothed()
}

/// The parallelogram `centre ± right ± up`, facing `right × up`.
pub fn quad(centre: Vec3, right: Vec3, up: Vec3) -> Mesh {
    let normal = unit_or(right.cross(&up), Vec3::y());
    grid(1, 1, |column, row| {
        let uv = vec2(column as f32, row as f32);
        Vertex::new(centre + right * (2.0 * uv.x - 1.0) + up * (2.0 * uv.y - 1.0), normal, uv)
    })
}

pub fn cuboid(half_size: Vec3) -> Mesh {
    let (x, y, z) = (Vec3::x() * half_size.x, Vec3::y() * half_size.y, Vec3::z() * half_size.z);
    [(x, -z, y), (-x, z, y), (y, x, -z), (-y, x, z), (z, x, y), (-z, -x, y)]
        .into_iter()
        .map(|(centre, right, up)| quad(centre, right, up))
        .collect()
}

/// Turns a profile of (radius, height) points, listed from the bottom up, about Y. A repeated point makes a crease.
pub fn lathe(profile: &[[f32; 2]], sides: usize) -> Mesh {
    let last = profile.len() - 1;
    let along = |from: usize, to: usize| {
        (Vec2::from(profile[to]) - Vec2::from(profile[from])).try_normalize(1e-9).unwrap_or_default()
    };
    let mut mesh = grid(sides, last, |side, row| {
        let tangent = along(row.saturating_sub(1), row) + along(row, (row + 1).min(last));
        let uv = vec2(side as f32 / sides as f32, row as f32 / last as f32);
        let (sin, cos) = (TAU * (side % sides) as f32 / sides as f32).sin_cos();
        let [radius, height] = profile[row];
        let normal = unit_or(vec3(tangent.y * cos, -tangent.x, -tangent.y * sin), Vec3::y());
        Vertex::new(vec3(radius * cos, height, -radius * sin), normal, uv)
    });
    // Creases and poles leave triangles of no area.
    let at = |index: u32| mesh.vertices[index as usize].position;
    mesh.triangles.retain(|&[a, b, c]| at(a) != at(b) && at(b) != at(c) && at(c) != at(a));
    mesh
}

pub fn sphere(radius: f32, sides: usize) -> Mesh {
    let rows = (sides / 2).max(2);
    let point = |row: usize| {
        let (sin, cos) = (PI * row as f32 / rows as f32).sin_cos();
        [radius * sin.max(0.0), -radius * cos]
    };
    lathe(&(0..=rows).map(point).collect::<Vec<_>>(), sides).with(|v| v.normal = unit_or(v.position, Vec3::y()))
}

/// A closed cylinder from y = 0 up to `height`.
pub fn cylinder(radius: f32, height: f32, sides: usize) -> Mesh {
    lathe(&[[0.0, 0.0], [radius, 0.0], [radius, 0.0], [radius, height], [radius, height], [0.0, height]], sides)
}

/// A ring about Y.
pub fn torus(ring_radius: f32, tube_radius: f32, ring_sides: usize, tube_sides: usize) -> Mesh {
    surface(ring_sides, tube_sides, |u, v| {
        let radius = ring_radius + tube_radius * (TAU * v).cos();
        vec3(radius * (TAU * u).cos(), tube_radius * (TAU * v).sin(), -radius * (TAU * u).sin())
    })
}

/// A superellipsoid (Barr 1981): `roundness` 1 is an ellipsoid, and towards 0 it becomes a box.
pub fn superellipsoid(half_size: Vec3, roundness: f32, sides: usize) -> Mesh {
    let bend = |x: f32, power: f32| if x.abs() < 1e-5 { 0.0 } else { x.abs().powf(power).copysign(x) };
    sphere(1.0, sides).with(|vertex| {
        let on_sphere = vertex.position;
        vertex.position = on_sphere.map(|x| bend(x, roundness)).component_mul(&half_size);
        vertex.normal = unit_or(on_sphere.map(|x| bend(x, 2.0 - roundness)).component_div(&half_size), Vec3::y());
    })
}

/// An open tube along `path`, of `radius(t)` for t from 0 to 1. Its frame is carried along without twist.
pub fn tube(path: &[Vec3], sides: usize, radius: impl Fn(f32) -> f32) -> Mesh {
    let last = path.len() - 1;
    let heading = |i: usize| unit_or(path[(i + 1).min(last)] - path[i.saturating_sub(1)], Vec3::y());
    let mut across = tangents(heading(0)).0;
    grid(sides, last, |side, row| {
        let forward = heading(row);
        across = unit_or(across - forward * forward.dot(&across), tangents(forward).0);
        let uv = vec2(side as f32 / sides as f32, row as f32 / last as f32);
        let normal = across * (TAU * uv.x).cos() + forward.cross(&across) * (TAU * uv.x).sin();
        Vertex::new(path[row] + normal * radius(uv.y), normal, uv)
    })
}

/// A simple polygon in the XY plane, convex or not, facing +Z. Its texture coordinates are its x and y.
pub fn polygon(outline: &[[f32; 2]]) -> Mesh {
    let corners = earcutr::earcut(outline.as_flattened(), &[], 2).unwrap_or_default();
    let at = |index: usize| Vec2::from(outline[index]);
    let wound = |t: &[usize]| {
        let counter_clockwise = (at(t[1]) - at(t[0])).perp(&(at(t[2]) - at(t[0]))) >= 0.0;
        if counter_clockwise { [t[0], t[1], t[2]] } else { [t[0], t[2], t[1]] }.map(|index| index as u32)
    };
    Mesh {
        vertices: outline.iter().map(|&[x, y]| Vertex::new(vec3(x, y, 0.0), Vec3::z(), vec2(x, y))).collect(),
        triangles: corners.chunks_exact(3).map(wound).collect(),
    }
}

/// A polygon in the XY plane made solid from z = -`half_depth` to +`half_depth`.
pub fn extrusion(outline: &[[f32; 2]], half_depth: f32) -> Mesh {
    let depth = Vec3::z() * half_depth;
    let points = || outline.iter().map(|&[x, y]| vec3(x, y, 0.0));
    let edges = || points().zip(points().cycle().skip(1));
    let turn = edges().map(|(a, b)| a.cross(&b).z).sum::<f32>().signum();
    let caps = [polygon(outline).moved(depth), polygon(outline).flipped().moved(-depth)];
    edges().map(|(a, b)| quad((a + b) * 0.5, (b - a) * 0.5 * turn, depth)).chain(caps).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn solids_face_outwards_and_hold_their_volume() {
        let l_shape = [[0.0, 0.0], [0.0, 2.0], [1.0, 2.0], [1.0, 1.0], [2.0, 1.0], [2.0, 0.0]];
        for (name, mesh, volume) in [
            ("cuboid", cuboid(vec3(1.0, 2.0, 3.0)), 48.0),
            ("sphere", sphere(1.0, 64), 4.0 * PI / 3.0),
            ("cylinder", cylinder(1.0, 2.0, 64), TAU),
            ("torus", torus(1.0, 0.25, 64, 64), 2.0 * PI * PI / 16.0),
            ("superellipsoid", superellipsoid(vec3(1.0, 2.0, 1.0), 1.0, 64), 8.0 * PI / 3.0),
            ("extrusion", extrusion(&l_shape, 0.5), 3.0),
        ] {
            let measured: f32 = mesh.corners().map(|[a, b, c]| a.dot(&b.cross(&c)) / 6.0).sum();
            assert!((measured / volume - 1.0).abs() < 0.01, "{name}: {measured} for {volume}");
            for (triangle, [a, b, c]) in mesh.triangles.iter().zip(mesh.corners()) {
                assert!((b - a).cross(&(c - a)).dot(&mesh.vertices[triangle[0] as usize].normal) > 0.0, "{name}");
            }
        }
    }
}
