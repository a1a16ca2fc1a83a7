//! What stands on the paving: lanterns, candles, urns and pots, the flashlight's tripod and the armillary sphere.

use std::f32::consts::TAU;

use super::lanterns::{self, BRASS};
use super::masonry::{lathed, squared, thrown};
use super::{CourtBuilder, Material, SurfaceKind, horizontal, plants, uniform};
use crate::geometry::math::{Vec3, scaling, tangents, translation, vec2, vec3};
use crate::geometry::shapes;
use crate::scenes::pool::content::layout::{FLASHLIGHT_AT, on_plane};
use crate::scenes::pool::content::textures::Layer;

/// As (outset, height).
const URN_PLINTH: [[f32; 2]; 4] = [[0.0, 0.0], [0.0, 0.055], [-0.012, 0.07], [-0.03, 0.075]];
const SOIL: Material = Material::stone(Layer::Ashlar).tinted(vec3(0.06, 0.05, 0.04));
const ARMILLARY_AT: Vec3 = vec3(0.0, 0.0, -7.0);
const ARMILLARY_UPLIGHT: f32 = 15.0;
/// The axis and the radius of each ring.
const ARMILLARY_RINGS: [(Vec3, f32); 5] = [
    (vec3(0.1, 0.05, 1.0), 0.74),
    (vec3(0.0, 1.0, 0.2), 0.72),
    (vec3(0.5, 0.8, 0.3), 0.64),
    (vec3(-0.7, 0.5, 0.5), 0.58),
    (vec3(1.0, 0.2, 0.4), 0.5),
];

pub fn build(builder: &mut CourtBuilder) {
    let plan = builder.plan;
    for &[x, z, scale] in &plan.floor_lanterns {
        builder.within(translation(vec3(x, 0.0, z)), |builder| lanterns::standing(builder, scale));
    }
    for &at in &plan.candles {
        builder.within(translation(on_plane(at)), candles);
    }
    for &at in &plan.urns {
        builder.within(translation(on_plane(at)), |builder| urn(builder, plants::potted_palm));
    }
    for &at in &plan.bananas {
        builder.within(translation(on_plane(at)), |builder| urn(builder, plants::banana));
    }
    for &[x, z, scale] in &plan.pots {
        builder.within(translation(vec3(x, 0.0, z)), |builder| pot(builder, scale));
    }
    builder.within(translation(on_plane(FLASHLIGHT_AT.xz().into())), tripod);
    builder.within(translation(ARMILLARY_AT), armillary);
}

/// Three, burnt down to different heights.
fn candles(builder: &mut CourtBuilder) {
    let mut rng = builder.rng(0);
    let start = TAU * rng.f32();
    for (i, height_m) in [0.2, 0.13, 0.08].into_iter().enumerate() {
        let foot = horizontal(start + 2.1 * i as f32) * uniform(&mut rng, 0.05, 0.075);
        builder.within(translation(foot), |builder| lanterns::candle(builder, SurfaceKind::Stone, 0.036, height_m));
    }
    builder.add_lamp(Vec3::y() * 0.3, 0.16);
    builder.add_post(Vec3::zeros(), 0.085, 0.0);
    builder.add_halo(Vec3::y() * 0.2, 0.45);
}

/// A painted jar on a stone plinth.
fn urn(builder: &mut CourtBuilder, plant: fn(&mut CourtBuilder)) {
    let plinth_m = URN_PLINTH[URN_PLINTH.len() - 1][1];
    builder.add(Material::stone(Layer::Marble).tinted(Vec3::repeat(0.6)), squared(&URN_PLINTH, vec2(0.33, 0.33)));
    let profile: Vec<_> = builder.plan.profiles.urn.iter().copied().step_by(builder.by_detail(2, 1)).collect();
    let jar = thrown(&profile, builder.by_detail(1, 3), builder.by_detail(10, 32), 3.0);
    builder.add(Material::stone(Layer::Pottery), jar.moved(Vec3::y() * (plinth_m - 0.005)));
    builder.add(SOIL, lathed(&[[0.24, 0.8], [0.0, 0.82]], 10, vec2(1.0, 1.0)));
    builder.within(translation(Vec3::y() * 0.78), plant);
    builder.add_post(Vec3::zeros(), 0.33, 0.9);
    builder.add_prop(Vec3::y() * 0.4, 0.2, 0.35);
}

fn pot(builder: &mut CourtBuilder, scale: f32) {
    let blossom_share = 0.75 * builder.rng(0).f32();
    builder.within(scaling(Vec3::repeat(scale)), |builder| {
        let profile = &builder.plan.profiles.pot;
        let ends = vec![profile[0], profile[profile.len() - 3], profile[profile.len() - 1]];
        let clay = lathed(builder.by_detail(&ends, profile), builder.by_detail(7, 18), vec2(2.0, 1.6));
        builder.add(Material::stone(Layer::Terracotta), clay);
        builder.within(translation(Vec3::y() * 0.36), |builder| plants::shrub(builder, 0.3, blossom_share));
    });
    builder.add_post(Vec3::zeros(), 0.19 * scale, 0.7 * scale);
    builder.add_prop(Vec3::y() * 0.2 * scale, 0.25 * scale, 0.22 * scale);
}

/// Three pairs of wooden legs under a brass head, on which the flashlight turns.
fn tripod(builder: &mut CourtBuilder) {
    let head = Vec3::y() * (FLASHLIGHT_AT.y - 0.24);
    let sides = builder.by_detail(4, 10);
    let pivot = [[0.0, -0.06], [0.06, -0.05], [0.07, 0.0], [0.07, 0.02], [0.025, 0.035], [0.03, 0.13], [0.0, 0.135]];
    builder.add(BRASS, lathed(&pivot, sides + 4, vec2(1.0, 2.5)).moved(head));
    for out in (0..3).map(|leg| horizontal(TAU * leg as f32 / 3.0)) {
        let (foot, beside) = (out * 0.42, out.cross(&Vec3::y()));
        for side in [-1.0, 1.0] {
            let path = [foot + Vec3::y() * 0.1 + beside * side * 0.008, head + out * 0.06 + beside * side * 0.035];
            builder.add(Material::stone(Layer::Wood).tinted(Vec3::repeat(3.0)), shapes::tube(&path, sides, |_| 0.013));
        }
        builder.add(BRASS, shapes::tube(&[foot * 1.06, foot * 0.96 + Vec3::y() * 0.16], sides, |t| 0.008 + 0.018 * t));
        let brace = Vec3::y() * 0.6;
        builder.add(BRASS, shapes::tube(&[brace, brace + out * 0.27], 4, |_| 0.005));
        builder.add_post(foot, 0.04, 0.0);
    }
}

fn armillary(builder: &mut CourtBuilder) {
    let profile = &builder.plan.profiles.plinth;
    for (rows, layer) in [(0..3, Layer::Marble), (2..6, Layer::Fluted), (5..profile.len(), Layer::Marble)] {
        builder.add(Material::stone(layer), lathed(&profile[rows], builder.by_detail(7, 28), vec2(3.0, 1.05)));
    }
    builder.add_post(Vec3::zeros(), 0.42, 0.5);
    builder.add_prop(Vec3::zeros(), 0.8, 0.38);

    let center = Vec3::y() * 1.78;
    let brass = BRASS.tinted(BRASS.tint * 0.6);
    let (segments, sides) = builder.by_detail((14, 3), (48, 6));
    for (axis, radius) in ARMILLARY_RINGS {
        let (u, v) = tangents(axis.normalize());
        let point = |i: usize| {
            let (sin, cos) = (TAU * i as f32 / segments as f32).sin_cos();
            center + (u * cos + v * sin) * radius
        };
        let ring = shapes::tube(&(0..=segments).map(point).collect::<Vec<_>>(), sides, |_| 0.03);
        // The lanterns at its foot light it from below.
        builder.add_floodlit(BRASS, ring, |vertex| {
            ARMILLARY_UPLIGHT * (0.6 * vertex.normal.z - 0.8 * vertex.normal.y).max(0.0).powi(3)
        });
    }
    builder
        .add(brass, shapes::tube(&[center - vec3(0.45, 0.85, 0.0), center + vec3(0.5, 0.95, 0.0)], sides, |_| 0.018));
    builder.add(BRASS, shapes::sphere(0.19, builder.by_detail(8, 24)).moved(center));
    builder.add_prop(center, 0.0, ARMILLARY_RINGS[0].1);
}
