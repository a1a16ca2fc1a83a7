//! One banner: pulled aside, let go, and left to its integrator until its energy says that it has exploded.

use super::{TrialParams, shreds};
use crate::framework::{Frame, Readouts, TICK_S};
use crate::geometry::grid::Grid;
use crate::geometry::math::{Vec3, mix, rotation, vec3};
use crate::geometry::mesh::Mesh;
use crate::physics::cloth::{Cloth, Fabric, Integrator, Sheet, SpringModel, Trial};
use crate::render::motion::MotionPass;
use crate::render::silk::{self, SilkSurface};

pub const SHEET: Sheet = Sheet { columns: 17, rows: 19, width_m: 1.6, height_m: 1.8 };
/// A banner has exploded when it has this many times the energy that it began with.
pub const EXPLODED: f32 = 100.0;
/// Long enough to see that all three begin alike.
const HELD_S: f32 = 1.0;
const RINGS_HEIGHT_M: f32 = 2.2;
const BANNER_SPACING_M: f32 = 2.15;
const RING_EVERY: usize = 4;
/// The rings are pushed together to this share of the fabric between them, which pleats it.
const GATHER: f32 = 0.9;
/// How far the left and the right edge are pulled back, and how far the hem is pulled aside, in radians.
const PULLED_BACK: [f32; 2] = [0.9, 0.68];
const PULLED_ASIDE: f32 = 0.12;

pub struct Entrant {
    pub integrator: Integrator,
    pub name: &'static str,
    /// From the left; also the index of its dye.
    pub place: usize,
    /// Its energy, when it exploded, and its limit by theory.
    readouts: [&'static str; 3],
}

pub static ENTRANTS: [Entrant; 3] = [
    Entrant {
        integrator: Integrator::Euler,
        name: "Euler",
        place: 0,
        readouts: ["integrators.euler_energy", "integrators.euler_exploded_s", "integrators.euler_limit_ms"],
    },
    Entrant {
        integrator: Integrator::Midpoint,
        name: "Midpoint",
        place: 1,
        readouts: ["integrators.midpoint_energy", "integrators.midpoint_exploded_s", "integrators.midpoint_limit_ms"],
    },
    Entrant {
        integrator: Integrator::Rk4,
        name: "RK4",
        place: 2,
        readouts: ["integrators.rk4_energy", "integrators.rk4_exploded_s", "integrators.rk4_limit_ms"],
    },
];

#[derive(Clone)]
pub struct Banner {
    pub entrant: &'static Entrant,
    pub trial: Trial,
    /// At the start and after each tick, as multiples of the first. They end with an explosion.
    pub energies: Vec<f32>,
    /// Before and after the last tick. All three are simulated in one place, so that even their rounding is the same.
    poses: [Grid<Vec3>; 2],
    ticks: u32,
}

/// Its springs are linear, as theory has them.
fn fabric(params: &TrialParams) -> Fabric {
    let (stiffness, damping) = (params.stiffness, params.damping);
    Fabric { stiffness, damping, shear: 0.02, flex: 0.02, softness: [1.0; 3], shear_slack: 0.0, ..Fabric::SILK }
}

/// The pleated sheet, with the share `pulled` of the way from hanging to where it is let go.
fn cloth(params: &TrialParams, pulled: f32) -> Cloth {
    let [dx, dy] = SHEET.spacing_m();
    let last = SHEET.columns - 1;
    let along_column = |column: usize, row: usize| {
        let pleat_m = [0.0, 1.0, 0.0, -1.0][column % RING_EVERY] * dx * (1.0 - GATHER * GATHER).sqrt();
        let back = rotation(Vec3::x(), pulled * mix(PULLED_BACK[0], PULLED_BACK[1], column as f32 / last as f32));
        let down = rotation(Vec3::z(), pulled * PULLED_ASIDE).transform_vector(&-Vec3::y());
        back.transform_vector(&(Vec3::z() * pleat_m + down * (row as f32 * dy)))
    };
    Cloth::new(SHEET, fabric(params), |[column, row]| {
        // Columns lie only as far apart as the thread between them allows, so that it starts without tension.
        let gap_m =
            |left: usize| (dx * dx - (along_column(left + 1, row) - along_column(left, row)).norm_squared()).sqrt();
        let from_left_m = |column: usize| (0..column).map(gap_m).sum::<f32>();
        along_column(column, row) + Vec3::x() * (from_left_m(column) - 0.5 * from_left_m(last))
    })
}

impl Banner {
    pub fn new(entrant: &'static Entrant, params: &TrialParams) -> Self {
        let mut pulled = cloth(params, 1.0);
        pulled.settings.integrator = entrant.integrator;
        for column in (0..SHEET.columns).step_by(RING_EVERY) {
            pulled.pin([column, 0], pulled.position([column, 0]));
        }
        let poses = [pulled.positions(), pulled.positions()];
        let trial = Trial::new(pulled, cloth(params, 0.0).energy().gravitational);
        Self { entrant, trial, energies: vec![1.0], poses, ticks: 0 }
    }

    pub fn tick(&mut self, params: &TrialParams) {
        self.ticks += 1;
        if self.exploded_s().is_some() {
            return;
        }
        self.poses[0] = self.poses[1].clone();
        self.trial.cloth.fabric = fabric(params);
        if self.age_s() > HELD_S {
            self.trial.advance(TICK_S, 1e-3 * params.step_ms);
        }
        self.energies.push(self.trial.energy().min(EXPLODED));
        if self.exploded_s().is_none() {
            self.poses[1] = self.trial.cloth.positions();
        }
    }

    pub fn age_s(&self) -> f32 {
        self.ticks as f32 * TICK_S
    }

    pub fn exploded_s(&self) -> Option<f32> {
        (self.energies.last() == Some(&EXPLODED)).then(|| (self.energies.len() - 1) as f32 * TICK_S)
    }

    pub fn limit_ms(&self, params: &TrialParams) -> f32 {
        1e3 * SpringModel::new(&SHEET, &fabric(params)).step_limit_s(self.entrant.integrator)
    }

    /// The middle of its top edge, in the world.
    pub fn top(&self) -> Vec3 {
        vec3((self.entrant.place as f32 - 1.0) * BANNER_SPACING_M, RINGS_HEIGHT_M, 0.0)
    }

    /// In the world. `data.w` is the index of its dye.
    pub fn mesh(&self, frame: &Frame) -> Mesh {
        let [before, after] = self.placed_poses();
        let mesh = match self.exploded_s() {
            Some(then_s) => shreds::mesh(&after, self.age_s() - then_s + frame.blend * TICK_S, self.entrant.place),
            None => SilkSurface::new(SHEET, &silk::between(&before, &after, frame.blend))
                .mesh([(frame.size[1] as usize / 10).clamp(32, 72); 2]),
        };
        mesh.with(|vertex| vertex.data.w = self.entrant.place as f32)
    }

    pub fn draw_motion(&self, motion: &mut MotionPass) {
        if self.exploded_s().is_none() {
            let [before, after] = self.placed_poses();
            motion.sheet(&after, &before, 0.0);
        }
    }

    pub fn readouts(&self, params: &TrialParams, out: &mut Readouts) {
        let values = [self.energies.last().copied(), self.exploded_s(), Some(self.limit_ms(params))];
        out.extend(
            self.entrant.readouts.into_iter().zip(values).filter_map(|(name, value)| Some((name, value?.into()))),
        );
    }

    fn placed_poses(&self) -> [Grid<Vec3>; 2] {
        self.poses.each_ref().map(|pose| pose.map(|point| point + self.top()))
    }
}
