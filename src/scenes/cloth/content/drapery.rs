//! The theatre's velvet, which is modelled and not simulated. Both shapes face +Z.

use std::f32::consts::{PI, TAU};

use serde::Deserialize;

use super::recipes::Detail;
use crate::geometry::math::{Vec3, mix, smoothstep, vec2, vec3};
use crate::geometry::mesh::{Mesh, Vertex};
use crate::geometry::recipe::LevelOfDetail;
use crate::geometry::shapes::grid;

/// The share of the light that reaches the bottom of a fold.
const FOLD_LIGHT: f32 = 0.3;
/// A trimming lies this far before the fabric.
const TRIM_PROUD_M: f32 = 0.012;

/// A curtain that hangs from x = 0 to `width`, with its hem at y = 0.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Drape {
    width: f32,
    height: f32,
    folds: f32,
    /// From a fold's ridge to the curtain's plane.
    depth: f32,
    /// If it is tied back to x = 0: the cord's height, and the share of the width that is left there.
    tie: Option<[f32; 2]>,
    /// Only the part between these shares across, and these shares up: a trimming for the same curtain.
    trim: Option<[f32; 4]>,
}

impl Drape {
    pub fn mesh(&self, detail: Detail) -> Mesh {
        let rows = if self.tie.is_some() { (self.height * detail.pick(4.5, 1.6)) as usize } else { detail.pick(4, 1) };
        let cells = [self.folds * detail.pick(8.0, 3.0), rows as f32];
        fabric(cells, [self.width * 1.5, self.height], self.trim, |across, up| {
            let y = up * self.height;
            let spread = self.spread(y);
            // Folds are uneven, and wander as they fall.
            let phase = TAU * self.folds * across;
            let wander = 1.1 * (0.37 * phase + 0.5 * y).sin() + 0.7 * (0.61 * phase - 0.3 * y + 1.0).sin();
            let ridge = (phase + wander).sin() * (0.75 + 0.25 * (0.23 * phase + 0.4 * y).sin());
            let depth_m = self.depth * mix(1.0, 0.55, up * up) * mix(1.3, 1.0, spread);
            (vec3(across * self.width * spread, y, depth_m * ridge), ridge)
        })
    }

    /// The share of its width that it has at a height. Above the cord its edge sweeps out like a hanging chain.
    fn spread(&self, y: f32) -> f32 {
        let Some([cord_m, left]) = self.tie else { return 1.0 };
        let above = ((y - cord_m) / (self.height - cord_m).max(1e-3)).clamp(0.0, 1.0);
        mix(left, 1.0, (above * (2.0 - above)).powf(0.8)) + 0.35 * left * smoothstep(cord_m, cord_m - 0.7, y)
    }
}

/// A festoon that is caught up at both ends, centred on x = 0 with its top at y = 0.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Swag {
    width: f32,
    drop: f32,
    folds: f32,
    trim: Option<[f32; 4]>,
}

impl Swag {
    pub fn mesh(&self, detail: Detail) -> Mesh {
        let cells = [detail.reduce((6.0 + 6.0 * self.width) as usize) as f32, self.folds * detail.pick(4.0, 0.7)];
        fabric(cells, [self.width, self.drop], self.trim, |across, up| {
            let belly = (PI * across).sin().max(0.0);
            let ridge = (TAU * self.folds * up).cos();
            let y = (up - 1.0) * self.drop * mix(0.3, 1.0, belly);
            let z = self.drop * belly * (0.2 * (1.0 - up * up) + 0.25 * ridge / self.folds.max(1.0));
            (vec3((across - 0.5) * self.width, y, z), ridge)
        })
    }
}

/// `point(across, up)` gives a place, and how far that lies on a ridge (1) or in a fold (-1).
fn fabric(cells: [f32; 2], size_m: [f32; 2], trim: Option<[f32; 4]>, point: impl Fn(f32, f32) -> (Vec3, f32)) -> Mesh {
    let [left, right, bottom, top] = trim.unwrap_or([0.0, 1.0, 0.0, 1.0]);
    let [columns, rows] = [cells[0] * (right - left), cells[1] * (top - bottom)].map(|n| (n.ceil() as usize).max(1));
    let proud = Vec3::z() * if trim.is_some() { TRIM_PROUD_M } else { 0.0 };
    let vertex = |column: usize, row: usize| {
        let across = mix(left, right, column as f32 / columns as f32);
        let up = mix(bottom, top, row as f32 / rows as f32);
        let (position, ridge) = point(across, up);
        let color = Vec3::repeat(mix(FOLD_LIGHT, 1.0, smoothstep(-1.0, 0.6, ridge))).push(1.0);
        Vertex { color, ..Vertex::new(position + proud, Vec3::z(), vec2(across * size_m[0], up * size_m[1])) }
    };
    grid(columns, rows, vertex).smoothed()
}
