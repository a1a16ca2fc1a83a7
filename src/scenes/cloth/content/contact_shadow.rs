//! Top views of how closely the sheet, the spheres and the scenery cover the floor, for the soft shadows under them.

use crate::geometry::grid::{Edge, Grid};
use crate::geometry::math::{Vec3, Vec4};
use crate::gl::shared_constants;

shared_constants! { "cloth/constants.glsl" => CONTACT_SIDE_M: f32, FOOTPRINT_SIDE_M: f32 }

pub const MAP_TEXELS: usize = 96;
/// Cover counts for 1/e at this height, and for nothing above the second.
const FALLOFF_M: f32 = 0.3;
const HIGHEST_M: f32 = 1.2;
const BLUR_TEXELS: f32 = 1.0;
/// The optical depth of one layer that lies on the floor.
const DARKNESS: f32 = 1.5;

const FOOTPRINT_TEXELS: usize = 320;
/// Each sample of the scenery's surface stands for at most this area.
const SAMPLE_M2: f32 = 0.002;
/// The steps of the R2 sequence (Roberts 2018), which spreads any number of samples evenly.
const R2_STEPS: [f32; 2] = [0.754_877_7, 0.569_840_3];
/// A tight shadow and a wide one: the blur of each in texels, and its optical depth.
const FOOTPRINT_SHADOWS: [(f32, f32); 2] = [(0.9, 0.7), (4.0, 1.6)];

/// The share of the room's light that reaches each texel. Each of `points` stands for `area_m2` of fabric, and
/// `spheres` are centres with radii.
pub fn ambient_occlusion(points: &[Vec3], area_m2: f32, spheres: &[Vec4]) -> Grid<f32> {
    let texel_m = CONTACT_SIDE_M / MAP_TEXELS as f32;
    let mut cover = Grid::filled(MAP_TEXELS, MAP_TEXELS, 0.0_f32);
    let mut splat = |point: Vec3, area_m2: f32| {
        let at = (point.xz() / texel_m).add_scalar(0.5 * MAP_TEXELS as f32 - 0.5);
        // The border stays clear, since the texture repeats it over the rest of the floor.
        if point.y < HIGHEST_M && at.min() > 4.0 && at.max() < MAP_TEXELS as f32 - 5.0 {
            let weight = area_m2 / (texel_m * texel_m) * (-point.y.max(0.0) / FALLOFF_M).exp();
            let (x, y) = (at.x as usize, at.y as usize);
            let (right, up) = (at.x.fract(), at.y.fract());
            cover[[x, y]] += weight * (1.0 - right) * (1.0 - up);
            cover[[x + 1, y]] += weight * right * (1.0 - up);
            cover[[x, y + 1]] += weight * (1.0 - right) * up;
            cover[[x + 1, y + 1]] += weight * right * up;
        }
    };
    points.iter().for_each(|&point| splat(point, area_m2));
    spheres.iter().for_each(|sphere| splat(sphere.xyz(), 6.0 * sphere.w * sphere.w));
    cover.blurred(BLUR_TEXELS, Edge::Clamp).map(|layers| if layers > 0.0 { (-DARKNESS * layers).exp() } else { 1.0 })
}

/// The same for the triangles of what stands still, over the whole stage.
pub fn footprint(triangles: impl Iterator<Item = [Vec3; 3]>) -> Grid<f32> {
    let texel_m = FOOTPRINT_SIDE_M / FOOTPRINT_TEXELS as f32;
    let is_low = |point: &Vec3| (0.0..HIGHEST_M).contains(&point.y);
    let mut cover = Grid::filled(FOOTPRINT_TEXELS, FOOTPRINT_TEXELS, 0.0_f32);
    for [a, b, c] in triangles.filter(|corners| corners.iter().any(is_low)) {
        let area_m2 = 0.5 * (b - a).cross(&(c - a)).norm();
        let samples = (area_m2 / SAMPLE_M2).ceil();
        let layers = area_m2 / (samples * texel_m * texel_m);
        for point in (0..samples as usize).map(|index| spread_over([a, b, c], index)).filter(is_low) {
            let at = (point.xz() / texel_m).add_scalar(0.5 * FOOTPRINT_TEXELS as f32);
            if at.min() >= 0.0 && at.max() < FOOTPRINT_TEXELS as f32 {
                cover[[at.x as usize, at.y as usize]] += layers * (-point.y / FALLOFF_M).exp();
            }
        }
    }
    let [tight, wide] =
        FOOTPRINT_SHADOWS.map(|(blur, depth)| cover.blurred(blur, Edge::Clamp).map(|layers| layers * depth));
    Grid::from_fn(FOOTPRINT_TEXELS, FOOTPRINT_TEXELS, |x, y| (-tight[[x, y]] - wide[[x, y]]).exp())
}

fn spread_over([a, b, c]: [Vec3; 3], index: usize) -> Vec3 {
    let [u, v] = R2_STEPS.map(|step| (0.5 + step * index as f32).fract());
    a.lerp(&b.lerp(&c, v), u.sqrt())
}
