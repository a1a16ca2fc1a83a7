//! The wheels: turned parts from the parts file, five pairs of spokes and a brake caliper.

use std::f32::consts::{PI, TAU};

use anyhow::Result;

use super::parts::PartsFile;
use super::{AXLE_M, Detail, SurfaceKind};
use crate::geometry::math::{Mat4, Vec3, rotation, scaling, translation, unit_or, vec3};
use crate::geometry::mesh::Mesh;
use crate::geometry::shapes::{self, loft};

const HUB_HEIGHT_M: f32 = 0.349;
const CAMBER_RAD: f32 = 0.025;
/// The front wheels are steered to show their faces to the first camera.
const STEERING_RAD: f32 = 0.2;
/// A wheel steers about a point this far behind its outer face.
const PIVOT_DEPTH_M: f32 = 0.13;
const SPOKE_PAIRS: usize = 5;
const SPOKE_DEPTH_M: f32 = 0.034;
/// Of a spoke's width, the share that its bright face has.
const FACE_SHARE: f32 = 0.7;
const CALIPER_RADIUS_M: f32 = 0.19;

/// All four wheels, in place.
pub fn wheels(parts: &PartsFile, detail: Detail) -> Result<Vec<(SurfaceKind, Mesh)>> {
    let mut all = Vec::new();
    // Both calipers sit towards the middle of the car.
    for (x, face_z, steering, caliper_rad) in [(AXLE_M, 0.945, STEERING_RAD, PI + 0.15), (-AXLE_M, 0.98, 0.0, 0.15)] {
        let mut wheel = parts.build("wheel", detail)?;
        wheel.push(parts.with_material("caliper", caliper(caliper_rad, detail))?);
        for pair in 0..SPOKE_PAIRS {
            for side in [-1.0, 1.0] {
                let (face, flanks) = spoke(&parts.spoke, 0.3 + TAU * pair as f32 / SPOKE_PAIRS as f32, side, detail);
                wheel.extend([parts.with_material("bright_metal", face)?, parts.with_material("dark_metal", flanks)?]);
            }
        }
        for side in [1.0, -1.0] {
            let place = placement(vec3(x, HUB_HEIGHT_M, side * (face_z - PIVOT_DEPTH_M)), steering, side);
            all.extend(wheel.iter().map(|(surface, mesh)| {
                // The lettering on a mirrored tyre must not read backwards.
                (*surface, mesh.clone().transformed(&place).with(|vertex| vertex.uv.x = side))
            }));
        }
    }
    Ok(all)
}

fn placement(pivot: Vec3, steering_rad: f32, side: f32) -> Mat4 {
    let lean = rotation(Vec3::x(), -CAMBER_RAD) * translation(Vec3::z() * PIVOT_DEPTH_M);
    translation(pivot) * rotation(Vec3::y(), steering_rad) * scaling(vec3(1.0, 1.0, side)) * lean
}

/// A spoke's bright face and its two dark flanks. It dishes inwards towards the hub.
fn spoke(stations: &[[f32; 3]], axis_rad: f32, side: f32, detail: Detail) -> (Mesh, Mesh) {
    let (hub, rim) = (stations[0][0], stations[stations.len() - 1][0]);
    let station = |&[radius, spread_deg, half_width]: &[f32; 3]| {
        let (sin, cos) = (axis_rad + side * spread_deg.to_radians()).sin_cos();
        let depth = 0.002 + 0.04 * ((rim - radius) / (rim - hub)).powf(1.7);
        (vec3(radius * cos, radius * sin, -depth), vec3(-sin, cos, 0.0) * half_width)
    };
    let stride = if detail == Detail::Fine { 1 } else { 2 };
    let stations: Vec<(Vec3, Vec3)> = stations.iter().step_by(stride).map(station).collect();
    let edges: Vec<_> =
        stations.iter().map(|(center, across)| [center - across * FACE_SHARE, center + across * FACE_SHARE]).collect();
    let mut face = loft(&edges).facing(|_| Vec3::z());
    // Normals that lean outwards make the flat face look crowned.
    for (index, vertex) in face.vertices.iter_mut().enumerate() {
        let lean = unit_or(vertex.position - stations[index / 2].0, Vec3::zeros());
        vertex.normal = unit_or(vertex.normal + lean * 0.25, Vec3::z());
    }
    let flank = |sign: f32| {
        let section = |&(center, across): &(Vec3, Vec3)| {
            [(FACE_SHARE, 0.0), (1.2, 0.15), (1.7, 1.0)]
                .map(|(width, depth)| center + across * (sign * width) - Vec3::z() * (depth * SPOKE_DEPTH_M))
        };
        loft(&stations.iter().map(section).collect::<Vec<_>>()).facing(|_| Vec3::z())
    };
    (face, if detail == Detail::Coarse { Mesh::default() } else { [flank(-1.0), flank(1.0)].into_iter().collect() })
}

/// A rounded box, bent round the disc.
fn caliper(at_rad: f32, detail: Detail) -> Mesh {
    let sides = [8, 12, 20][detail as usize];
    shapes::superellipsoid(vec3(0.042, 0.105, 0.026), 0.45, sides).with(|vertex| {
        let turn = rotation(Vec3::z(), at_rad + vertex.position.y / CALIPER_RADIUS_M);
        let unbent = vec3(CALIPER_RADIUS_M + vertex.position.x, 0.0, vertex.position.z - 0.075);
        vertex.position = turn.transform_vector(&unbent);
        vertex.normal = turn.transform_vector(&vertex.normal);
    })
}
