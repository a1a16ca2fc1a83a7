//! The meshes in the fish tank, and the paths that its fish swim.

use std::f32::consts::TAU;

use anyhow::Result;

use super::fish::Species;
use super::layout::{TANK_CENTER, TANK_HALF_SIZE_M};
use super::model::Model;
use super::model::detail::Detail;
use super::model::patch::Patch;
use super::model::recipe::{Recipes, ShadingModel};
use crate::geometry::bounds::Ray;
use crate::geometry::math::{Mat4, Vec2, Vec3, mix, rotation, translation, vec2, vec3};
use crate::geometry::mesh::Mesh;
use crate::geometry::noise::{random, sunflower};
use crate::geometry::shapes::{subdivided_cuboid, surface};
use crate::gl::shared_constants;
use crate::trace::bvh::Bvh;

shared_constants! { "drone/constants.glsl" => STONE: f32, GRAVEL: f32, LEAF: f32, WALL: f32, CEILING: f32 }

const TETRAS: i32 = 13;
/// Below the tank's centre: where plants are rooted.
const BED_M: f32 = 0.24;
/// Refraction bends straight edges, so the walls are cut into cells of this size, by detail.
const WALL_CELL_M: [f32; 2] = [0.035, 0.2];

/// A fish swims round a flat ellipse.
pub struct Fish {
    pub species: Species,
    pub length_m: f32,
    center: Vec3,
    radii: Vec2,
    laps_per_s: f32,
    first_lap: f32,
}

/// A fish turns its nose this far to either side of its course, and up and down.
const WANDER_RAD: Vec2 = vec2(0.55, 0.22);
const WANDERS_PER_LAP: f32 = 5.0;

impl Fish {
    pub fn world_from_model(&self, time: f32) -> Mat4 {
        let angle = TAU * (self.first_lap + self.laps_per_s * time);
        let (sin, cos) = angle.sin_cos();
        let position = self.center + vec3(self.radii.x * sin, 0.012 * (3.0 * angle).sin(), self.radii.y * cos);
        let heading = vec2(self.radii.x * cos, -self.radii.y * sin) * self.laps_per_s;
        let wander = (WANDERS_PER_LAP * angle + TAU * self.first_lap).sin_cos();
        translation(TANK_CENTER + position)
            * rotation(Vec3::y(), (-heading.y).atan2(heading.x) + WANDER_RAD.x * wander.0)
            * rotation(Vec3::z(), WANDER_RAD.y * wander.1)
            * Mat4::new_scaling(self.length_m)
    }
}

/// Three large fish, and a shoal of tetras that keep together.
pub fn school() -> impl Iterator<Item = Fish> {
    let fish = |species, length_m, center, radii, laps_per_s, first_lap| Fish {
        species,
        length_m,
        center,
        radii,
        laps_per_s,
        first_lap,
    };
    let tetra = move |i: i32| {
        let [x, y, z, lag] = [0, 1, 2, 3].map(|salt| random(i, salt, 5) - 0.5);
        let center = vec3(0.16 * x, 0.15 * y - 0.04, 0.08 + 0.07 * z);
        fish(Species::Tetra, 0.04 + 0.012 * x, center, vec2(0.3, 0.06), 0.07, 0.02 + 0.16 * lag)
    };
    let large = [
        fish(Species::Goldfish, 0.1, vec3(-0.05, 0.1, 0.09), vec2(0.3, 0.06), 0.04, 0.8),
        fish(Species::Angel, 0.085, vec3(0.1, 0.08, 0.06), vec2(0.27, 0.06), -0.035, 0.92),
        fish(Species::Angel, 0.07, vec3(-0.1, -0.03, 0.04), vec2(0.26, 0.05), 0.045, 0.62),
    ];
    large.into_iter().chain((0..TETRAS).map(tetra))
}

/// In each mesh `data.x` is how far a vertex sways, `data.y` what it is part of, and `data.z` how much of the lamp
/// is hidden from it.
pub struct TankMeshes {
    /// All that does not swim, about the tank's centre.
    pub aquascape: Mesh,
    /// By species.
    pub fish: [Mesh; 3],
}

/// By detail.
pub type TankData = [TankMeshes; 2];

pub fn build(recipes: &Recipes) -> Result<TankData> {
    let marked = |Patch { mesh, material, .. }: Patch| {
        let part = match material.shading {
            ShadingModel::Thin => LEAF,
            ShadingModel::Cloth => GRAVEL,
            _ => STONE,
        };
        mesh.with(|v| (v.data.x, v.data.y) = (f32::from(material.sways) * (v.position.y + BED_M).max(0.0), part))
    };
    let meshes = |detail| -> Result<TankMeshes> {
        let planted = Model::named(recipes, "aquarium", "", detail)?.patches.into_iter().map(marked);
        let walls = subdivided_cuboid(Vec3::zeros(), TANK_HALF_SIZE_M, WALL_CELL_M[detail as usize]).flipped();
        let walls = walls.with(|vertex| vertex.data.y = if vertex.normal.y < -0.5 { CEILING } else { WALL });
        Ok(TankMeshes {
            aquascape: [shadowed(planted.collect()), walls].into_iter().collect(),
            fish: Species::ALL.map(|fish| fish.mesh(detail)),
        })
    };
    Ok([meshes(Detail::Fine)?, meshes(Detail::Coarse)?])
}

/// The lamp is broad, and the water scatters it: its light comes from a wide cone overhead.
fn shadowed(mesh: Mesh) -> Mesh {
    const RAYS: usize = 12;
    const CONE_SLOPE: f32 = 0.9;
    const RAY_OFFSET_M: f32 = 0.003;
    let bvh = Bvh::new(mesh.corners());
    mesh.with(|vertex| {
        let start = vertex.position + (vertex.normal + Vec3::y()) * RAY_OFFSET_M;
        let is_hidden = |ray: &usize| {
            let lean = sunflower(*ray, RAYS) * CONE_SLOPE;
            bvh.blocks(&Ray::new(start, vec3(lean.x, 1.0, lean.y)), 1.0)
        };
        vertex.data.z = (0..RAYS).filter(is_hidden).count() as f32 / RAYS as f32;
    })
}

/// The flat grid that `water.vert` raises.
pub fn water_grid(columns: usize) -> Mesh {
    let half = TANK_HALF_SIZE_M;
    surface(columns, columns / 3, |u, v| TANK_CENTER + vec3(mix(-half.x, half.x, u), 0.0, mix(half.z, -half.z, v)))
}
