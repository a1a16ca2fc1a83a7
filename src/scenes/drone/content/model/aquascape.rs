//! Builders for what stands in the fish tank: gravel, rocks, driftwood and plants.

use std::f32::consts::{PI, TAU};

use fastrand::Rng;

use super::detail::Detail;
use super::patch::PatchMesh;
use crate::geometry::math::{Vec2, Vec3, mix, translation, vec2, vec3};
use crate::geometry::mesh::Mesh;
use crate::geometry::noise::{fbm, gradient};
use crate::geometry::recipe::{LevelOfDetail, euler_rotation};
use crate::geometry::shapes::{sphere, surface, tube};
use crate::scenes::drone::content::layout::TANK_HALF_SIZE_M;

/// The bed, which rises towards the back, and its cut faces against the glass.
pub fn gravel(detail: Detail) -> Vec<Mesh> {
    let half = TANK_HALF_SIZE_M - Vec3::repeat(0.002);
    let dune =
        |x: f32, z: f32| vec3(x * half.x, 0.06 - half.y - 0.032 * z + 0.012 * (5.0 * x + 2.0 * z).sin(), z * half.z);
    let columns = detail.pick(72, 12);
    let cut = |from: Vec2, to: Vec2| {
        surface(columns, 1, move |u, v| {
            let at = mix(from, to, u);
            let top = dune(at.x, at.y);
            vec3(top.x, mix(-half.y, top.y, v), top.z)
        })
    };
    let corners = [vec2(-1.0, -1.0), vec2(-1.0, 1.0), vec2(1.0, 1.0), vec2(1.0, -1.0)];
    let top = surface(columns, columns / 3, |u, v| dune(2.0 * u - 1.0, 1.0 - 2.0 * v));
    corners.windows(2).map(|pair| cut(pair[0], pair[1])).chain([top]).collect()
}

/// A ball of radius one, weathered into crags.
pub fn rock(seed: u32, detail: Detail) -> Mesh {
    let weather =
        |p: Vec3| 1.12 - 0.95 * fbm(vec2(p.x + 0.6 * p.y, p.z - 0.7 * p.y) * 0.2, [4, 4], 4, 0.55, seed).abs();
    sphere(1.0, detail.pick(26, 8)).with(|vertex| vertex.position *= weather(vertex.position)).smoothed()
}

/// A gnarled bough from the origin to `tip`.
pub fn driftwood(tip: Vec3, seed: u32, detail: Detail) -> Mesh {
    let steps = detail.pick(16, 5);
    let point = |step: usize| {
        let along = step as f32 / steps as f32;
        let gnarl = Vec3::from_fn(|axis, _| gradient(vec2(along, 0.37), [3, 1], seed + axis as u32));
        tip * along + (gnarl * 0.08 + Vec3::y() * 0.12 * (PI * along).sin()) * tip.norm()
    };
    tube(&Vec::from_iter((0..=steps).map(point)), detail.pick(8, 4), |along| tip.norm() * mix(0.055, 0.004, along))
}

/// Eelgrass: ribbons that twist, and bend over at their tips.
pub fn ribbons(count: usize, length_m: f32, color: Vec3, rng: &mut Rng, detail: Detail) -> Vec<PatchMesh> {
    let ribbon = |_| {
        let [x, z, lean, phase, tall, shade] = std::array::from_fn(|_| rng.f32());
        let mesh = surface(1, detail.pick(14, 4), |u, v| {
            let across = 0.005 * (PI * (0.25 + 0.75 * v)).sin().max(0.0).sqrt() * (2.0 * u - 1.0);
            let (sin, cos) = (4.0 * v * (lean + 0.3) + phase).sin_cos();
            let bend = length_m * (0.25 * v + 0.3 * v.powi(4)) * (lean - 0.5);
            let wander = 0.1 * (x - 0.5) + bend + 0.01 * v * (7.0 * v + TAU * phase).sin();
            let height = length_m * mix(0.55, 1.0, tall) * (v - 0.1 * v.powi(4)) / 0.9;
            vec3(wander + across * cos, height, 0.07 * (z - 0.5) + across * sin)
        });
        PatchMesh::grid(mesh).colored(color.component_mul(&vec3(mix(0.6, 1.6, phase), 1.0, 1.0)) * mix(0.5, 1.2, shade))
    };
    (0..count).map(ribbon).collect()
}

/// A bush of stems with whorls of small leaves, which are green below and turn to `color` towards the light.
pub fn stems(count: usize, length_m: f32, color: Vec3, rng: &mut Rng, detail: Detail) -> Vec<PatchMesh> {
    const SHADED: Vec3 = vec3(0.05, 0.16, 0.025);
    const LEAF_M: f32 = 0.026;
    let leaves_per_m = detail.pick(190.0, 36.0);
    let leaf = surface(1, 2, |u, v| {
        let half_width = detail.pick(0.17, 0.34) * (PI * mix(0.05, 0.97, v)).sin();
        vec3((2.0 * u - 1.0) * half_width, v, 0.25 * v * v) * LEAF_M
    });
    let mut pieces = Vec::new();
    for _ in 0..count {
        let [x, z, tall] = std::array::from_fn(|_| rng.f32());
        let stem = vec3(0.3 * (x - 0.5), mix(0.6, 1.0, tall), 0.15 * (z - 0.5)) * length_m;
        let leaves = (stem.y * leaves_per_m) as usize;
        pieces.extend((0..leaves).map(|i| {
            let along = i as f32 / leaves as f32;
            let place = translation(vec3(0.08 * (x - 0.5), 0.0, 0.05 * (z - 0.5)) + stem * along)
                * euler_rotation(vec3(mix(75.0, 35.0, along), 137.5 * i as f32 + 360.0 * z, 0.0));
            PatchMesh::grid(leaf.clone().transformed(&place)).colored(mix(SHADED, color, along * along))
        }));
    }
    pieces
}
