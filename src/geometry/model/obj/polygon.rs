//! Cuts a face into triangles that cover it exactly, also where it is concave.

use anyhow::Result;

use crate::geometry::math::{DVec3, Vec3};
use crate::geometry::model::limits;
use crate::geometry::model::soup::area_vector;

/// The share of a fan's area that may face backwards, for the rounding of corners that lie on a line.
const ROUNDING: f64 = 1e-6;

/// Keeps its buffers from face to face.
#[derive(Default)]
pub struct Cutter {
    points: Vec<Vec3>,
    pieces: Vec<[usize; 3]>,
}

impl Cutter {
    /// Triples of places among the three or more `points`, wound as the face is.
    pub fn cut(&mut self, points: impl Iterator<Item = Vec3>) -> Result<&[[usize; 3]]> {
        self.points.clear();
        self.points.extend(points);
        self.pieces.clear();
        self.pieces.extend((2..self.points.len()).map(|last| [0, last - 1, last]));
        if self.points.len() > 3 {
            // The fan's signed areas add up to the face's, whatever its shape. It is a true cover if none is negative.
            let normal: DVec3 = self.pieces.iter().map(|&piece| self.area(piece)).sum();
            let backwards: f64 = self.pieces.iter().map(|&piece| (-self.area(piece).dot(&normal)).max(0.0)).sum();
            if backwards > ROUNDING * normal.norm_squared() {
                limits::check(self.points.len(), limits::CONCAVE_CORNERS, "corners in one concave face")?;
                self.clip_ears(normal);
            }
        }
        Ok(&self.pieces)
    }

    fn area(&self, piece: [usize; 3]) -> DVec3 {
        area_vector(piece.map(|place| self.points[place]))
    }

    /// Keeps the fan where the outline is too tangled to have ears.
    fn clip_ears(&mut self, normal: DVec3) {
        // Dropping an axis, unlike rotating, leaves corners on a line exactly on it.
        let axis = normal.iamax();
        let flat: Vec<f64> = self.points.iter().flat_map(|p| [1, 2].map(|k| f64::from(p[(axis + k) % 3]))).collect();
        let ears = earcutr::earcut(&flat, &[], 2).unwrap_or_default();
        if !ears.is_empty() {
            let wound = |&[a, b, c]: &[usize; 3]| {
                if self.area([a, b, c])[axis] * normal[axis] < 0.0 { [a, c, b] } else { [a, b, c] }
            };
            self.pieces = ears.as_chunks().0.iter().map(wound).collect();
        }
    }
}
