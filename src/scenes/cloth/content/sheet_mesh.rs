//! The sheet as it is drawn.

use super::torn::TornSheet;
use crate::geometry::grid::Grid;
use crate::geometry::math::{Vec3, Vec4, unit_or};
use crate::geometry::mesh::Mesh;
use crate::physics::cloth::Cloth;
use crate::render::silk::SilkSurface;

const CLEARANCE_M: f32 = 0.003;

/// A cloth whose particles are at `points`, from which meshes of any fineness are cut.
pub struct SheetSurface<'a> {
    points: &'a Grid<Vec3>,
    spline: SilkSurface,
    pub torn: Option<TornSheet<'a>>,
}

impl<'a> SheetSurface<'a> {
    pub fn new(cloth: &'a Cloth, points: &'a Grid<Vec3>) -> Self {
        let torn = cloth.tears().map(|tears| TornSheet::new(cloth.sheet(), tears, points));
        Self { points, spline: SilkSurface::new(cloth.sheet(), points), torn }
    }

    pub fn smooth(&self, cells: usize) -> Mesh {
        self.torn.as_ref().map_or_else(|| self.spline.mesh([cells; 2]), |torn| torn.mesh(&self.spline, cells))
    }

    /// The simulated triangles themselves, each flat.
    pub fn facets(&self) -> Mesh {
        let mut mesh = self.smooth(self.points.width - 1);
        mesh.vertices.iter_mut().zip(&self.points.cells).for_each(|(vertex, point)| vertex.position = *point);
        mesh.faceted()
    }
}

/// Pushes vertices out of `spheres` (centres and radii), since a B-spline cuts the corners of its control points.
pub fn kept_outside(mut mesh: Mesh, spheres: &[Vec4]) -> Mesh {
    for sphere in spheres {
        let (center, radius_m) = (sphere.xyz(), sphere.w + CLEARANCE_M);
        for vertex in mesh.vertices.iter_mut().filter(|v| (v.position - center).norm_squared() < radius_m * radius_m) {
            vertex.position = center + unit_or(vertex.position - center, Vec3::y()) * radius_m;
        }
    }
    mesh
}

/// Puts the weave's racking into `data.w` of a [`SheetSurface::smooth`] mesh: the cosine between its two sets of
/// threads. One diagonal is stretched by half of that, and the other squeezed.
pub fn with_shear(mut mesh: Mesh) -> Mesh {
    let side = mesh.vertices.len().isqrt();
    for row in mesh.vertices.chunks_exact_mut(side) {
        for column in 0..side {
            let across = row[(column + 1).min(side - 1)].position - row[column.saturating_sub(1)].position;
            row[column].data.w = unit_or(across, Vec3::zeros()).dot(&row[column].color.xyz());
        }
    }
    mesh
}
