//! The town round the court: flat-roofed houses that climb a hill, with domes, trees and towers.

use std::f32::consts::TAU;

use fastrand::Rng;

use super::masonry::{block, course, lathed, squared, tiled, without_face};
use super::{CourtBuilder, Material, SurfaceKind, glowing, horizontal, uniform};
use crate::geometry::math::{Vec2, Vec3, rotation, scaling, smoothstep, translation, vec2, vec3};
use crate::geometry::shapes;
use crate::scenes::pool::content::layout::{FLOOR_MAX, FLOOR_MIN};
use crate::scenes::pool::content::textures::Layer;

const PLOT_M: f32 = 6.6;
const RADIUS_M: f32 = 104.0;
const HILL_M: f32 = 13.0;
/// Houses nearer than this have parapets and things on their roofs.
const NEAR_M: f32 = 50.0;
const FACADE_M: f32 = 12.0;
const WASHES: [Vec3; 5] =
    [vec3(1.0, 1.0, 1.05), vec3(0.9, 0.72, 0.55), vec3(0.8, 0.55, 0.42), vec3(0.75, 0.75, 0.75), vec3(0.55, 0.65, 0.8)];
/// The floodlight at each point of a tower's profile.
const TOWER_FLOODLIGHT: [f32; 9] = [1.0, 0.7, 0.04, 0.2, 0.02, 1.8, 0.3, 0.5, 0.02];

const fn town(layer: Layer) -> Material {
    Material::new(SurfaceKind::Town, layer)
}

/// Level round the court, and highest in the north.
fn ground_y(xz: Vec2) -> f32 {
    HILL_M * smoothstep(24.0, RADIUS_M, xz.norm()) * (0.65 - 0.35 * xz.y / xz.norm().max(1.0)) - 0.05
}

pub fn build(builder: &mut CourtBuilder) {
    let mut rng = Rng::with_seed(11);
    let plots = (RADIUS_M / PLOT_M) as i32;
    for (i, j) in (-plots..=plots).flat_map(|i| (-plots..=plots).map(move |j| (i, j))) {
        let xz = vec2(i as f32, j as f32) * PLOT_M + vec2(rng.f32() - 0.5, rng.f32() - 0.5) * 1.6;
        let from_court = ((xz - 0.5 * (FLOOR_MIN + FLOOR_MAX)).abs() - 0.5 * (FLOOR_MAX - FLOOR_MIN)).max();
        let turn = smoothstep(6.0, 30.0, from_court) * (0.035 * xz.x).sin() + uniform(&mut rng, -0.06, 0.06);
        if from_court > 2.6 && xz.norm() < RADIUS_M {
            let place = translation(vec3(xz.x, ground_y(xz), xz.y)) * rotation(Vec3::y(), turn);
            builder.within(place, |builder| plot(builder, from_court));
        }
    }
    streets(builder);
    for &[x, z, scale] in &builder.plan.towers {
        builder.within(translation(vec3(x, ground_y(vec2(x, z)), z)) * scaling(Vec3::repeat(scale)), tower);
    }
}

/// The ground between the houses, which their lamps light. It leaves the court open.
fn streets(builder: &mut CourtBuilder) {
    const RADII_M: [f32; 6] = [0.0, 24.0, 45.0, 70.0, RADIUS_M, 2.5 * RADIUS_M];
    let ground = shapes::surface(32, RADII_M.len() - 1, |u, v| {
        let out = horizontal(TAU * u).xz();
        let on_wall = (out * 30.0).sup(&FLOOR_MIN).inf(&FLOOR_MAX);
        let xz = if v == 0.0 { on_wall } else { out * RADII_M[(v * 5.0).round() as usize] };
        vec3(xz.x, ground_y(xz), xz.y)
    });
    let ground = ground.facing(|_| Vec3::y()).with(|vertex| vertex.uv = vertex.position.xz() / 2.4);
    let lit = |at: Vec3| 0.5 * smoothstep(RADIUS_M, 60.0, at.norm());
    builder.add_floodlit(town(Layer::Ashlar).tinted(Vec3::repeat(0.4)), ground, |vertex| lit(vertex.position));
}

fn plot(builder: &mut CourtBuilder, from_court_m: f32) {
    let mut rng = builder.rng(0);
    if from_court_m > 7.0 && rng.f32() < 0.12 {
        return (0..3).for_each(|_| tree(builder, &mut rng));
    }
    let widest = from_court_m.min(3.5) - 0.3;
    let half_size = vec2(uniform(&mut rng, 2.2, widest.max(2.2)), uniform(&mut rng, 2.2, widest.max(2.2)));
    let height_m = uniform(&mut rng, 3.0, 4.6 + 0.06 * from_court_m.min(45.0));
    let is_near = from_court_m < NEAR_M;
    let wash = WASHES[rng.usize(..WASHES.len())] * uniform(&mut rng, 0.55, 0.95);
    let street_lamp = rng.f32().powi(2) * 3.0;
    storey(builder, half_size, [-2.0, height_m], wash, street_lamp, is_near);

    let on_roof = vec3(uniform(&mut rng, -0.9, 0.9), height_m - 0.4, uniform(&mut rng, -0.9, 0.9));
    builder.within(translation(on_roof), |builder| match rng.u32(..10) {
        0..=3 => storey(builder, half_size * 0.52, [0.0, 2.5], wash, street_lamp.max(0.5 * rng.f32()), is_near),
        4 => {
            let cupola = shapes::ellipsoid(vec3(1.4, 1.6, 1.4), [0.0, 90.0], if is_near { 14 } else { 7 }, 4);
            builder.add(town(Layer::Plaster).tinted(wash * 1.2), cupola.moved(Vec3::y() * 0.3));
        }
        5 | 6 => {
            let hipped =
                squared(&[[0.25, 0.42], [-half_size.min(), 1.9]], half_size).moved(-vec3(on_roof.x, 0.0, on_roof.z));
            builder.add(town(Layer::Roof).tinted(vec3(2.0, 1.3, 1.2)), hipped.with(|vertex| vertex.uv *= 0.5));
        }
        _ if is_near => terrace(builder, &mut rng),
        _ => {}
    });
}

/// Four walls and a flat roof. The lamp in the street lights them from below.
fn storey(
    builder: &mut CourtBuilder,
    half_size: Vec2,
    [bottom, top]: [f32; 2],
    wash: Vec3,
    lamp: f32,
    has_parapet: bool,
) {
    let mut rng = builder.rng(1);
    let shift = vec2(rng.f32(), 0.25 * rng.u32(..4) as f32);
    let walls =
        shapes::cuboid(vec3(half_size.x, 0.5 * (top - bottom), half_size.y)).moved(Vec3::y() * 0.5 * (top + bottom));
    let walls = without_face(without_face(walls, Vec3::y()), -Vec3::y()).with(|vertex| {
        let along =
            vertex.position.dot(&Vec3::y().cross(&vertex.normal)) + 3.0 * (vertex.normal.x + 2.0 * vertex.normal.z);
        vertex.uv = vec2(along, vertex.position.y - top) / FACADE_M + shift;
    });
    let lit_side = horizontal(TAU * rng.f32());
    builder.add_floodlit(town(Layer::Facade).tinted(wash), glowing(walls, 0.55), |vertex| {
        lamp * smoothstep(top, bottom, vertex.position.y) * smoothstep(-2.0, 2.0, vertex.position.dot(&lit_side))
    });
    let parapet = [[0.0, top], [-0.22, top], [-0.22, top - 0.4]];
    let roof = squared(if has_parapet { &parapet } else { &parapet[..1] }, half_size);
    builder.add(town(Layer::Plaster).tinted(wash * 0.8), roof.with(|vertex| vertex.uv *= 0.3));
}

/// An awning over a rug, with a lamp under it.
fn terrace(builder: &mut CourtBuilder, rng: &mut Rng) {
    let awning = shapes::surface(2, 2, |u, v| vec3(2.4 * u - 1.2, 2.0 + 0.3 * v - 0.8 * u * (1.0 - u), 1.0 - 2.0 * v));
    builder.add_floodlit(town(Layer::Rug).tinted(Vec3::repeat(uniform(rng, 1.5, 3.0))), awning.two_sided(), |_| 0.3);
    for (x, z) in [(-1.2, -1.0), (-1.2, 1.0), (1.2, -1.0), (1.2, 1.0)] {
        builder.add(town(Layer::Wood), shapes::tube(&[vec3(x, 0.0, z), vec3(x, 2.15 - 0.15 * z, z)], 3, |_| 0.04));
    }
    builder.add(town(Layer::Wax), glowing(shapes::sphere(0.13, 5), 1.2).moved(vec3(1.2, 1.6, 1.0)));
}

fn tree(builder: &mut CourtBuilder, rng: &mut Rng) {
    let height_m = uniform(rng, 6.0, 10.0);
    let outline = [[0.5, 0.0], [0.95, 0.3], [0.7, 0.65], [0.0, 1.0]].map(|[radius, y]| [radius, y * height_m]);
    let foot = vec3(uniform(rng, -2.0, 2.0), -1.0, uniform(rng, -2.0, 2.0));
    builder.add(town(Layer::Leaves).tinted(Vec3::repeat(0.6)), lathed(&outline, 6, vec2(3.0, 0.6)).moved(foot));
}

/// It is tall enough to show from the court.
fn tower(builder: &mut CourtBuilder) {
    let profiles = &builder.plan.profiles;
    let backdrop = |layer: Layer| Material::new(SurfaceKind::Backdrop, layer).tinted(vec3(0.75, 0.7, 0.62));
    for (rows, floodlight) in profiles.tower.windows(2).zip(TOWER_FLOODLIGHT.windows(2)) {
        let shaft = lathed(rows, 8, vec2(4.0, 0.5)).faceted();
        builder.add_floodlit(backdrop(Layer::Sebka), shaft, |vertex| {
            floodlight[usize::from(vertex.position.y > rows[0][1])]
        });
    }
    builder.add(backdrop(Layer::Dome), lathed(&profiles.tower_cap, 8, vec2(3.0, 0.42)));
    for face in 0..8 {
        let turned = rotation(Vec3::y(), TAU * (face as f32 + 0.5) / 8.0);
        for (heights, radius) in [([14.2, 15.2], 0.76), ([10.6, 11.5], 0.98)] {
            builder.add(
                backdrop(Layer::Screen),
                glowing(course(0.32, heights, radius, [0.64; 2]), 0.35).transformed(&turned),
            );
        }
        builder.add(
            backdrop(Layer::Ashlar),
            tiled(block(vec3(0.0, 13.65, 1.24), vec3(0.2, 0.16, 0.05)), 2.4).transformed(&turned),
        );
    }
}
