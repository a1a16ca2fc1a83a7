//! Triangulates a face: as a fan where that covers it exactly, and by ear clipping where it is concave.

use anyhow::Result;
use nalgebra::Vector2;

use crate::geometry::math::area_vector;
use crate::geometry::math::{DVec3, Vec3};
use crate::geometry::model::limits;

/// The share of a fan's area that may face backwards, for the rounding of corners that lie on a line.
const ROUNDING: f64 = 1e-6;

/// On an outline that crosses itself, ear clipping takes cubic time. Up to this many corners, that is milliseconds.
const TANGLED_CORNERS: usize = 300;

/// Keeps its buffers from face to face.
#[derive(Default)]
pub struct Triangulator {
    points: Vec<Vec3>,
    pieces: Vec<[usize; 3]>,
}

impl Triangulator {
    /// For n `points`, three or more: n - 2 triples of places among them, wound as the face is.
    pub fn triangulate(&mut self, points: impl Iterator<Item = Vec3>) -> Result<&[[usize; 3]]> {
        self.points.clear();
        self.points.extend(points);
        self.pieces.clear();
        self.pieces.extend((2..self.points.len()).map(|last| [0, last - 1, last]));
        if self.points.len() > 3 && self.points.iter().flatten().all(|x| x.is_finite()) {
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
        let flat: Vec<[f64; 2]> = self.points.iter().map(|p| [1, 2].map(|k| f64::from(p[(axis + k) % 3]))).collect();
        if flat.len() > TANGLED_CORNERS && crosses_itself(&shrunk(&flat, normal[axis].signum())) {
            return;
        }
        let ears = earcutr::earcut(flat.as_flattened(), &[], 2).unwrap_or_default();
        if ears.is_empty() {
            return;
        }
        let faces_backwards = |piece| self.area(piece)[axis] * normal[axis] < 0.0;
        let wound = |&[a, b, c]: &[usize; 3]| if faces_backwards([a, b, c]) { [a, c, b] } else { [a, b, c] };
        self.pieces = ears.as_chunks().0.iter().map(wound).collect();

        // Corners that add no area have been skipped, but they belong to the face's count and bounds.
        let mut is_used = vec![false; flat.len()];
        ears.iter().for_each(|&place| is_used[place] = true);
        self.pieces.extend((0..flat.len()).filter(|&place| !is_used[place]).map(|place| [place; 3]));
        self.pieces.resize(flat.len() - 2, [0; 3]);
    }
}

/// Moves each corner a hair inwards. The two sides of a bridge to a hole come apart, and a crossing at a corner becomes
/// a crossing of edges. `winding` is 1 for counter-clockwise, or -1.
fn shrunk(outline: &[[f64; 2]], winding: f64) -> Vec<[f64; 2]> {
    let mut corners: Vec<Vector2<f64>> = outline.iter().map(|&corner| corner.into()).collect();
    corners.dedup();
    if corners.first() == corners.last() {
        corners.pop();
    }
    let hair = 1e-11 * corners.iter().fold(0.0, |largest, corner| corner.amax().max(largest));
    let moved = |place: usize| {
        let [before, here, after] = [0, 1, 2].map(|step| corners[(place + step) % corners.len()]);
        let along = (here - before).normalize() + (after - here).normalize();
        (here + Vector2::new(-along.y, along.x) * (winding * hair)).into()
    };
    (0..corners.len()).map(moved).collect()
}

/// Sweeps along x, so that only edges which overlap there are compared.
fn crosses_itself(outline: &[[f64; 2]]) -> bool {
    let ends = outline.iter().zip(outline.iter().cycle().skip(1));
    let mut edges: Vec<_> = ends.map(|(&a, &b)| if a[0] <= b[0] { [a, b] } else { [b, a] }).collect();
    edges.sort_by(|a, b| a[0][0].total_cmp(&b[0][0]));
    let separates = |[a, b]: [[f64; 2]; 2], ends: [[f64; 2]; 2]| {
        let [first, second] = ends.map(|p| (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0]));
        first * second < 0.0
    };
    edges.iter().enumerate().any(|(index, &edge)| {
        let mut overlapping = edges[index + 1..].iter().take_while(|other| other[0][0] <= edge[1][0]);
        overlapping.any(|&other| separates(edge, other) && separates(other, edge))
    })
}
