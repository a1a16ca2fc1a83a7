//! The body on its four springs and dampers: a rigid body that heaves, pitches and rolls.

use crate::geometry::math::{Mat4, Vec2, Vec3, rotation, translation, vec2, vec3};

pub const MASS_KG: f32 = 1500.0;
pub const PITCH_INERTIA_KG_M2: f32 = 2300.0;
const ROLL_INERTIA_KG_M2: f32 = 560.0;
pub const CENTER_HEIGHT_M: f32 = 0.42;
/// The x and z of each spring.
pub const CORNERS_M: [Vec2; 4] = [vec2(1.36, 0.8), vec2(1.36, -0.8), vec2(-1.36, 0.8), vec2(-1.36, -0.8)];
/// Enough for the stiffest springs and dampers that the parameters allow.
const SUBSTEPS: usize = 4;

/// Of one corner.
#[derive(Clone, Copy)]
pub struct Springs {
    pub rate_n_per_m: f32,
    pub damping_n_s_per_m: f32,
}

/// What acts on the body, besides its weight, which the springs carry at rest.
#[derive(Clone, Copy, Default)]
pub struct Loads {
    /// Forwards. The tyres push at the floor, below the centre of mass, and so lift the nose.
    pub acceleration_m_per_s2: f32,
    pub downforce_n: f32,
    /// The engine's reaction about the car's length.
    pub roll_torque_n_m: f32,
    /// The road's height under each of [`CORNERS_M`].
    pub road_m: [f32; 4],
}

#[derive(Clone, Copy, Default)]
pub struct Suspension {
    /// Heave in metres, and the angles by which the nose and the right side are raised.
    pub offset: Vec3,
    rate: Vec3,
}

impl Suspension {
    /// By the classical Runge-Kutta method.
    pub fn advance(&mut self, dt_s: f32, springs: Springs, loads: &Loads) {
        let h = dt_s / SUBSTEPS as f32;
        for _ in 0..SUBSTEPS {
            let slope = |(velocity, acceleration): (Vec3, Vec3), step_s: f32| {
                let ahead = Self { offset: self.offset + velocity * step_s, rate: self.rate + acceleration * step_s };
                (ahead.rate, ahead.acceleration(springs, loads))
            };
            let k1 = slope(Default::default(), 0.0);
            let k2 = slope(k1, 0.5 * h);
            let k3 = slope(k2, 0.5 * h);
            let k4 = slope(k3, h);
            self.offset += (k1.0 + (k2.0 + k3.0) * 2.0 + k4.0) * (h / 6.0);
            self.rate += (k1.1 + (k2.1 + k3.1) * 2.0 + k4.1) * (h / 6.0);
        }
    }

    fn acceleration(&self, springs: Springs, loads: &Loads) -> Vec3 {
        let corner = |(at, road_m): (&Vec2, f32)| {
            // The angles are small, so a corner rises by its lever times each.
            let levers = vec3(1.0, at.x, at.y);
            let stretch_m = levers.dot(&self.offset) - road_m;
            levers * -(springs.rate_n_per_m * stretch_m + springs.damping_n_s_per_m * levers.dot(&self.rate))
        };
        let pitching_n_m = MASS_KG * loads.acceleration_m_per_s2 * CENTER_HEIGHT_M;
        let outer = vec3(-loads.downforce_n, pitching_n_m, loads.roll_torque_n_m);
        let total = outer + CORNERS_M.iter().zip(loads.road_m).map(corner).sum::<Vec3>();
        total.component_div(&vec3(MASS_KG, PITCH_INERTIA_KG_M2, ROLL_INERTIA_KG_M2))
    }
}

/// Moves the body from where it is parked by a [`Suspension::offset`].
pub fn world_from_body(offset: Vec3) -> Mat4 {
    let center = Vec3::y() * CENTER_HEIGHT_M;
    translation(center + Vec3::y() * offset.x)
        * rotation(Vec3::z(), offset.y)
        * rotation(Vec3::x(), -offset.z)
        * translation(-center)
}
