//! The props that move: the rod, the propeller, the globe's stand and the spheres.

use std::f32::consts::{FRAC_PI_2, TAU};

use anyhow::Result;

use super::layout::{ROD_HEIGHT_M, RingLayout};
use super::recipes::{Detail, Recipes};
use crate::geometry::math::{Vec3, Vec4, rotation, vec3, vec4};
use crate::geometry::mesh::Mesh;
use crate::geometry::recipe::LevelOfDetail;
use crate::geometry::shapes::{sphere, surface};

/// Reflectance, and roughness.
pub const GOLD: Vec4 = vec4(1.0, 0.7, 0.33, 0.09);
pub const STEEL: Vec4 = vec4(0.85, 0.84, 0.82, 0.07);

const BLADES: usize = 5;

pub struct PropMeshes {
    /// On its lines, with a ring for each pin.
    pub rod: Mesh,
    /// About the globe's centre.
    pub stand: Mesh,
    /// Its stand, motor and guard. The hub is at the origin, and it blows along +X.
    pub propeller: Mesh,
    pub blades: Mesh,
    pub sphere: Mesh,
}

impl PropMeshes {
    pub fn new(recipes: &Recipes, rings: &RingLayout, detail: Detail) -> Result<Self> {
        let mut rod = recipes.mesh("rod", detail)?;
        let ring = recipes.mesh("ring", detail)?;
        for (_, x) in rings.pins {
            rod.append(&ring.clone().transformed(&rotation(Vec3::y(), -0.33 * (31.0 * x).sin())).moved(Vec3::x() * x));
        }
        Ok(Self {
            rod: rod.moved(Vec3::y() * ROD_HEIGHT_M),
            stand: recipes.mesh("globe_stand", detail)?,
            propeller: recipes.mesh("propeller", detail)?,
            blades: recipes.painted(blades(detail.for_outline()), "brass")?,
            sphere: sphere(1.0, detail.for_outline().reduce(72)),
        })
    }
}

/// Swept, cambered blades whose pitch eases towards the tip, about the X axis.
fn blades(detail: Detail) -> Mesh {
    let blade = surface(detail.reduce(20), detail.reduce(8), |along, across| {
        // The rounded tip needs the most points.
        let u = (along * FRAC_PI_2).sin();
        let v = 2.0 * across - 1.0;
        let radius = 0.05 + 0.36 * u;
        let half_chord = (0.022 + 0.115 * u.powf(1.1)) * (1.0 - u.powi(5)).max(1e-4).sqrt();
        let (sin_pitch, cos_pitch) = (52.0 - 30.0 * u).to_radians().sin_cos();
        let (sin, cos) = (0.4 * u * u + v * half_chord * cos_pitch / radius).sin_cos();
        vec3(half_chord * (0.22 * (1.0 - v * v) - v * sin_pitch), radius * cos, radius * sin)
    });
    (0..BLADES).map(|i| blade.clone().transformed(&rotation(Vec3::x(), TAU * i as f32 / BLADES as f32))).collect()
}
