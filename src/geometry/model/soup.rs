//! Triangles as a file gives them.

use anyhow::{Result, ensure};

use super::limits;
use super::material::Material;
use super::orientation::{Convention, Landmarks};
use crate::geometry::bounds::Aabb;
use crate::geometry::math::{Vec2, Vec3, Vec4};

/// Stands for the index of a texture coordinate or a normal that the file does not give.
pub const ABSENT: u32 = u32::MAX;

/// Indices into a [`TriangleSoup`]'s lists. The readers check them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Corner {
    pub position: u32,
    pub uv: u32,
    pub normal: u32,
}

impl Corner {
    pub fn bare(position: u32) -> Self {
        Self { position, uv: ABSENT, normal: ABSENT }
    }
}

#[derive(Clone, Copy)]
pub struct Triangle {
    pub corners: [Corner; 3],
    pub material_slot: u32,
}

#[derive(Default)]
pub struct TriangleSoup {
    pub positions: Vec<Vec3>,
    /// Of the positions. Those past the end of this list are white.
    pub colors: Vec<Vec4>,
    pub uvs: Vec<Vec2>,
    /// They share the indices of `uvs`. Those past the end of this list are zero.
    pub second_uvs: Vec<Vec2>,
    /// Of any length. One without a direction counts as absent.
    pub normals: Vec<Vec3>,
    pub triangles: Vec<Triangle>,
    pub material_slots: Vec<Material>,
    pub convention: Convention,
    pub landmarks: Landmarks,
}

impl TriangleSoup {
    /// Colours a position. Calls must come in the order of the positions.
    pub fn set_color(&mut self, position: usize, color: Vec4) {
        self.colors.resize(position, Vec4::repeat(1.0));
        self.colors.push(color);
    }

    /// The size of the triangles' bounding box, if they are fit to compute with.
    pub fn checked_size(&self) -> Result<Vec3> {
        ensure!(
            !self.triangles.is_empty(),
            "it has no triangles, and points, lines and curves are not drawn: look for a download of it as a mesh"
        );
        let used = || self.triangles.iter().flat_map(|triangle| self.points(triangle));
        let largest = limits::LARGEST_COORDINATE;
        ensure!(
            used().all(|point| point.iter().all(|x| x.abs() <= largest)),
            "it is corrupt: a position is not a finite number within the limit of {largest:e}"
        );
        Ok(Aabb::of(used()).size())
    }

    pub fn points(&self, triangle: &Triangle) -> [Vec3; 3] {
        triangle.corners.map(|corner| self.positions[corner.position as usize])
    }
}
