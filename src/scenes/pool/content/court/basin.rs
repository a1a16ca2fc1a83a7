//! The floor, the kerb, and the basin with its steps.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use super::masonry::{thrown, tiled};
use super::{CourtBuilder, Material, SurfaceKind, gaussian, horizontal, uniform};
use crate::geometry::math::{Vec3, rotation, scaling, translation, vec2, vec3};
use crate::geometry::mesh::Vertex;
use crate::geometry::shapes::{self, panel};
use crate::scenes::pool::content::layout::{
    BASIN, BAY_M, FIRST_LAMP, FLIGHTS, FLOOR_MAX, FLOOR_MIN, KERB_HEIGHT_M, KERB_WIDTH_M, LAMP_SPACING_M,
    PAVING_TILE_M, STEP_COUNT, STEP_RISE_M, STEP_TREAD_M, TOP_STEP_Y,
};
use crate::scenes::pool::content::textures::Layer;

/// From the water outwards, as (distance towards the water, height).
const KERB_PROFILE: [[f32; 2]; 7] = [
    [0.0, -0.06],
    [0.0, 0.02],
    [0.035, 0.035],
    [0.02, KERB_HEIGHT_M - 0.004],
    [-0.02, KERB_HEIGHT_M],
    [0.015 - KERB_WIDTH_M, KERB_HEIGHT_M],
    [-KERB_WIDTH_M, 0.0],
];
const KERB_STONE_M: f32 = 0.6;
const JOINT_SHADE: f32 = 0.1;
const RISER_TILE_M: f32 = 0.6;
const FRIEZE_DEPTH_M: f32 = 0.38;
const BORDER_M: f32 = 0.17;
/// Stone that has lain under water for years.
const ALGAE: Vec3 = vec3(0.62, 0.74, 0.62);

pub fn build(builder: &mut CourtBuilder) {
    floor(builder);
    let low = BASIN.min;
    let high = BASIN.max;
    let size = BASIN.size();
    let walls = [
        (vec3(low.x, 0.0, low.z), 0.0, size.x),
        (vec3(high.x, 0.0, low.z), -FRAC_PI_2, size.z),
        (vec3(high.x, 0.0, high.z), PI, size.x),
        (vec3(low.x, 0.0, high.z), FRAC_PI_2, size.z),
    ];
    for (corner, turn, length_m) in walls {
        builder.within(translation(corner) * rotation(Vec3::y(), turn), |builder| {
            kerb(builder, length_m);
            wall(builder, length_m);
        });
    }
    let bottom =
        panel(vec3(low.x, low.y, high.z), Vec3::x() * size.x, -Vec3::z() * size.z, cells(builder, size.x, size.z));
    builder.add(Material::new(SurfaceKind::Basin, Layer::Mosaic), tiled(bottom, BAY_M));
    for (z, top_radius) in FLIGHTS {
        let into_the_pool = rotation(Vec3::y(), if z < 0.0 { 0.0 } else { PI });
        builder.within(translation(Vec3::z() * z) * into_the_pool, |builder| steps(builder, top_radius));
    }
    for (row, side) in (0..3).flat_map(|row| [(row, -1.0), (row, 1.0)]) {
        let at = vec3(side * high.x, FIRST_LAMP.y, FIRST_LAMP.z + LAMP_SPACING_M * row as f32);
        builder.within(translation(at) * rotation(Vec3::z(), side * FRAC_PI_2), porthole);
    }
    for &[x, z] in &builder.plan.weeds {
        builder.within(translation(vec3(x, low.y, z)), eelgrass);
    }
    for &[x, z, turn] in &builder.plan.amphorae {
        let lying = translation(vec3(x, low.y + 0.2, z)) * rotation(Vec3::y(), turn) * rotation(Vec3::z(), 1.3);
        let jar = thrown(&builder.plan.profiles.urn, builder.by_detail(1, 2), builder.by_detail(6, 20), 2.0);
        let material = Material::new(SurfaceKind::Weed, Layer::Terracotta).tinted(vec3(1.6, 1.4, 1.2));
        builder.add(material, jar.transformed(&(lying * scaling(vec3(0.7, 1.0, 0.7)))));
    }
}

/// The rim and the guard of a lamp in a wall that lies in y = 0.
fn porthole(builder: &mut CourtBuilder) {
    let bronze = Material::new(SurfaceKind::Basin, Layer::Brass).tinted(vec3(0.5, 0.3, 0.12));
    builder.add(bronze, shapes::torus(0.135, 0.03, builder.by_detail(8, 20), builder.by_detail(3, 6)));
    for turn in [0.25 * PI, 0.75 * PI] {
        let bar = [-0.13, -0.06, 0.06, 0.13].map(|r: f32| horizontal(turn) * r + Vec3::y() * (0.08 - 0.4 * r.abs()));
        builder.add(bronze, shapes::tube(&bar, 3, |_| 0.008));
    }
}

/// A tuft of ribbons among pebbles.
fn eelgrass(builder: &mut CourtBuilder) {
    let mut rng = builder.rng(0);
    let rows = builder.by_detail(3, 8);
    for blade in 0..26 {
        let root = vec3(gaussian(&mut rng), 0.0, gaussian(&mut rng)) * 0.11;
        let (side, length_m) = (TAU * rng.f32(), uniform(&mut rng, 0.45, 1.35));
        let tint = vec3(2.2, 1.9, 1.2) * uniform(&mut rng, 0.6, 1.3);
        let ribbon = shapes::surface(1, rows, |u, t| {
            let across = horizontal(side + 2.0 * t) * (u - 0.5) * 0.034 * (1.0 - t.powi(6));
            root * (1.0 + 2.2 * t * t) + Vec3::y() * length_m * t + across
        });
        if builder.is_fine() || blade % 3 == 0 {
            let swaying = ribbon.with(|vertex| vertex.data.w = vertex.position.y);
            builder.add(Material::new(SurfaceKind::Weed, Layer::Blade).tinted(tint), swaying);
        }
    }
    for _ in 0..builder.by_detail(0, 9) {
        let radii = Vec3::from_fn(|_, _| uniform(&mut rng, 0.03, 0.09)).component_mul(&vec3(1.2, 0.7, 1.0));
        let at = vec3(0.2 * gaussian(&mut rng), 0.015, 0.2 * gaussian(&mut rng));
        let pebble = Material::new(SurfaceKind::Weed, Layer::Marble).tinted(ALGAE * uniform(&mut rng, 0.3, 1.0));
        builder.add(pebble, shapes::ellipsoid(radii, [-30.0, 90.0], 9, 4).moved(at));
    }
}

/// Refraction bends straight edges vertex by vertex, so the basin needs small cells.
fn cells(builder: &CourtBuilder, width_m: f32, height_m: f32) -> [usize; 2] {
    [width_m, height_m].map(|length_m| (length_m / builder.by_detail(0.6, 0.3) - 0.01).ceil() as usize)
}

fn floor(builder: &mut CourtBuilder) {
    let inner = BASIN.grown(KERB_WIDTH_M - 0.01);
    let xs = [FLOOR_MIN.x, inner.min.x, inner.max.x, FLOOR_MAX.x];
    let zs = [FLOOR_MIN.y, inner.min.z, inner.max.z, FLOOR_MAX.y];
    for (i, j) in (0..9).map(|n| (n % 3, n / 3)).filter(|&cell| cell != (1, 1)) {
        let (right, up) = (Vec3::x() * (xs[i + 1] - xs[i]), Vec3::z() * (zs[j] - zs[j + 1]));
        let slabs = panel(vec3(xs[i], 0.0, zs[j + 1]), right, up, [1, 1]);
        builder.add(Material::new(SurfaceKind::Floor, Layer::Ashlar), tiled(slabs, PAVING_TILE_M));
    }
}

/// Stones along +x with the water at +z. They butt together, because gaps would sparkle, and the corners are mitred.
fn kerb(builder: &mut CourtBuilder, length_m: f32) {
    let count = (length_m / KERB_STONE_M).round() as usize;
    let mut rng = builder.rng(0);
    let profile = builder.by_detail([0, 4, 5, 6].map(|i| KERB_PROFILE[i]).to_vec(), KERB_PROFILE.to_vec());
    let along = builder.by_detail(&[0.0, 1.0][..], &[0.0, 0.008, 0.02, 0.98, 0.992, 1.0_f32][..]);
    for stone in 0..count {
        let grain = vec2(rng.f32(), rng.f32());
        let mesh = shapes::grid(along.len() - 1, profile.len() - 1, |column, row| {
            let [z, y] = profile[row];
            let at = stone as f32 + along[column];
            let x = (at * KERB_STONE_M).clamp(0.0, length_m);
            let mitre =
                [(0, z), (count, -z)].iter().find(|(joint, _)| (*joint as f32 - at).abs() < 0.1).map_or(0.0, |m| m.1);
            let is_joint = builder.is_fine() && (along[column] - 0.5).abs() > 0.49;
            let normal = if y < 0.04 { Vec3::z() * if row < 3 { 1.0 } else { -1.0 } } else { vec3(0.0, 1.0, z + 0.1) };
            let vertex = Vertex::new(vec3(x + mitre, y, z), normal.normalize(), vec2(x + mitre, z - y) * 0.9 + grain);
            Vertex { color: vertex.color * if is_joint { JOINT_SHADE } else { 1.0 }, ..vertex }
        });
        builder.add(Material::stone(Layer::Marble).tinted(vec3(0.7, 0.66, 0.6) * uniform(&mut rng, 0.6, 1.1)), mesh);
    }
}

fn wall(builder: &mut CourtBuilder, length_m: f32) {
    let border_y = -FRIEZE_DEPTH_M - BORDER_M;
    let courses = [
        (Layer::Zellige, [-FRIEZE_DEPTH_M, KERB_HEIGHT_M], [0.9; 2], Vec3::repeat(1.0)),
        (Layer::Border, [border_y, -FRIEZE_DEPTH_M], [0.6, BORDER_M], Vec3::repeat(1.0)),
        (Layer::Ashlar, [BASIN.min.y, border_y], [BAY_M; 2], ALGAE),
    ];
    for (layer, [bottom, top], tile_m, tint) in courses {
        let cells = cells(builder, length_m, top - bottom);
        let course = panel(Vec3::y() * bottom, Vec3::x() * length_m, Vec3::y() * (top - bottom), cells)
            .with(|vertex| vertex.uv = vec2(vertex.position.x / tile_m[0], (vertex.position.y - bottom) / tile_m[1]));
        builder.add(Material::new(SurfaceKind::Basin, layer).tinted(tint), course);
    }
}

/// Half-round steps that descend towards +z.
fn steps(builder: &mut CourtBuilder, top_radius: f32) {
    for step in 0..STEP_COUNT {
        let y = TOP_STEP_Y - STEP_RISE_M * step as f32;
        let radius = top_radius + STEP_TREAD_M * step as f32;
        let inner = if step == 0 { 0.0 } else { radius - STEP_TREAD_M - 0.02 };
        let bands = [
            ([radius, y - STEP_RISE_M - 0.04], [radius, y - 0.06], Layer::Checker, Vec3::repeat(1.0)),
            ([radius, y - 0.06], [radius, y], Layer::Marble, Vec3::repeat(1.0)),
            ([radius, y], [radius - 0.075, y], Layer::Marble, Vec3::repeat(1.0)),
            ([radius - 0.075, y], [inner, y], Layer::Mosaic, Vec3::repeat(1.0)),
        ];
        for (from, to, layer, tint) in bands {
            let sides = builder.by_detail(16, 40);
            let is_tread = from[1] == to[1];
            let rows = if to[0] == 0.0 { 3 } else { 1 };
            let band = shapes::grid(sides, rows, |side, row| {
                let angle = PI * side as f32 / sides as f32;
                let t = row as f32 / rows as f32;
                let outward = vec3(angle.cos(), 0.0, angle.sin());
                let r = from[0] + (to[0] - from[0]) * t;
                let position = outward * r + Vec3::y() * (from[1] + (to[1] - from[1]) * t);
                let uv = match layer {
                    Layer::Checker => vec2(angle * radius, position.y - y + 0.17) / RISER_TILE_M,
                    _ if to[0] == inner => position.xz() / BAY_M,
                    _ => vec2(angle * radius, position.y - r) / BAY_M,
                };
                Vertex::new(position, if is_tread { Vec3::y() } else { outward }, uv)
            });
            builder.add(Material::new(SurfaceKind::Basin, layer).tinted(tint), band);
        }
    }
}
