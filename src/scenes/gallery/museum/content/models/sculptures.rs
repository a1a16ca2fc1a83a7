//! The sculptures and vessels. Each stands on y = 0, is about a metre tall, and is made of parametric surfaces.

use std::f32::consts::{PI, TAU};

use super::figures;
use super::levels::Levels;
use super::material::MaterialId::{self, Black, Gold, Own};
use super::material::paint;
use super::surfaces::{about_y, ball, circle, swept, through, turned};
use crate::geometry::math::{Vec3, rotation, saturate, smoothstep, tangents, unit_or, vec2, vec3};
use crate::geometry::mesh::Mesh;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sculpture {
    Trefoil,
    Cinquefoil,
    Krater,
    Amphora,
    Flame,
    Armillary,
    Goblet,
    Egg,
    Flask,
    Tazza,
    Vestal,
    Mourner,
    Victory,
    VeiledBust,
    Bust,
    Bird,
    Ribbon,
    Nautilus,
    Pierced,
    Urn,
    Baluster,
}

impl Sculpture {
    pub const ALL: [Self; 21] = [
        Self::Trefoil,
        Self::Cinquefoil,
        Self::Krater,
        Self::Amphora,
        Self::Flame,
        Self::Armillary,
        Self::Goblet,
        Self::Egg,
        Self::Flask,
        Self::Tazza,
        Self::Vestal,
        Self::Mourner,
        Self::Victory,
        Self::VeiledBust,
        Self::Bust,
        Self::Bird,
        Self::Ribbon,
        Self::Nautilus,
        Self::Pierced,
        Self::Urn,
        Self::Baluster,
    ];

    /// In a vertex's `data`, x is its material and y the share of ambient light that reaches it.
    pub fn levels(self) -> Levels {
        with_ao(match self {
            Self::Trefoil => knot([2.0, 3.0], [384, 48], 0.066, 0.2),
            Self::Cinquefoil => knot([3.0, 5.0], [512, 24], 0.036, 0.0),
            Self::Krater => krater(),
            Self::Amphora => amphora(),
            Self::Flame => flame(),
            Self::Armillary => armillary(),
            Self::Goblet => vessel(&GOBLET, 24, &[(2, Gold), (8, Own)]),
            Self::Egg => vessel(&EGG, 24, &[(2, Gold), (4, Own), (5, Gold), (7, Own), (8, Gold)]),
            Self::Flask => vessel(&FLASK, 24, &[(6, Own), (8, Gold)]),
            Self::Tazza => vessel(&TAZZA, 24, &[(4, Gold), (8, Own)]),
            Self::Vestal => figures::vestal(),
            Self::Mourner => figures::mourner(),
            Self::Victory => figures::victory(),
            Self::VeiledBust => figures::bust(true),
            Self::Bust => figures::bust(false),
            Self::Bird => bird(),
            Self::Ribbon => ribbon(),
            Self::Nautilus => nautilus(),
            Self::Pierced => pierced(),
            Self::Urn => urn(),
            Self::Baluster => turned(&BALUSTER, [48, 48], |_, _| 1.0).with(paint(Own, 1.0)),
        })
    }

    /// The projected radius, in pixels, below which the finest level is dropped.
    pub fn finest_radius_px(self) -> f32 {
        match self {
            Self::Victory | Self::Trefoil | Self::Flame => 300.0,
            Self::Vestal | Self::Mourner | Self::VeiledBust | Self::Bust => 210.0,
            Self::Cinquefoil | Self::Armillary | Self::Ribbon | Self::Nautilus | Self::Pierced => 170.0,
            Self::Krater | Self::Urn | Self::Bird => 130.0,
            Self::Amphora | Self::Baluster => 80.0,
            Self::Goblet | Self::Egg | Self::Flask | Self::Tazza => 45.0,
        }
    }
}

// Profiles are (radius, height), from the foot up.
#[rustfmt::skip]
const KRATER: [[f32; 2]; 17] = [
    [0.19, 0.0], [0.19, 0.04], [0.1, 0.08], [0.06, 0.17], [0.1, 0.21], [0.07, 0.24], [0.22, 0.3], [0.29, 0.41],
    [0.28, 0.47], [0.245, 0.5], [0.25, 0.68], [0.3, 0.85], [0.41, 0.96], [0.39, 1.0], [0.28, 0.92], [0.2, 0.7],
    [0.0, 0.6],
];
#[rustfmt::skip]
const AMPHORA: [[f32; 2]; 13] = [
    [0.13, 0.0], [0.11, 0.045], [0.06, 0.11], [0.18, 0.35], [0.245, 0.58], [0.238, 0.64], [0.19, 0.71],
    [0.085, 0.78], [0.065, 0.87], [0.09, 0.95], [0.14, 1.0], [0.07, 0.98], [0.0, 0.9],
];
#[rustfmt::skip]
const GOBLET: [[f32; 2]; 9] = [
    [0.22, 0.0], [0.05, 0.1], [0.05, 0.42], [0.2, 0.54], [0.25, 0.72], [0.26, 0.88], [0.29, 1.0], [0.2, 0.8],
    [0.0, 0.6],
];
#[rustfmt::skip]
const EGG: [[f32; 2]; 9] = [
    [0.2, 0.0], [0.06, 0.1], [0.1, 0.2], [0.25, 0.33], [0.3, 0.5], [0.298, 0.57], [0.22, 0.79], [0.06, 0.93],
    [0.0, 1.02],
];
#[rustfmt::skip]
const FLASK: [[f32; 2]; 9] = [
    [0.14, 0.0], [0.26, 0.1], [0.31, 0.27], [0.24, 0.44], [0.09, 0.56], [0.055, 0.72], [0.06, 0.88], [0.12, 0.98],
    [0.0, 1.0],
];
#[rustfmt::skip]
const TAZZA: [[f32; 2]; 9] = [
    [0.22, 0.0], [0.12, 0.06], [0.04, 0.17], [0.08, 0.28], [0.05, 0.38], [0.3, 0.47], [0.42, 0.64], [0.27, 0.53],
    [0.0, 0.48],
];
#[rustfmt::skip]
const URN: [[f32; 2]; 17] = [
    [0.16, 0.0], [0.16, 0.035], [0.07, 0.08], [0.05, 0.14], [0.085, 0.17], [0.07, 0.2], [0.2, 0.36], [0.275, 0.58],
    [0.27, 0.7], [0.15, 0.78], [0.13, 0.83], [0.175, 0.86], [0.1, 0.92], [0.025, 0.98], [0.05, 1.03], [0.035, 1.08],
    [0.0, 1.12],
];
#[rustfmt::skip]
const BALUSTER: [[f32; 2]; 13] = [
    [0.15, 0.0], [0.135, 0.07], [0.155, 0.2], [0.21, 0.37], [0.255, 0.53], [0.245, 0.65], [0.17, 0.74], [0.1, 0.79],
    [0.085, 0.86], [0.1, 0.94], [0.145, 1.0], [0.08, 0.96], [0.0, 0.85],
];
const FOOT: [[f32; 2]; 5] = [[0.17, 0.0], [0.17, 0.025], [0.09, 0.045], [0.04, 0.08], [0.035, 0.17]];

/// `bands` lists the materials from the foot up, each with the profile's point at which it ends.
fn vessel(profile: &[[f32; 2]], sides: usize, bands: &[(usize, MaterialId)]) -> Levels {
    let curve = through(profile);
    let starts = std::iter::once(0).chain(bands.iter().map(|band| band.0));
    let band = |(start, &(end, material)): (usize, &(usize, MaterialId))| {
        let spans = end - start;
        let point = |u: f32, v: f32| {
            let p = curve(start as f32 + v * spans as f32);
            about_y(p.x, p.y, TAU * u)
        };
        Levels::surface([sides, 4 * spans], [6, 1], point).with(paint(material, 1.0))
    };
    starts.zip(bands).map(band).collect()
}

fn on_foot(piece: Levels) -> Levels {
    [piece, turned(&FOOT, [24, 8], |_, _| 1.0).with(paint(Black, 1.0))].into_iter().collect()
}

/// The torus knot that winds `p` times round the ring and `q` times through it. Its `strands` stand out by that
/// share of the tube.
fn knot([p, q]: [f32; 2], cells: [usize; 2], tube_m: f32, strands: f32) -> Levels {
    const RING_M: f32 = 0.29;
    const CABLE_TURNS: f32 = 4.0;
    let radial = |t: f32| vec3((TAU * p * t).sin(), (TAU * p * t).cos(), 0.0);
    // Framed by the direction from the ring, the tube meets itself without a seam.
    let outward = |t: f32| radial(t) * 0.125 * (TAU * q * t).cos() + Vec3::z() * 0.16 * (TAU * q * t).sin();
    let twist_rad = if strands > 0.0 { CABLE_TURNS * TAU } else { 0.0 };
    // A cable has six strands. The grid twists with them, so that they stay crisp and the coarse levels round.
    let section =
        |angle: f32, t: f32| circle(tube_m * (1.0 + strands * (3.0 * angle).sin().abs()))(angle + twist_rad * t, t);
    let tube = swept(cells, |t| radial(t) * RING_M + outward(t), outward, section)
        .with(|vertex| paint(Own, 1.0 - 2.5 * strands * (3.0 * TAU * vertex.uv.x).cos().powi(8))(vertex));
    let lowest = tube.finest().bounds().min.y;
    on_foot(tube.moved(Vec3::y() * (0.1 - lowest)))
}

fn with_handles(body: Levels, path: &[[f32; 2]], radius: f32) -> Levels {
    let curve = through(path);
    let center = |t: f32| curve(t * (path.len() - 1) as f32).push(0.0);
    let handle = swept([24, 12], center, |_| Vec3::z(), circle(radius)).with(paint(Gold, 1.0));
    [body, handle.clone().transformed(&rotation(Vec3::y(), PI)), handle].into_iter().collect()
}

fn krater() -> Levels {
    let between = |low: f32, high: f32, y: f32| smoothstep(low, low + 0.04, y) * smoothstep(high, high - 0.04, y);
    let gadroons = |angle: f32, y: f32| 0.06 * ((12.0 * angle).cos() - 1.0) * between(0.24, 0.48, y);
    let flutes = |angle: f32, y: f32| 0.018 * ((12.0 * angle + 14.0 * y).cos() - 1.0) * between(0.52, 0.9, y);
    let body = turned(&KRATER, [96, 64], |angle, y| 1.0 + gadroons(angle, y) + flutes(angle, y));
    let handle = [[0.25, 0.36], [0.37, 0.4], [0.41, 0.5], [0.35, 0.57], [0.24, 0.53]];
    with_handles(body.with(paint(Own, 1.0)), &handle, 0.02)
}

fn amphora() -> Levels {
    let body = vessel(&AMPHORA, 48, &[(2, Gold), (4, Own), (5, Gold), (9, Own), (12, Gold)]);
    with_handles(body, &[[0.2, 0.68], [0.28, 0.8], [0.26, 0.95], [0.16, 0.96], [0.06, 0.88]], 0.015)
}

fn flame() -> Levels {
    let point = |u: f32, s: f32| {
        let swell = 0.02 * (1.0 - s) + 0.17 * (PI * s.powf(0.85)).sin().max(0.0).powf(1.4) + 0.001;
        let radius = swell * (1.0 + 0.42 * (3.0 * TAU * u).cos());
        about_y(radius, 0.1 + 1.2 * s, TAU * u + 5.5 * s) + Vec3::x() * 0.05 * (TAU * s).sin()
    };
    on_foot(Levels::surface([96, 128], [6, 8], point).with(paint(Own, 1.0)))
}

/// A covered urn with a gadrooned body.
fn urn() -> Levels {
    let on_body = |y: f32| smoothstep(0.2, 0.26, y) * smoothstep(0.62, 0.58, y);
    let crease = |angle: f32, y: f32| (1.0 - (8.0 * angle).sin().abs()) * on_body(y);
    let body = turned(&URN, [96, 64], |angle, y| 1.0 - 0.11 * crease(angle, y))
        .with(|vertex| paint(Own, 1.0 - 0.7 * crease(TAU * vertex.uv.x, vertex.position.y).powi(2))(vertex));
    with_handles(body, &[[0.25, 0.6], [0.35, 0.68], [0.35, 0.8], [0.26, 0.83], [0.19, 0.75]], 0.017)
}

/// A slender blade that swells and leans as it rises.
fn bird() -> Levels {
    const PROFILE: [[f32; 2]; 7] =
        [[0.045, 0.1], [0.014, 0.3], [0.04, 0.5], [0.078, 0.8], [0.07, 1.05], [0.035, 1.27], [0.0, 1.38]];
    let curve = through(&PROFILE);
    let point = |u: f32, v: f32| {
        let p = curve(6.0 * v);
        let section = about_y(p.x, p.y, TAU * u);
        vec3(1.25 * section.x + 0.08 * (3.4 * (p.y - 0.3)).sin() * smoothstep(0.1, 0.6, p.y), p.y, 0.8 * section.z)
    };
    on_foot(Levels::surface([32, 48], [6, 6], point).with(paint(Own, 1.0)))
}

/// A broad band that closes after one and a half twists, and so has only one side.
fn ribbon() -> Levels {
    let radial = |t: f32| vec3((TAU * t).sin(), -(TAU * t).cos(), 0.0);
    let center = |t: f32| radial(t).component_mul(&vec3(0.3, 0.42, 0.0)) + Vec3::z() * 0.07 * (2.0 * TAU * t).sin();
    let section = |angle: f32, t: f32| {
        let flat = vec2((0.11 - 0.04 * (TAU * t).cos()) * angle.cos(), 0.024 * angle.sin());
        nalgebra::Rotation2::new(1.5 * TAU * t + 0.5 * PI) * flat
    };
    on_foot(swept([160, 24], center, radial, section).with(paint(Own, 1.0)).moved(Vec3::y() * 0.57))
}

/// A ribbed tube that grows along a logarithmic spiral, and is closed over its mouth.
fn nautilus() -> Levels {
    const TURNS: f32 = 2.6;
    const RIBS: f32 = 48.0;
    // Most of the grid goes to the last and largest turn.
    let growth = |t: f32| (0.2 + 0.8 * t).powi(2);
    let radial = |t: f32| {
        let angle = -2.2 - TURNS * TAU * growth(t).ln() / growth(0.0).ln();
        vec3(angle.sin(), angle.cos(), 0.0)
    };
    let groove = |t: f32| 1.0 - (PI * RIBS * t).sin().abs();
    let section = |angle: f32, t: f32| {
        let ribs = 1.03 - 0.07 * groove(t);
        let closing = smoothstep(1.0, 0.985, t).max(1e-3);
        vec2(angle.cos(), 0.8 * angle.sin()) * 0.2 * growth(t) * ribs * closing
    };
    let shell = swept([288, 24], |t| radial(t) * 0.36 * growth(t), radial, section)
        .with(|vertex| paint(Own, 1.0 - 0.7 * groove(vertex.uv.y).powi(2))(vertex));
    let bounds = shell.finest().bounds();
    on_foot(shell.moved(vec3(0.06, 0.12 - bounds.min.y, 0.0)))
}

/// A standing stone with a hole through it.
fn pierced() -> Levels {
    let radial = |t: f32| vec3((TAU * t).sin(), (TAU * t).cos(), 0.0);
    let girth = |t: f32| 0.125 - 0.06 * (TAU * (t - 0.06)).cos() + 0.025 * (2.0 * TAU * t).cos();
    let center = |t: f32| radial(t).component_mul(&vec3(0.8, 1.3, 0.0)) * (0.1 + girth(t));
    let section = |angle: f32, t: f32| vec2(angle.cos(), 0.75 * angle.sin()) * girth(t);
    on_foot(swept([96, 32], center, radial, section).with(paint(Own, 1.0)).moved(Vec3::y() * 0.7))
}

fn armillary() -> Levels {
    const BANDS: [(f32, Vec3); 5] = [
        (0.43, vec3(0.0, 0.0, 1.0)),
        (0.4, vec3(1.0, 0.0, 0.2)),
        (0.45, vec3(0.35, 1.0, 0.1)),
        (0.34, vec3(-0.6, 1.0, 0.5)),
        (0.26, vec3(1.0, 0.7, -1.0)),
    ];
    let band = |(radius, axis): (f32, Vec3)| {
        let (a, b) = tangents(axis.normalize());
        let radial = move |t: f32| a * (TAU * t).cos() + b * (TAU * t).sin();
        let flat = |angle: f32, _| vec2(0.011 * angle.cos(), 0.03 * angle.sin());
        swept([80, 8], |t| radial(t) * radius, radial, flat).with(paint(Own, 1.0))
    };
    let sphere: Levels = BANDS.into_iter().map(band).chain([ball(0.09, 32).with(paint(Gold, 1.0))]).collect();
    on_foot(sphere.moved(Vec3::y() * 0.58))
}

/// Discs of equal area spread over a surface, as (centre, normal), and that area.
fn discs(mesh: &Mesh, count: usize) -> (Vec<(Vec3, Vec3)>, f32) {
    let area_vector = |[a, b, c]: [Vec3; 3]| (b - a).cross(&(c - a)) * 0.5;
    let each = mesh.corners().map(|corners| area_vector(corners).norm()).sum::<f32>() / count as f32;
    let mut discs = Vec::new();
    let mut covered = 0.0;
    for corners in mesh.corners() {
        covered += area_vector(corners).norm();
        while covered > each * (discs.len() as f32 + 0.5) {
            discs.push((corners.iter().sum::<Vec3>() / 3.0, unit_or(area_vector(corners), Vec3::y())));
        }
    }
    (discs, each)
}

/// Ambient occlusion from the summed form factors of the piece's own surface, taken as discs (Bunnell 2005).
fn with_ao(piece: Levels) -> Levels {
    let (discs, area) = discs(piece.finest(), 96);
    piece.with(|vertex| {
        let form_factor = |(center, normal): &(Vec3, Vec3)| {
            let to = center - vertex.position;
            let r2 = to.norm_squared() + 1e-6;
            to.dot(&vertex.normal).max(0.0) * (-to.dot(normal)).max(0.0) / r2 * area / (PI * r2 + 2.0 * area)
        };
        let near_plinth = 0.6 + 0.4 * saturate(4.0 * vertex.position.y);
        vertex.data.y *= (-1.5 * discs.iter().map(form_factor).sum::<f32>()).exp() * near_plinth;
    })
}
