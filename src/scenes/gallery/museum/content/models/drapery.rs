//! Drapery: a cloth that is let down over a body, as rings of points round an upright axis.
//!
//! Each ring lies on the body or hangs from the ring above, whichever is further out. Folds, hair and a veil
//! then move each point along its ray from the axis. Lengths are those of a life-size body.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use super::levels::Levels;
use super::material::MaterialId::Own;
use super::material::paint;
use crate::geometry::grid::{Edge, Grid};
use crate::geometry::math::{Vec3, mix, saturate, smoothstep, vec2, vec3};
use crate::geometry::mesh::Vertex;
use crate::geometry::noise::gradient;
use crate::geometry::shapes;

const CELLS: [usize; 2] = [160, 224];
/// The last rings fan out from the middle of the head, and close over its crown.
const CROWN_ROWS: usize = 28;
const HANGING_ROWS: usize = CELLS[1] - CROWN_ROWS;
/// No body reaches further from the axis.
const REACH_M: f32 = 0.6;
const MARCH_STEPS: usize = 24;
const TOUCH_M: f32 = 2e-4;
/// Cloth that hangs this far from the body has its deepest folds.
const FULL_SLACK_M: f32 = 0.05;
/// Below the middle of the head: where the gown begins, and where the veil comes to rest on the shoulders.
const NECKLINE_M: f32 = 0.2;
const SHOULDERS_M: f32 = 0.27;
const UNDERCUT_M: f32 = 0.11;

/// A cone with round ends, which melts into the limbs before it over `blend_m`. A negative blend carves it out.
#[derive(Clone, Copy)]
pub struct Limb {
    pub ends: [Vec3; 2],
    pub radii_m: [f32; 2],
    pub blend_m: f32,
}

impl Limb {
    /// Whether it can shape the body between these heights.
    fn reaches(&self, [low, high]: [f32; 2]) -> bool {
        let [a, b] = self.ends;
        let margin_m = self.radii_m[0].max(self.radii_m[1]) + 2.0 * self.blend_m.abs();
        a.y.min(b.y) - margin_m < high && a.y.max(b.y) + margin_m > low
    }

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

fn body_distance(limbs: &[Limb], p: Vec3) -> f32 {
    limbs.iter().fold(REACH_M, |body, limb| match limb.blend_m > 0.0 {
        true => smooth_min(body, limb.distance(p), limb.blend_m),
        false => -smooth_min(-body, limb.distance(p), -limb.blend_m),
    })
}

/// The section of a row of folds: 0 in the creases at whole numbers, and round between them.
fn pipe(phase: f32) -> f32 {
    ((PI * phase).sin().powi(2) + 0.03).sqrt() - 0.17
}

/// A point of the hung cloth.
#[derive(Clone, Copy)]
struct Place {
    position: Vec3,
    /// The share of the way round, from the back.
    turn: f32,
    below_head_m: f32,
}

/// How far a point lies along its ray, and the share of ambient light that the folds leave it.
#[derive(Clone, Copy)]
struct Relief {
    radius_m: f32,
    open: f32,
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
    /// Above this height the mantle gives way to a finely pleated bodice.
    pub girdle_m: f32,
    /// How far the head bows and turns.
    pub head_rad: [f32; 2],
    pub is_veiled: bool,
    pub seed: u32,
}

impl Drapery {
    /// The origin and direction along which a point of the grid lies. The seam is at the back.
    fn ray(&self, column: usize, row: usize) -> (Vec3, Vec3) {
        let height = mix(self.span_m[0], self.span_m[1], saturate(row as f32 / HANGING_ROWS as f32));
        let (rise, run) = (FRAC_PI_2 * 0.999 * row.saturating_sub(HANGING_ROWS) as f32 / CROWN_ROWS as f32).sin_cos();
        let (sin, cos) = (TAU * column as f32 / CELLS[0] as f32).sin_cos();
        (Vec3::y() * height, vec3(-sin * run, rise, -cos * run))
    }

    /// The body's outermost point along each ray, by sphere tracing inwards (Hart 1996).
    fn body_radii(&self) -> Grid<f32> {
        let limbs_of = |row: usize| -> Vec<Limb> {
            let (origin, direction) = self.ray(0, row);
            self.limbs
                .iter()
                .filter(|limb| limb.reaches([origin.y, origin.y + direction.y * REACH_M]))
                .copied()
                .collect()
        };
        let rows: Vec<_> = (0..=CELLS[1]).map(limbs_of).collect();
        Grid::from_fn(CELLS[0], CELLS[1] + 1, |column, row| {
            let (origin, direction) = self.ray(column, row);
            let mut radius = REACH_M;
            for _ in 0..MARCH_STEPS {
                let gap = body_distance(&rows[row], origin + direction * radius);
                radius -= gap;
                if gap < TOUCH_M || radius < 0.0 {
                    break;
                }
            }
            radius.max(0.0)
        })
    }

    fn hung(&self, body: &Grid<f32>) -> Grid<f32> {
        const BRIDGING_PASSES: usize = 8;
        let drop_m = (self.span_m[1] - self.span_m[0]) / HANGING_ROWS as f32;
        let below_head_m = |row: usize| drop_m * HANGING_ROWS.saturating_sub(row) as f32;
        let chord = 0.5 * (TAU / CELLS[0] as f32).cos();
        let mut cloth = body.clone();
        for row in (0..HANGING_ROWS).rev().filter(|&row| below_head_m(row) > NECKLINE_M) {
            let cling = mix(self.cling[0], self.cling[1], smoothstep(0.45, 1.0, self.span_m[1] - below_head_m(row)));
            for column in 0..CELLS[0] {
                cloth[[column, row]] = body[[column, row]].max(cloth[[column, row + 1]] - cling * drop_m);
            }
            // A taut cloth bridges a narrow hollow: no point lies inside the chord between its neighbours.
            for column in (0..BRIDGING_PASSES * CELLS[0]).map(|step| step % CELLS[0]) {
                let [left, right] = [CELLS[0] - 1, 1].map(|step| cloth[[(column + step) % CELLS[0], row]]);
                cloth[[column, row]] = cloth[[column, row]].max(chord * (left + right));
            }
        }
        let soft = cloth.blurred(1.3, Edge::Clamp);
        let softness = |row: usize| smoothstep(0.13, NECKLINE_M, below_head_m(row));
        Grid::from_fn(body.width, body.height, |x, y| mix(body[[x, y]], soft[[x, y]], softness(y)))
    }

    fn noise(&self, turn: f32, height: f32, cells: [i32; 2], salt: u32) -> f32 {
        gradient(vec2(turn, height), cells, self.seed + salt)
    }

    /// Upright folds where the gown hangs free, under a mantle whose swags curve across the body.
    fn with_gown(&self, Place { position, turn, below_head_m }: Place, radius_m: f32, slack_m: f32) -> Relief {
        const FOLDS: f32 = 17.0;
        const SWAGS_PER_M: f32 = 13.0;
        const SWAG_DEPTH_M: f32 = 0.024;
        const MANTLE_THICKNESS_M: f32 = 0.022;
        let y = position.y;
        let loose = (slack_m / FULL_SLACK_M + smoothstep(0.7, 0.1, y)).clamp(0.25, 1.0);
        let wound = turn + self.twist * below_head_m / 1.6;
        let fold = pipe(FOLDS * wound + 1.1 * self.noise(wound, 0.25 * y, [6, 3], 1));
        let fold = fold * (0.75 + 0.5 * self.noise(wound, 0.25 * y, [9, 3], 2));

        let over_edge_m = y - self.mantle_m[0] - self.mantle_m[1] * (TAU * turn).sin() - 0.035 * (fold - 0.5);
        let mantle = smoothstep(-0.012, 0.012, over_edge_m);
        let sag_m = mix(0.1, 0.24, smoothstep(0.2, 0.6, below_head_m)) * (TAU * (turn + 0.09)).cos();
        // A swag is the other way out: a narrow ridge between wide hollows.
        let swag = (1.0 - pipe(SWAGS_PER_M * (y - sag_m) + 1.3 * self.noise(turn, 0.5 * y, [3, 5], 3))).powf(1.5);
        let swag = swag * (0.7 + 0.7 * self.noise(turn, 0.5 * y, [4, 7], 4));
        let swagged = mantle * (1.0 - 0.75 * smoothstep(0.3, 1.0, loose));

        let lift_m = mix(self.fold_depth_m * loose * (fold - 0.2), SWAG_DEPTH_M * swag, swagged);
        let lift_m = lift_m + 0.004 + MANTLE_THICKNESS_M * mantle * smoothstep(0.35, 0.0, over_edge_m);
        let under_edge = (1.0 - mantle) * smoothstep(-0.07, 0.0, over_edge_m);
        let open = mix(mix(1.0, 0.3 + 0.9 * fold, loose), 0.62 + 0.7 * swag, swagged) * (1.0 - 0.5 * under_edge);
        let Relief { radius_m: lift_m, open } = self.with_bodice(turn, y, Relief { radius_m: lift_m, open });
        let dressed = smoothstep(0.0, 0.012, below_head_m - NECKLINE_M - 0.05 * (TAU * turn).cos().min(0.0).powi(2));
        Relief { radius_m: radius_m + dressed * lift_m, open: mix(1.0, open, dressed) }
    }

    /// Fine pleats that fan out from a rolled girdle. Here a radius counts from the body.
    fn with_bodice(&self, turn: f32, height_m: f32, mantle: Relief) -> Relief {
        const PLEATS: f32 = 27.0;
        const PLEAT_DEPTH_M: f32 = 0.009;
        const ROLL_M: [f32; 2] = [0.02, 0.06];
        const SLANT_M: f32 = 0.04;
        let over_m = height_m - self.girdle_m - SLANT_M * (TAU * turn).sin();
        let bodice = smoothstep(-0.01, 0.01, over_m);
        let pleat = pipe(PLEATS * turn + 4.0 * over_m * (TAU * turn).sin() + self.noise(turn, height_m, [7, 3], 7));
        let rolled_m = mantle.radius_m + ROLL_M[0] * smoothstep(-ROLL_M[1], 0.0, over_m);
        let open = (0.6 + 0.5 * pleat) * mix(0.6, 1.0, smoothstep(0.0, ROLL_M[1], over_m));
        Relief { radius_m: mix(rolled_m, PLEAT_DEPTH_M * pleat, bodice), open: mix(mantle.open, open, bodice) }
    }

    /// Waves that run back from a parting.
    fn with_hair(&self, Place { position, turn, below_head_m }: Place, under: Relief) -> Relief {
        let (sin, cos) = self.head_rad[1].sin_cos();
        let [ahead, aside] = [position.z * cos + position.x * sin, position.x * cos - position.z * sin];
        let temples = 4.0 * aside * aside * smoothstep(0.0, 0.05, ahead);
        let over_hairline_m = 0.012 - below_head_m + (self.head_rad[0] - 0.8) * ahead + temples;
        let hair = smoothstep(0.0, 0.014, over_hairline_m) * smoothstep(0.11, 0.08, below_head_m);
        let wave = pipe(45.0 * over_hairline_m + 0.25 * (75.0 * aside).cos() + self.noise(turn, position.y, [8, 9], 5));
        let parted = smoothstep(0.0, 0.012, aside.abs() + smoothstep(0.0, -0.03, ahead));
        Relief {
            radius_m: under.radius_m + hair * parted * (0.007 + 0.006 * wave),
            open: under.open * (1.0 - 0.4 * hair * (1.0 - wave)),
        }
    }

    /// A veil that lies at `tent_m` along the ray, and is open over the face. Its folds follow that opening.
    fn with_veil(&self, Place { position, turn, below_head_m }: Place, under: Relief, tent_m: f32) -> Relief {
        let from_nose_rad = TAU * ((turn - self.head_rad[1] / TAU).rem_euclid(1.0) - 0.5).abs();
        let below_peak_m = below_head_m + 0.085 - 0.09 * self.head_rad[0];
        let opening_rad = saturate(below_peak_m / 0.1).sqrt() * mix(1.05, 0.6, smoothstep(0.1, 0.3, below_head_m));
        let ripple_rad = 0.03 * (24.0 * below_head_m).sin() * smoothstep(0.0, 0.15, below_head_m);
        let from_rim_rad = from_nose_rad.hypot(12.0 * below_peak_m.min(0.0)) - opening_rad + ripple_rad;
        let fold = pipe(3.1 * from_rim_rad + 0.6 * self.noise(turn, position.y, [5, 4], 6));
        let below_hem_m = below_head_m - 0.3 - 0.13 * from_nose_rad - 0.03 * fold;
        let cover = smoothstep(0.0, 0.24, from_rim_rad) * smoothstep(0.012, -0.012, below_hem_m);

        let folds_m = mix(0.008, 0.024, smoothstep(-0.05, 0.2, below_head_m)) * fold;
        let rim_m = 0.016 * smoothstep(0.6, 0.0, from_rim_rad);
        let veil_m = tent_m + folds_m + rim_m + mix(0.008, 0.02, smoothstep(0.15, 0.3, below_head_m));
        let shade = 1.0 - 0.55 * smoothstep(-0.3, 0.0, from_rim_rad) * smoothstep(0.06, 0.0, below_hem_m);
        Relief {
            radius_m: mix(under.radius_m, veil_m, cover),
            open: mix(under.open * shade, 0.55 + 0.55 * fold, cover),
        }
    }

    /// Where a veil would lie: clear of the hair, and hanging from the head to the shoulders.
    fn tent(&self, cloth: &Grid<f32>) -> Grid<f32> {
        const OVER_HAIR_M: f32 = 0.018;
        let soft = cloth.blurred(4.0, Edge::Clamp);
        let rows = (SHOULDERS_M / (self.span_m[1] - self.span_m[0]) * HANGING_ROWS as f32) as usize;
        Grid::from_fn(cloth.width, cloth.height, |x, y| {
            let fallen = saturate(HANGING_ROWS.saturating_sub(y) as f32 / rows as f32);
            let [head, shoulder] = [y.max(HANGING_ROWS), y.min(HANGING_ROWS - rows)].map(|row| soft[[x, row]]);
            mix(head + OVER_HAIR_M, shoulder, fallen.powf(1.7)).max(soft[[x, y]])
        })
    }

    /// The share of its width that a bust keeps at this height, as it is rounded off towards its foot.
    fn undercut(&self, height_m: f32) -> f32 {
        let risen = saturate((height_m - self.span_m[0]) / UNDERCUT_M);
        if self.span_m[0] > 0.0 { mix(0.35, 1.0, (risen * (2.0 - risen)).sqrt()) } else { 1.0 }
    }

    pub fn levels(&self) -> Levels {
        /// How fast a hollow of the face darkens with its depth.
        const SHADE_PER_M: f32 = 90.0;
        let body = self.body_radii();
        let cloth = self.hung(&body);
        let tent = self.tent(&cloth);
        let smooth_body = body.blurred(2.5, Edge::Clamp);
        let vertex = |column: usize, row: usize| {
            let at = [column % CELLS[0], row.max(1)];
            let (origin, direction) = self.ray(at[0], at[1]);
            let position = origin + direction * cloth[at];
            let turn = at[0] as f32 / CELLS[0] as f32;
            let place = Place { position, turn, below_head_m: self.span_m[1] - position.y };
            let mut relief = self.with_hair(place, self.with_gown(place, cloth[at], cloth[at] - smooth_body[at]));
            let hollow_m = (smooth_body[at] - body[at]) * smoothstep(NECKLINE_M, 0.15, place.below_head_m);
            relief.open *= (1.0 - SHADE_PER_M * hollow_m).clamp(0.55, 1.0);
            let relief = if self.is_veiled { self.with_veil(place, relief, tent[at]) } else { relief };
            // All rays meet at the crown, so the folds must end before it. The lowest ring closes the cloth from below.
            let crown_m = cloth[at] + if self.is_veiled { 0.028 } else { 0.01 };
            let radius_m =
                if row == 0 { 1e-3 } else { mix(crown_m, relief.radius_m, smoothstep(1.0, 0.9, direction.y)) };
            let mut vertex =
                Vertex::new(origin + direction * radius_m * self.undercut(origin.y), direction, vec2(turn, origin.y));
            paint(Own, saturate(relief.open))(&mut vertex);
            vertex
        };
        Levels::nested(&shapes::grid(CELLS[0], CELLS[1], vertex).smoothed(), CELLS, [8, 8])
    }
}
