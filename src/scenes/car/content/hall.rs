//! The hall round the car, from the recipes in `assets/car/hall.toml`, and what of its light is baked.

use std::f32::consts::TAU;

use anyhow::Result;

use super::material::{Pieces, SurfaceKind, merged};
use super::parts::PartsFile;
use crate::geometry::grid::{Edge, Grid};
use crate::geometry::math::{Vec2, Vec3, Vec4, mix, unit_or, vec2, vec3, vec4};
use crate::geometry::mesh::{Mesh, Vertex};
use crate::geometry::raster::raise;
use crate::geometry::{noise, shapes};
use crate::gl::shared_constants;
use crate::platform::resources;
use crate::scenes::car::params::Detail;

shared_constants! { "car/constants.glsl" => pub HALL_M: Vec3, pub CANOPY_M: Vec3 }

const FLOOR_TEXELS: usize = 208;
/// What is lower than this shades the floor under it, by this share and with this blur.
const FURNITURE_HEIGHT_M: f32 = 1.2;
const FURNITURE_SHADE: f32 = 0.95;
const SHADE_BLUR_TEXELS: f32 = 1.6;
const NOISE_TEXELS: usize = 256;
const SKYLINE_RADIUS_M: f32 = 90.0;
/// The heights of the skyline texture's lower and upper edge, and how often it goes round.
const SKYLINE_HEIGHTS_M: [f32; 2] = [-9.5, 37.5];
const SKYLINE_REPEATS: f32 = 3.0;

pub struct HallData {
    /// One hall for each `Detail`.
    pub levels: Vec<Pieces>,
    /// Over x and z: the two form factors of [`lit`], and the share of the light that the furniture leaves.
    pub floor_light: Grid<Vec4>,
    /// The lights that only the cube map sees.
    pub softboxes: Mesh,
    /// Four patterns that tile, from broad clouds to grit.
    pub noise: Grid<Vec4>,
}

impl HallData {
    pub fn build() -> Result<Self> {
        let parts: PartsFile = resources::toml("assets/car/hall.toml")?;
        let level = |&detail: &Detail| {
            let pieces = merged(&parts.build("hall", detail)?);
            Ok(pieces.into_iter().map(|(kind, mesh)| (kind, lit(mesh))).collect())
        };
        let levels: Vec<Pieces> = Detail::ALL.iter().map(level).collect::<Result<_>>()?;
        let softboxes = parts.build("softboxes", Detail::Fine)?.into_iter().map(|(_, mesh)| mesh).collect();
        let noise = Grid::from_uv(NOISE_TEXELS, NOISE_TEXELS, |uv| {
            let layer = |cells: i32, octaves: u32| 0.5 + 0.5 * noise::fbm(uv, [cells; 2], octaves, 0.6, cells as u32);
            vec4(layer(4, 5), layer(7, 4), layer(23, 3), layer(90, 1))
        });
        Ok(Self { floor_light: floor_light(&levels[Detail::Coarse as usize]), levels, softboxes, noise })
    }
}

/// Writes into each vertex's texture coordinates how much of its view the canopy and the glass wall fill.
pub fn lit(mesh: Mesh) -> Mesh {
    mesh.with(|vertex| vertex.uv = form_factors(vertex.position, vertex.normal))
}

fn form_factors(point: Vec3, normal: Vec3) -> Vec2 {
    let canopy = [Vec3::y() * CANOPY_M.y, Vec3::x() * CANOPY_M.x, Vec3::z() * CANOPY_M.z];
    // A little outside, so that the mullions are lit too.
    let glass = [vec3(0.0, 0.5 * HALL_M.y, -HALL_M.z - 0.5), Vec3::x() * HALL_M.x, Vec3::y() * 0.5 * HALL_M.y];
    vec2(form_factor(canopy, point, normal), form_factor(glass, point, normal))
}

/// Of the rectangle `center ± right ± up`, which shines towards `right × up`: Lambert's sum over its edges. Where it
/// dips below the surface's horizon, a sphere of the same vector form factor stands for it.
fn form_factor([center, right, up]: [Vec3; 3], point: Vec3, normal: Vec3) -> f32 {
    if (point - center).dot(&right.cross(&up)) <= 0.0 {
        return 0.0;
    }
    let corners = [right + up, right - up, -right - up, up - right].map(|to| (center + to - point).normalize());
    let edge = |i: usize| {
        let (from, to) = (corners[i], corners[(i + 1) % 4]);
        unit_or(from.cross(&to), Vec3::zeros()) * from.angle(&to) / TAU
    };
    let sum: Vec3 = (0..4).map(edge).sum();
    ((sum.norm_squared() + sum.dot(&normal)) / (sum.norm() + 1.0)).max(0.0)
}

fn floor_light(hall: &Pieces) -> Grid<Vec4> {
    let mut heights = Grid::filled(FLOOR_TEXELS, FLOOR_TEXELS, 0.0);
    let in_texels = |p: Vec3| ((p.xz() / HALL_M.x).add_scalar(1.0) * (0.5 * FLOOR_TEXELS as f32)).push(p.y);
    let solids = hall.iter().filter(|(kind, _)| **kind != SurfaceKind::Lamp).flat_map(|(_, mesh)| mesh.corners());
    for corners in solids.filter(|corners| corners.iter().all(|p| p.y < FURNITURE_HEIGHT_M)) {
        raise(&mut heights, corners.map(in_texels));
    }
    let shade = heights.map(|height| f32::from(height > 0.05)).blurred(SHADE_BLUR_TEXELS, Edge::Clamp);
    Grid::from_uv(FLOOR_TEXELS, FLOOR_TEXELS, |uv| {
        let point = vec3(2.0 * uv.x - 1.0, 0.0, 2.0 * uv.y - 1.0) * HALL_M.x;
        form_factors(point, Vec3::y()).push(1.0 - FURNITURE_SHADE * shade.sample(uv, Edge::Clamp)).push(1.0)
    })
}

/// A cylinder seen from inside, with the skyline's texture coordinates.
pub fn skyline_ring() -> Mesh {
    const SIDES: usize = 24;
    let [low, high] = SKYLINE_HEIGHTS_M;
    shapes::grid(SIDES, 1, |side, row| {
        let turns = side as f32 / SIDES as f32;
        let (sin, cos) = (TAU * (side % SIDES) as f32 / SIDES as f32).sin_cos();
        let y = mix(-0.5, 1.5, row as f32) * SKYLINE_RADIUS_M;
        let uv = vec2(turns * SKYLINE_REPEATS, (y - low) / (high - low));
        Vertex::new(vec3(SKYLINE_RADIUS_M * cos, y, SKYLINE_RADIUS_M * sin), vec3(-cos, 0.0, -sin), uv)
    })
}

#[cfg(test)]
#[test]
fn a_square_overhead_has_the_form_factor_of_a_cubes_face() {
    // Of the top of a cube, from the cube's centre: 4 / π · atan(1 / √2) / √2.
    let truth = 8.0 / TAU * 0.5_f32.sqrt().atan() * 0.5_f32.sqrt();
    let square = [Vec3::y(), Vec3::x(), Vec3::z()];
    assert!((form_factor(square, Vec3::zeros(), Vec3::y()) - truth).abs() < 1e-5);
    assert_eq!(form_factor(square, Vec3::y() * 2.0, -Vec3::y()), 0.0);
}
