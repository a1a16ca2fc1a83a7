//! What the furniture does to the light on the floor: one map for each style of room.
//! Red is the share of the skylight that is visible, and green is ambient occlusion.

use crate::geometry::bounds::Aabb;
use crate::geometry::grid::{Edge, Grid};
use crate::geometry::math::{Vec2, Vec3, vec2, vec3};
use crate::geometry::noise::random;
use crate::scenes::gallery::museum::content::building::Building;
use crate::scenes::gallery::museum::content::plan::{
    HALF_WALL_M, HALF_WIDTH_M, SKYLIGHT_HEIGHT_M, SKYLIGHT_INSET_M, Style,
};

pub const SIZE: [usize; 2] = [192, 96];
const SKY_SAMPLES: usize = 8;
const CONTACT_M: f32 = 0.3;

fn crosses(aabb: &Aabb, from: Vec3, inverse_direction: Vec3) -> bool {
    let [a, b] = [aabb.min, aabb.max].map(|corner| (corner - from).component_mul(&inverse_direction));
    a.inf(&b).max() < a.sup(&b).min()
}

fn shade(style: Style, boxes: &[Aabb], x: usize, z: usize) -> Vec2 {
    let half = vec2(style.half_length(), HALF_WIDTH_M);
    let across = vec2((2 * x + 1) as f32 / SIZE[0] as f32, (2 * z + 1) as f32 / SIZE[1] as f32).add_scalar(-1.0);
    let p = across.component_mul(&half.add_scalar(HALF_WALL_M));
    let p = vec3(p.x, 0.0, p.y);
    let near: Vec<&Aabb> = boxes.iter().filter(|aabb| aabb.distance(p) < 1.5 + aabb.max.y).collect();
    let sees_sky = |sample: &usize| {
        // Of a hall's long skylight, the stretch overhead gives most of the light.
        let opening = half.add_scalar(-SKYLIGHT_INSET_M);
        let [from, to] = [-6.0, 6.0].map(|reach| (p.x + reach).clamp(-opening.x, opening.x));
        let jitter = |salt: usize| random(x as i32, z as i32, (2 * sample + salt) as u32);
        let (u, v) =
            (((sample / 2) as f32 + jitter(0)) / (SKY_SAMPLES / 2) as f32, (sample % 2) as f32 + jitter(1) - 1.0);
        let inverse = (vec3(from + (to - from) * u, SKYLIGHT_HEIGHT_M, v * opening.y) - p).map(f32::recip);
        !near.iter().any(|aabb| crosses(aabb, p, inverse))
    };
    let sky = (0..SKY_SAMPLES).filter(sees_sky).count() as f32 / SKY_SAMPLES as f32;
    let contact = |aabb: &&Aabb| {
        let depth = if aabb.min.y < 0.01 {
            0.7
        } else if aabb.min.y < 0.8 {
            0.45
        } else {
            0.0
        };
        1.0 - depth * (-aabb.distance(vec3(p.x, aabb.min.y, p.z)) / CONTACT_M).exp()
    };
    let ao: f32 = near.iter().map(contact).product();
    vec2(sky * ao.sqrt(), ao)
}

/// One layer for each of `Style::all`.
pub fn layers(building: &Building) -> Vec<[u8; 2]> {
    let layer = |style: Style| {
        let boxes = building.blockers(style);
        let sharp = Grid::from_fn(SIZE[0], SIZE[1], |x, z| shade(style, &boxes, x, z));
        let soft = sharp.blurred(1.4, Edge::Clamp);
        let bytes = |(soft, sharp): (Vec2, Vec2)| [soft.x, sharp.y].map(|share| (share * 255.0).round() as u8);
        soft.cells.into_iter().zip(sharp.cells).map(bytes)
    };
    Style::all().flat_map(layer).collect()
}
