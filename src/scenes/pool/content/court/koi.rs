//! A carp one unit long that swims along +x. `data.x` names the part, as `koi.frag` lists them, and `data.w` is how
//! far a vertex flutters.

use std::f32::consts::{PI, TAU};

use super::Detail;
use crate::geometry::math::{Vec3, mix, vec3};
use crate::geometry::mesh::Mesh;
use crate::geometry::shapes;
use crate::geometry::spline::Spline;

const NOSE_X: f32 = 0.44;
const BODY_LENGTH: f32 = 0.76;
/// From the lips to the root of the tail: the share of the way, the back's and the belly's height, and the half width.
const SECTIONS: [[f64; 4]; 10] = [
    [0.0, -0.008, -0.036, 0.015],
    [0.025, 0.012, -0.044, 0.029],
    [0.08, 0.042, -0.057, 0.046],
    [0.18, 0.075, -0.075, 0.064],
    [0.32, 0.102, -0.093, 0.076],
    [0.46, 0.103, -0.096, 0.073],
    [0.63, 0.083, -0.079, 0.055],
    [0.8, 0.057, -0.052, 0.034],
    [0.93, 0.04, -0.037, 0.018],
    [1.0, 0.037, -0.036, 0.003],
];
const EYE: Vec3 = vec3(0.366, 0.008, 0.0405);
const EYE_RADIUS: f32 = 0.0135;

#[derive(Clone, Copy)]
enum Part {
    Body,
    Eye,
    Fin,
}

fn as_part(mesh: Mesh, part: Part) -> Mesh {
    mesh.with(|vertex| vertex.data.x = part as u8 as f32)
}

/// What is opaque. On the body u runs round from the belly, and v from the lips to the tail.
pub fn body(detail: Detail) -> Mesh {
    let [back, belly, width] = [1, 2, 3].map(|column| Spline::monotone(&SECTIONS.map(|row| [row[0], row[column]])));
    let (sides, rings) = detail.pick((8, 10), (24, 30));
    // The rings crowd towards the head, and the first lies inside the mouth.
    let along = |v: f32| ((v * rings as f32 - 1.0).max(0.0) / (rings - 1) as f32).powf(1.5);
    let trunk = shapes::surface(sides, rings, |u, v| {
        let [back, belly, width] = [&back, &belly, &width].map(|curve| curve.at(along(v).into()) as f32);
        let (sin, cos) = (TAU * u).sin_cos();
        let (open, inset) = if v == 0.0 { (0.0, 0.012) } else { (1.0, 0.0) };
        let y = 0.5 * (back + belly) - 0.5 * (back - belly) * cos * open;
        vec3(NOSE_X - inset - BODY_LENGTH * along(v), y, width * sin * (1.0 + 0.12 * cos) * open)
    });
    let mut fish =
        as_part(trunk, Part::Body).facing(|p| vec3(0.0, p.y, p.z)).with(|vertex| vertex.uv.y = along(vertex.uv.y));
    for side in [-1.0, 1.0] {
        let mirrored = |p: Vec3| vec3(p.x, p.y, p.z * side);
        fish.append(&as_part(shapes::sphere(EYE_RADIUS, detail.pick(4, 12)), Part::Eye).moved(mirrored(EYE)));
        if detail == Detail::Fine {
            let barbel = [vec3(0.425, -0.028, 0.022), vec3(0.418, -0.042, 0.036), vec3(0.398, -0.058, 0.044)];
            let barbel = shapes::tube(&barbel.map(mirrored), 4, |t| 0.003 - 0.002 * t);
            fish.append(&barbel.with(|vertex| vertex.uv = [0.1, 0.05].into()));
        }
    }
    fish
}

/// A fan of rays from a root: u runs across the rays, and v along them.
fn fin(detail: Detail, root: [Vec3; 2], rays: [Vec3; 2], outline: impl Fn(f32) -> f32, billow: Vec3) -> Mesh {
    let [columns, rows] = detail.pick([4, 1], [18, 9]);
    let blade = shapes::surface(columns, rows, |u, t| {
        let ray = mix(rays[0], rays[1], u).normalize() * mix(rays[0].norm(), rays[1].norm(), u) * outline(u);
        mix(root[0], root[1], u) + ray * t + billow * t * t
    });
    as_part(blade.with(|vertex| vertex.data.w = vertex.uv.y * vertex.uv.y), Part::Fin)
}

/// What is translucent: the long, trailing fins of a butterfly koi.
pub fn fins(detail: Detail) -> Mesh {
    let round = |u: f32| 0.62 + 0.38 * (PI * u.powf(0.7)).sin();
    let forked = |u: f32| (1.0 - 0.42 * (PI * u).sin().powi(3)) * (0.8 + 0.2 * (PI * u).sin().max(0.0).powf(0.3));
    let upright = |root: [[f32; 2]; 2], rays: [[f32; 2]; 2], outline: &dyn Fn(f32) -> f32| {
        let in_plane = |points: [[f32; 2]; 2]| points.map(|[x, y]| vec3(x, y, 0.0));
        fin(detail, in_plane(root), in_plane(rays), outline, vec3(-0.085, -0.02, 0.0))
    };
    let tail = upright([[-0.3, -0.033], [-0.3, 0.034]], [[-0.25, -0.17], [-0.27, 0.21]], &forked);
    let dorsal = upright([[0.16, 0.095], [-0.16, 0.05]], [[-0.03, 0.12], [-0.04, 0.06]], &round);
    let anal = upright([[-0.12, -0.058], [-0.19, -0.038]], [[-0.07, -0.1], [-0.06, -0.02]], &round);
    let paired = [-1.0, 1.0].into_iter().flat_map(|side: f32| {
        let pair = |root: [Vec3; 2], rays: [Vec3; 2]| {
            let mirrored = |points: [Vec3; 2]| points.map(|p| vec3(p.x, p.y, p.z * side));
            fin(detail, mirrored(root), mirrored(rays), round, vec3(-0.13, 0.005, 0.0))
        };
        [
            pair(
                [vec3(0.265, -0.045, 0.054), vec3(0.225, -0.058, 0.052)],
                [vec3(0.02, -0.08, 0.22), vec3(-0.08, -0.11, 0.03)],
            ),
            pair(
                [vec3(0.06, -0.082, 0.03), vec3(0.025, -0.082, 0.026)],
                [vec3(-0.03, -0.09, 0.08), vec3(-0.08, -0.03, 0.01)],
            ),
        ]
    });
    [tail, dorsal, anal].into_iter().chain(paired).collect()
}
