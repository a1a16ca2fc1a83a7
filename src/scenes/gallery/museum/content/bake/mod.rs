//! What is computed on the CPU while the scene loads. All rooms of a kind share it, so it does not grow with the plan.

pub mod floor_shade;
pub mod patterns;
pub mod probes;

use self::probes::Probes;
use crate::geometry::math::Vec4;
use crate::scenes::gallery::museum::content::building::Building;
use crate::scenes::gallery::museum::content::plan::{HALF_WIDTH_M, HALL_HALF_LENGTH_M};
use crate::scenes::gallery::museum::params::LightParams;

pub struct Bakes {
    pub patterns: patterns::Patterns,
    pub floor_shade: Vec<[u8; 2]>,
    /// Of a salon and of a hall.
    pub probes: [([u32; 3], Vec<Vec4>); 2],
}

impl Bakes {
    pub fn new(building: &Building) -> Self {
        let to_sun = LightParams::default().to_sun();
        Self {
            patterns: patterns::layers(),
            floor_shade: floor_shade::layers(building),
            probes: [HALF_WIDTH_M, HALL_HALF_LENGTH_M].map(|half_length| Probes::bake(half_length, to_sun).texels()),
        }
    }
}
