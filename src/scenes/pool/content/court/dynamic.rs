//! Meshes of things that move: the ball, the flashlight and the sky lantern.

use std::f32::consts::{FRAC_PI_2, TAU};

use super::lanterns::BRASS;
use super::masonry::lathed;
use super::{Detail, Material, SurfaceKind, glowing};
use crate::geometry::math::{Vec3, rotation, scaling, translation, vec2, vec3};
use crate::geometry::mesh::Mesh;
use crate::geometry::shapes;
use crate::scenes::pool::content::layout::Plan;
use crate::scenes::pool::content::textures::Layer;

/// The lantern light and sky light of the open court, where these things spend their time.
const OPEN_AIR_LIGHT: [f32; 2] = [0.12, 0.7];
const QUADRANT_M: f32 = 0.125;
const AGED_BRASS: Vec3 = vec3(0.7, 0.45, 0.18);
const ENAMEL: Vec3 = vec3(0.1, 0.012, 0.01);

fn in_open_air(mesh: Mesh) -> Mesh {
    mesh.with(|vertex| [vertex.data.y, vertex.data.z] = OPEN_AIR_LIGHT)
}

/// A hollow ball of pierced brass, of radius one.
pub fn ball() -> Mesh {
    let polished = Material::new(SurfaceKind::Brass, Layer::Orb).tinted(vec3(1.0, 0.56, 0.2));
    in_open_air(polished.apply_floodlit(glowing(shapes::sphere(1.0, 36), 0.45), |_| 0.4))
}

/// A hand lamp whose lens is at the origin and shines along -z: a finned brass head, a ribbed grip and a handle.
pub fn flashlight(plan: &Plan, detail: Detail) -> Mesh {
    let (sides, wire_sides) = detail.pick((10, 3), (28, 6));
    let head = lathed(&plan.profiles.flashlight_head, sides, vec2(1.0, 2.5));
    let grip = lathed(&plan.profiles.flashlight_grip, sides, vec2(1.0, 2.5));
    let ring =
        |radius: f32, thickness: f32, y: f32| shapes::torus(radius, thickness, sides, wire_sides).moved(Vec3::y() * y);
    let ribs = (0..detail.pick(0, 7)).map(|rib| ring(0.046, 0.003, -0.2 - 0.016 * rib as f32));
    let fins = (0..detail.pick(0, 3)).map(|fin| ring(0.056 + 0.004 * fin as f32, 0.005, -0.155 + 0.014 * fin as f32));
    let handle = [[0.04, -0.33], [0.1, -0.32], [0.115, -0.28], [0.118, -0.16], [0.105, -0.12], [0.06, -0.11]];
    let handle = shapes::tube(&handle.map(|[z, y]| vec3(0.0, y, z)), wire_sides, |_| 0.008);
    // An arc about the lens, which rests on the tripod's head however the lamp is tipped.
    let on_arc = |step: i32| rotation(Vec3::x(), 0.2 * step as f32).transform_vector(&(-Vec3::z() * QUADRANT_M));
    let yoke = shapes::tube(&(-6..=3).map(on_arc).collect::<Vec<_>>(), wire_sides, |_| 0.013);
    let brass: Mesh = [head, handle, yoke, ring(0.046, 0.008, -0.35)].into_iter().chain(ribs).chain(fins).collect();
    // The glass is a Fresnel lens, whose rings are bright and dim in turn.
    let rings: Vec<[f32; 2]> =
        (0..=12).step_by(detail.pick(6, 1)).map(|ring| [0.087 * (1.0 - ring as f32 / 12.0), -0.004]).collect();
    let glass = shapes::lathe(&rings, sides).with(|vertex| {
        let outward = 1.0 - vertex.uv.y;
        vertex.data.w = 0.9 + 0.5 * (6.0 * TAU * outward).cos() + 12.0 * (1.0 - outward).powi(3);
    });
    let parts = [
        BRASS.tinted(AGED_BRASS).apply_floodlit(brass, |_| 0.02),
        BRASS.tinted(ENAMEL).apply(grip),
        Material::new(SurfaceKind::Brass, Layer::Wax).tinted(Vec3::repeat(0.1)).apply(glass),
    ];
    in_open_air(parts.into_iter().collect()).transformed(&rotation(Vec3::x(), -FRAC_PI_2))
}

/// A paper balloon one unit tall whose mouth is at the origin. `data.x` is 0 on paper, 1 on the flame and 2 on wire.
pub fn sky_lantern(plan: &Plan, detail: Detail) -> Mesh {
    let profile = &plan.profiles.sky_lantern;
    if detail == Detail::Coarse {
        return lathed(&[0, 4, 6, profile.len() - 1].map(|row| profile[row]), 6, vec2(1.0, 1.0));
    }
    // Four gores, which belly out between their seams.
    let paper = lathed(profile, 16, vec2(1.0, 1.0)).with(|vertex| {
        let belly = 1.0 + 0.1 * vertex.position.y * (4.0 * TAU * vertex.uv.x).cos();
        vertex.position.component_mul_assign(&vec3(belly, 1.0, belly));
    });
    let flame = shapes::lathe(&plan.profiles.flame, 5)
        .transformed(&(translation(Vec3::y() * -0.02) * scaling(Vec3::repeat(0.26))));
    let mouth = profile[0][0];
    let wires = [Vec3::x(), Vec3::z()].map(|axis| shapes::tube(&[-axis * mouth, axis * mouth], 3, |_| 0.004));
    let frame: Mesh = wires.into_iter().chain([shapes::torus(mouth, 0.008, 16, 3)]).collect();
    let part = |(number, mesh): (usize, Mesh)| mesh.with(|vertex| vertex.data.x = number as f32);
    [paper, flame, frame].into_iter().enumerate().map(part).collect()
}
