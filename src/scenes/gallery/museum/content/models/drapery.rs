//! Drapery: a cloth that is let down over a body, as rings of points round an upright axis.
//!
//! Each ring lies on the body or hangs from the ring above, whichever is further out. Where it hangs free it gathers
//! into deep folds, and where it clings it keeps only thin ridges. Lengths are those of a life-size body.

use std::f32::consts::{FRAC_PI_2, TAU};

use super::levels::Levels;
use super::material::MaterialId::Own;
use super::material::paint;
use crate::geometry::grid::{Edge, Grid};
use crate::geometry::math::{Vec3, mix, saturate, smoothstep, vec2, vec3};
use crate::geometry::mesh::Vertex;
use crate::geometry::noise::gradient;
use crate::geometry::shapes;

const CELLS: [usize; 2] = [128, 176];
/// The last rings fan out from the middle of the head, and close over its crown.
const CROWN_ROWS: usize = 16;
const HANGING_ROWS: usize = CELLS[1] - CROWN_ROWS;
/// No body reaches further from the axis.
const REACH_M: f32 = 0.6;
const MARCH_STEPS: usize = 24;
const TOUCH_M: f32 = 2e-4;
/// Cloth that hangs this far from the body has its deepest folds.
const FULL_SLACK_M: f32 = 0.05;

/// A cone with round ends, which melts into the limbs before it over `blend_m`. A negative blend carves it out.
#[derive(Clone, Copy)]
pub struct Limb {
    pub ends: [Vec3; 2],
    pub radii_m: [f32; 2],
    pub blend_m: f32,
}

impl Limb {
    fn distance(&self, p: Vec3) -> f32 {
        let [a, b] = self.ends;
        let along = saturate((p - a).dot(&(b - a)) / (b - a).norm_squared().max(1e-9));
        (p - mix(a, b, along)).norm() - mix(self.radii_m[0], self.radii_m[1], along)
    }
}

/// The quadratic smooth minimum (Quilez 2013).
fn smooth_min(a: f32, b: f32, blend: f32) -> f32 {
    a.min(b) - 0.25 * (blend - (a - b).abs()).max(0.0).powi(2) / blend
}

/// A body that faces +Z, and how it is dressed.
pub struct Drapery {
    pub limbs: Vec<Limb>,
    /// The heights of the lowest ring, and of the middle of the head.
    pub span_m: [f32; 2],
    /// How far the cloth tucks in under the body for each metre that it falls: at the hem, and from the hips up.
    pub cling: [f32; 2],
    pub fold_depth_m: f32,
    /// How far the folds wind round the body from the head to the hem, in turns.
    pub twist: f32,
    /// The edge of the mantle: its mean height, and how far it rises and falls round the body.
    pub mantle_m: [f32; 2],
    /// Without a veil the cloth ends at the neck, and the head has hair.
    pub is_veiled: bool,
    pub seed: u32,
}

impl Drapery {
    fn distance(&self, p: Vec3) -> f32 {
        self.limbs.iter().fold(REACH_M, |body, limb| match limb.blend_m > 0.0 {
            true => smooth_min(body, limb.distance(p), limb.blend_m),
            false => -smooth_min(-body, limb.distance(p), -limb.blend_m),
        })
    }

    /// The origin and direction along which a point of the grid lies. The seam is at the back.
    fn ray(&self, column: usize, row: usize) -> (Vec3, Vec3) {
        let height = mix(self.span_m[0], self.span_m[1], saturate(row as f32 / HANGING_ROWS as f32));
        let (rise, run) = (FRAC_PI_2 * 0.999 * row.saturating_sub(HANGING_ROWS) as f32 / CROWN_ROWS as f32).sin_cos();
        let (sin, cos) = (TAU * column as f32 / CELLS[0] as f32).sin_cos();
        (Vec3::y() * height, vec3(-sin * run, rise, -cos * run))
    }

    /// The body's outermost point along each ray, by sphere tracing inwards (Hart 1996).
    fn body_radii(&self) -> Grid<f32> {
        Grid::from_fn(CELLS[0], CELLS[1] + 1, |column, row| {
            let (origin, direction) = self.ray(column, row);
            let mut radius = REACH_M;
            for _ in 0..MARCH_STEPS {
                let gap = self.distance(origin + direction * radius);
                radius -= gap;
                if gap < TOUCH_M || radius < 0.0 {
                    break;
                }
            }
            radius.max(0.0)
        })
    }

    /// 1 where there is cloth at this height, and 0 on a bare head.
    fn clothed(&self, height_m: f32) -> f32 {
        if self.is_veiled { 1.0 } else { smoothstep(-0.19, -0.2, height_m - self.span_m[1]) }
    }

    /// 1 on the face, and 0 behind the ears and below the chin.
    fn on_face(&self, p: Vec3) -> f32 {
        smoothstep(0.015, 0.06, p.z) * smoothstep(-0.15, -0.11, p.y - self.span_m[1])
    }

    fn hung(&self, body: &Grid<f32>) -> Grid<f32> {
        const BRIDGING_PASSES: usize = 3;
        const FACE_CLING: f32 = 2.2;
        const BARE_CLING: f32 = 20.0;
        let drop_m = (self.span_m[1] - self.span_m[0]) / HANGING_ROWS as f32;
        let chord = 0.5 * (TAU / CELLS[0] as f32).cos();
        let mut cloth = body.clone();
        for row in (0..HANGING_ROWS).rev() {
            for column in 0..CELLS[0] {
                let (origin, direction) = self.ray(column, row);
                let above = cloth[[column, row + 1]];
                let cling = mix(self.cling[0], self.cling[1], smoothstep(0.45, 1.0, origin.y));
                let cling = mix(cling, FACE_CLING, self.on_face(origin + direction * above));
                let cling = mix(BARE_CLING, cling, self.clothed(origin.y));
                cloth[[column, row]] = body[[column, row]].max(above - cling * drop_m);
            }
            // A taut cloth bridges a narrow hollow: no point lies inside the chord between its neighbours.
            for column in (0..BRIDGING_PASSES * CELLS[0]).map(|step| step % CELLS[0]) {
                let [left, right] = [CELLS[0] - 1, 1].map(|step| cloth[[(column + step) % CELLS[0], row]]);
                let bridged = cloth[[column, row]].max(chord * (left + right));
                cloth[[column, row]] = mix(cloth[[column, row]], bridged, self.clothed(self.ray(column, row).0.y));
            }
        }
        cloth
    }

    /// How far the folds lift the cloth at `p`, which is `turn` of the way round, and the light left in their creases.
    fn folds(&self, p: Vec3, turn: f32, slack_m: f32) -> (f32, f32) {
        const RIDGE_M: f32 = 0.009;
        const MANTLE_M: f32 = 0.022;
        const HAIR_M: f32 = 0.008;
        let below_head_m = self.span_m[1] - p.y;
        let noise = |u: f32, v: f32, cells: [i32; 2], salt: u32| gradient(vec2(u, v), cells, self.seed + salt);
        let wound = turn + self.twist * below_head_m / 1.6 + 0.012 * noise(turn, p.y, [4, 3], 1);
        // The absolute value of noise has round crests between sharp creases, as gathered cloth has.
        let billow = |cells: [i32; 2], salt: u32| saturate(2.0 * noise(wound, 0.3 * p.y, cells, salt).abs()).sqrt();
        let gathered = 0.7 * billow([11, 2], 2) + 0.3 * billow([23, 3], 3);

        let edge_m = self.mantle_m[0] + self.mantle_m[1] * (TAU * turn).sin() + 0.1 * (gathered - 0.6);
        let mantle = smoothstep(-0.008, 0.008, p.y - edge_m);
        let under_edge = (1.0 - mantle) * smoothstep(-0.07, 0.0, p.y - edge_m);
        let face = self.on_face(p);
        let loose = saturate(slack_m / FULL_SLACK_M + smoothstep(0.75, 0.1, p.y)).max(0.22) * (1.0 - face);

        // Swags hang from one shoulder in curves across the front.
        let sag_m = mix(0.09, 0.3, smoothstep(0.1, 0.4, below_head_m));
        let swag = p.y - sag_m * (TAU * (turn + 0.1)).cos();
        let swags = noise(turn, swag, [3, 11], 4).abs().min(noise(turn, swag, [2, 23], 5).abs() + 0.1 * face);
        let ridge = smoothstep(0.3, 0.0, swags) * (1.0 - 0.6 * loose) * mix(1.0, 0.3, face) * mix(0.5, 1.0, mantle);
        let ridge_m = RIDGE_M * mix(0.6, 1.6, smoothstep(0.1, 0.5, below_head_m));

        let lift_m = self.fold_depth_m * loose * (gathered - 0.25) + ridge_m * ridge;
        let lift_m = lift_m + MANTLE_M * mantle * smoothstep(0.35, 0.0, p.y - edge_m);
        let open = mix(1.0, 0.15 + gathered, loose).min(1.0) * (1.0 - 0.55 * under_edge) * (0.88 + 0.12 * ridge);

        let hairline = p.y - self.span_m[1] - 0.85 * p.z + 0.012;
        let strands = noise(0.5 + p.x.abs(), hairline + 0.006 * (90.0 * p.x).cos(), [9, 75], 6).abs().sqrt();
        let hair = smoothstep(0.0, 0.012, hairline);
        let clothed = self.clothed(p.y);
        (mix(HAIR_M * hair * (0.7 + strands), lift_m, clothed), mix(1.0 - 0.5 * hair * (1.0 - strands), open, clothed))
    }

    pub fn levels(&self) -> Levels {
        let body = self.body_radii();
        let cloth = self.hung(&body);
        let slack =
            Grid::from_fn(body.width, body.height, |x, y| cloth[[x, y]] - body[[x, y]]).blurred(2.0, Edge::Clamp);
        let vertex = |column: usize, row: usize| {
            let at = [column % CELLS[0], row];
            let (origin, direction) = self.ray(at[0], row);
            let (lift_m, open) = self.folds(origin + direction * cloth[at], at[0] as f32 / CELLS[0] as f32, slack[at]);
            // All rays meet at the crown, so the folds must end before it.
            let lift_m = mix(0.008, lift_m, smoothstep(1.0, 0.85, direction.y));
            let uv = vec2(column as f32 / CELLS[0] as f32, row as f32 / CELLS[1] as f32);
            // The lowest ring closes the cloth from below.
            let radius = if row == 0 { 1e-3 } else { cloth[at] + lift_m };
            let origin = self.ray(at[0], row.max(1)).0;
            let mut vertex = Vertex::new(origin + direction * radius, direction, uv);
            paint(Own, open)(&mut vertex);
            vertex
        };
        Levels::nested(&shapes::grid(CELLS[0], CELLS[1], vertex).smoothed(), CELLS, [8, 8])
    }
}
