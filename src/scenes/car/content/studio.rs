//! The hall's shapes that are not recipes: the floor, and the standing mirror.

use super::hall::{self, HALL_M};
use super::material::Material;
use crate::geometry::bounds::Plane;
use crate::geometry::math::{Mat4, Vec2, Vec3, rotation, transform_point, translation, vec3};
use crate::geometry::mesh::Mesh;
use crate::geometry::shapes;
use crate::scenes::car::sim::banners;

const BRONZE: [f32; 3] = [0.13, 0.09, 0.055];
const BLACKENED_STEEL: [f32; 3] = [0.04, 0.042, 0.048];

/// A square that reaches under the walls all round. Two triangles are the cheapest thing to draw three times a view.
pub fn floor() -> Mesh {
    shapes::quad(Vec3::zeros(), Vec3::x() * HALL_M.x, -Vec3::z() * HALL_M.x)
}

/// Where the standing mirror stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MirrorPose {
    pub center: Vec3,
    /// About Y from facing +Z, and then forwards.
    pub turn_deg: f32,
    pub tilt_deg: f32,
    pub half_size: Vec2,
}

impl MirrorPose {
    fn world_from_glass(&self) -> Mat4 {
        let turn = rotation(Vec3::y(), self.turn_deg.to_radians());
        translation(self.center) * turn * rotation(Vec3::x(), self.tilt_deg.to_radians())
    }

    pub fn plane(&self) -> Plane {
        Plane::through(self.center, self.world_from_glass().column(2).xyz())
    }

    /// Its texture coordinates are metres from the centre.
    pub fn glass(&self) -> Mesh {
        let flat = shapes::quad(Vec3::zeros(), Vec3::x() * self.half_size.x, Vec3::y() * self.half_size.y);
        flat.with(|vertex| vertex.uv = vertex.position.xy()).transformed(&self.world_from_glass())
    }

    /// A frame, which swings between two posts with feet.
    fn stand(&self) -> Mesh {
        const BAR_M: f32 = 0.028;
        let (half_width, half_height) = (self.half_size.x + BAR_M, self.half_size.y + BAR_M);
        let place = self.world_from_glass();
        let turn = rotation(Vec3::y(), self.turn_deg.to_radians());
        let one_side = |side: f32| {
            let upright = shapes::cuboid(vec3(BAR_M, half_height, BAR_M)).moved(Vec3::x() * side * half_width);
            let rail = shapes::cuboid(vec3(half_width + BAR_M, BAR_M, BAR_M)).moved(Vec3::y() * side * half_height);
            let pivot = transform_point(&place, Vec3::x() * side * (half_width + 0.06));
            let on_floor = translation(vec3(pivot.x, 0.0, pivot.z)) * turn;
            let post = shapes::cylinder(0.03, pivot.y + 0.08, 8).transformed(&on_floor);
            let foot = shapes::cuboid(vec3(0.04, 0.02, 0.45)).moved(Vec3::y() * 0.02).transformed(&on_floor);
            [upright.transformed(&place), rail.transformed(&place), post, foot]
        };
        [-1.0, 1.0].into_iter().flat_map(one_side).collect()
    }
}

/// The mirror's stand and the banners' rails, for the hall's shader.
pub fn rigging(mirror: &MirrorPose) -> Mesh {
    let of_metal = |(mesh, color): (Mesh, [f32; 3])| {
        mesh.with(|vertex| Material { color, metal: 0.8, roughness: 0.4, ..Material::default() }.apply(vertex))
    };
    hall::lit([(mirror.stand(), BRONZE), (banners::rails(), BLACKENED_STEEL)].into_iter().map(of_metal).collect())
}
