//! Parts of the right half that follow the body's shape: arch lips, wheel wells, undertray, skirts and wing.

use std::f32::consts::{PI, TAU};

use anyhow::Result;

use super::field::Field;
use super::{ARCH_HEIGHT_M, ARCH_RADIUS_M, AXLE_M, Detail};
use crate::geometry::bounds::Ray;
use crate::geometry::math::{Vec3, mix, unit_or, vec3};
use crate::geometry::mesh::{Mesh, Vertex};
use crate::geometry::shapes::loft;
use crate::scenes::car::content::material::SurfaceKind;
use crate::scenes::car::content::parts::PartsFile;

/// The inner wall of the wheel wells.
const WELL_Z_M: f32 = 0.55;
/// An arch reaches this far below the horizontal at both ends.
const ARCH_OVERHANG_RAD: f32 = 0.62;

pub fn trim(field: &Field, sill: &[Vertex], parts: &PartsFile, detail: Detail) -> Result<Vec<(SurfaceKind, Mesh)>> {
    let mut all = vec![parts.with_material("black", undertray(sill))?, parts.with_material("carbon", wing(detail))?];
    for axle in [AXLE_M, -AXLE_M] {
        let edge = arch_edge(field, axle, detail.sides() * 2 / 3);
        all.extend([parts.with_material("paint", arch_lip(&edge))?, parts.with_material("black", well(&edge, axle))?]);
    }
    let clear_of_wheel = 0.33;
    let splitter = sill.iter().filter(|vertex| vertex.position.x > AXLE_M + clear_of_wheel);
    let side_skirt = sill.iter().filter(|vertex| vertex.position.x.abs() < AXLE_M - clear_of_wheel);
    all.extend([parts.with_material("carbon", blade(splitter))?, parts.with_material("carbon", blade(side_skirt))?]);
    Ok(all)
}

/// Points where an arch cuts the body, each with its direction from the axle.
fn arch_edge(field: &Field, axle: f32, steps: usize) -> Vec<(Vec3, Vec3)> {
    let point = |step: usize| {
        let (sin, cos) = mix(-ARCH_OVERHANG_RAD, PI + ARCH_OVERHANG_RAD, step as f32 / steps as f32).sin_cos();
        let radial = vec3(cos, sin, 0.0);
        let ray = Ray::new(vec3(axle, ARCH_HEIGHT_M, 0.3) + radial * ARCH_RADIUS_M, Vec3::z());
        (ray.at(field.cast(&ray)), radial)
    };
    (0..=steps).map(point).collect()
}

/// A rolled edge that hides the cut, which the shader makes pixel by pixel.
fn arch_lip(edge: &[(Vec3, Vec3)]) -> Mesh {
    let z = Vec3::z();
    let section = |&(p, radial): &(Vec3, Vec3)| {
        [p + radial * 0.005 + z * 0.001, p - radial * 0.004 - z * 0.002, p - radial * 0.005 - z * 0.02]
    };
    loft(&edge.iter().map(section).collect::<Vec<_>>()).facing(|_| z)
}

fn well(edge: &[(Vec3, Vec3)], axle: f32) -> Mesh {
    let section = |&(p, _): &(Vec3, Vec3)| [p - Vec3::z() * 0.018, vec3(p.x, p.y, WELL_Z_M), vec3(axle, 0.1, WELL_Z_M)];
    loft(&edge.iter().map(section).collect::<Vec<_>>()).facing(|_| Vec3::z()).two_sided()
}

fn undertray(sill: &[Vertex]) -> Mesh {
    let section = |vertex: &Vertex| {
        let p = vertex.position;
        let beside_wheel = (p.x.abs() - AXLE_M).abs() < 0.36;
        [vec3(p.x, p.y, 0.0), vec3(p.x, p.y, if beside_wheel { p.z.min(0.6) } else { p.z })]
    };
    loft(&sill.iter().map(section).collect::<Vec<_>>()).facing(|_| -Vec3::y()).two_sided()
}

/// A carbon blade that stands out from a stretch of the sill.
fn blade<'a>(sill: impl Iterator<Item = &'a Vertex>) -> Mesh {
    const SECTION_M: [(f32, f32); 5] = [(-0.3, -0.03), (0.048, -0.03), (0.052, -0.012), (0.04, -0.006), (-0.03, 0.008)];
    let section = |vertex: &Vertex| {
        let outwards = unit_or(vec3(vertex.normal.x, 0.0, vertex.normal.z), Vec3::z());
        SECTION_M.map(|(out, up)| vertex.position + outwards * out + Vec3::y() * up)
    };
    loft(&sill.map(section).collect::<Vec<_>>()).facing(|p| vec3(p.x, 0.0, p.z))
}

/// An inverted aerofoil, swept forward and down towards its tip.
fn wing(detail: Detail) -> Mesh {
    const CENTER: Vec3 = vec3(-2.02, 1.135, 0.0);
    const HALF_SPAN_M: f32 = 0.84;
    const HALF_CHORD_M: f32 = 0.145;
    let stations = detail.sides() / 6;
    let steps = detail.sides() / 3;
    let middle = |z: f32| CENTER + vec3(0.09 * z * z, -0.03 * z * z, z);
    let section = |station: usize| {
        let z = HALF_SPAN_M * station as f32 / stations as f32;
        let point = |step: usize| {
            let (sin, cos) = (TAU * step as f32 / steps as f32).sin_cos();
            let camber = -0.028 * cos - 0.02 * sin * sin;
            middle(z) + vec3(HALF_CHORD_M * (1.0 - 0.2 * z * z) * cos, camber + 0.014 * sin * (1.0 + 0.7 * cos), 0.0)
        };
        Vec::from_iter((0..=steps).map(point))
    };
    loft(&(0..=stations).map(section).collect::<Vec<_>>()).facing(|p| p - middle(p.z))
}
