//! A wheel in its own space, where it turns about Z and its outer face is at z = 0, and where the four of them stand.

use std::f32::consts::{PI, TAU};

use anyhow::Result;

use super::{AXLE_M, Detail};
use crate::geometry::math::{Mat4, Vec3, rotation, translation, vec3};
use crate::geometry::mesh::Mesh;
use crate::geometry::shapes::loft;
use crate::scenes::car::content::material::SurfaceKind;
use crate::scenes::car::content::parts::PartsFile;

/// The rolling radius. The tyre's own is a centimetre more, and is flat on the floor.
pub const HUB_HEIGHT_M: f32 = 0.345;
pub const SPOKE_PAIRS: usize = 5;
const CAMBER_RAD: f32 = 0.02;
/// A wheel steers about a point this far behind its outer face.
const PIVOT_DEPTH_M: f32 = 0.13;
/// Each axle's x, the z of its wheels' faces, and the share of the steering that it takes.
const AXLES: [(f32, f32, f32); 2] = [(AXLE_M, 0.948, 1.0), (-AXLE_M, 0.982, 0.0)];
/// A caliper sits towards the middle of the car, and this far above the hub's level.
const CALIPER_RISE_RAD: f32 = 0.2;
const SPOKE_DEPTH_M: f32 = 0.036;
/// How far the spokes dish inwards towards the hub.
const DISH_M: f32 = 0.042;
/// Of a spoke's width, the share that its machined face has.
const FACE_SHARE: f32 = 0.62;

/// Where one wheel's parts are.
pub struct WheelPlace {
    pub turning: Mat4,
    pub caliper: Mat4,
}

pub fn places(rolled_m: f32, steering_rad: f32) -> [WheelPlace; 4] {
    std::array::from_fn(|index| {
        let (x, face_z, steered) = AXLES[index / 2];
        let (side, facing_rad) = [(1.0, 0.0), (-1.0, PI)][index % 2];
        let hub = translation(vec3(x, HUB_HEIGHT_M, side * (face_z - PIVOT_DEPTH_M)))
            * rotation(Vec3::y(), facing_rad + steered * steering_rad)
            * rotation(Vec3::x(), -CAMBER_RAD)
            * translation(Vec3::z() * PIVOT_DEPTH_M);
        let caliper_rad = if x * side > 0.0 { PI - CALIPER_RISE_RAD } else { CALIPER_RISE_RAD };
        WheelPlace {
            turning: hub * rotation(Vec3::z(), -side * rolled_m / HUB_HEIGHT_M),
            caliper: hub * rotation(Vec3::z(), caliper_rad),
        }
    })
}

/// The spokes, and the small parts that are blurred with them.
pub fn spokes(parts: &PartsFile, detail: Detail) -> Result<Vec<(SurfaceKind, Mesh)>> {
    let mut all = parts.build("wheel_bolts", detail)?;
    for pair in 0..SPOKE_PAIRS {
        for side in [-1.0, 1.0] {
            let (face, flanks) = spoke(&parts.spoke, 0.3 + TAU * pair as f32 / SPOKE_PAIRS as f32, side, detail);
            all.extend([parts.with_material("machined", face)?, parts.with_material("wheel_paint", flanks)?]);
        }
    }
    Ok(all)
}

/// A spoke's bright face and its two dark flanks.
fn spoke(stations: &[[f32; 3]], axis_rad: f32, side: f32, detail: Detail) -> (Mesh, Mesh) {
    let (hub, rim) = (stations[0][0], stations[stations.len() - 1][0]);
    let station = |&[radius, spread_deg, half_width]: &[f32; 3]| {
        let (sin, cos) = (axis_rad + side * spread_deg.to_radians()).sin_cos();
        let depth = 0.002 + DISH_M * ((rim - radius) / (rim - hub)).powf(1.9);
        (vec3(radius * cos, radius * sin, -depth), vec3(-sin, cos, 0.0) * half_width)
    };
    let stride = if detail == Detail::Fine { 1 } else { 4 };
    let stations: Vec<(Vec3, Vec3)> = stations.iter().step_by(stride).map(station).collect();
    let edges: Vec<_> =
        stations.iter().map(|(center, across)| [center - across * FACE_SHARE, center + across * FACE_SHARE]).collect();
    let flank = |sign: f32| {
        let section = |&(center, across): &(Vec3, Vec3)| {
            [(FACE_SHARE, 0.0), (1.15, 0.13), (1.45, 1.0)]
                .map(|(width, depth)| center + across * (sign * width) - Vec3::z() * (depth * SPOKE_DEPTH_M))
        };
        loft(&stations.iter().map(section).collect::<Vec<_>>()).facing(|_| Vec3::z())
    };
    let flanks =
        if detail == Detail::Coarse { Mesh::default() } else { [flank(-1.0), flank(1.0)].into_iter().collect() };
    (loft(&edges).facing(|_| Vec3::z()), flanks)
}
