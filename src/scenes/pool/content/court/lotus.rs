//! What floats: lotus flowers among their leaves, each with a candle beside it, and fallen petals.

use std::f32::consts::{PI, TAU};

use super::{CourtBuilder, Material, SurfaceKind, gaussian, horizontal, lanterns, uniform};
use crate::geometry::math::{Vec3, mix, rotation, scaling, smoothstep, translation, vec2, vec3};
use crate::geometry::mesh::Mesh;
use crate::geometry::shapes;
use crate::scenes::pool::content::layout::{BASIN, distance_to_basin};
use crate::scenes::pool::content::textures::Layer;

/// The elevation at which they leave the stem, the length and the number of the petals in each ring.
const OPEN_FLOWER: [(f32, f32, usize); 4] = [(-0.2, 0.18, 6), (0.1, 0.175, 7), (0.38, 0.16, 6), (0.6, 0.135, 5)];
const BUD: [(f32, f32, usize); 2] = [(0.98, 0.1, 4), (1.1, 0.11, 3)];
/// The angle from the candle, the distance from the flower, the radius and the height of each leaf.
const LEAVES: [[f32; 4]; 7] = [
    [2.4, 0.13, 0.2, 0.016],
    [4.4, 0.33, 0.18, 0.012],
    [1.1, 0.38, 0.15, 0.01],
    [3.2, 0.52, 0.16, 0.008],
    [5.4, 0.58, 0.1, 0.008],
    [1.9, 0.62, 0.11, 0.008],
    [0.5, 0.6, 0.17, 0.22],
];
const CANDLE_DISTANCE_M: f32 = 0.27;
const CANDLE_POWER: f32 = 0.14;
/// The light of the arcades, which the bake has let fade before it reaches the water.
const FROM_THE_COURT: f32 = 0.16;
const STEM_GREEN: Vec3 = vec3(1.3, 1.1, 0.9);
const POLLEN: Vec3 = vec3(1.2, 0.75, 0.08);
const FALLEN_PETALS: usize = 170;

const fn floating(layer: Layer) -> Material {
    Material::new(SurfaceKind::Floating, layer)
}

pub fn build(builder: &mut CourtBuilder) {
    for &[x, z, turn] in &builder.plan.lotuses {
        builder.within(translation(vec3(x, 0.0, z)) * rotation(Vec3::y(), -turn), plant);
    }
    if builder.is_fine() {
        fallen_petals(builder);
    }
}

/// Its candle floats towards +x.
fn plant(builder: &mut CourtBuilder) {
    let candle = Vec3::x() * CANDLE_DISTANCE_M;
    builder.add_flame(candle + Vec3::y() * 0.1, CANDLE_POWER, false);
    builder.add_halo(candle + Vec3::y() * 0.07, 0.3);
    builder.add_prop(Vec3::y() * 0.05, 0.0, 0.18);
    builder.within(translation(candle), |builder| {
        let bowl = shapes::lathe(&builder.plan.profiles.bowl, builder.by_detail(5, 16));
        builder.add(floating(Layer::Terracotta), bowl);
        lanterns::candle(builder, SurfaceKind::Floating, 0.026, 0.05);
    });
    let mut rng = builder.rng(0);
    // The flower shades the leaves on which it rests.
    let shaded = |mesh: Mesh| mesh.with(|v| v.color *= mix(0.15, 1.0, smoothstep(0.06, 0.24, v.position.norm())));
    for [angle, distance_m, radius, y] in LEAVES {
        let center = horizontal(angle + uniform(&mut rng, -0.12, 0.12)) * distance_m + Vec3::y() * y;
        let tint = vec3(uniform(&mut rng, 0.8, 1.4), 1.0, 0.9) * uniform(&mut rng, 0.75, 1.15);
        let is_raised = y > 0.1;
        let tilt = rotation(horizontal(TAU * rng.f32()), if is_raised { 0.4 } else { 0.0 });
        let leaf = pad(builder, radius, is_raised)
            .transformed(&(translation(center) * tilt * rotation(Vec3::y(), TAU * rng.f32())));
        builder.add_floodlit(floating(Layer::Pad).tinted(tint), shaded(leaf), |_| FROM_THE_COURT);
        stem(builder, center, radius > 0.14);
    }
    builder.within(translation(Vec3::y() * 0.04) * rotation(Vec3::x(), 0.08), |builder| {
        flower(builder, &OPEN_FLOWER);
        heart(builder);
    });
    let bud = vec3(0.2, 0.24, -0.26);
    builder.within(translation(bud) * rotation(Vec3::z(), 0.15), |builder| flower(builder, &BUD));
    stem(builder, bud, true);
}

/// A floating leaf has a notch, and its rim curls up here and there. One that stands above the water is a wavy funnel.
fn pad(builder: &CourtBuilder, radius: f32, is_raised: bool) -> Mesh {
    let [sides, rings] = builder.by_detail([11, 1], [40, 4]);
    let (notch, funnel, curl) = if is_raised { (0.0, 0.3, 0.16) } else { (0.09, 0.0, 0.075) };
    let plan = |u: f32, v: f32| horizontal(-mix(notch, TAU - notch, u)) * v.powf(0.6);
    let leaf = shapes::surface(sides, rings, |u, v| {
        let (turn, out) = (TAU * u, v.powf(0.6));
        let waves =
            1.0 + 0.6 * (5.0 * turn + 40.0 * radius).sin() + 0.5 * (2.0 * turn).sin() + 0.25 * (11.0 * turn).sin();
        let lift = funnel * out.powf(0.8) + curl * out.powi(6) * waves.max(0.0);
        (plan(u, v) * (1.0 + 0.035 * (3.0 * turn).sin()) + Vec3::y() * lift) * radius
    });
    leaf.facing(|_| Vec3::y()).with(|vertex| vertex.uv = plan(vertex.uv.x, vertex.uv.y).xz().map(|x| 0.5 + 0.49 * x))
}

/// From `top` to the surface, and on to the bottom if it `is_rooted`.
fn stem(builder: &mut CourtBuilder, top: Vec3, is_rooted: bool) {
    let plain = |mesh: Mesh| mesh.with(|vertex| vertex.uv = vec2(0.46, 0.1 + 0.7 * vertex.uv.y));
    let at_surface = vec3(0.85 * top.x, -0.01, 0.85 * top.z);
    if top.y > 0.1 {
        let path = [at_surface, mix(at_surface, top, 0.6) - top * 0.03, top];
        builder.add(floating(Layer::Blade).tinted(STEM_GREEN), plain(shapes::tube(&path, 5, |_| 0.005)));
    }
    if is_rooted {
        let (joints, sides) = builder.by_detail((2, 3), (7, 4));
        let point = |t: f32| at_surface * (1.0 - 0.7 * t + 0.4 * (5.0 * t).sin()) + Vec3::y() * BASIN.min.y * t;
        let path: Vec<Vec3> = (0..=joints).map(|joint| point(joint as f32 / joints as f32)).collect();
        let tube = shapes::tube(&path, sides, |_| 0.006).with(|vertex| vertex.data.w = 0.5 * (PI * vertex.uv.y).sin());
        builder.add(Material::new(SurfaceKind::Weed, Layer::Blade).tinted(STEM_GREEN * 1.5), plain(tube));
    }
}

fn flower(builder: &mut CourtBuilder, rings: &[(f32, f32, usize)]) {
    let mut rng = builder.rng(7);
    let cells = builder.by_detail([1, 3], [6, 9]);
    for (ring, &(elevation, length_m, count)) in rings.iter().enumerate() {
        for i in 0..count {
            let turn = TAU * (i as f32 + 0.45 * ring as f32) / count as f32 + uniform(&mut rng, -0.1, 0.1);
            let blade =
                petal(cells, elevation + uniform(&mut rng, -0.13, 0.13), length_m * uniform(&mut rng, 0.92, 1.06));
            // Light bounces about between pale petals, and gathers towards the flower's heart.
            let gathered = |v: f32| (0.16 + 0.55 * elevation) * (1.0 - 0.8 * v);
            builder.add_floodlit(floating(Layer::Petal), blade.transformed(&rotation(Vec3::y(), turn)), |vertex| {
                gathered(vertex.uv.y)
            });
        }
    }
}

/// A spoon that leaves the origin towards +x, and curls up to a point.
fn petal([columns, rows]: [usize; 2], elevation: f32, length_m: f32) -> Mesh {
    const CURL_RAD: f32 = 1.05;
    shapes::surface(columns, rows, |u, t| {
        let (across, angle) = (2.0 * u - 1.0, elevation + CURL_RAD * t);
        let spine = vec3(angle.sin() - elevation.sin(), elevation.cos() - angle.cos(), 0.0) / CURL_RAD;
        let half_width = 0.04 * (1.0 - t) + 0.25 * (PI * t.powf(1.1)).sin().max(0.0).powf(0.85);
        let cupped = vec3(-angle.sin(), angle.cos(), 0.0) * 0.5 * across * across;
        (spine + (Vec3::z() * across + cupped) * half_width) * length_m + Vec3::x() * 0.008
    })
}

/// The seed head, in a ring of stamens.
fn heart(builder: &mut CourtBuilder) {
    let head = shapes::lathe(&[[0.008, 0.0], [0.024, 0.062], [0.02, 0.067], [0.0, 0.068]], builder.by_detail(4, 10));
    builder.add_floodlit(floating(Layer::Wax).tinted(vec3(0.9, 0.85, 0.15)), head, |_| 0.7);
    for i in 0..builder.by_detail(0, 40) {
        let out = horizontal(2.4 * i as f32) * (0.03 + 0.0005 * i as f32);
        let stamen =
            shapes::tube(&[out * 0.4, out + Vec3::y() * (0.075 - 0.0004 * i as f32)], 3, |t| 0.0006 + 0.0012 * t);
        builder.add_floodlit(floating(Layer::Wax).tinted(POLLEN), stamen, |_| 0.9);
    }
}

/// The breeze has gathered them in drifts on the water.
fn fallen_petals(builder: &mut CourtBuilder) {
    let mut rng = builder.rng(8);
    let mut drift = Vec3::zeros();
    for i in 0..FALLEN_PETALS {
        if i % 10 == 0 {
            drift = BASIN.min + BASIN.size().component_mul(&vec3(rng.f32(), 1.0, rng.f32()));
        }
        let at = drift + vec3(0.3 * gaussian(&mut rng), 0.006, 0.3 * gaussian(&mut rng));
        let place = translation(at) * rotation(Vec3::y(), TAU * rng.f32()) * scaling(vec3(1.0, 0.6, 1.5));
        if distance_to_basin(at.xz()) == 0.0 {
            builder.add_floodlit(floating(Layer::Petal), petal([2, 3], -0.3, 0.045).transformed(&place), |_| 0.12);
        }
    }
}
