//! The silk cover, which lies on the car at first and is hauled off over its tail.

use crate::geometry::grid::{Edge, Grid};
use crate::geometry::math::{Vec3, mix, smoothstep, vec3};
use crate::physics::cloth::{Air, Cloth, Fabric, Floor, Obstacle, Sheet};
use crate::physics::wind::portable_sin;
use crate::scenes::car::content::hull::Hull;

const SPACING_M: f32 = 0.095;
const FABRIC: Fabric = Fabric { density: 0.11, stiffness: 120.0, shear_slack: 0.15, ..Fabric::SILK };
const AIR: Air = Air { drag: 0.3, lift: 0.1, viscous: 0.3, skin: 0.02 };
/// The gap that the particles keep, and the gap that the silk between them is given when it is drawn.
const SKIN_M: f32 = 0.055;
const CLEARANCE_M: f32 = 0.045;
const LIFTING_ROUNDS: usize = 4;
/// How far the cover hangs down the sides and ends, as shares of the car's height.
const SIDE_DROP: f32 = 0.78;
const END_DROP: f32 = 0.5;
const DRAPE_TICKS: usize = 80;
const DRAPE_STEP_S: f32 = 1.0 / 60.0;
const FLOOR: Floor = Floor { friction: 0.2 };

const HAUL_START_S: f32 = 0.1;
const HAUL_M_PER_S2: f32 = 1.3;
/// Once the cover has left the car, the rope is taken in much faster.
const HOIST_START_S: f32 = 2.8;
const HOIST_M_PER_S2: f32 = 4.0;
/// The rope runs backwards at first, and curves up to a pulley this far behind the car.
const PULLEY_BEHIND_M: f32 = 4.6;
/// By then the cover has risen into the dark, and it is no longer simulated or drawn.
const GONE_S: f32 = 4.0;

#[derive(Clone)]
pub struct Cover {
    cloth: Cloth,
    /// The nodes of the rear hem that the rope holds, and where each lay.
    grips: Vec<([usize; 2], Vec3)>,
    time_s: f32,
}

impl Cover {
    /// Cuts a sheet to fit the car, and lets it fall on it.
    pub fn draped_over(hull: &Hull) -> Self {
        let size = hull.bounds.size();
        let (width_m, height_m) = (size.z + 2.0 * SIDE_DROP * size.y, size.x + 2.0 * END_DROP * size.y);
        let [columns, rows] = [width_m, height_m].map(|length| ((length / SPACING_M) as usize).max(4));
        let sheet = Sheet { columns, rows, width_m, height_m };
        let [across_m, along_m] = sheet.spacing_m();
        let mut cloth = Cloth::new(sheet, FABRIC, |[column, row]| {
            let (x, z) = (row as f32 * along_m - 0.5 * height_m, column as f32 * across_m - 0.5 * width_m);
            // A little slack along the car, laid in ripples, gives the drape its folds.
            let ripple = 1.0 + portable_sin(13.0 * x + 2.5 * portable_sin(2.1 * z + 1.7 * x));
            vec3(0.97 * x, hull.bounds.max.y + 2.0 * SKIN_M + 0.025 * ripple, z)
        });
        cloth.settings.air = AIR;
        cloth.settings.skin_m = SKIN_M;
        // Falling slowly, the hem does not swing for long.
        cloth.settings.speed_limit = 1.6;
        for _ in 0..DRAPE_TICKS {
            cloth.step(DRAPE_STEP_S, |_| Vec3::zeros(), &[hull, &FLOOR]);
        }
        cloth.settings.speed_limit = 14.0;
        let grips = (columns / 4..columns - columns / 4).map(|column| ([column, 0], cloth.position([column, 0])));
        Self { grips: grips.collect(), cloth, time_s: 0.0 }
    }

    /// Without a `hull` the silk falls through the car.
    pub fn advance(&mut self, dt_s: f32, hull: Option<&Hull>) {
        self.time_s += dt_s;
        if self.time_s >= GONE_S {
            return;
        }
        let taken_in = |m_per_s2: f32, from_s: f32| 0.5 * m_per_s2 * (self.time_s - from_s).max(0.0).powi(2);
        let rope_m = taken_in(HAUL_M_PER_S2, HAUL_START_S) + taken_in(HOIST_M_PER_S2, HOIST_START_S);
        let back_m = PULLEY_BEHIND_M * rope_m / (rope_m + PULLEY_BEHIND_M);
        let up_m = (rope_m * rope_m + 4.0).sqrt() - 2.0 + 0.3 * back_m;
        let gather = mix(1.0, 0.45, smoothstep(0.5, 5.0, rope_m));
        for &(node, start) in &self.grips {
            self.cloth.pin(node, vec3(start.x - back_m, start.y + up_m, start.z * gather));
        }
        // A draught from the nose gets under the silk and sends waves along it.
        let strength = smoothstep(0.0, 1.5, self.time_s);
        let draught = |p: Vec3| vec3(-1.5, 1.0 + 1.6 * portable_sin(2.6 * p.x + 1.3 * p.z + 7.0 * self.time_s), 0.0);
        let obstacles: Vec<&dyn Obstacle> = hull.iter().map(|&hull| hull as _).chain([&FLOOR as _]).collect();
        self.cloth.step(dt_s, |p| draught(p) * strength, &obstacles);
    }

    pub fn put_away(&mut self) {
        self.time_s = GONE_S;
    }

    pub fn sheet(&self) -> Sheet {
        self.cloth.sheet()
    }

    /// `None` once it has gone.
    pub fn positions(&self) -> Option<Grid<Vec3>> {
        (self.time_s < GONE_S).then(|| self.cloth.positions())
    }
}

/// Only the particles collide, so the surface that is drawn through them would cut across a hard corner.
/// This lifts the four particles of each such cell until it clears. The simulation never sees the result.
pub fn lifted_clear(mut points: Grid<Vec3>, hull: &Hull) -> Grid<Vec3> {
    for _ in 0..LIFTING_ROUNDS {
        // A cubic B-spline passes through these means of its control points.
        let along = |grid: &Grid<Vec3>, di: isize, dj: isize| {
            Grid::from_fn(grid.width, grid.height, |i, j| {
                let at = |step: isize| grid.get(i as isize + step * di, j as isize + step * dj, Edge::Clamp);
                (at(-1) + at(0) * 4.0 + at(1)) / 6.0
            })
        };
        let surface = along(&along(&points, 1, 0), 0, 1);
        let lifts = Grid::from_fn(points.width - 1, points.height - 1, |i, j| {
            let [a, b, c, d] = [[i, j], [i + 1, j], [i, j + 1], [i + 1, j + 1]].map(|node| surface[node]);
            let samples = [a, mix(a, b, 0.5), mix(a, c, 0.5), mix(a, d, 0.5)].map(|p| (hull.distance(p), p));
            let (gap, p) =
                samples.into_iter().fold(samples[0], |least, next| if next.0 < least.0 { next } else { least });
            if gap < CLEARANCE_M { hull.normal(p) * (CLEARANCE_M - gap) } else { Vec3::zeros() }
        });
        points = Grid::from_fn(points.width, points.height, |i, j| {
            let cells = [(-1, -1), (0, -1), (-1, 0), (0, 0)];
            let lifts = cells.map(|(di, dj)| lifts.get(i as isize + di, j as isize + dj, Edge::Clamp));
            // The mean of the cells around, each weighed by how much it asks for.
            let weighed: Vec3 = lifts.iter().map(|lift| lift * lift.norm()).sum();
            points[[i, j]] + weighed / (lifts.iter().map(Vec3::norm).sum::<f32>() + 1e-9)
        });
    }
    points
}
